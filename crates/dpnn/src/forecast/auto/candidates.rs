//! The candidates: cheap guesses at a bound's outer 5% quantile.

use super::experts::{Context, place};
use super::record::{AROUND_BASE, CANDIDATES, Record};

/// A candidate lies some spreads outwards of its centre, and its record says how many.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub(super) centre: Centre,
    pub(super) margin: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Centre {
    #[default]
    Base,
    Expert(usize),
    Value(f64),
}

/// The candidates around a `base` whose errors have this `scale`, and are `advantage` times smaller
/// than the record says.
pub(super) fn candidates(
    c: &Context<'_>,
    record: &Record,
    base: f64,
    scale: f64,
    advantage: f64,
) -> [Candidate; CANDIDATES] {
    let (bound, slot) = (c.bound, &c.target.slot);
    let trust = record.count as f64 / (record.count + 6 + c.target.step) as f64;
    let measured = |size: f64| trust * size / advantage + (1.0 - trust) * scale;
    let around =
        |expert: usize| (Centre::Expert(expert), measured(record.expert_errors[1][expert]));
    let value = |value: f64| (Centre::Value(value + c.holiday), 0.0);

    let [fast, medium, slow] = bound.spread.volatility;
    let unrest = (fast + medium + 0.01 * scale) / (medium + slow + 0.01 * scale);
    let climate = bound.long.as_ref().and_then(|long| long.climate(slot));
    let [ten, thirty, hundred, all] = bound.spread.hulls;
    let season =
        (climate.map_or(slow, |climate| climate.volatility) + 0.2 * scale) / (slow + 0.2 * scale);
    // The margin of errors that are symmetric in logarithms.
    let multiplicative = bound.logarithms.as_ref().map_or(scale, |logarithms| {
        let level = base.max(0.0) + logarithms.offset;
        let ratio = (2.0 * scale / level).min(2.0);
        level * (bound.outward * ratio).exp_m1().abs() / 2.0
    });

    let spreads: [f64; AROUND_BASE] = [
        scale,
        measured(record.errors[2]),
        measured(record.errors[0].midpoint(record.errors[1])),
        measured(record.outward_errors[0] + record.outward_errors[1]),
        scale * unrest.sqrt(),
        measured(record.errors[2]) * (0.65 * fast + 0.35 * medium + 0.1 * scale)
            / (slow + 0.1 * scale),
        measured(record.errors[2]) * season,
        measured(record.errors[1].midpoint(record.errors[2])) * bound.spread.relative_scatter(slot),
        multiplicative,
    ];
    let others: [(Centre, f64); CANDIDATES - AROUND_BASE] = [
        around(const { place("last value") }),
        around(const { place("seasonal median") }),
        around(const { place("slow regression") }),
        (
            Centre::Expert(const { place("harmonics") }),
            bound.long.as_ref().map_or(scale, |long| long.scatter[0] * season),
        ),
        value(ten),
        value(thirty),
        value(hundred),
        value(all),
        value(bound.spread.phase(slot).map_or(thirty, |phase| phase.hull)),
        climate.map_or((Centre::Value(hundred + c.holiday), scale / 4.0), |climate| {
            value(bound.outward * climate.extreme)
        }),
    ];
    std::array::from_fn(|index| {
        let (centre, spread) = spreads
            .get(index)
            .map_or_else(|| others[index - AROUND_BASE], |&spread| (Centre::Base, spread));
        Candidate { centre, margin: record.multiplier(index) * spread }
    })
}
