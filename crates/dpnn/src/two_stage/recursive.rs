//! The paper's forecaster: lagged ranges in, the next range out, and that fed back in.

use std::fmt;

use inn_model::{Activation, Architecture, Dataset, Network, Scratch, SettingError};
use inn_train_bp::{LevenbergMarquardt, Stopping};
use inn_train_global::Optimality;
use interval_core::{Interval, IntervalMatrix};
use serde::{Deserialize, Serialize};

use super::error::TwoStageError;
use super::fit::{TwoStage, clipped};
use super::stage2::Stage2;
use crate::Prediction;

/// The most lags, and the most hidden units.
const MAX_WIDTH: usize = 1000;
/// The most rows times lags, which keeps the windows and their scaled copy under 1 GiB.
const MAX_CELLS: usize = 25_000_000;
/// Stage 1's work, in windows × weights² for each epoch. The paper's network gets all its epochs on
/// up to 400 windows.
const EPOCH_BUDGET: usize = 500_000_000;
/// The fewest and the most epochs of stage 1.
const EPOCHS: [usize; 2] = [20, 1000];

/// Stage 1's weight decay, on scaled data. It keeps the weights small, and on the paper's series it
/// takes a third off the extension's deviation.
const WEIGHT_DECAY: f64 = 1e-3;

/// Settings of the paper's recursive forecaster. The defaults are the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recursive {
    /// How the last layer's weights become intervals. Default: the extension.
    pub stage2: Stage2,
    /// How many past ranges the network reads, from 1 to 1,000. Default: 9.
    pub lags: usize,
    /// The number of hidden units, from 1 to 1,000. Default: 3.
    pub hidden: usize,
    /// Their activation. Default: logistic.
    pub activation: Activation,
    /// The n of the loss (3.6), in the series' units. Default: 0.001.
    pub tolerance: f64,
    /// The extension's increment, in the series' units. Default: 0.001.
    pub increment: f64,
}

impl Default for Recursive {
    fn default() -> Self {
        let TwoStage { architecture, stage2, tolerance, increment, .. } = TwoStage::default();
        let (hidden, activation) = (architecture.hidden[0], architecture.activation);
        Self { stage2, lags: 9, hidden, activation, tolerance, increment }
    }
}

impl Recursive {
    /// Fits a series of ranges, oldest first. Stage 1 is Levenberg-Marquardt from one start,
    /// with a light weight decay. It runs up to 1,000 epochs, or as few as 20 on a long series or a
    /// large network.
    ///
    /// # Errors
    /// As [`lag_windows`] and [`TwoStage::fit`].
    pub fn fit(&self, ranges: &[Interval], seed: u64) -> Result<RecursiveModel, TwoStageError> {
        self.validate()?;
        let data = lag_windows(ranges, self.lags)?;
        let fitted = self.two_stage(data.len(), seed).fit(&data)?;
        let outputs = fitted.network.predict(data.inputs())?;
        let pairs = data.targets().iter().zip(outputs.iter());
        Ok(RecursiveModel {
            settings: *self,
            real: fitted.real,
            network: fitted.network,
            recent: ranges[ranges.len() - self.lags..].to_vec(),
            windows: data.len(),
            enclosed: pairs.filter(|&(target, output)| target.subset(output)).count(),
            optimality: fitted.optimality,
        })
    }

    /// Checks the settings, as [`fit`](Self::fit) does.
    ///
    /// # Errors
    /// [`TwoStageError::Setting`] for the first one that is out of range.
    pub fn validate(&self) -> Result<(), TwoStageError> {
        check_width("lags", self.lags)?;
        check_width("hidden", self.hidden)?;
        self.two_stage(1, 0).validate()
    }

    /// The fewest rows that [`fit`](Self::fit) accepts.
    pub fn min_rows(&self) -> usize {
        min_rows(self.lags)
    }

    fn two_stage(&self, windows: usize, seed: u64) -> TwoStage {
        let Self { stage2, lags, hidden, activation, tolerance, increment } = *self;
        let weights = (lags + 2) * hidden + 1;
        let epochs = (EPOCH_BUDGET / windows / weights / weights).clamp(EPOCHS[0], EPOCHS[1]);
        TwoStage {
            architecture: Architecture { hidden: vec![hidden], activation, direct_links: false },
            trainer: LevenbergMarquardt {
                stopping: Stopping::after(epochs),
                weight_decay: WEIGHT_DECAY,
                ..Default::default()
            }
            .into(),
            starts: 1,
            seed,
            stage2,
            tolerance,
            increment,
        }
    }
}

/// A series as a data set: each range is a target, and the `lags` before it, oldest first, are its
/// inputs.
///
/// # Errors
/// If `lags` is not from 1 to 1,000, there are fewer than `lags` + 2 rows, rows times lags are
/// above 25 million, or a range is not finite.
pub fn lag_windows(ranges: &[Interval], lags: usize) -> Result<Dataset, TwoStageError> {
    check_width("lags", lags)?;
    let (rows, needed) = (ranges.len(), min_rows(lags));
    if rows < needed {
        return Err(TwoStageError::TooFewRows { rows, lags, needed });
    }
    if rows > MAX_CELLS / lags {
        return Err(TwoStageError::TooLarge { rows, lags, limit: MAX_CELLS });
    }
    if let Some(index) = ranges.iter().position(|range| !range.is_bounded()) {
        return Err(TwoStageError::Unbounded { row: index + 1, range: ranges[index] });
    }
    let inputs = IntervalMatrix::from_fn(rows - lags, lags, |window, lag| ranges[window + lag]);
    let targets = IntervalMatrix::from_fn(rows - lags, 1, |window, _| ranges[window + lags]);
    Ok(Dataset::new(inputs, targets)?)
}

/// Two windows are the fewest that give a column a range.
fn min_rows(lags: usize) -> usize {
    lags.saturating_add(2)
}

fn check_width(name: &'static str, width: usize) -> Result<(), TwoStageError> {
    Ok(SettingError::unless(
        (1..=MAX_WIDTH).contains(&width),
        name,
        "from 1 to 1000",
        width as f64,
    )?)
}

/// A fitted recursive forecaster. It displays as one line on what was fitted.
#[derive(Clone, Debug, PartialEq)]
pub struct RecursiveModel {
    pub(crate) settings: Recursive,
    pub(crate) real: Network,
    pub(crate) network: Network,
    /// The last `lags` ranges, oldest first.
    pub(crate) recent: Vec<Interval>,
    pub(crate) windows: usize,
    pub(crate) enclosed: usize,
    pub(crate) optimality: Optimality,
}

impl RecursiveModel {
    /// The settings that it was fitted with.
    pub fn settings(&self) -> &Recursive {
        &self.settings
    }

    /// The network that gives the enclosure, in the series' own units.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The number of windows that it was trained on.
    pub fn windows(&self) -> usize {
        self.windows
    }

    /// How many of their targets the network encloses.
    pub fn enclosed(&self) -> usize {
        self.enclosed
    }

    /// Whether better interval weights can exist.
    pub fn optimality(&self) -> Optimality {
        self.optimality
    }

    /// Takes in the next range of the series. The weights stay as they are.
    pub fn push(&mut self, range: Interval) {
        slide(&mut self.recent, range);
    }

    /// Forecasts the next `horizon` ranges. Each stage's network reads its own earlier forecasts:
    /// stage 2's gives the enclosure, and stage 1's, clipped into it, the expected range.
    ///
    /// # Errors
    /// [`TwoStageError::Diverged`] if a forecast is not finite.
    pub fn forecast(&self, horizon: usize) -> Result<Vec<Prediction>, TwoStageError> {
        let mut paths = [&self.real, &self.network].map(|network| (network, self.recent.clone()));
        let mut scratch = Scratch::default();
        let predict = |step| {
            let [expected, enclosure] = paths.each_mut().map(|(network, window)| {
                let next = network.predict_one(window, &mut scratch)?[0];
                slide(window, next);
                if next.is_bounded() { Ok(next) } else { Err(TwoStageError::Diverged { step }) }
            });
            Ok(clipped(expected?, enclosure?))
        };
        (1..=horizon).map(predict).collect()
    }
}

fn slide(window: &mut Vec<Interval>, range: Interval) {
    window.remove(0);
    window.push(range);
}

impl fmt::Display for RecursiveModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Recursive { stage2, lags, hidden, activation, .. } = self.settings;
        let (enclosed, windows) = (self.enclosed, self.windows);
        write!(f, "{stage2}, {lags}-{hidden}-1 {activation} network, ")?;
        write!(f, "encloses {enclosed} of {windows} training ranges")?;
        if matches!(stage2, Stage2::Exact | Stage2::Minimax) {
            write!(f, ", {}", self.optimality)?;
        }
        Ok(())
    }
}
