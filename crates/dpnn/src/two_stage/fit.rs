//! The two stages, one after the other.

use inn_model::{
    Activation, Architecture, Dataset, Network, Report, Rule, Scratch, SettingError, Tolerance,
};
use inn_train_bp::{Train, Trainer};
use inn_train_global::{Extension, Optimality};
use interval_core::Interval;

use super::units::Units;
use super::{Stage2, TwoStageError};
use crate::Prediction;

/// Settings of a two-stage fit. The defaults are the paper's.
///
/// ```
/// use dpnn::inn_model::Dataset;
/// use dpnn::interval_core::Interval;
/// use dpnn::nalgebra::DMatrix;
/// use dpnn::two_stage::{Stage2, TwoStage};
///
/// let x = DMatrix::from_fn(50, 1, |row, _| row as f64);
/// let data = Dataset::from_points(x.clone(), x.map(f64::sqrt))?;
/// let fitted = TwoStage { stage2: Stage2::Minimax, ..TwoStage::default() }.fit(&data)?;
/// let root = fitted.predict(&[Interval::point(36.0)?])?[0];
/// assert!(root.enclosure.contains(6.0) && root.enclosure.width() < 0.2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TwoStage {
    /// The hidden layers. Default: three logistic units.
    pub architecture: Architecture,
    /// Stage 1. It sees each column scaled to [−1, 1], and its goal and its report are on that
    /// scale. Default: Levenberg-Marquardt.
    pub trainer: Trainer,
    /// Stage 1 keeps the best of this many starts, run in parallel. Default: 1.
    pub starts: u32,
    /// The seed of the first start. Default: 0.
    pub seed: u64,
    /// Stage 2. Default: the extension.
    pub stage2: Stage2,
    /// The n of the loss (3.6), in the targets' units. Default: 0.001.
    pub tolerance: f64,
    /// The extension's increment, in the targets' units. Default: 0.001.
    pub increment: f64,
}

impl Default for TwoStage {
    fn default() -> Self {
        let Extension { tolerance, increment } = Extension::default();
        Self {
            architecture: Architecture {
                hidden: vec![3],
                activation: Activation::Logistic,
                direct_links: false,
            },
            trainer: Trainer::default(),
            starts: 1,
            seed: 0,
            stage2: Stage2::default(),
            tolerance: tolerance.get(),
            increment,
        }
    }
}

/// The outcome of a two-stage fit. Both networks work in the data's own units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// Stage 1's network, whose weights are all real.
    pub real: Network,
    /// The network with interval weights in its last layer, or `real` without a stage 2.
    pub network: Network,
    /// How stage 1 went, on scaled data.
    pub stage1: Report,
    /// How stage 2 went, if there was one.
    pub stage2: Option<Report>,
    /// Whether better interval weights can exist.
    pub optimality: Optimality,
}

impl TwoStage {
    /// Runs both stages.
    ///
    /// # Errors
    /// If a setting is out of range, a trainer fails, or the data's units make a weight overflow.
    pub fn fit(&self, data: &Dataset) -> Result<Fitted, TwoStageError> {
        self.validate()?;
        self.finish(self.stage1(&self.architecture, data)?, data)
    }

    pub(super) fn validate(&self) -> Result<(), TwoStageError> {
        Rule::Positive.check("tolerance", self.tolerance)?;
        Rule::Positive.check("increment", self.increment)?;
        Ok(SettingError::unless(self.starts > 0, "starts", "at least 1", self.starts.into())?)
    }

    pub(super) fn stage1(
        &self,
        architecture: &Architecture,
        data: &Dataset,
    ) -> Result<(Network, Report), TwoStageError> {
        let units = Units::of(data)?;
        // A range of seeds cannot wrap round, so the very highest seeds start again from 0.
        let first = self.seed % (u64::MAX - u64::from(u32::MAX));
        let seeds = first..first + u64::from(self.starts);
        let trained = self.trainer.train_starts(architecture, &units.scale(data)?, None, seeds)?;
        Ok((units.absorb(&trained.network)?, trained.report))
    }

    /// Runs stage 2 on stage 1's outcome.
    pub(super) fn finish(
        &self,
        (real, stage1): (Network, Report),
        data: &Dataset,
    ) -> Result<Fitted, TwoStageError> {
        let extension =
            Extension { tolerance: Tolerance::new(self.tolerance)?, increment: self.increment };
        let (network, stage2, optimality) = match self.stage2.train(extension, &real, data)? {
            Some(trained) => (trained.network, Some(trained.report), trained.optimality),
            None => (real.clone(), None, Optimality::Unproved),
        };
        Ok(Fitted { real, network, stage1, stage2, optimality })
    }
}

impl Fitted {
    /// One prediction for each target: stage 2's output as the enclosure, and stage 1's, clipped
    /// into it, as the expected range. For many samples, call `predict` on the networks.
    ///
    /// # Errors
    /// If the number of inputs is not the network's.
    pub fn predict(&self, inputs: &[Interval]) -> Result<Vec<Prediction>, TwoStageError> {
        let (mut first, mut second) = (Scratch::default(), Scratch::default());
        let expected = self.real.predict_one(inputs, &mut first)?;
        let enclosures = self.network.predict_one(inputs, &mut second)?;
        Ok(expected
            .iter()
            .zip(enclosures)
            .map(|(&expected, &enclosure)| clipped(expected, enclosure))
            .collect())
    }
}

pub(super) fn clipped(expected: Interval, enclosure: Interval) -> Prediction {
    Prediction { expected: expected.clamp(enclosure.lower(), enclosure.upper()), enclosure }
}
