//! First weights that already face the bends in the data.

use nalgebra::DMatrix;

use crate::{Architecture, Dataset, Error, Network};

/// The most of the units that are aligned with an input. The others catch interactions.
const MAX_ALIGNED: f64 = 0.8;
/// An aligned unit's sum changes by this much from its own place to its neighbour's.
const SHARPNESS: f64 = 1.25;
/// Where values repeat, places still count as this share of an even spacing apart.
const MIN_SPACING: f64 = 0.1;
/// Quantiles kept of each input.
const QUANTILES: usize = 256;
/// Random weights beside an aligned one, and into the outputs, shrink by this factor.
const SHRINK: f64 = 0.1;

/// Where a target bends along each input, for first weights that already face those bends.
///
/// If a target waves along one input, Nguyen and Widrow's broad units in random directions take
/// hundreds of epochs to turn and sharpen. Here each input gets a share of the first layer's units,
/// spread over its quantiles, by how much of a simpler fit's error a step function of it explains.
/// Inputs should be scaled to about [−1, 1].
#[derive(Clone, Debug)]
pub struct Bends {
    inputs: Vec<Input>,
}

#[derive(Clone, Debug)]
struct Input {
    /// The share of the squared error that this input alone explains.
    share: f64,
    quantiles: Vec<f64>,
}

impl Bends {
    /// The bends that a `fitted` network has left in its errors.
    ///
    /// # Errors
    /// [`Error::Size`] if the network does not fit the data.
    pub fn find(data: &Dataset, fitted: &Network) -> Result<Self, Error> {
        Error::check_size("the number of targets", fitted.outputs(), data.targets().ncols())?;
        let errors = fitted.predict(data.inputs())?.mid() - data.targets().mid();
        Self::in_errors(&data.inputs().mid(), &errors)
    }

    /// The bends in `errors`, which have a row for each row of `inputs` and a mean of about 0.
    ///
    /// # Errors
    /// [`Error::Empty`] without a row; [`Error::Size`] if the numbers of rows differ.
    pub fn in_errors(inputs: &DMatrix<f64>, errors: &DMatrix<f64>) -> Result<Self, Error> {
        let (rows, total) = (inputs.nrows(), errors.norm_squared());
        Error::check_some("sample", rows)?;
        Error::check_size("the number of rows of errors", rows, errors.nrows())?;
        let steps = (2 * rows).isqrt().min(QUANTILES);
        let study = |values: &[f64]| {
            let mut sorted: Vec<_> = values.iter().copied().zip(0..).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            let order: Vec<usize> = sorted.into_iter().map(|(_, row)| row).collect();
            let explained: f64 = (0..steps)
                .map(|step| &order[step * rows / steps..(step + 1) * rows / steps])
                .map(|step| errors.select_rows(step).row_sum().norm_squared() / step.len() as f64)
                .sum();
            // Pure noise explains steps/rows on average, give or take √(2·steps)/rows.
            let chance = (steps as f64 + 2.0 * (2.0 * steps as f64).sqrt()) / rows as f64;
            let quantile = |index| values[order[index * (rows - 1) / QUANTILES]];
            Input {
                share: (explained / total - chance).max(0.0),
                quantiles: (0..=QUANTILES).map(quantile).collect(),
            }
        };
        Ok(Self { inputs: inputs.as_slice().chunks(rows).map(study).collect() })
    }

    /// For each input, the share of the squared error that it alone explains, beyond chance.
    pub fn shares(&self) -> impl Iterator<Item = f64> {
        self.inputs.iter().map(|input| input.share)
    }

    /// A Nguyen-Widrow network for `data`, with some units of the first layer aligned.
    ///
    /// # Errors
    /// [`Error::Size`] if the bends are those of other inputs; as [`Architecture::nguyen_widrow`].
    pub fn start(&self, shape: &Architecture, data: &Dataset, seed: u64) -> Result<Network, Error> {
        Error::check_size("the number of inputs", self.inputs.len(), data.inputs().ncols())?;
        let network = shape.nguyen_widrow(data, seed)?;
        let mut weights = network.parameters();
        let Some(&first_layer) = shape.hidden.first() else {
            // A linear model has no symmetry to break, and from zero it fits a constant exactly.
            return network.with_parameters(&vec![0.0; weights.len()]);
        };
        let last_layer = weights.len() - network.last_layer().weights().lower().len();
        weights[last_layer..].iter_mut().for_each(|weight| *weight *= SHRINK);

        let total: f64 = self.inputs.iter().map(|input| input.share).sum();
        let aligned = total.sqrt().min(MAX_ALIGNED) * first_layer as f64;
        let mut units = weights.chunks_mut(self.inputs.len() + 1);
        for (index, input) in self.inputs.iter().enumerate().filter(|(_, input)| input.share > 0.0)
        {
            let count = (aligned * input.share / total) as usize;
            for (place, unit) in (0..count).zip(&mut units) {
                let (centre, slope) = input.place(place, count);
                unit.iter_mut().for_each(|weight| *weight *= SHRINK);
                unit[index] = slope;
                unit[self.inputs.len()] -= slope * centre;
            }
        }
        network.with_parameters(&weights)
    }
}

impl Input {
    /// The centre and the slope of one of `count` units.
    fn place(&self, place: usize, count: usize) -> (f64, f64) {
        let [before, centre, after] =
            [0, 1, 2].map(|half| self.quantiles[(2 * place + half) * QUANTILES / (2 * count)]);
        (centre, SHARPNESS / (after - before).max(MIN_SPACING * 2.0 / count as f64))
    }
}
