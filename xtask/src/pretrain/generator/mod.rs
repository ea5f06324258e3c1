//! Lifelike series of lows and highs, to train the default forecaster on. No real series is read.

mod covariates;
mod flaws;
mod frame;
mod kinds;
mod random;

use anyhow::Result;
use dpnn::{Interval, Series};

use frame::Spacing::{self, Daily, Hours, Months, Numbered, Weekly, WorkingDays};
use frame::{Frame, Row};

pub(crate) use random::Random;

const SPACINGS: [Spacing; 9] =
    [Hours(1), Hours(3), Daily, WorkingDays, Weekly, Months(1), Months(3), Months(12), Numbered];

type Kind = fn(&mut Random, &Frame) -> Vec<Row>;

/// How one kind of series is drawn.
#[derive(Clone, Copy)]
struct Recipe {
    kind: Kind,
    /// The weight of each of [`SPACINGS`].
    spacings: [f64; 9],
    /// The chance of single values.
    single: f64,
    /// Whether spikes, limits and coarse rounding befall it.
    is_rough: bool,
}

const fn recipe(kind: Kind, spacings: [f64; 9], single: f64, is_rough: bool) -> Recipe {
    Recipe { kind, spacings, single, is_rough }
}

/// Each kind, with its share of the series.
const RECIPES: [(f64, Recipe); 12] = [
    (18.0, recipe(kinds::steady, [0.6, 0.2, 3.5, 0.3, 0.6, 1.2, 0.4, 0.5, 3.0], 0.25, false)),
    (3.0, recipe(kinds::waves, [0.2, 0.0, 1.5, 0.2, 2.0, 3.0, 0.7, 0.5, 0.3], 0.3, false)),
    (5.0, recipe(kinds::machine, [3.0, 0.7, 4.0, 0.3, 0.8, 0.3, 0.0, 0.0, 1.0], 0.2, true)),
    (12.0, recipe(kinds::market, [0.5, 0.2, 2.0, 4.0, 1.2, 2.0, 0.4, 0.2, 0.7], 0.2, false)),
    (17.0, recipe(kinds::weather, [0.8, 0.6, 7.0, 0.0, 1.0, 1.0, 0.3, 0.0, 0.0], 0.12, false)),
    (19.0, recipe(kinds::demand, [1.8, 0.7, 5.0, 0.4, 2.6, 0.8, 0.3, 0.0, 0.4], 0.25, true)),
    (18.0, recipe(kinds::business, [0.0, 0.0, 0.3, 0.1, 0.6, 3.0, 3.0, 3.5, 0.3], 0.8, false)),
    (7.0, recipe(kinds::bursts, [1.2, 0.4, 3.0, 0.0, 1.2, 2.5, 0.6, 0.2, 0.4], 0.2, false)),
    (6.0, recipe(kinds::counts, [0.7, 0.2, 2.0, 0.3, 1.5, 3.0, 0.3, 0.2, 0.5], 0.65, false)),
    (6.0, recipe(kinds::smooth, [0.3, 0.0, 2.0, 0.1, 0.5, 1.0, 0.7, 1.5, 2.5], 0.3, false)),
    (3.0, recipe(kinds::dynamics, [0.3, 0.0, 1.0, 0.0, 0.4, 1.0, 0.3, 2.0, 3.0], 0.3, false)),
    (10.0, recipe(kinds::mixture, [1.3, 0.4, 3.5, 0.4, 1.0, 1.2, 0.6, 0.8, 2.0], 0.25, true)),
];

/// One series. Some have gaps, last readings or covariates.
pub(crate) fn series(random: &mut Random) -> Result<Series> {
    let recipe = random.pick(&RECIPES);
    let spacing =
        random.pick(&std::array::from_fn::<_, 9, _>(|i| (recipe.spacings[i], SPACINGS[i])));
    let mut frame = Frame::new(random, spacing, recipe.single);
    // Short series are cheap, and hard to forecast far ahead.
    if random.chance(0.25) {
        frame.rows = frame.rows.min(random.size(30.0, 250.0) as usize);
    }
    let mut rows = (recipe.kind)(random, &frame);

    let known = if random.chance(0.08) { 1 + random.below(2) } else { 0 };
    let known: Vec<_> =
        (0..known).map(|_| covariates::drive(random, &frame, &mut rows, 0)).collect();
    let delay = 1 + random.below(4);
    let past = random.chance(0.03).then(|| covariates::drive(random, &frame, &mut rows, delay));
    flaws::apply(random, &frame, &mut rows, recipe.is_rough);

    let (absent, gaps) = (random.maybe(0.15, 0.005, 0.15), random.wander(frame.rows, 0.1, 5.0));
    let threshold = (-2.0 * (2.5 * absent).ln()).sqrt();
    let present: Vec<_> = (0..frame.rows).filter(|&row| gaps[row] < threshold).collect();
    let column = |value: &dyn Fn(usize) -> f64| present.iter().map(|&row| value(row)).collect();
    let (times, ranges) =
        (frame.times()?, present.iter().map(|&row| Interval::new(rows[row][0], rows[row][1])));
    let mut series = Series::new(
        present.iter().map(|&row| times[row]).collect(),
        ranges.collect::<Result<_, _>>()?,
    )?;
    if frame.readings > 1 && random.chance(0.35) {
        series = series.with_last(column(&|row| rows[row][2]))?;
    }
    for (number, values) in known.iter().enumerate() {
        series = series.with_known(format!("known {number}"), column(&|row| values[row]))?;
    }
    Ok(match past {
        Some(values) => series.with_past("past", column(&|row| values[row]))?,
        None => series,
    })
}
