//! From what a method knows of each step to the answer to a query.

use interval_core::Interval;

use super::answer::{Answer, Band, Forecast};
use super::auto::{self, Distribution};
use super::query::Query;
use super::settings::{Forecaster, Method};
use crate::{Prediction, Time};

/// A row to forecast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) time: Time,
    /// Rows ahead, from 1.
    pub(crate) step: usize,
}

/// What a method knows of each target.
pub(super) enum Outlook {
    /// All levels and chances, within the floor and the cap.
    Distributions(Vec<Distribution>),
    /// One enclosure, which may pass the floor or the cap.
    Predictions(Vec<Prediction>),
}

impl Outlook {
    /// The query is valid for the settings. The answer has no notes, and is not of single values.
    pub(super) fn answer(self, targets: &[Target], query: &Query, settings: &Forecaster) -> Answer {
        let band = |level: f64, predictions: &mut dyn Iterator<Item = Prediction>| {
            let forecast = |(&Target { time, step }, Prediction { expected, enclosure })| {
                Forecast { time, step, expected, enclosure }
            };
            Band {
                level: (settings.method == Method::Auto).then_some(level),
                forecasts: targets.iter().zip(predictions).map(forecast).collect(),
            }
        };
        let (bands, chances_above, chances_below) = match self {
            Self::Distributions(steps) => {
                let steps = if query.whole { auto::whole(&steps) } else { steps };
                let at_level = |level| {
                    let predict = |step: &Distribution| Prediction {
                        expected: step.expected(),
                        enclosure: step.enclosure(level),
                    };
                    band(level, &mut steps.iter().map(predict))
                };
                (
                    query.levels(settings).into_iter().map(at_level).collect(),
                    query.above.map(|x| steps.iter().map(|step| step.chance_above(x)).collect()),
                    query.below.map(|x| steps.iter().map(|step| step.chance_below(x)).collect()),
                )
            }
            Self::Predictions(steps) => {
                let (floor, cap) = settings.limits();
                let mut so_far = [Interval::EMPTY; 2];
                let mut limited = steps.into_iter().map(|step| {
                    let own = [step.expected, step.enclosure].map(|one| one.clamp(floor, cap));
                    so_far = [0, 1].map(|part| so_far[part].hull(own[part]));
                    let [expected, enclosure] = if query.whole { so_far } else { own };
                    Prediction { expected, enclosure: enclosure.hull(expected) }
                });
                (vec![band(settings.level, &mut limited)], None, None)
            }
        };
        let (whole, notes) = (query.whole, Vec::new());
        Answer { bands, chances_above, chances_below, whole, single: false, notes }
    }
}
