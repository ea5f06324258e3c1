//! The exact stage 2: the best interval weights for a linear last layer.

mod candidate;
mod minimax;
mod objective;
mod search;

use std::ops::ControlFlow;

use inn_model::{Dataset, Log, Network, Progress, Rule, SettingError, StopReason, Tolerance};

use crate::enclose::enclose;
use crate::last_layer::{LIMIT, LastLayer, column, deviations, with_weights};
use crate::{Error, Optimality, Trained};
pub use objective::Objective;
use search::{Search, Settings};

/// Finds the best interval weights for the last layer, with the other layers frozen.
///
/// Once the sign of each weight is fixed, the objective is convex. The solver tries every sign
/// case if there are at most [`cases`](Self::cases), and otherwise changes one sign at a time,
/// starting from those of the given network. Units that are points need no cases, so a network on
/// point inputs takes one convex program for each output. Outputs are solved independently.
///
/// The result is never worse than the weights that the network came with, which may be intervals.
///
/// ```
/// use inn_train_global::inn_model::{Activation, Dataset, Layer, Network};
/// use inn_train_global::nalgebra::DMatrix;
/// use inn_train_global::{Exact, Optimality};
///
/// // The narrowest band around three points is 1 wide.
/// let column = |values: &[f64]| DMatrix::from_column_slice(values.len(), 1, values);
/// let data = Dataset::from_points(column(&[0.0, 1.0, 2.0]), column(&[0.0, 2.0, 2.0]))?;
/// let line = Network::new(vec![Layer::real(column(&[0.0, 0.0]), Activation::Linear)?])?;
/// let trained = Exact::minimax().train(&line, &data)?;
/// assert!((trained.report.loss - 1.0).abs() < 1e-6);
/// assert_eq!(trained.optimality, Optimality::Proved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exact {
    /// What to minimise. Default: [`Objective::Minimax`].
    pub objective: Objective,
    /// The search covers all weights up to this many times half the targets' range; nearly
    /// collinear units would otherwise drive them to infinity. The bias is measured from the middle
    /// of that range, and the weight of a unit above 1 in magnitude is limited in proportion.
    /// At the default, 100, the limit grows to hold the starting weights and whatever
    /// [`Extension`](crate::Extension) makes of them. At least 1.
    pub limit: f64,
    /// The most sign cases to solve for each output. m units that are not points have 3ᵐ.
    /// Default: 243.
    pub cases: usize,
    /// The most interior-point iterations for each program, which needs 10 to 40. Default: 100.
    pub iterations: usize,
}

impl Default for Exact {
    fn default() -> Self {
        Self { objective: Objective::Minimax, limit: LIMIT, cases: 243, iterations: 100 }
    }
}

impl Exact {
    /// Default settings for including every target with the least largest deviation.
    pub fn minimax() -> Self {
        Self::default()
    }

    /// Default settings for the optimum of (3.6).
    pub fn inclusion(tolerance: Tolerance) -> Self {
        Self { objective: Objective::Inclusion(tolerance), ..Self::default() }
    }

    /// Default settings for the optimum of the quantile loss.
    pub fn quantile(level: f64) -> Self {
        Self { objective: Objective::Quantile { level }, ..Self::default() }
    }

    /// Trains the last layer. Under [`Objective::Minimax`], every target has been checked to lie
    /// inside the result's [`Network::predict`] and [`Network::predict_one`].
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the last layer is not linear, the data set does not fit the
    /// network, or values overflow.
    pub fn train(&self, network: &Network, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(network, data, |_| ControlFlow::Continue(()))
    }

    /// As [`train`](Self::train), with a callback after each sign case that can cancel the run.
    /// A cancelled minimax run still includes every target.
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
        SettingError::unless(
            (1.0..f64::INFINITY).contains(&self.limit),
            "limit",
            "finite and at least 1",
            self.limit,
        )?;
        Rule::Positive.check("cases", self.cases as f64)?;
        Rule::Positive.check("iterations", self.iterations as f64)?;
        let objective = self.objective;
        objective.check()?;
        let settings = Settings {
            objective,
            limit: self.limit,
            cases: self.cases,
            iterations: self.iterations,
        };
        let layer = LastLayer::new(network, data)?;
        let outputs = layer.outputs()?;
        let mut searches = outputs
            .iter()
            .map(|output| Search::new(settings, output))
            .collect::<Result<Vec<_>, _>>()?;

        let total = |searches: &[Search]| objective.total(searches.iter().map(Search::loss));
        let mut log = Log::new(total(&searches), &mut callback);
        for index in 0..searches.len() {
            while !log.cancelled() && searches[index].solve_next_case()? {
                log.record(total(&searches));
            }
        }

        let weights: Vec<_> = searches.iter().map(|search| search.weights().to_vec()).collect();
        let network = with_weights(network, &weights)?;
        let failed = searches.iter().any(Search::failed);
        let (network, predicted) = if failed || objective == Objective::Minimax {
            enclose(network, data)?
        } else {
            let predicted = network.predict(data.inputs())?;
            (network, predicted)
        };

        let (mut losses, mut proved) = (Vec::new(), true);
        for (index, (output, search)) in outputs.iter().zip(&searches).enumerate() {
            let value =
                objective.value(output, &deviations(column(&predicted, index), output.targets));
            proved &= search.proves(value);
            losses.push(value * output.scale);
        }
        let optimality = match (failed, proved) {
            (true, _) => Optimality::Fallback,
            (false, true) => Optimality::Proved,
            (false, false) => Optimality::Unproved,
        };
        let spent = searches.iter().any(Search::ran_out);
        let stop = if spent || failed { StopReason::Epochs } else { StopReason::Converged };
        Ok(Trained {
            network,
            report: log.finish(stop, objective.total(losses.into_iter())),
            optimality,
        })
    }
}
