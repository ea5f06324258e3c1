//! Finding the cycles of a series.
//!
//! Each test runs on *innovations*: what a channel's last value does not explain of its next one.
//! Those are near enough to independent that an F-test holds, on a random walk as on white noise.

use std::f64::consts::TAU;
use std::fmt;

use interval_core::Interval;
use nalgebra::{DVector, DVectorView, MatrixXx2};

use crate::{Calendar, Series, Time};

/// The newest rows that are searched, unless a calendar's cycle needs more.
const ROWS: usize = 8192;
/// A cycle must come round this often.
const ROUNDS: f64 = 2.5;
/// Standard scores that a cycle must reach. The calendar names few cycles, and of monthly data a
/// year is expected; any other cycle is the best of hundreds.
const CALENDAR_SCORE: f64 = 2.75;
const YEAR_SCORE: f64 = 1.75;
const SEARCH_SCORE: f64 = 5.0;
/// The longest cycle to search for, and the slots that its search reads.
const LONGEST: usize = 400;
const SEARCH_SLOTS: usize = 3 * LONGEST;
/// The cycles that each search tests.
const CANDIDATES: usize = 6;
/// With more slots than this in a year, the year is a smooth wave rather than a list of phases.
const FINE_YEAR: f64 = 20.0;
pub(crate) const MAX_CYCLES: usize = 2;

/// The cycles that a series repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seasons {
    /// Up to two lengths in rows, rising. A skipped row counts.
    pub cycles: Vec<usize>,
    /// Whether it follows the time of year. In monthly or quarterly data that is among `cycles`.
    pub yearly: bool,
}

/// The seasons that the default forecaster finds in `series`.
pub fn seasons(series: &Series) -> Seasons {
    Seasons::find(series, &Calendar::infer(series.times()), None)
}

impl Seasons {
    pub(super) fn find(series: &Series, calendar: &Calendar, given: Option<usize>) -> Self {
        Self::find_in(series.times(), series.ranges(), calendar, given)
    }

    pub(super) fn find_in(
        times: &[Time],
        ranges: &[Interval],
        calendar: &Calendar,
        given: Option<usize>,
    ) -> Self {
        let mut seasons = Self::default();
        let start = ranges.len().saturating_sub(ROWS);
        let (times, ranges) = (&times[start..], &ranges[start..]);
        if given == Some(1) || ranges.len() < 8 {
            return seasons;
        }
        let mut evidence = Evidence::new(times, ranges, calendar);
        let year = calendar.slots_per_year().unwrap_or(0.0);
        let is_year = |cycle: usize| (cycle as f64 - year).abs() <= 0.03 * year;

        if year > FINE_YEAR {
            let spanned = evidence.slots[evidence.slots.len() - 1] as f64 >= 1.2 * year;
            seasons.yearly = spanned && evidence.remove_year(&times[1..]) > CALENDAR_SCORE
                || given.is_some_and(is_year);
        }
        let named = calendar
            .cycles()
            .into_iter()
            .map(|cycle| (cycle, if is_year(cycle) { YEAR_SCORE } else { CALENDAR_SCORE }));
        let named = named.filter(|&(cycle, _)| ROUNDS * cycle as f64 <= ranges.len() as f64);
        for (cycle, least) in given.map(|cycle| (cycle, f64::MIN)).into_iter().chain(named) {
            seasons.offer(cycle, least, is_year(cycle), &mut evidence);
        }
        evidence.discount_swings();
        while let Some(cycle) = evidence.likeliest_cycle() {
            if !seasons.offer(cycle, SEARCH_SCORE, is_year(cycle), &mut evidence) {
                break;
            }
        }
        seasons.cycles.sort_unstable();
        seasons
    }

    /// Takes `cycle` if it is new, there is room, and its score reaches `least`.
    fn offer(&mut self, cycle: usize, least: f64, is_year: bool, evidence: &mut Evidence) -> bool {
        let known = self.cycles.contains(&cycle) || self.yearly && is_year;
        let taken =
            !known && self.cycles.len() < MAX_CYCLES && evidence.judge(cycle, Fit::score) >= least;
        if taken {
            evidence.remove_cycle(cycle);
            self.cycles.push(cycle);
        }
        taken
    }
}

/// For example "7 rows and yearly", or "none".
impl fmt::Display for Seasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cycles = self.cycles.iter().map(|cycle| format!("{cycle} rows"));
        let parts: Vec<_> = cycles.chain(self.yearly.then(|| "yearly".to_owned())).collect();
        f.write_str(&if parts.is_empty() { "none".to_owned() } else { parts.join(" and ") })
    }
}

struct Evidence {
    /// For each innovation, its slot counted from the first.
    slots: Vec<usize>,
    /// The innovations of the low, the high, the width and the size of the centre's moves, each
    /// with mean 0 and at first with variance 1 or 0.
    channels: Vec<DVector<f64>>,
}

impl Evidence {
    fn new(times: &[Time], ranges: &[Interval], calendar: &Calendar) -> Self {
        let first = calendar.position(times[1]);
        let slots = times[1..]
            .iter()
            .map(|&time| calendar.position(time).abs_diff(first) as usize)
            .collect();
        let unit = ranges.iter().map(|range| range.mag()).fold(f64::MIN_POSITIVE, f64::max);
        let bound = |bound: fn(Interval) -> f64| {
            DVector::from_iterator(ranges.len(), ranges.iter().map(|&range| bound(range) / unit))
        };
        let (low, high) = (bound(Interval::lower), bound(Interval::upper));
        let moves = innovations(&(&low + &high)).abs();
        let channels = [innovations(&low), innovations(&high), innovations(&(high - low)), moves];
        Self { slots, channels: channels.into_iter().map(standardised).collect() }
    }

    /// The best channel's `measure` of having a mean of its own in each phase of `cycle`.
    fn judge(&self, cycle: usize, measure: fn(Fit) -> f64) -> f64 {
        let phases = self.phases(cycle);
        let fit = |channel: &DVector<f64>| {
            let sums = phase_sums(&phases, channel, cycle);
            let seen = sums.iter().filter(|(_, count)| *count > 0.0);
            let explained = seen.clone().map(|(sum, count)| sum * sum / count).sum();
            Fit::new(explained, seen.count() - 1, channel)
        };
        self.channels.iter().map(fit).map(measure).fold(f64::MIN, f64::max)
    }

    fn remove_cycle(&mut self, cycle: usize) {
        let phases = self.phases(cycle);
        for channel in &mut self.channels {
            let sums = phase_sums(&phases, channel, cycle);
            channel
                .iter_mut()
                .zip(&phases)
                .for_each(|(value, &phase)| *value -= sums[phase].0 / sums[phase].1);
        }
    }

    fn phases(&self, cycle: usize) -> Vec<usize> {
        self.slots.iter().map(|slot| slot % cycle).collect()
    }

    /// Takes two yearly harmonics out of each channel, and returns the best channel's score for them.
    fn remove_year(&mut self, times: &[Time]) -> f64 {
        let turns: Vec<_> = times
            .iter()
            .map(|time| (TAU * time.year_fraction().unwrap_or(0.0)).sin_cos())
            .collect();
        let shapes: [fn(f64, f64) -> f64; 4] =
            [|s, _| s, |_, c| c, |s, c| s * c, |s, c| c * c - s * s];
        let waves = shapes.map(|shape| {
            standardised(DVector::from_iterator(
                turns.len(),
                turns.iter().map(|&(s, c)| shape(s, c)),
            ))
        });
        let score = |channel: &mut DVector<f64>| {
            let whole = channel.clone();
            for wave in &waves {
                channel.axpy(-channel.dot(wave) / wave.len() as f64, wave, 1.0);
            }
            Fit::new(whole.norm_squared() - channel.norm_squared(), waves.len(), &whole).score()
        };
        self.channels.iter_mut().map(score).fold(f64::MIN, f64::max)
    }

    /// Prepares the search for a cycle that the calendar does not name. Only the level shows one.
    /// A series that merely swings, as sunspots do, seems to have a cycle for a while but does not
    /// keep time; two lags explain such a swing, so what they explain is taken out.
    fn discount_swings(&mut self) {
        self.channels.truncate(3);
        for channel in &mut self.channels {
            let rows = channel.len() - 2;
            let lags = MatrixXx2::from_columns(&[channel.rows(0, rows), channel.rows(1, rows)]);
            let Some(inverse) = lags.tr_mul(&lags).try_inverse() else { continue };
            let explained = &lags * (inverse * lags.tr_mul(&channel.rows(2, rows)));
            // What two lags explain wholly is an exact cycle, not a swing.
            if explained.norm_squared() < 0.8 * channel.norm_squared() {
                channel.rows_mut(2, rows).axpy(-1.0, &explained, 1.0);
            }
        }
    }

    /// Of the cycles that the autocorrelation suggests, the one worth most.
    fn likeliest_cycle(&self) -> Option<usize> {
        let last = *self.slots.last()?;
        let mut grid = DVector::zeros(SEARCH_SLOTS.min(last + 1));
        for (index, slot) in self.slots.iter().enumerate() {
            if let Some(value) = grid.get_mut(last - slot) {
                *value = self.channels[0][index] + self.channels[1][index];
            }
        }
        let longest = LONGEST.min((self.slots.len().min(grid.len()) as f64 / ROUNDS) as usize);
        let part = |start: usize, lag: usize| -> DVectorView<'_, f64> {
            grid.rows(start, grid.len().saturating_sub(lag))
        };
        let products: Vec<f64> =
            (0..grid.len().min(longest + 1)).map(|lag| part(0, lag).dot(&part(lag, lag))).collect();
        // A cycle shows at each of its multiples.
        let comb = |cycle: usize| {
            let teeth = products[cycle..].iter().step_by(cycle);
            (teeth.clone().sum::<f64>() / (teeth.len() as f64).sqrt(), cycle)
        };
        let mut cycles: Vec<_> = (2..products.len()).map(comb).collect();
        cycles.sort_by(|a, b| b.0.total_cmp(&a.0));
        let judged = cycles
            .iter()
            .take(CANDIDATES)
            .map(|&(_, cycle)| (self.judge(cycle, Fit::worth), cycle));
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cycle)| cycle)
    }
}

/// The residuals of regressing each value on the one before, with outliers clipped.
fn innovations(values: &DVector<f64>) -> DVector<f64> {
    let centred = |start: usize| {
        let part = values.rows(start, values.len() - 1);
        part.add_scalar(-part.mean())
    };
    let (before, after) = (centred(0), centred(1));
    let slope = before.dot(&after) / (before.norm_squared() + f64::MIN_POSITIVE);
    // A negative slope is itself the mark of a short cycle.
    let residuals = after - before * slope.max(0.0);
    let limit = 4.0 * residuals.abs().mean();
    residuals.map(|residual| residual.clamp(-limit, limit))
}

/// Mean 0 and variance 1; all 0 where only rounding errors vary in values of at most 1.
fn standardised(values: DVector<f64>) -> DVector<f64> {
    let centred = values.add_scalar(-values.mean());
    let spread = centred.norm() / (centred.len() as f64).sqrt();
    if spread > 1e-12 { centred / spread } else { centred * 0.0 }
}

/// The sum and the number of the values in each phase.
fn phase_sums(phases: &[usize], values: &DVector<f64>, cycle: usize) -> Vec<(f64, f64)> {
    let mut sums = vec![(0.0, 0.0); cycle];
    for (&phase, value) in phases.iter().zip(values.as_slice()) {
        sums[phase] = (sums[phase].0 + value, sums[phase].1 + 1.0);
    }
    sums
}

/// How much of a channel's squares some terms explain.
struct Fit {
    explained: f64,
    left: f64,
    terms: f64,
    rows: f64,
}

impl Fit {
    fn new(explained: f64, terms: usize, channel: &DVector<f64>) -> Self {
        let rows = channel.len() as f64;
        // The floor keeps what is left of an exact pattern from passing for another.
        let left = (channel.norm_squared() - explained).max(1e-6 * rows);
        Self { explained: explained.max(0.0), left, terms: terms as f64, rows }
    }

    /// The F-test as a standard normal score, by Paulson's cube-root approximation.
    fn score(self) -> f64 {
        let free = self.rows - self.terms - 1.0;
        if self.terms < 1.0 || free < 1.0 {
            return f64::MIN;
        }
        let root = (self.explained / self.terms / (self.left / free)).cbrt();
        let (above, below) = (2.0 / (9.0 * self.terms), 2.0 / (9.0 * free));
        ((1.0 - below) * root - (1.0 - above)) / (above + below * root * root).sqrt()
    }

    /// Twice the gain in log-likelihood, less 3 for each term. It tells a cycle from its multiples,
    /// which explain as much.
    fn worth(self) -> f64 {
        self.rows * (self.explained / self.left).ln_1p() - 3.0 * self.terms
    }
}
