//! Structure identification: how many hidden units the data call for.

use inn_model::{Architecture, Dataset, Rule, SettingError, loss};
use serde::{Deserialize, Serialize};

use super::{Fitted, TwoStage, TwoStageError};

/// How far [`TwoStage::identify`] grows the hidden layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Growth {
    /// A new unit stays if it lowers the error by at least this share. Default: 0.02.
    pub least_gain: f64,
    /// The most units. Default: 20.
    pub max_units: usize,
}

impl Default for Growth {
    fn default() -> Self {
        Self { least_gain: 0.02, max_units: 20 }
    }
}

/// The outcome of structure identification.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identified {
    /// The number of hidden units chosen.
    pub units: usize,
    /// Stage 1's loss (2.1) with 1, 2, … units, in the data's own units. The last may be that of a
    /// width that was turned down.
    pub errors: Vec<f64>,
    /// Both stages, at the chosen width.
    pub fitted: Fitted,
}

impl TwoStage {
    /// Adds units to one hidden layer, one at a time, for as long as stage 1's error falls, and
    /// then runs stage 2. The error is that on `held_out` if given, and else that on `data`, which
    /// favours wide layers. The architecture's widths are not used.
    ///
    /// Each width is trained afresh, so use several [`starts`](Self::starts): one poor start would
    /// end the growth early.
    ///
    /// # Errors
    /// As [`fit`](Self::fit), and if `held_out` has other columns than `data`.
    pub fn identify(
        &self,
        data: &Dataset,
        held_out: Option<&Dataset>,
        growth: Growth,
    ) -> Result<Identified, TwoStageError> {
        let Growth { least_gain, max_units } = growth;
        self.validate()?;
        Rule::Fraction.check("least_gain", least_gain)?;
        SettingError::unless(max_units > 0, "max_units", "at least 1", max_units as f64)?;

        let judge = held_out.unwrap_or(data);
        let attempt = |units: usize| -> Result<_, TwoStageError> {
            let stage1 =
                self.stage1(&Architecture { hidden: vec![units], ..self.architecture }, data)?;
            Ok((loss::squared(&stage1.0.predict(judge.inputs())?, judge.targets())?, stage1))
        };
        let (error, mut best) = attempt(1)?;
        let (mut units, mut errors) = (1, vec![error]);
        while units < max_units && errors.len() == units {
            let (error, wider) = attempt(units + 1)?;
            errors.push(error);
            if error < (1.0 - least_gain) * errors[units - 1] {
                (units, best) = (units + 1, wider);
            }
        }
        Ok(Identified { units, errors, fitted: self.finish(best, data)? })
    }
}
