//! Finding lone readings that are absurdly far from all the others.

use interval_core::Interval;

/// The most readings that are set aside on each side.
const MOST: usize = 3;
/// A reading is absurd if it lies this many times the others' whole span beyond them.
const SPANS: f64 = 6.0;
/// A span that rests on n changes of value is uncertain, and the factor grows by this over n.
const DOUBT: f64 = 60.0;

/// The indices of the rows to set aside, rising.
///
/// A reading is measured against the next most extreme one, so a second of its kind makes both real.
pub(super) fn outliers(ranges: &[Interval]) -> Vec<usize> {
    let changes = ranges.windows(2).filter(|pair| pair[0] != pair[1]).count();
    if changes <= MOST {
        return Vec::new();
    }
    let spans = SPANS + DOUBT / changes as f64;
    let sides = [extremes(ranges, |range| -range.lower()), extremes(ranges, Interval::upper)];
    let mut rows = Vec::new();
    for (side, opposite) in [(sides[0], sides[1]), (sides[1], sides[0])] {
        let is_absurd = |pair: &[(f64, usize)]| {
            // The opposite side's most extreme readings may be absurd too.
            let span = pair[1].0 + opposite[MOST].0;
            span > 0.0 && pair[0].0 - pair[1].0 > spans * span
        };
        let absurd = side.windows(2).take_while(|pair| is_absurd(pair));
        rows.extend(absurd.map(|pair| pair[0].1));
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// The largest values of `outward`, falling, each with its row. They are quartered, so that their
/// differences cannot overflow.
fn extremes(ranges: &[Interval], outward: impl Fn(Interval) -> f64) -> [(f64, usize); MOST + 1] {
    let mut largest = [(f64::NEG_INFINITY, 0); MOST + 1];
    for (row, &range) in ranges.iter().enumerate() {
        let value = outward(range) / 4.0;
        if value > largest[MOST].0 {
            let place = largest.partition_point(|&(other, _)| other >= value);
            largest.copy_within(place..MOST, place + 1);
            largest[place] = (value, row);
        }
    }
    largest
}
