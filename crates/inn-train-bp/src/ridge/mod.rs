//! Ridge regression: the weights of a network without a hidden layer, in closed form.

mod equations;
mod folds;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Range};

use inn_model::{Dataset, Folds, Log, Network, Progress, Report, Rule, StopReason};
use nalgebra::DMatrix;

use crate::Error;
use crate::algebra::{Columns, add_gram, multiply, vectorized};
pub use equations::NormalEquations;
use equations::{Output, sample_weight};
use folds::FoldSums;

/// Rows that are weighted and summed together, which keeps them in the cache.
const BLOCK: usize = 128;
/// The penalty of the fit that finds the errors to reweight by, in samples' worth.
const PILOT_PENALTY: f64 = 10.0;
/// Errors that are enough to tell their median.
const MEDIAN_SAMPLE: usize = 256;
/// An input whose spread is below this share of its mean holds only rounding errors.
const CONSTANT: f64 = 1e-11;

/// Robust ridge regression on point data, with each penalty's strength chosen on held-out rows.
///
/// It fits one linear layer. Several outputs may predict one target under different [`Prior`]s;
/// they share the sums over the samples, so each further one costs little.
///
/// ```
/// use inn_train_bp::{Ridge, inn_model::Dataset, nalgebra::DMatrix};
///
/// let x = DMatrix::from_fn(50, 1, |row, _| row as f64);
/// let data = Dataset::from_points(x.clone(), x.map(|x| 2.0 * x + 1.0))?;
/// let slope = Ridge::default().train(&data)?.network.parameters()[0];
/// assert!((slope - 2.0).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ridge {
    /// Runs of consecutive rows that are held out in turn: at least 2, by default 4.
    pub folds: usize,
    /// Rounds of reweighting from squared towards absolute error. By default 2.
    pub reweightings: usize,
    /// One for each output. By default none, which gives each target one output with equal penalties.
    pub priors: Vec<Prior>,
}

/// What one output of a [`Ridge`] predicts, and how far it trusts each input.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Prior {
    /// The column of the targets.
    pub target: usize,
    /// For each input, the relative penalty on its weight, as if the input had variance 1.
    /// Each is above 0, and infinity leaves the input out.
    pub penalties: Vec<f64>,
}

/// The result of [`Ridge::train`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RidgeFit {
    /// One linear layer, fitted to all rows.
    pub network: Network,
    /// Rows × outputs: each row's prediction by the fit that did not see its fold.
    pub held_out: DMatrix<f64>,
    /// The sums behind the fit, which can take in further samples.
    pub equations: NormalEquations,
    /// Each reweighting is an epoch, and so is the final fit. The loss is the sum of squared errors
    /// of each target's first output: of the mean at first, and on held-out rows at last.
    pub report: Report,
}

impl Default for Ridge {
    fn default() -> Self {
        Self { folds: 4, reweightings: 2, priors: Vec::new() }
    }
}

impl Ridge {
    /// Fits samples whose noise is all of one size.
    ///
    /// # Errors
    /// [`Error::Setting`] for a bad setting or fewer rows than folds, [`Error::Shape`] for a prior
    /// that does not fit the data, [`Error::IntervalData`], and [`Error::Overflow`].
    pub fn train(&self, data: &Dataset) -> Result<RidgeFit, Error> {
        self.train_with_noise(data, &vec![1.0; data.len()])
    }

    /// Fits samples that count for less the larger their `noise` is. Only its ratios matter.
    ///
    /// # Errors
    /// As [`train`](Self::train), or if `noise` is not one finite positive number for each row.
    pub fn train_with_noise(&self, data: &Dataset, noise: &[f64]) -> Result<RidgeFit, Error> {
        self.run(data, noise, &mut |_| ControlFlow::Continue(()))
    }

    /// [`train`](Self::train), calling `callback` after each epoch. If that breaks, the remaining
    /// reweightings are left out.
    ///
    /// # Errors
    /// As [`train`](Self::train).
    pub fn train_with(
        &self,
        data: &Dataset,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<RidgeFit, Error> {
        self.run(data, &vec![1.0; data.len()], &mut callback)
    }

    fn run(
        &self,
        data: &Dataset,
        noise: &[f64],
        callback: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<RidgeFit, Error> {
        let rows = Folds::consecutive(data.len(), self.folds)?;
        let priors = self.checked_priors(data, noise)?;
        let samples = Samples::new(data)?;
        let mut weights: Vec<f64> = noise.iter().map(|&noise| sample_weight(noise, 0.0)).collect();
        let mut typical = vec![f64::INFINITY; data.targets().ncols()];
        let targets = data.targets().lower();
        let mut log = Log::new(targets.row_variance().sum() * data.len() as f64, callback);
        while log.epochs() < self.reweightings && !log.cancelled() {
            let errors = samples.pilot_errors(&priors, &weights)?;
            typical = reweight(&errors, noise, &mut weights);
            log.record(errors.norm_squared());
        }

        let rows: Vec<_> = (0..self.folds).map(|fold| rows.range(fold)).collect();
        let mut folds = FoldSums::new(rows.iter().map(|rows| samples.sums(rows.clone(), &weights)));
        let outputs =
            priors.iter().map(|prior| folds.choose(&samples.output(prior, folds.total())));
        let (outputs, solutions): (Vec<_>, Vec<_>) = outputs.unzip();

        let mut held_out = DMatrix::zeros(data.len(), outputs.len());
        for (fold, rows) in rows.into_iter().enumerate() {
            let columns: Vec<_> = solutions.iter().map(|solution| solution.column(fold)).collect();
            samples.predict(rows, &DMatrix::from_columns(&columns), &mut held_out);
        }
        let equations = NormalEquations::new(samples.centre, typical, outputs, folds.total());
        let first_output = |target| priors.iter().position(|prior| prior.target == target);
        let squares = |target| {
            Some((held_out.column(first_output(target)?) - targets.column(target)).norm_squared())
        };
        let loss = (0..targets.ncols()).filter_map(squares).sum();
        log.record(loss);
        let report = log.finish(StopReason::Converged, loss);
        Ok(RidgeFit { network: equations.solve()?, held_out, equations, report })
    }

    fn checked_priors(&self, data: &Dataset, noise: &[f64]) -> Result<Vec<Prior>, Error> {
        let (inputs, targets) = (data.inputs().ncols(), data.targets().ncols());
        Error::check_shape("rows of noise", noise.len(), data.len())?;
        noise.iter().try_for_each(|&noise| Rule::Positive.check("noise", noise))?;
        for prior in &self.priors {
            Error::check_shape("inputs", prior.penalties.len(), inputs)?;
            Error::check_shape("outputs", targets.max(prior.target.saturating_add(1)), targets)?;
            let mut kept = prior.penalties.iter().filter(|&&penalty| penalty != f64::INFINITY);
            kept.try_for_each(|&penalty| Rule::Positive.check("penalty", penalty))?;
        }
        let even = |target| Prior { target, penalties: vec![1.0; inputs] };
        Ok(if self.priors.is_empty() {
            (0..targets).map(even).collect()
        } else {
            self.priors.clone()
        })
    }
}

/// The samples as columns: the inputs less their means, a 1 for the bias, then the targets.
struct Samples<'a> {
    inputs: &'a DMatrix<f64>,
    targets: &'a DMatrix<f64>,
    centre: Vec<f64>,
}

impl<'a> Samples<'a> {
    fn new(data: &'a Dataset) -> Result<Self, Error> {
        Error::check_points(data)?;
        let (inputs, targets) = (data.inputs().lower(), data.targets().lower());
        let even = nalgebra::DVector::from_element(data.len(), 1.0 / data.len() as f64);
        let centre = inputs.column_iter().map(|column| column.dot(&even)).collect();
        Ok(Self { inputs, targets, centre })
    }

    /// Calls `work` with each block of `rows`, every row times its `factor`, padded with zeros.
    fn each_block(
        &self,
        rows: Range<usize>,
        factor: impl Fn(usize) -> f64,
        mut work: impl FnMut(Range<usize>, &Columns),
    ) {
        let (samples, inputs) = self.inputs.shape();
        let mut block = Columns::zeros(rows.len().min(BLOCK), inputs + 1 + self.targets.ncols());
        for start in rows.clone().step_by(BLOCK) {
            let rows = start..rows.end.min(start + BLOCK);
            let factors: Vec<f64> = rows.clone().map(&factor).collect();
            if rows.len() < block.height() {
                block.all_mut().fill(0.0);
            }
            block.column_mut(inputs)[..rows.len()].copy_from_slice(&factors);
            let columns = |matrix: &'a DMatrix<f64>| matrix.as_slice().chunks_exact(samples);
            let centred = (0..).zip(columns(self.inputs).zip(&self.centre));
            let targets = (inputs + 1..).zip(columns(self.targets).map(|column| (column, &0.0)));
            vectorized(
                #[inline(always)]
                || {
                    for (index, (column, centre)) in centred.chain(targets) {
                        let values = column[rows.clone()].iter().zip(&factors);
                        for (out, (value, factor)) in block.column_mut(index).iter_mut().zip(values)
                        {
                            *out = (value - centre) * factor;
                        }
                    }
                },
            );
            work(rows, &block);
        }
    }

    /// The weighted inner products of the columns over `rows`, in the lower triangle.
    fn sums(&self, rows: Range<usize>, weights: &[f64]) -> DMatrix<f64> {
        let size = self.centre.len() + 1 + self.targets.ncols();
        let mut sums = DMatrix::zeros(size, size);
        self.each_block(
            rows,
            |row| weights[row].sqrt(),
            |_, block| {
                let sums =
                    faer::MatMut::from_column_major_slice_mut(sums.as_mut_slice(), size, size);
                add_gram(sums, block);
            },
        );
        sums
    }

    /// Fills `rows` of `predictions`, from weights on the centred inputs and the bias.
    fn predict(&self, rows: Range<usize>, weights: &DMatrix<f64>, predictions: &mut DMatrix<f64>) {
        let (inputs, outputs) = weights.shape();
        let weights = faer::MatRef::from_column_major_slice(weights.as_slice(), inputs, outputs);
        let mut out = Columns::zeros(rows.len().min(BLOCK), outputs);
        self.each_block(
            rows,
            |_| 1.0,
            |rows, block| {
                multiply(out.all_mut(), block.first(inputs), block.height(), weights);
                for (output, mut column) in predictions.column_iter_mut().enumerate() {
                    column.as_mut_slice()[rows.clone()]
                        .copy_from_slice(&out.column(output)[..rows.len()]);
                }
            },
        );
    }

    /// A prior's penalties in the units of `sums`, at strength 1.
    fn output(&self, prior: &Prior, sums: &DMatrix<f64>) -> Output {
        let bias = self.centre.len();
        let penalty = |(input, (penalty, centre)): (usize, (&f64, &f64))| {
            let spread = sums[(input, input)] - sums[(bias, input)].powi(2) / sums[(bias, bias)];
            let least = (CONSTANT * centre).powi(2) * sums[(bias, bias)] + f64::MIN_POSITIVE;
            if spread > least { penalty * spread } else { f64::INFINITY }
        };
        let penalties = prior.penalties.iter().zip(&self.centre).enumerate().map(penalty);
        Output { target: prior.target, penalties: penalties.collect() }
    }

    /// The errors of each target's first output, fitted with these weights and a light penalty.
    fn pilot_errors(&self, priors: &[Prior], weights: &[f64]) -> Result<DMatrix<f64>, Error> {
        let (rows, targets) = self.targets.shape();
        let sums = self.sums(0..rows, weights);
        let mut pilot = DMatrix::zeros(self.centre.len() + 1, targets);
        for (target, mut column) in pilot.column_iter_mut().enumerate() {
            if let Some(prior) = priors.iter().find(|prior| prior.target == target) {
                let output = self.output(prior, &sums).times(PILOT_PENALTY / rows as f64);
                column.copy_from(&output.solve(&sums).ok_or(Error::Overflow)?);
            }
        }
        let mut errors = DMatrix::zeros(rows, targets);
        self.predict(0..rows, &pilot, &mut errors);
        Ok(errors - self.targets)
    }
}

/// One round of reweighted least squares. Returns each target's typical error at noise 1.
fn reweight(errors: &DMatrix<f64>, noise: &[f64], weights: &mut [f64]) -> Vec<f64> {
    let (rows, targets) = errors.shape();
    let mut surprises = vec![0.0; rows];
    let mut typical = Vec::new();
    for errors in errors.as_slice().chunks_exact(rows) {
        let sizes: Vec<f64> = errors.iter().zip(noise).map(|(e, noise)| e.abs() / noise).collect();
        // The median resists outliers, and the mean keeps it above 0 where most errors are.
        let mut sample: Vec<f64> =
            sizes.iter().step_by(rows.div_ceil(MEDIAN_SAMPLE)).copied().collect();
        let middle = sample.len() / 2;
        let median = *sample.select_nth_unstable_by(middle, f64::total_cmp).1;
        let size = median + 0.1 * sizes.iter().sum::<f64>() / rows as f64;
        let size = if size > 0.0 { size } else { f64::INFINITY };
        let share = 1.0 / (size * targets as f64);
        surprises.iter_mut().zip(sizes).for_each(|(sum, error)| *sum += error * share);
        typical.push(size);
    }
    for (weight, (&noise, surprise)) in weights.iter_mut().zip(noise.iter().zip(surprises)) {
        *weight = sample_weight(noise, surprise);
    }
    typical
}
