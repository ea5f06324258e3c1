//! The predictive distributions of a row's low and high.

use interval_core::Interval;

use super::head::{Quantiles, SCORES, SIDE};
use super::normal;

/// The place of the median among the knots.
pub(super) const MEDIAN: usize = SIDE + 1;
pub(super) const KNOTS: usize = 2 * MEDIAN + 1;
/// The normal score of the outermost knot, which leaves out about one row in 100,000.
const LAST_SCORE: f64 = 4.25;
/// Tails grow heavier, so the last stretch rises this much more steeply than the one before it.
const STEEPENING: f64 = 1.5;

/// The normal score of each knot, rising.
pub(super) const KNOT_SCORES: [f64; KNOTS] = {
    let mut scores = [0.0; KNOTS];
    let mut place = 0;
    while place <= SIDE {
        let score = if place < SIDE { SCORES[place] } else { LAST_SCORE };
        (scores[MEDIAN - 1 - place], scores[MEDIAN + 1 + place]) = (-score, score);
        place += 1;
    }
    scores
};

/// A bound's quantiles at the knots. Between them it is linear in the normal score.
pub(super) type Curve = [f64; KNOTS];

/// The quantiles of the low and of the high. They are finite, and rise with the knot and from the
/// low to the high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Distribution {
    pub(super) curves: [Curve; 2],
    /// For each bound, the correlation of its error with that of the step before.
    pub(super) correlations: [f64; 2],
}

/// The curve of a bound whose `quantiles` are distances from `base`, in units that point `outward`.
pub(super) fn curve(quantiles: &Quantiles, base: f64, outward: f64) -> Curve {
    let mut curve = [quantiles.median; KNOTS];
    let reach =
        STEEPENING * (LAST_SCORE - SCORES[SIDE - 1]) / (SCORES[SIDE - 1] - SCORES[SIDE - 2]);
    let beyond = |side: &[f64; SIDE]| side[SIDE - 1] + reach * (side[SIDE - 1] - side[SIDE - 2]);
    for place in 0..SIDE {
        curve[MEDIAN + 1 + place] = quantiles.outer[place];
        curve[MEDIAN - 1 - place] = quantiles.inner[place];
    }
    (curve[0], curve[KNOTS - 1]) = (beyond(&quantiles.inner), beyond(&quantiles.outer));
    if outward < 0.0 {
        curve.reverse();
    }
    curve.map(|distance| base + outward * distance)
}

/// The quantile of `curve` at a normal `score`.
pub(super) fn at(curve: &Curve, score: f64) -> f64 {
    let place = KNOT_SCORES[1..KNOTS - 1].iter().filter(|&&knot| knot <= score).count();
    let share = (score - KNOT_SCORES[place]) / (KNOT_SCORES[place + 1] - KNOT_SCORES[place]);
    let (below, above) = (curve[place], curve[place + 1]);
    // Halves keep the difference finite.
    let half = share * (above / 2.0 - below / 2.0);
    (below + half + half).max(below).min(above)
}

impl Distribution {
    /// Puts two curves in order, and within the limits. Where the bounds cross, each keeps its outer
    /// side. Those of `single` values are one.
    pub(super) fn new(
        curves: [Curve; 2],
        correlations: [f64; 2],
        single: bool,
        [floor, cap]: [f64; 2],
    ) -> Self {
        let [mut low, mut high] = curves.map(|curve| curve.map(|value| value.max(floor).min(cap)));
        if single || low[MEDIAN] > high[MEDIAN] {
            let median = low[MEDIAN].midpoint(high[MEDIAN]);
            (low[MEDIAN], high[MEDIAN]) = (median, median);
        }
        for place in (0..MEDIAN).rev() {
            low[place] = low[place].min(low[place + 1]);
            high[place] =
                if single { low[place] } else { high[place].min(high[place + 1]).max(low[place]) };
        }
        for place in MEDIAN + 1..KNOTS {
            high[place] = high[place].max(high[place - 1]);
            low[place] =
                if single { high[place] } else { low[place].max(low[place - 1]).min(high[place]) };
        }
        Self { curves: [low, high], correlations }
    }

    /// Each bound's median.
    pub(crate) fn expected(&self) -> Interval {
        self.between(0.0)
    }

    /// From the low's quantile at (1 − `level`)/2 to the high's at (1 + `level`)/2.
    pub(crate) fn enclosure(&self, level: f64) -> Interval {
        self.between(normal::score((1.0 - level) / 2.0).max(0.0))
    }

    fn between(&self, score: f64) -> Interval {
        let [low, high] = &self.curves;
        Interval::new(at(low, -score), at(high, score)).expect("the curves are finite and in order")
    }

    /// The chance that the high passes `limit`.
    pub(crate) fn chance_above(&self, limit: f64) -> f64 {
        chance_above(&self.curves[1], limit)
    }

    /// The chance that the low falls under `limit`.
    pub(crate) fn chance_below(&self, limit: f64) -> f64 {
        let mut mirrored = self.curves[0].map(|value| -value);
        mirrored.reverse();
        chance_above(&mirrored, -limit)
    }
}

fn chance_above(curve: &Curve, limit: f64) -> f64 {
    match curve.partition_point(|&value| value <= limit) {
        0 => 1.0,
        KNOTS => 0.0,
        above => {
            let [limit, low, high] =
                [limit, curve[above - 1], curve[above]].map(|value| value / 2.0);
            let share = (limit - low) / (high - low).max(f64::MIN_POSITIVE);
            normal::tail(
                KNOT_SCORES[above - 1] + share * (KNOT_SCORES[above] - KNOT_SCORES[above - 1]),
            )
        }
    }
}
