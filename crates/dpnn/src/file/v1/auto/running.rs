//! Summaries of the past that cost the same for every row.

use nalgebra::Vector2;

/// One number for the low, and one for the high.
pub(super) type Pair = Vector2<f64>;

/// The direction in which each bound leaves the range.
pub(super) const OUTWARD: Pair = Pair::new(-1.0, 1.0);

/// The gain of a moving average with this half-life, 1 − 2^(−1/h) to second order.
pub(super) const fn gain(half_life: f64) -> f64 {
    1.0 / (half_life / std::f64::consts::LN_2 + 0.5)
}

/// Moving averages with `gains`, after one more value. Until `seen` values make the gain the
/// larger, each is the plain mean.
pub(super) fn follow<const N: usize>(
    means: [Pair; N],
    gains: [f64; N],
    value: Pair,
    seen: f64,
) -> [Pair; N] {
    std::array::from_fn(|index| {
        means[index] + (value - means[index]) * gains[index].max(1.0 / (seen + 1.0))
    })
}

/// A moving average for each phase of a cycle.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub(super) values: Vec<Pair>,
    pub(super) counts: Vec<f64>,
}

impl Profile {
    pub(super) fn new(period: usize) -> Self {
        Self { values: vec![Pair::zeros(); period], counts: vec![0.0; period] }
    }

    pub(super) fn period(&self) -> usize {
        self.values.len()
    }

    pub(super) fn at(&self, slot: i64) -> Pair {
        self.values[phase(slot, self.period())]
    }

    /// Moves the value at `slot` by a share of `surprise`, and returns the rest. The share is
    /// `gain`, or more while the phase is new, when its starting 0 counts as `doubt` values.
    pub(super) fn learn(&mut self, slot: i64, surprise: Pair, gain: f64, doubt: f64) -> Pair {
        let phase = phase(slot, self.period());
        self.counts[phase] += 1.0;
        let step = surprise * gain.max(1.0 / (self.counts[phase] + doubt));
        self.values[phase] += step;
        surprise - step
    }

    /// Moves the value at `slot` towards `value`, as [`learn`](Self::learn) does.
    pub(super) fn follow(&mut self, slot: i64, value: Pair, gain: f64, doubt: f64) {
        self.learn(slot, value - self.at(slot), gain, doubt);
    }
}

pub(super) fn phase(slot: i64, period: usize) -> usize {
    slot.rem_euclid(period as i64) as usize
}

/// The last three ranges in each phase of a cycle.
#[derive(Clone, Debug)]
pub(super) struct Repeats(pub(super) Vec<[Pair; 3]>);

impl Repeats {
    pub(super) fn new(period: usize) -> Self {
        Self(vec![[Pair::zeros(); 3]; period])
    }

    pub(super) fn push(&mut self, slot: i64, range: Pair) {
        let phase = phase(slot, self.0.len());
        let [last, earlier, _] = self.0[phase];
        self.0[phase] = [range, last, earlier];
    }

    pub(super) fn median(&self, slot: i64) -> Pair {
        let [a, b, c] = self.0[phase(slot, self.0.len())];
        a.inf(&b).sup(&a.sup(&b).inf(&c))
    }
}

/// The last ranges, newest first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window(pub(super) [Pair; 30]);

impl Window {
    pub(super) fn push(&mut self, range: Pair) {
        self.0.copy_within(..29, 1);
        self.0[0] = range;
    }

    /// Each bound's median over an odd `count` of ranges. It walks there from value to value, so
    /// the median before the last push is a `guess` that takes one move at most.
    pub(super) fn median(&self, count: usize, guess: Pair) -> Pair {
        Pair::from_fn(|side, _| {
            let values = self.0[..count].iter().map(|range| range[side]);
            let mut median = guess[side];
            loop {
                let below = values.clone().filter(move |&value| value < median);
                let above = values.clone().filter(move |&value| value > median);
                if below.clone().count() > count / 2 {
                    median = below.fold(f64::MIN, f64::max);
                } else if above.clone().count() > count / 2 {
                    median = above.fold(f64::MAX, f64::min);
                } else {
                    return median;
                }
            }
        })
    }

    /// The hull of the last `count` ranges.
    pub(super) fn hull(&self, count: usize) -> Pair {
        self.0[..count]
            .iter()
            .fold(self.0[0], |hull, range| Pair::new(hull.x.min(range.x), hull.y.max(range.y)))
    }
}
