//! A date that lies far from all others, as one with a mistyped year does.

use dpnn_series::Time;

use crate::series::clock::Entry;

/// Fewer rows than this do not show what is far.
const LEAST_ROWS: usize = 5;
/// A date is far if it is this many times as far from the rest as the widest gap among them.
const FAR: i64 = 10;
/// About a year, in milliseconds.
const YEAR: i64 = 360 * 86_400_000;

/// The index of the first or the last of `sorted` if it is stray, and the time that is nearest.
///
/// It takes two of three signs: the date is a year away, it is [`FAR`], or its row is out of order.
/// One alone may be a late start, an outage or a row that was added afterwards.
///
/// `table` gives the times of the rows of all series, rising: a date that they share is no slip.
pub(crate) fn find<'a>(sorted: &[Entry], table: impl Fn() -> &'a [Time]) -> Option<(usize, Time)> {
    let last = sorted.len().checked_sub(1).filter(|last| last + 1 >= LEAST_ROWS)?;
    let millis = |time: Time| time.to_unix_millis().unwrap_or(0);
    let gap = |pair: &[Entry]| millis(pair[1].0) - millis(pair[0].0);
    let inner = &sorted[1..last];
    let widest = inner.windows(2).map(gap).max().filter(|&widest| widest > 0)?;
    let is_ordered =
        || inner.is_sorted_by_key(|entry| entry.1) || inner.is_sorted_by(|a, b| a.1 > b.1);
    let is_stray = |&(end, next, far): &(usize, usize, usize)| {
        let at = millis(sorted[end].0);
        let distance = (at - millis(sorted[next].0)).abs();
        // In the file it stands on the wrong side of its neighbour in time.
        let is_misplaced =
            || (sorted[end].1 < sorted[next].1) != (sorted[next].1 < sorted[far].1) && is_ordered();
        let is_alone = || {
            let before = |limit: i64| table().partition_point(|&time| millis(time) < limit);
            before(at + distance / 2) - before(at - distance / 2) <= 1
        };
        let signs = || [distance >= YEAR, distance > FAR * widest, is_misplaced()];
        distance > widest && signs().into_iter().filter(|&sign| sign).count() >= 2 && is_alone()
    };
    let (end, next, _) = [(last, last - 1, 1), (0, 1, last - 1)].into_iter().find(is_stray)?;
    Some((end, sorted[next].0))
}
