//! Numbers that stand for a missing value.
//!
//! Such a code looks like one, lies far from all other values of its column, and repeats exactly.
//! The customary ones, such as -999 and 999.9, need not repeat.

use std::collections::BTreeMap;

use crate::settings::state::NumberStyle;

/// Sizes that are codes without being all nines: other runs of a digit, and the ends of integer types.
const OTHER_CODES: [f64; 10] = [
    7777.0,
    8888.0,
    9998.0,
    88888.0,
    32767.0,
    32768.0,
    65535.0,
    2147483647.0,
    2147483648.0,
    4294967295.0,
];
/// Gridded data is filled with sizes from this one up.
const FILL: f64 = 1e20;

/// Adds the codes among `values` to those that `style` has from earlier files.
///
/// One that is not customary is data if it comes more than `most` times.
pub(crate) fn find(values: &[f64], most: usize, style: &mut NumberStyle) {
    let mut counts = BTreeMap::new();
    for value in values.iter().filter(|&&value| looks_like_code(value)) {
        *counts.entry(value.to_bits()).or_insert(0) += 1;
    }
    if counts.is_empty() {
        return;
    }
    let is_other = |value: &f64| value.is_finite() && !looks_like_code(*value);
    let mut others: Vec<f64> = values.iter().copied().filter(is_other).collect();
    // Prices end in nines by design.
    let ends_in_nine =
        |value: &&f64| value.abs() % 10.0 == 9.0 || (100.0 * value.abs()).round() % 100.0 == 99.0;
    let are_prices = 2 * others.iter().filter(ends_in_nine).count() > others.len();
    others.extend(style.span.into_iter().flatten());
    others.sort_unstable_by(f64::total_cmp);
    let varies = others.first() != others.last();

    for (code, count) in counts.into_iter().map(|(bits, count)| (f64::from_bits(bits), count)) {
        let is_within_earlier =
            style.span.is_some_and(|[least, most]| (least..=most).contains(&code));
        if style.codes.contains(&code) || is_within_earlier || !is_far(code, &others) {
            continue;
        }
        let may_be_code = varies && !are_prices && count <= most;
        if is_customary(code) || may_be_code && (count > 1 || style.suspects.contains(&code)) {
            style.codes.push(code);
        } else if may_be_code && code.abs() < FILL {
            style.suspects.push(code);
        }
    }
}

fn looks_like_code(value: f64) -> bool {
    let size = value.abs();
    is_nines(size) || OTHER_CODES.contains(&size) || size.is_finite() && size >= FILL
}

/// Whether `size` is written with nines alone, as 99, 9.99 and 999.9 are. 9 and 9.9 are too common.
fn is_nines(size: f64) -> bool {
    const POWERS: [f64; 10] = [1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
    let power = (size as u64) as f64 + 1.0;
    let falls_short_by = |step: f64| ((power - size) / step - 1.0).abs() < 1e-3;
    size > 9.95
        && POWERS.contains(&power)
        && [1.0, 0.1, 0.01, 1e-3, 1e-4].into_iter().any(falls_short_by)
}

fn is_customary(code: f64) -> bool {
    is_nines(code.abs()) && (code < -99.0 || code > 999.0 && code.fract() != 0.0)
}

/// Whether `code` lies beyond all `others`, which rise, by over half its size. For -999 and its
/// kin, which hardly anything measures, it is enough that no value lies within a tenth of it,
/// unless the values run on past it.
fn is_far(code: f64, others: &[f64]) -> bool {
    let (below, above) = others.split_at(others.partition_point(|&other| other < code));
    if code <= -999.0 && is_customary(code) {
        let mut neighbours = below.last().into_iter().chain(above.first());
        (below.len() < 2 || above.is_empty())
            && neighbours.all(|other| (other - code).abs() > -code / 10.0)
    } else if code < 0.0 {
        others.first().is_some_and(|&least| least > code / 2.0)
    } else {
        others.last().is_some_and(|&most| most < code / 2.0)
    }
}
