//! Plain numbers in the column of dates: Unix times, a spreadsheet's days, years, or just counts.

use dpnn_series::Time;
use jiff::civil::Date;

use crate::{
    cells::{
        column::Cells,
        number::amount,
        spelling::{self, Spelling},
        words,
    },
    settings::{conventions::DateOrder, state::DateNumbers},
};

/// How many of each unit of Unix time make a second.
const UNITS: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// What the numbers in `cells` stand for, or `None` if they are to be read as spelled dates.
///
/// `are_dates` says that nearly all of them could be such dates, as `20240313` and `03.2024` are.
pub(crate) fn meaning(
    cells: &Cells,
    name: Option<&str>,
    earlier: Option<DateNumbers>,
    are_dates: bool,
) -> Option<DateNumbers> {
    let probe = cells.probe();
    // A later file may spell its dates where an earlier one counted seconds or days.
    let still_holds = |meaning: &DateNumbers| match meaning {
        DateNumbers::Unix => !are_dates || probe.iter().all(|text| text.len() > 8),
        DateNumbers::SpreadsheetDays | DateNumbers::Years => !are_dates,
        _ => true,
    };
    if earlier.as_ref().is_some_and(still_holds) {
        return earlier;
    } else if are_dates {
        let has_zero = |text: &str| matches!(text.get(4..6), Some(".0" | ",0"));
        let is_stored =
            probe.iter().all(|text| matches!(text.get(4..5), Some("." | ",")) && text.len() <= 7);
        return (is_stored && cells.iter().any(has_zero)).then_some(DateNumbers::YearAndMonth);
    }
    let mut sorted: Vec<f64> = cells.iter().filter_map(amount).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    // A few faulty cells must not change how the others are read.
    let decile = |tenth: usize| sorted.get(sorted.len() * tenth / 10).copied().unwrap_or(0.0);
    let (least, most) = (decile(1), decile(9));
    let within = |start: f64, end: f64| start <= least && most <= end;
    let is_whole = sorted.iter().all(|value| value.fract() == 0.0);
    let is_date = name.is_some_and(words::names_date);
    let is_called = |list| name.is_some_and(|name| words::has_word(name, list));
    // Under `time` such numbers may be seconds, but hardly with the long fractions of whole minutes.
    let are_minutes = || {
        let is_off = |value: f64, by: f64| (value - value.round()).abs() > by;
        sorted.iter().any(|value| is_off(value * 1e3, 1e-3))
            && !sorted.iter().any(|value| is_off(value * 1440.0, 0.02))
    };
    let is_compact = |text: &&&str| {
        let date = Spelling::scan(text).and_then(|s| s.resolve(DateOrder::YearFirst, 2000));
        text.len() == 8 && date.is_some()
    };
    if least.abs().max(most.abs()) >= 1e8 {
        Some(DateNumbers::Unix)
    } else if is_date && within(10_000.0, 80_000.0)
        || within(25_000.0, 60_000.0)
            && (is_called("day week month quarter period") || is_called("time") && are_minutes())
    {
        Some(DateNumbers::SpreadsheetDays)
    } else if !is_whole {
        // 25.01 is a day with no year, which is then refused as a date.
        (!is_date || most >= 1000.0).then_some(DateNumbers::Ranks)
    } else if within(1000.0, 2200.0) && is_called(words::YEAR)
        || within(1500.0, 2200.0) && !is_called("t step index day week hour")
    {
        Some(DateNumbers::Years)
    } else {
        // If most are YYYYMMDD, the others are faults, not reasons to read them all as counts.
        (2 * probe.iter().filter(is_compact).count() <= probe.len()).then_some(DateNumbers::Counts)
    }
}

/// The time of each cell, or `None` where it is none.
pub(crate) fn read(cells: &Cells, meaning: DateNumbers, is_1904: bool) -> Vec<Option<Time>> {
    let values: Vec<Option<f64>> = cells.iter().map(amount).collect();
    let sorted = || {
        let mut sorted: Vec<f64> = values.iter().flatten().copied().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted
    };
    let each =
        |time: &dyn Fn(f64) -> Option<Time>| values.iter().map(|value| time((*value)?)).collect();
    let whole = |value: f64| (value.fract() == 0.0).then_some(value);
    let first_of =
        |year: f64, month: f64| Time::date(Date::new(year as i16, month as i8, 1).ok()?).ok();
    match meaning {
        DateNumbers::Unix => {
            // Recent times show their own unit, so it may change. Those near 1970 do not.
            let sorted = sorted();
            let recent = sorted.iter().filter(|&&value| unix_unit(value).is_some()).count();
            let decile =
                |tenth: usize| sorted.get(sorted.len() * tenth / 10).map_or(0.0, |v| v.abs());
            let size = decile(1).max(decile(9));
            let usual = UNITS.into_iter().find(|unit| size / unit < 1e11).unwrap_or(1e9);
            each(&|value| {
                let own = unix_unit(value).filter(|_| 10 * recent >= 9 * sorted.len());
                Time::from_unix_millis((value / (own.unwrap_or(usual) / 1e3)).round() as i64).ok()
            })
        }
        DateNumbers::SpreadsheetDays => each(&|days| {
            let millis = ((days * 86_400.0).round() * 1e3) as i64;
            Time::date_time(spelling::spreadsheet_moment(millis, is_1904)?).ok()
        }),
        DateNumbers::Years => each(&|year| first_of(whole(year)?, 1.0)),
        DateNumbers::YearAndMonth => {
            each(&|value| first_of(value.trunc(), (100.0 * value.fract()).round()))
        }
        DateNumbers::Counts => each(&|value| Time::number(whole(value)? as i64).ok()),
        DateNumbers::Ranks => {
            let mut sorted = sorted();
            sorted.dedup();
            each(&|value| {
                Time::number(sorted.partition_point(|&other| other < value) as i64 + 1).ok()
            })
        }
    }
}

/// The unit in which `number` is a Unix time between 1985 and 2065.
pub(crate) fn unix_unit(number: f64) -> Option<f64> {
    UNITS.into_iter().find(|unit| (5e8..3e9).contains(&(number / unit)))
}
