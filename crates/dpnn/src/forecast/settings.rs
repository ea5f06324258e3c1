//! The settings of a forecast.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::auto;
use super::error::ForecastError;
use crate::Error;
use crate::two_stage::{Recursive, TwoStageError};

/// The most steps ahead that a forecast may have.
pub const MAX_HORIZON: usize = 1000;

/// The settings of a forecast. [`fit`](Self::fit) turns them into a [`Model`](crate::Model).
///
/// ```
/// use dpnn::{Forecaster, Series, interval_core::Interval};
///
/// let range = |row: u32| Interval::new(f64::from(row % 7), f64::from(row % 7 + 3));
/// let series = Series::numbered((0..70).map(range).collect::<Result<_, _>>()?)?;
/// let forecasts = Forecaster { horizon: 3, ..Default::default() }.fit(&series)?.forecast()?;
/// assert!(forecasts[2].expected.hausdorff(range(72)?) < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Forecaster {
    /// By default [`Method::Auto`].
    pub method: Method,
    /// Rows ahead, from 1 to [`MAX_HORIZON`], unless a [`Query`](crate::Query) asks for others.
    /// By default 5.
    pub horizon: usize,
    /// The share of future ranges to enclose, above 0 and at most 0.999, unless a query asks for
    /// others. By default 0.9. The paper's methods have no level, and only a backtest's score reads it.
    pub level: f64,
    /// A season in rows, beside those that the fit finds. `Some(1)` rules out all seasons.
    pub season: Option<usize>,
    /// A value that no forecast goes below.
    pub floor: Option<f64>,
    /// A value that no forecast goes above.
    pub cap: Option<f64>,
    /// The seed of the initial weights of the paper's methods. By default 0.
    pub seed: u64,
}

/// How to forecast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// Weighs simple forecasts by their track records, with a network that comes trained.
    #[default]
    Auto,
    /// The recursive forecast of Polozova and Saraev, which encloses its training data.
    Paper(Recursive),
}

/// `auto`, or the name of the paper's [`Stage2`](crate::two_stage::Stage2).
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::Paper(recursive) => recursive.stage2.fmt(f),
        }
    }
}

impl FromStr for Method {
    type Err = TwoStageError;

    /// One of the paper's methods gets the paper's other settings.
    fn from_str(name: &str) -> Result<Self, TwoStageError> {
        if name.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        Ok(Self::Paper(Recursive { stage2: name.parse()?, ..Recursive::default() }))
    }
}

impl Default for Forecaster {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            horizon: 5,
            level: 0.9,
            season: None,
            floor: None,
            cap: None,
            seed: 0,
        }
    }
}

impl Forecaster {
    /// Checks the settings, as every use of them does.
    ///
    /// # Errors
    /// [`ForecastError::Setting`], or the error of the paper's settings.
    pub fn validate(&self) -> Result<(), Error> {
        let check = ForecastError::setting;
        let Self { horizon, level, .. } = *self;
        check((1..=MAX_HORIZON).contains(&horizon), "horizon", "from 1 to 1000", horizon as f64)?;
        check(level > 0.0 && level <= 0.999, "level", "above 0 and at most 0.999", level)?;
        let season = self.season.unwrap_or(1);
        check((1..=20_000).contains(&season), "season", "from 1 to 20000", season as f64)?;
        let (floor, cap) = self.limits();
        check(floor.is_finite(), "floor", "finite", floor)?;
        check(cap.is_finite() && cap >= floor, "cap", "finite and not below the floor", cap)?;
        match self.method {
            Method::Auto => Ok(()),
            Method::Paper(_) if self.season.is_some() => {
                Err(ForecastError::NotInPaper { what: "season" }.into())
            }
            Method::Paper(recursive) => Ok(recursive.validate()?),
        }
    }

    /// The fewest rows that a fit needs: 3, or for the paper's methods two more than the lags.
    pub fn min_rows(&self) -> usize {
        match self.method {
            Method::Auto => auto::MIN_ROWS,
            Method::Paper(recursive) => recursive.min_rows(),
        }
    }

    /// Checks that the method can read this many covariates.
    pub(crate) fn check_covariates(&self, count: usize) -> Result<(), ForecastError> {
        if count > 0 && self.method != Method::Auto {
            return Err(ForecastError::NotInPaper { what: "covariates" });
        }
        ForecastError::setting(count <= 64, "the number of covariates", "at most 64", count as f64)
    }

    pub(super) fn too_few_rows(&self, rows: usize, needed: usize, job: &str) -> ForecastError {
        let purpose = match self.method {
            Method::Auto => job.to_owned(),
            Method::Paper(recursive) => format!("{job} from {} lags", recursive.lags),
        };
        ForecastError::TooFewRows { rows, needed, purpose }
    }

    /// The floor and the cap; where there is none, the last finite number.
    pub(crate) fn limits(&self) -> (f64, f64) {
        (self.floor.unwrap_or(f64::MIN), self.cap.unwrap_or(f64::MAX))
    }
}
