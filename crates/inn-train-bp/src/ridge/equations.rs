//! The sums that a ridge fit rests on, and their solution.

use inn_model::{Activation, Layer, Network, Rule};
use nalgebra::{DMatrix, DVector};

use crate::Error;
use crate::algebra::{Cholesky, Columns, add_scaled};

/// Errors below this share of the typical one count as squares, and larger ones by their size.
const QUADRATIC_ZONE: f64 = 0.5;

/// A sample's weight. `surprise` is its error over the typical error at its noise.
///
/// Least absolute error would divide by the noise once, and the most efficient estimate twice.
/// The noise is itself an estimate, so this takes the middle.
pub(super) fn sample_weight(noise: f64, surprise: f64) -> f64 {
    1.0 / (noise * noise.sqrt() * surprise.max(QUADRATIC_ZONE))
}

/// All that a [`Ridge`](super::Ridge) needs to know of its samples, in a size that does not grow
/// with their number. It keeps the penalties that the fit chose.
#[derive(Clone, Debug, PartialEq)]
pub struct NormalEquations {
    /// What is subtracted from each input.
    centre: Vec<f64>,
    /// Each target's typical error at noise 1; infinite where samples are not reweighted.
    typical: Vec<f64>,
    outputs: Vec<Output>,
    /// The weighted products of the centred inputs, a 1 and the targets, in the lower triangle.
    sums: DMatrix<f64>,
}

impl NormalEquations {
    pub(super) fn new(
        centre: Vec<f64>,
        typical: Vec<f64>,
        outputs: Vec<Output>,
        sums: &DMatrix<f64>,
    ) -> Self {
        Self { centre, typical, outputs, sums: sums.lower_triangle() }
    }

    /// The number of inputs, of targets and of outputs.
    pub fn shape(&self) -> (usize, usize, usize) {
        (self.centre.len(), self.typical.len(), self.outputs.len())
    }

    /// Takes in one more sample. `errors` are the misses of the current fit on its `targets`, and
    /// `noise` is on the scale that the fit was given.
    ///
    /// # Errors
    /// [`Error::Shape`] for a slice of the wrong length; [`Error::Setting`] unless `noise` is
    /// finite and positive; [`Error::Overflow`] if a value or its square is not finite. The sums
    /// are then as they were.
    pub fn add(
        &mut self,
        inputs: &[f64],
        targets: &[f64],
        errors: &[f64],
        noise: f64,
    ) -> Result<(), Error> {
        Error::check_shape("inputs", self.centre.len(), inputs.len())?;
        Error::check_shape("outputs", self.typical.len(), targets.len())?;
        Error::check_shape("outputs", self.typical.len(), errors.len())?;
        Rule::Positive.check("noise", noise)?;
        let surprise: f64 = errors.iter().zip(&self.typical).map(|(e, size)| e.abs() / size).sum();
        let weight = sample_weight(noise, surprise / (noise * errors.len() as f64));
        let centred = inputs.iter().zip(&self.centre).map(|(value, centre)| value - centre);
        let sample: Vec<f64> = centred.chain([1.0]).chain(targets.iter().copied()).collect();
        if !sample.iter().all(|value| (weight * value * value).is_finite()) {
            return Err(Error::Overflow);
        }
        for (index, column) in self.sums.as_mut_slice().chunks_exact_mut(sample.len()).enumerate() {
            add_scaled(&mut column[index..], weight * sample[index], &sample[index..]);
        }
        Ok(())
    }

    /// The linear layer that fits all samples so far.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the samples differ so much in size that rounding hides the solution.
    pub fn solve(&self) -> Result<Network, Error> {
        let bias = self.centre.len();
        let mut weights = DMatrix::zeros(bias + 1, self.outputs.len());
        for (output, mut column) in self.outputs.iter().zip(weights.column_iter_mut()) {
            column.copy_from(&output.solve(&self.sums).ok_or(Error::Overflow)?);
            column[bias] -=
                column.iter().zip(&self.centre).map(|(w, centre)| w * centre).sum::<f64>();
        }
        let layer = Layer::real(weights, Activation::Linear).map_err(|_| Error::Overflow)?;
        Ok(Network::new(vec![layer])?)
    }

    /// The equations as plain numbers, for storing: the three of [`shape`](Self::shape), the inputs'
    /// centres, the typical errors, each output's target and penalties, and the lower triangle of
    /// the sums by columns.
    pub fn to_numbers(&self) -> Vec<f64> {
        let shape: [usize; 3] = self.shape().into();
        let mut numbers: Vec<f64> = shape.map(|count| count as f64).into();
        numbers.extend(self.centre.iter().chain(&self.typical));
        for output in &self.outputs {
            numbers.push(output.target as f64);
            numbers.extend(&output.penalties);
        }
        for (index, column) in self.sums.column_iter().enumerate() {
            numbers.extend(&column.as_slice()[index..]);
        }
        numbers
    }

    /// Reads what [`to_numbers`](Self::to_numbers) wrote, or gives `None` for anything else.
    pub fn from_numbers(mut numbers: &[f64]) -> Option<Self> {
        let most = numbers.len() as f64;
        let mut take = |count: usize| numbers.split_off(..count);
        let count = |value: f64| (1.0..=most).contains(&value).then_some(value as usize);
        let shape = take(3)?;
        let (inputs, targets, outputs) = (count(shape[0])?, count(shape[1])?, count(shape[2])?);
        let (centre, typical) = (take(inputs)?.to_vec(), take(targets)?.to_vec());
        let output = |_| {
            let target = count(take(1)?[0] + 1.0).filter(|&target| target <= targets)? - 1;
            Some(Output { target, penalties: take(inputs)?.to_vec() })
        };
        let outputs = (0..outputs).map(output).collect::<Option<_>>()?;
        let size = inputs + 1 + targets;
        let triangle: Vec<_> = (0..size).map(|index| take(size - index)).collect::<Option<_>>()?;
        let entry =
            |row: usize, column| row.checked_sub(column).map_or(0.0, |row| triangle[column][row]);
        numbers.is_empty().then(|| Self {
            centre,
            typical,
            outputs,
            sums: DMatrix::from_fn(size, size, entry),
        })
    }
}

/// One output's target, and what is added to the diagonal for each input.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Output {
    pub(super) target: usize,
    pub(super) penalties: Vec<f64>,
}

impl Output {
    pub(super) fn times(&self, strength: f64) -> Self {
        let penalties = self.penalties.iter().map(|penalty| strength * penalty).collect();
        Self { target: self.target, penalties }
    }

    /// The weights on the centred inputs, and then the bias.
    pub(super) fn solve(&self, sums: &DMatrix<f64>) -> Option<DVector<f64>> {
        let system = System::new(self, sums);
        let mut solution = system.right.clone();
        let solved = Cholesky::new(solution.len()).solve(&system.matrix, 1.0, &mut solution);
        solved.then(|| system.weights(&solution))
    }
}

/// One output's equations on the inputs that it keeps, scaled so that each has penalty 1.
///
/// The bias has no penalty, so it is eliminated first: that centres the sums on their weighted
/// means.
pub(super) struct System {
    pub(super) matrix: Columns,
    pub(super) right: Vec<f64>,
    /// For each input kept: its place, its scale and its weighted mean.
    kept: Vec<(usize, f64, f64)>,
    inputs: usize,
    target_mean: f64,
}

impl System {
    pub(super) fn new(output: &Output, sums: &DMatrix<f64>) -> Self {
        let bias = output.penalties.len();
        let (target, total) = (bias + 1 + output.target, sums[(bias, bias)]);
        let kept = output.penalties.iter().enumerate().filter(|(_, penalty)| penalty.is_finite());
        let describe = |(input, penalty): (usize, &f64)| {
            (input, penalty.sqrt().recip(), sums[(bias, input)] / total)
        };
        let kept: Vec<_> = kept.map(describe).collect();
        let target_mean = sums[(target, bias)] / total;

        let mut matrix = Columns::zeros(kept.len(), kept.len());
        let mut right = Vec::with_capacity(kept.len());
        for (index, &(input, scale, mean)) in kept.iter().enumerate() {
            let (column, sum) = (&sums.as_slice()[input * sums.nrows()..], mean * total);
            let entries = matrix.column_mut(index)[index..].iter_mut().zip(&kept[index..]);
            for (entry, &(other, other_scale, other_mean)) in entries {
                *entry = (column[other] - sum * other_mean) * scale * other_scale;
            }
            right.push((column[target] - sum * target_mean) * scale);
        }
        Self { matrix, right, kept, inputs: bias, target_mean }
    }

    /// The weights on the centred inputs and the bias that a solution stands for.
    pub(super) fn weights(&self, solution: &[f64]) -> DVector<f64> {
        let mut weights = DVector::zeros(self.inputs + 1);
        weights[self.inputs] = self.target_mean;
        for (&(input, scale, mean), value) in self.kept.iter().zip(solution) {
            weights[input] = value * scale;
            weights[self.inputs] -= value * scale * mean;
        }
        weights
    }
}
