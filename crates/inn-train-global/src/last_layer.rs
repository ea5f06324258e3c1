//! The last layer by itself: its frozen inputs, and one small problem for each output.

use inn_model::{Activation, Dataset, Layer, Network};
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use crate::Error;
use crate::cost::Cost;

/// A lower and an upper bound, indexed by [`LOWER`] and [`UPPER`].
pub(crate) type Ends = [f64; 2];
pub(crate) const LOWER: usize = 0;
pub(crate) const UPPER: usize = 1;
/// The way in which each bound moves outward.
pub(crate) const OUTWARD: Ends = [-1.0, 1.0];

/// The default limit on a weight, in multiples of its [`Output::steps`].
pub(crate) const LIMIT: f64 = 100.0;
/// Targets that hardly vary get this share of the largest term as their scale, so that the
/// solver's tolerances stay above the rounding of the sum.
const LEAST_SCALE: f64 = 1e-6;

/// A linear last layer, and what it reads on a data set.
pub(crate) struct LastLayer<'a> {
    network: &'a Network,
    targets: &'a IntervalMatrix,
    /// The *units*: the last hidden layer's outputs, then any direct links.
    units: IntervalMatrix,
    /// The largest magnitude of each unit, and then the bias's 1.
    magnitudes: Vec<f64>,
}

/// One output's problem: a weight for each unit and last for the bias, against one target column.
///
/// Its *deviations* are l − L for every sample, then U − u for every sample.
pub(crate) struct Output<'a> {
    layer: &'a LastLayer<'a>,
    /// The targets' lower and upper bounds.
    pub(crate) targets: [&'a [f64]; 2],
    /// The weights that the network came with.
    pub(crate) start: Vec<Ends>,
    /// The middle of the targets' overall range.
    centre: f64,
    /// Half that range.
    pub(crate) scale: f64,
    /// For each weight, the change that moves the output by `scale`, taking a unit to be at least
    /// one. It is raised where [`LIMIT`] steps would not hold twice the starting weight.
    pub(crate) steps: Vec<f64>,
}

/// Checks what every trainer needs, and returns the last layer.
pub(crate) fn check<'a>(network: &'a Network, data: &Dataset) -> Result<&'a Layer, Error> {
    let (outputs, targets) = (network.outputs(), data.targets().ncols());
    if outputs != targets {
        return Err(Error::TargetCount { outputs, targets });
    }
    let last = network.last_layer();
    match last.activation() {
        Activation::Linear => Ok(last),
        other => Err(Error::NonlinearOutput(other)),
    }
}

/// The last layer's weights, with one list for each output.
pub(crate) fn weights(network: &Network) -> Vec<Vec<Ends>> {
    let weights = network.last_layer().weights();
    let ends = |unit| {
        let [lower, upper] = column(weights, unit);
        lower.iter().zip(upper).map(|(&lower, &upper)| [lower, upper]).collect()
    };
    (0..weights.ncols()).map(ends).collect()
}

/// The network with other weights in its linear last layer.
pub(crate) fn with_weights(network: &Network, weights: &[Vec<Ends>]) -> Result<Network, Error> {
    Ok(network.with_last_layer(layer(&weights.concat(), weights.len(), Activation::Linear)?)?)
}

/// A layer whose weights run unit by unit.
pub(crate) fn layer(
    weights: &[Ends],
    units: usize,
    activation: Activation,
) -> Result<Layer, Error> {
    let ends = |end: usize| {
        let bounds = weights.iter().map(|weight| weight[end]);
        DMatrix::from_iterator(weights.len() / units, units, bounds)
    };
    // Shapes agree and ends are ordered, so only a weight that is not finite can fail here.
    let matrix = IntervalMatrix::new(ends(LOWER), ends(UPPER)).map_err(|_| Error::Overflow)?;
    Layer::new(matrix, activation).map_err(|_| Error::Overflow)
}

/// The lower and the upper bounds in one column of a matrix.
pub(crate) fn column(matrix: &IntervalMatrix, index: usize) -> [&[f64]; 2] {
    let rows = matrix.nrows();
    [matrix.lower(), matrix.upper()].map(|bounds| &bounds.as_slice()[index * rows..][..rows])
}

/// l − L for every sample, then U − u.
pub(crate) fn deviations(outputs: [&[f64]; 2], targets: [&[f64]; 2]) -> Vec<f64> {
    let side = |end: usize| {
        outputs[end]
            .iter()
            .zip(targets[end])
            .map(move |(output, target)| OUTWARD[end] * (output - target))
    };
    side(LOWER).chain(side(UPPER)).collect()
}

/// The least and the greatest of some numbers, none of them NaN.
pub(crate) fn extremes(values: &[f64]) -> Ends {
    let widen = |[least, most]: Ends, [low, high]: Ends| {
        [if low < least { low } else { least }, if high > most { high } else { most }]
    };
    // Several running pairs let the compiler use SIMD.
    let (chunks, rest) = values.as_chunks::<8>();
    let (mut least, mut most) = ([f64::INFINITY; 8], [f64::NEG_INFINITY; 8]);
    for chunk in chunks {
        for lane in 0..8 {
            [least[lane], most[lane]] = widen([least[lane], most[lane]], [chunk[lane]; 2]);
        }
    }
    let lanes = least.into_iter().zip(most).map(Ends::from);
    lanes
        .chain(rest.iter().map(|&value| [value; 2]))
        .fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

impl<'a> LastLayer<'a> {
    pub(crate) fn new(network: &'a Network, data: &'a Dataset) -> Result<Self, Error> {
        check(network, data)?;
        let units = network.last_layer_inputs(data.inputs())?;
        let magnitude = |unit| {
            let [lower, upper] = hull(column(&units, unit));
            upper.max(-lower)
        };
        let magnitudes: Vec<f64> = (0..units.ncols()).map(magnitude).chain([1.0]).collect();

        Ok(Self { network, targets: data.targets(), units, magnitudes })
    }

    pub(crate) fn outputs(&self) -> Result<Vec<Output<'_>>, Error> {
        let starts = weights(self.network).into_iter().enumerate();
        starts.map(|(index, start)| Output::new(self, column(self.targets, index), start)).collect()
    }
}

impl<'a> Output<'a> {
    fn new(
        layer: &'a LastLayer<'a>,
        targets: [&'a [f64]; 2],
        start: Vec<Ends>,
    ) -> Result<Self, Error> {
        let [least, most] = hull(targets);
        let centre = least.midpoint(most);
        let sizes = start.iter().map(|&[lower, upper]| upper.max(-lower));
        let largest = sizes
            .zip(&layer.magnitudes)
            .fold(centre.abs(), |largest, (size, unit)| largest.max(size * unit));
        let scale =
            (most - centre).max(LEAST_SCALE * largest).max(f64::MIN_POSITIVE / f64::EPSILON);
        if !(scale + layer.magnitudes.iter().sum::<f64>()).is_finite() {
            return Err(Error::Overflow);
        }
        let mut output = Self { layer, targets, start, centre, scale, steps: Vec::new() };
        let step = |(weight, [lower, upper]): (usize, &Ends)| {
            let size = (upper - output.origin(weight)).max(output.origin(weight) - lower);
            (scale / layer.magnitudes[weight].max(1.0)).max(2.0 * size / LIMIT)
        };
        output.steps = output.start.iter().enumerate().map(step).collect();
        Ok(output)
    }

    pub(crate) fn samples(&self) -> usize {
        self.targets[LOWER].len()
    }

    /// Where a weight's limit is measured from: the targets' centre for the bias, else zero.
    pub(crate) fn origin(&self, weight: usize) -> f64 {
        if weight == self.layer.units.ncols() { self.centre } else { 0.0 }
    }

    /// The bounds of a weight's unit on every sample, or `None` for the bias, whose unit is 1.
    pub(crate) fn unit(&self, weight: usize) -> Option<[&[f64]; 2]> {
        (weight < self.layer.units.ncols()).then(|| column(&self.layer.units, weight))
    }

    /// The summed cost of some deviations, each over `scale`. That keeps it finite in any units.
    pub(crate) fn total(&self, cost: Cost, deviations: &[f64]) -> f64 {
        let shrink = self.scale.recip();
        deviations.iter().map(|deviation| cost.of(shrink * deviation)).sum()
    }

    /// The deviations under some weights, from the rigorous forward pass.
    pub(crate) fn deviations(&self, weights: &[Ends]) -> Result<Vec<f64>, Error> {
        let outputs = Network::new(vec![layer(weights, 1, Activation::Linear)?])?
            .predict(&self.layer.units)?;
        Ok(deviations(column(&outputs, 0), self.targets))
    }
}

fn hull([lower, upper]: [&[f64]; 2]) -> Ends {
    [extremes(lower)[LOWER], extremes(upper)[UPPER]]
}
