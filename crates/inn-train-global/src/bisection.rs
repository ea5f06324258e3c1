//! Algorithm 1: halving a box of interval weights.
//!
//! The paper keeps a list of boxes, ordered by loss, and works on the first. A box is only replaced
//! when one of its halves is no worse, and that half is then first in the list. So the rest of the
//! list is never read, and we keep the first box alone.

use std::ops::ControlFlow;

use inn_model::{Dataset, Layer, Log, Network, Progress, Rule, StopReason, Tolerance, loss};
use interval_core::IntervalMatrix;

use crate::enclose::includes;
use crate::last_layer::{self, Ends, LOWER, UPPER};
use crate::{Error, Optimality, Trained};

/// Which weights become intervals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scope {
    /// Those of the last layer, as in a dual-parametric network.
    #[default]
    LastLayer,
    /// Those of every layer.
    Throughout,
}

/// Which side of the box is halved next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Coordinate {
    /// Each in turn.
    #[default]
    Rotation,
    /// The widest that has not failed since the last success.
    Widest,
}

/// The paper's Algorithm 1: starts from a box of weights that includes every target, and halves it.
///
/// Each epoch cuts one weight in two, and keeps the better half unless both are worse under (3.6).
/// The run ends when every weight has failed in a row, or at one of the limits below. The search is
/// greedy: [`Exact`](crate::Exact) ends lower, but only this one trains interval weights in hidden
/// layers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bisection {
    /// The n of (3.6), in the targets' units. Default: 0.001.
    pub tolerance: Tolerance,
    /// Which weights become intervals. Default: the last layer's.
    pub scope: Scope,
    /// Which weight is halved next. Default: each in turn.
    pub coordinate: Coordinate,
    /// The starting box is the network's weights ± this, doubled until it includes every target.
    /// A wider start than needed ends at a much higher loss. Default: 0.001.
    pub radius: f64,
    /// δ: stop once the narrowest weight is no wider than this. Default: 10⁻⁶.
    pub min_width: f64,
    /// ε: stop once the loss is no higher than this. Default: 0.
    pub goal: f64,
    /// The most cuts to try. Default: 10,000.
    pub epochs: usize,
}

impl Default for Bisection {
    fn default() -> Self {
        Self {
            tolerance: Tolerance::default(),
            scope: Scope::default(),
            coordinate: Coordinate::default(),
            radius: 0.001,
            min_width: 1e-6,
            goal: 0.0,
            epochs: 10_000,
        }
    }
}

impl Bisection {
    /// Trains the weights in [`scope`](Self::scope), starting from a box around the present ones.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the last layer is not linear, the data set does not fit the
    /// network, or values overflow.
    pub fn train(&self, network: &Network, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(network, data, |_| ControlFlow::Continue(()))
    }

    /// As [`train`](Self::train), with a callback after each cut that can cancel the run.
    ///
    /// # Errors
    ///
    /// As for [`train`](Self::train).
    pub fn train_with(
        &self,
        network: &Network,
        data: &Dataset,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        Rule::Positive.check("radius", self.radius)?;
        Rule::Positive.check("min_width", self.min_width)?;
        Rule::NotNegative.check("goal", self.goal)?;
        let last = last_layer::check(network, data)?;
        match self.scope {
            Scope::Throughout => self.bisect(network, data.inputs(), data.targets(), &mut callback),
            Scope::LastLayer => {
                let units = network.last_layer_inputs(data.inputs())?;
                let alone = Network::new(vec![last.clone()])?;
                let trained = self.bisect(&alone, &units, data.targets(), &mut callback)?;
                let network = network.with_last_layer(trained.network.layers()[0].clone())?;
                Ok(Trained { network, ..trained })
            }
        }
    }

    /// Bisects all weights of a network.
    fn bisect(
        &self,
        network: &Network,
        inputs: &IntervalMatrix,
        targets: &IntervalMatrix,
        callback: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        let loss_of = |sides: &[Ends]| -> Result<f64, Error> {
            Ok(loss::inclusion(
                &with_box(network, sides)?.predict(inputs)?,
                targets,
                self.tolerance,
            )?)
        };
        let mut sides = self.starting_box(network, inputs, targets)?;
        let mut loss = loss_of(&sides)?;
        let mut log = Log::new(loss, callback);
        let mut failed = vec![false; sides.len()];

        let stop = loop {
            if loss <= self.goal {
                break StopReason::Goal;
            }
            let narrow = sides.iter().any(|&side| width(side) <= self.min_width);
            let Some(next) =
                self.coordinate.next(&sides, &failed, log.epochs()).filter(|_| !narrow)
            else {
                break StopReason::Converged;
            };
            if log.epochs() == self.epochs || log.cancelled() {
                break StopReason::Epochs;
            }

            let [lower, upper] = sides[next];
            let middle = lower.midpoint(upper);
            let mut kept = None;
            for half in [[lower, middle], [middle, upper]] {
                sides[next] = half;
                let trial = loss_of(&sides)?;
                if trial <= loss {
                    (kept, loss) = (Some(half), trial);
                }
            }
            sides[next] = kept.unwrap_or([lower, upper]);
            match kept {
                Some(_) => failed.fill(false),
                None => failed[next] = true,
            }
            log.record(loss);
        };
        let network = with_box(network, &sides)?;
        Ok(Trained { network, report: log.finish(stop, loss), optimality: Optimality::Unproved })
    }

    fn starting_box(
        &self,
        network: &Network,
        inputs: &IntervalMatrix,
        targets: &IntervalMatrix,
    ) -> Result<Vec<Ends>, Error> {
        let mut radius = self.radius;
        loop {
            let weights = network.layers().iter().map(Layer::weights);
            let bounds = weights.flat_map(|weights| weights.lower().iter().zip(weights.upper()));
            let sides: Vec<Ends> =
                bounds.map(|(lower, upper)| [lower - radius, upper + radius]).collect();
            // The bias reaches any target in the end, or else the radius overflows into an error.
            if includes(&with_box(network, &sides)?.predict(inputs)?, targets) {
                return Ok(sides);
            }
            radius *= 2.0;
        }
    }
}

impl Coordinate {
    /// The side to cut in this epoch, unless all have failed.
    fn next(self, sides: &[Ends], failed: &[bool], epoch: usize) -> Option<usize> {
        let open = |&side: &usize| !failed[side];
        match self {
            Self::Rotation => Some(epoch % sides.len()).filter(open),
            Self::Widest => (0..sides.len())
                .filter(open)
                .min_by(|&a, &b| width(sides[b]).total_cmp(&width(sides[a]))),
        }
    }
}

fn width(side: Ends) -> f64 {
    side[UPPER] - side[LOWER]
}

/// The network with these weights, which run layer by layer and then unit by unit.
fn with_box(network: &Network, mut sides: &[Ends]) -> Result<Network, Error> {
    let mut layers = Vec::new();
    for layer in network.layers() {
        let own;
        (own, sides) = sides.split_at((layer.inputs() + 1) * layer.units());
        layers.push(last_layer::layer(own, layer.units(), layer.activation())?);
    }
    Ok(if network.has_direct_links() {
        Network::with_direct_links(layers)?
    } else {
        Network::new(layers)?
    })
}
