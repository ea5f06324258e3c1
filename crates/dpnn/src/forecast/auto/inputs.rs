//! What the network reads. Every input is a ratio, so it knows no unit and no particular series.

use super::experts::{self, Context};
use super::head::Choices;
use super::history::LAGS;
use super::layout::Layout;
use super::record::{CANDIDATES, Record};
use super::running::least;
use super::track::{Outlook, Track};

/// The number of inputs.
pub(super) const INPUTS: usize = 5 * experts::COUNT + 3 * CANDIDATES + FACTS;
const FACTS: usize = 109;
/// The farthest that a choice may lie from the base, in scales.
const FARTHEST: f64 = 60.0;

pub(super) type Inputs = [f32; INPUTS];

/// One bound's forecasts and records.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub(super) outlook: &'a Outlook,
    pub(super) track: &'a Track,
    /// The record of step 1.
    pub(super) first: &'a Record,
}

/// The inputs so far, and the scale that they are measured in.
struct Writer {
    values: Vec<f64>,
    scale: f64,
}

/// The network's inputs for the first of the two sides, and what it chooses among.
pub(super) fn describe(
    layout: &Layout,
    c: &Context<'_>,
    sides: [Side<'_>; 2],
) -> (Inputs, Choices) {
    let mut writer =
        Writer { values: Vec::with_capacity(INPUTS), scale: sides[0].outlook.forecasts.scale };
    let choices = writer.choices(sides[0]);
    writer.errors(sides[0]);
    writer.bound(c, sides[0].outlook.forecasts.base);
    writer.seasons(layout, c);
    writer.range(c, sides);
    writer.sizes(layout, c, sides[0]);
    let values: &[f64; INPUTS] =
        writer.values[..].try_into().expect("FACTS counts the other inputs");
    (values.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-6.0, 6.0) as f32 }), choices)
}

/// Linear near 0, and logarithmic far from it.
fn squashed(value: f64) -> f64 {
    f64::from((1.5 * value.abs() as f32 + 1.0).ln()).copysign(value)
}

/// The logarithm of a ratio whose terms are both raised by `floor`.
fn log_ratio(above: f64, below: f64, floor: f64) -> f64 {
    f64::from((((above + floor) / (below + floor)) as f32).ln())
}

/// How much worse each loss is than the least. The root spreads the small differences, which matter most.
fn regrets<const N: usize>(losses: &[f64; N], floor: f64) -> [f64; N] {
    let least = least(losses);
    losses.map(|loss| (2.0 * log_ratio(loss, least, floor).sqrt()).min(3.0))
}

impl Writer {
    fn plain(&mut self, values: impl IntoIterator<Item = f64>) {
        self.values.extend(values);
    }

    /// Signed distances.
    fn distances(&mut self, values: impl IntoIterator<Item = f64>) {
        self.values.extend(values.into_iter().map(|value| squashed(value / self.scale)));
    }

    /// Sizes, or 0 for each if they are not `known`.
    fn magnitudes(&mut self, known: bool, values: impl IntoIterator<Item = f64>) {
        let ratio =
            |value| if known { log_ratio(value, self.scale, 0.01 * self.scale) } else { 0.0 };
        self.values.extend(values.into_iter().map(ratio));
    }

    /// Each expert's and candidate's distance from the base, and its records.
    fn choices(&mut self, Side { outlook, track, first }: Side<'_>) -> Choices {
        let (forecasts, record, scale) = (&outlook.forecasts, &track.record, self.scale);
        let distance = |value: f64| ((value - forecasts.base) / scale).clamp(-FARTHEST, FARTHEST);
        let experts = forecasts.experts.map(distance);
        let candidates = forecasts.candidates.map(|value| forecasts.outward * distance(value));
        let expert_regrets = regrets(&record.expert_losses, 0.003);
        let candidate_regrets = regrets(&record.candidate_losses[1], 0.002);
        self.plain(experts.map(squashed));
        let recent_regrets = regrets(&record.expert_errors[1], 0.003 * scale);
        self.plain(expert_regrets.into_iter().chain(recent_regrets).map(|regret| regret - 0.7));
        self.plain(
            record.expert_errors[0].map(|error| log_ratio(error, record.errors[1], 0.01 * scale)),
        );
        self.plain(regrets(&first.expert_losses, 0.003).map(|regret| regret - 0.7));
        self.plain(candidates.map(|distance| squashed(distance) - 1.3));
        self.plain(candidate_regrets.map(|regret| regret - 0.7));
        self.plain(regrets(&record.candidate_losses[0], 0.002).map(|regret| regret - 0.7));

        let trust = record.trust(track.step).sqrt();
        let choice = |distance: f64, regret: f64| [distance as f32, (-3.0 * trust * regret) as f32];
        let mut choices = Choices {
            outward: forecasts.outward as f32,
            experts: std::array::from_fn(|k| {
                choice(experts[k], 0.7 * expert_regrets[k] + 0.6 * recent_regrets[k])
            }),
            candidates: std::array::from_fn(|j| choice(candidates[j], candidate_regrets[j])),
        };
        choices.experts[const { experts::place("autoregression") }][1] +=
            10.0 * outlook.advantage.ln() as f32;
        choices
    }

    /// The errors of the base.
    fn errors(&mut self, Side { outlook, track, first }: Side<'_>) {
        let (record, outward) = (&track.record, outlook.forecasts.outward);
        let known = record.count > 0;

        self.magnitudes(known, record.errors);
        self.magnitudes(known, [record.square.sqrt(), least(&record.expert_errors[0][..])]);
        self.magnitudes(known, record.outward_errors.map(|error| 2.0 * error));
        self.magnitudes(first.count > 0, first.errors);
        self.distances(record.bias);
        self.distances([first.bias[0], outlook.moved, outlook.moved.abs()]);
        self.distances([outlook.holiday, outlook.holiday.abs()]);
        self.plain([outlook.advantage.ln()]);
        self.plain(record.last_errors.map(squashed));
        self.plain(first.last_errors.map(|error| squashed(outward * error)));
        self.plain(record.exceedances.map(|share| 10.0 * share));
        self.plain([10.0 * first.exceedances[0], 10.0 * first.exceedances[6]]);
        self.plain([record.correlation(), 2.0 * first.correlation()]);
        let losses = record.candidate_losses.each_ref().map(|losses| least(losses));
        self.plain(losses.map(|loss| if known { log_ratio(loss, 0.13, 0.002) } else { 0.0 }));
    }

    /// The bound's own past.
    fn bound(&mut self, c: &Context<'_>, base: f64) {
        let (bound, spread, adjusted) = (c.bound, &c.bound.spread, &c.bound.plain.adjusted);
        self.distances((1..=5).map(|lag| adjusted[lag] - adjusted[0]));
        self.magnitudes(true, spread.volatility);
        self.magnitudes(bound.linear.error > 0.0, [bound.linear.error]);
        self.magnitudes(true, [(adjusted[0] - adjusted[1]).abs() + 0.1 * self.scale]);
        for (lag, change) in LAGS.into_iter().zip(spread.variogram) {
            let ratio = log_ratio(change, spread.volatility[2], 0.01 * self.scale);
            self.plain([if c.history.rows > lag + 1 { ratio } else { -1.0 }]);
        }
        self.plain(spread.correlations.map(|correlation| 5.0 * correlation));
        self.plain(spread.repeats.into_iter().chain(spread.zeros).map(|share| 2.0 * share));
        let [[short, medium, _], [short_top, medium_top, _]] =
            [0.0, 1.0].map(|share| spread.windows.quantiles(share));
        let [least, most] = bound.plain.extremes;
        self.distances(
            [short, medium, least, short_top, medium_top, most].map(|value| value - base),
        );
        let is_positive = bound.logarithms.is_some();
        self.plain([
            f64::from(is_positive),
            if is_positive { squashed(base / self.scale) / 2.0 } else { 3.0 },
        ]);
        self.plain([bound.outward]);
        self.distances(spread.in_phase(&c.target.slot).map(|value| value - base));
        // How closely the values crowd against their outermost, as under a cap.
        let [near, far] =
            [0.25, 0.45].map(|share| spread.windows.quantiles(0.5 + bound.outward * share));
        self.magnitudes(true, [0, 1].map(|window| (far[window] - near[window]).abs()));
    }

    /// How the target's place in the seasons differs from the newest row's.
    fn seasons(&mut self, layout: &Layout, c: &Context<'_>) {
        let (bound, now, target) = (c.bound, &c.history.now, &c.target.slot);
        self.plain([2.0 * bound.spread.relative_scatter(target).ln()]);
        self.plain([if layout.cycle > 1 { bound.plain.strength } else { 0.0 }]);
        self.distances([c.index, c.index - bound.plain.index(now.phase)]);
        let long = bound.long.as_ref();
        let climates = long.and_then(|long| long.climate(target).zip(long.climate(now)));
        let (then, now) = climates.unwrap_or_default();
        self.plain([
            f64::from(climates.is_some()),
            2.0 * log_ratio(then.volatility, now.volatility, 0.05 * self.scale),
        ]);
        self.magnitudes(climates.is_some(), [then.volatility]);
        self.magnitudes(long.is_some(), [long.map_or(0.0, |long| long.scatter[0])]);
        self.plain([layout.long.map_or(0.0, |long| {
            2.0 * (1.0 - c.history.rows as f64 / (1.5 * long.slots)).max(0.0)
        })]);
        let details = long.map_or([0.0; 2], |long| long.details(target));
        self.distances(details);
        self.distances([
            then.average - now.average,
            long.map_or(0.0, |long| long.detail(&c.history.now)),
        ]);
    }

    /// The other bound, the width, and the last reading.
    fn range(&mut self, c: &Context<'_>, [own, other]: [Side<'_>; 2]) {
        let (history, forecasts) = (c.history, &other.outlook.forecasts);
        let [width, fast, medium, slow] = history.widths;
        self.magnitudes(true, [forecasts.scale]);
        self.distances(
            [width, medium, (forecasts.base - own.outlook.forecasts.base).abs()]
                .map(|width| width / 2.0),
        );
        let floor = 0.05 * self.scale;
        self.plain([width, fast, slow].map(|width| 2.0 * log_ratio(width, medium, floor)));
        let [newest, before, ..] = c.other.plain.adjusted;
        let moves = [newest - before, newest - c.other.plain.levels[2]];
        self.plain(moves.map(|change| squashed(change / forecasts.scale)));
        self.plain([log_ratio(
            other.first.errors[0],
            other.first.errors[2],
            0.01 * forecasts.scale,
        )]);
        let lead = history.leads[0] - history.leads[1];
        self.distances([lead]);
        self.plain([f64::from(slow == 0.0), 2.0 * history.leads[0] / (width + floor)]);
    }

    /// The step, and how much there is to go by.
    fn sizes(&mut self, layout: &Layout, c: &Context<'_>, own: Side<'_>) {
        let (step, rows, cycle) =
            (c.target.step as f64, c.history.rows as f64, layout.cycle as f64);
        self.plain([
            step.ln() / 2.0,
            1.0 / step,
            rows.min(2000.0).ln() / 2.0 - 2.5,
            8.0 / (rows + 4.0),
            0.4 * (rows.min(2000.0) / step).ln() - 1.0,
            own.track.record.trust(own.track.step),
            cycle.min(100.0).ln() / 2.0,
            if layout.cycle > 1 { (rows / (4.0 * cycle)).min(1.0) } else { 0.0 },
            layout.long.map_or(0.0, |long| 0.5 + (rows / (3.0 * long.slots)).min(1.5)),
            f64::from(layout.has_last),
            f64::from(!layout.knots.is_empty()),
        ]);
    }
}
