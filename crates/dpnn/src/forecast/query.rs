//! What to ask of a model.

use serde::{Deserialize, Serialize};

use super::error::ForecastError;
use super::settings::{Forecaster, Method};
use crate::Error;

/// The most levels of one query: every whole percent.
const MAX_LEVELS: usize = 99;

/// What to ask of a model. Nothing here needs a new fit.
///
/// ```
/// use dpnn::{Forecaster, Interval, Query, Series};
///
/// let range = |row: u32| Interval::new(f64::from(row * row % 11), f64::from(row * row % 13 + 12));
/// let series = Series::numbered((0..100).map(range).collect::<Result<_, _>>()?)?;
/// let query = Query { levels: vec![0.8, 0.95], above: Some(100.0), ..Default::default() };
/// let answer = Forecaster::default().fit(&series)?.answer(&query)?;
/// let [narrow, wide] = [0, 1].map(|band| answer.bands[band].forecasts[0].enclosure);
/// assert!(narrow.subset(wide));
/// assert!(answer.chances_above.is_some_and(|chances| chances[0] < 0.01));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    /// Rows ahead: first the dates that the series lists, and then those of its calendar. By
    /// default the listed dates if there are any, and else the settings' horizon.
    pub horizon: Option<usize>,
    /// The levels of the enclosures, in any order. By default the settings' level.
    pub levels: Vec<f64>,
    /// Asks for the chance that the high passes this.
    pub above: Option<f64>,
    /// Asks for the chance that the low falls under this.
    pub below: Option<f64>,
    /// Lets step k stand for steps 1 to k together: their lowest low and highest high, an enclosure
    /// that holds them all at the level, and the chances that any of them passes a limit.
    pub whole: bool,
}

impl Query {
    /// Checks that a model with these `settings` can be asked this, as every use of a query does.
    ///
    /// # Errors
    /// As [`Forecaster::validate`] with this horizon and each level; if a limit is not finite; and
    /// if the paper's methods are asked for levels or chances.
    pub fn validate(&self, settings: &Forecaster) -> Result<(), Error> {
        Forecaster { horizon: self.horizon.unwrap_or(settings.horizon), ..*settings }.validate()?;
        let count = self.levels.len();
        let rule = "at most 99";
        ForecastError::setting(count <= MAX_LEVELS, "the number of levels", rule, count as f64)?;
        self.levels.iter().try_for_each(|&level| Forecaster { level, ..*settings }.validate())?;
        for (name, limit) in [("above", self.above), ("below", self.below)] {
            let limit = limit.unwrap_or(0.0);
            ForecastError::setting(limit.is_finite(), name, "finite", limit)?;
        }
        let what = match settings.method {
            Method::Paper(_) if count > 0 => "level",
            Method::Paper(_) if self.asks_chances() => "limit to give the chance of",
            _ => return Ok(()),
        };
        Err(ForecastError::NotInPaper { what }.into())
    }

    /// `settings`, with this query's horizon and its highest level as their own.
    ///
    /// # Errors
    /// As [`validate`](Self::validate).
    pub fn as_default_of(&self, settings: Forecaster) -> Result<Forecaster, Error> {
        self.validate(&settings)?;
        let level = self.levels.iter().copied().reduce(f64::max).unwrap_or(settings.level);
        Ok(Forecaster { horizon: self.horizon.unwrap_or(settings.horizon), level, ..settings })
    }

    pub(super) fn asks_chances(&self) -> bool {
        self.above.is_some() || self.below.is_some()
    }

    /// The levels to answer at: rising, without repeats, and at least one.
    pub(super) fn levels(&self, settings: &Forecaster) -> Vec<f64> {
        let mut levels = self.levels.clone();
        levels.extend(levels.is_empty().then_some(settings.level));
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        levels
    }
}
