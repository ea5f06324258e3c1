//! Forecasting: settings, fitted models, panels of them, and backtests.

pub(crate) mod auto;
mod backtest;
mod error;
mod model;
#[allow(dead_code, unused_imports, reason = "not yet the default")]
pub(crate) mod next;
mod panel;
mod scores;
mod seasons;
#[cfg(test)]
mod tests;

use interval_core::Interval;

use crate::two_stage::Recursive;
use crate::{Error, Series, Time};
pub use backtest::{Backtest, Trial};
pub use error::ForecastError;
pub(crate) use model::Engine;
pub use model::Model;
pub use panel::Panel;
pub use scores::Scores;
pub(crate) use seasons::MAX_CYCLES;
pub use seasons::{Seasons, seasons};

/// The most steps ahead that a forecast may have.
pub const MAX_HORIZON: usize = 1000;

/// The settings of a forecast. [`fit`](Self::fit) turns them into a [`Model`].
///
/// ```
/// use dpnn::{Forecaster, Series, interval_core::Interval};
///
/// let range = |row: u32| Interval::new(f64::from(row % 7), f64::from(row % 7 + 3));
/// let series = Series::numbered((0..70).map(range).collect::<Result<_, _>>()?)?;
/// let forecasts = Forecaster { horizon: 3, ..Default::default() }.fit(&series)?.forecast()?;
/// assert!(forecasts[2].expected.hausdorff(range(72)?) < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecaster {
    /// By default [`Method::Auto`].
    pub method: Method,
    /// Rows ahead, from 1 to [`MAX_HORIZON`]. By default 5.
    pub horizon: usize,
    /// The share of future ranges to enclose, above 0 and at most 0.999. By default 0.9.
    /// The paper's methods have no level, and only a backtest's score reads it.
    pub level: f64,
    /// A season in rows, beside those that the fit finds. `Some(1)` rules out all seasons.
    pub season: Option<usize>,
    /// A value that no forecast goes below.
    pub floor: Option<f64>,
    /// A value that no forecast goes above.
    pub cap: Option<f64>,
    /// The seed of the hidden units' first weights. By default 0.
    pub seed: u64,
}

/// How to forecast.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Method {
    /// Finds its own seasons and transform, and calibrates the enclosure to the level.
    #[default]
    Auto,
    /// The recursive forecast of Polozova and Saraev, which encloses its training data.
    Paper(Recursive),
}

/// The forecast of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The row's time, by the series' calendar.
    pub time: Time,
    /// Rows ahead, from 1.
    pub step: usize,
    /// The best guess at the range itself.
    pub expected: Interval,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: Interval,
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
    /// Fits a model to `series`.
    ///
    /// # Errors
    /// As [`validate`](Self::validate); [`ForecastError::TooFewRows`] below
    /// [`min_rows`](Self::min_rows); and if the paper's methods are given covariates.
    pub fn fit(&self, series: &Series) -> Result<Model, Error> {
        self.validate()?;
        self.check_rows(series.len(), self.min_rows(), "a forecast")?;
        Model::fit(*self, series)
    }

    /// Checks the settings, as every use of them does.
    ///
    /// # Errors
    /// [`ForecastError::Setting`], or the error of the paper's settings.
    pub fn validate(&self) -> Result<(), Error> {
        let check = ForecastError::setting;
        check(
            (1..=MAX_HORIZON).contains(&self.horizon),
            "horizon",
            "from 1 to 1000",
            self.horizon as f64,
        )?;
        check(
            self.level > 0.0 && self.level <= 0.999,
            "level",
            "above 0 and at most 0.999",
            self.level,
        )?;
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

    /// The fewest rows that a fit needs: 30 with the default settings.
    pub fn min_rows(&self) -> usize {
        match self.method {
            Method::Auto => auto::min_rows(self),
            Method::Paper(recursive) => recursive.min_rows(),
        }
    }

    fn check_rows(&self, rows: usize, needed: usize, job: &str) -> Result<(), ForecastError> {
        if rows >= needed {
            return Ok(());
        }
        let Self { horizon, level, .. } = self;
        let purpose = match (self.method, self.season) {
            (Method::Auto, None) => format!("{job} with horizon {horizon} at level {level}"),
            (Method::Auto, Some(season)) => {
                format!("{job} with horizon {horizon} and season {season} at level {level}")
            }
            (Method::Paper(recursive), _) => {
                format!("{job} with horizon {horizon} from {} lags", recursive.lags)
            }
        };
        Err(ForecastError::TooFewRows { rows, needed, purpose })
    }

    /// The floor and the cap; where there is none, the last finite number.
    fn limits(&self) -> (f64, f64) {
        (self.floor.unwrap_or(f64::MIN), self.cap.unwrap_or(f64::MAX))
    }
}
