//! The measures of one forecast, and their ratios to the peer's.

use dpnn::Interval;

/// The price of a miss, 2/(1 − level), at the benchmark's level of 0.9.
const MISS_PRICE: f64 = 20.0;

/// One forecast's losses, beside the peer's.
pub(super) struct Outcome {
    score: f64,
    error: f64,
    enclosed: bool,
    peer: Peer,
}

/// The peer's mean enclosure score and bound error, on forecasts that include this one.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub(super) score: f64,
    pub(super) error: f64,
}

/// How a set of forecasts compares with the peer's.
pub(super) struct Comparison {
    /// The mean enclosure score, over the peer's.
    pub(super) score: f64,
    /// The mean bound error, over the peer's.
    pub(super) error: f64,
    /// The share of actual ranges that were enclosed.
    pub(super) rate: f64,
    /// The share of series that got a forecast. The other figures cover only those.
    pub(super) answered: f64,
}

impl Outcome {
    /// Measures a forecast in units of `scale`, which are those of the `peer`'s losses.
    pub(super) fn new(
        expected: Interval,
        enclosure: Interval,
        actual: Interval,
        scale: f64,
        peer: Peer,
    ) -> Self {
        let (under, over) =
            (enclosure.lower() - actual.lower(), actual.upper() - enclosure.upper());
        let (spare, missed) = (-under - over, under.max(0.0) + over.max(0.0));
        let errors = [expected.lower() - actual.lower(), expected.upper() - actual.upper()];
        Self {
            score: (spare + MISS_PRICE * missed) / scale,
            error: mean(errors.map(f64::abs)) / scale,
            enclosed: missed == 0.0,
            peer,
        }
    }
}

impl Comparison {
    pub(super) fn new(outcomes: &[Outcome], answered: f64) -> Self {
        let average = |measure: fn(&Outcome) -> f64| mean(outcomes.iter().map(measure));
        Self {
            score: average(|one| one.score) / average(|one| one.peer.score),
            error: average(|one| one.error) / average(|one| one.peer.error),
            rate: average(|one| one.enclosed.into()),
            answered,
        }
    }

    /// Geometric means of the ratios, and arithmetic means of the shares.
    pub(super) fn overall<'a>(each: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let answered = each.clone().filter(|one| one.answered > 0.0);
        Self {
            score: mean(answered.clone().map(|one| one.score.ln())).exp(),
            error: mean(answered.clone().map(|one| one.error.ln())).exp(),
            rate: mean(answered.map(|one| one.rate)),
            answered: mean(each.map(|one| one.answered)),
        }
    }
}

/// The arithmetic mean, which is NaN of no values.
pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(sum, count), value| (sum + value, count + 1.0);
    let (sum, count): (f64, f64) = values.into_iter().fold((0.0, 0.0), add);
    sum / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_costs_twenty_times_its_size() {
        let range = |low, high| Interval::new(low, high).unwrap();
        let peer = Peer { score: 3.0, error: 0.5 };
        let outcome = |actual| Outcome::new(range(2.0, 4.0), range(0.0, 6.0), actual, 2.0, peer);
        // Spare widths of 4 and 2, and one miss by 1; errors of 1 and 2. The scale halves all.
        let both = Comparison::new(&[outcome(range(1.0, 3.0)), outcome(range(3.0, 7.0))], 1.0);
        assert_eq!((both.score, both.error, both.rate), (6.5 / 3.0, 1.5, 0.5));
    }
}
