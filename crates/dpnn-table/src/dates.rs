//! A column of dates, read in the one way that suits all of it.

use jiff::{
    SignedDuration,
    civil::{self, Date, DateTime},
};

use crate::{
    DateOrder, Decimal, Note, TableError,
    body::Cells,
    cell,
    date_order::{self, Attempt},
    error::excerpt,
    number,
    spelling::Spelling,
    words,
};
use dpnn_series::Time;

/// A column of dates, and what is known about it.
pub(crate) struct DateColumn<'a> {
    pub(crate) cells: &'a Cells,
    pub(crate) lines: &'a [usize],
    /// `None` if the file gives it no name.
    pub(crate) name: Option<&'a str>,
    pub(crate) order: Option<DateOrder>,
    /// Whether a time may be repeated when the clocks go back.
    pub(crate) keeps_wall_clock: bool,
}

impl DateColumn<'_> {
    /// The time of each row, or `None` where the cell is not one.
    pub(crate) fn read(&self, notes: &mut Vec<Note>) -> Result<Vec<Option<Time>>, TableError> {
        let stride = self.cells.len() / 64 + 1;
        let probe: Vec<&str> =
            self.cells.iter().step_by(stride).filter(|text| !cell::is_missing(text)).collect();
        let hits = |order| {
            probe.iter().filter_map(|text| Spelling::scan(text)?.resolve(order, 2000)).count()
        };
        let orders = self.order.map_or(DateOrder::ALL.to_vec(), |order| vec![order]);
        let best = orders.iter().map(|&order| hits(order)).max().unwrap_or(0);
        let numeric = probe.iter().filter(|text| amount(text).is_some()).count();
        if 2 * numeric > probe.len() && 10 * best < 9 * probe.len() {
            let is_short =
                |text: &&str| text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_digit());
            if self.name.is_some_and(words::names_date) && probe.iter().all(is_short) {
                return DateColumn { cells: &in_pairs(self.cells), ..*self }.read(notes);
            }
            return Ok(self.read_numbers(notes));
        }

        if lacks_years(self.cells) {
            return Ok(vec![None; self.cells.len()]);
        }
        let mut attempts: Vec<Attempt> = Vec::new();
        for order in orders.into_iter().filter(|&order| hits(order) == best) {
            if attempts.first().is_none_or(|first| !first.is_plain) {
                attempts.push(Attempt::new(self.cells, order));
            }
        }
        let mut left = date_order::narrow(attempts, self.cells).into_iter();
        let mut chosen = left.next().ok_or(TableError::Empty)?;
        if let Some(error) = left.next().and_then(|rival| self.doubt(&chosen, &rival)) {
            return Err(error);
        }
        if !self.keeps_wall_clock {
            chosen.undo_clock_changes(notes);
        }
        Ok(times(&chosen.moments))
    }

    /// The error for the first row on which two attempts disagree.
    fn doubt(&self, one: &Attempt, other: &Attempt) -> Option<TableError> {
        let [one, other] = [one, other].map(|attempt| times(&attempt.moments));
        let differ =
            |row: usize| Some((row, [one[row]?, other[row]?])).filter(|(_, [a, b])| a != b);
        let (row, readings) = (0..one.len()).find_map(differ)?;
        Some(TableError::DateOrder {
            line: self.lines[row],
            text: excerpt(self.cells.get(row)),
            readings,
        })
    }

    /// Reads plain numbers: as Unix times, a spreadsheet's days, years, or just numbers.
    fn read_numbers(&self, notes: &mut Vec<Note>) -> Vec<Option<Time>> {
        let values: Vec<Option<f64>> = self.cells.iter().map(amount).collect();
        let mut sorted: Vec<f64> = values.iter().flatten().copied().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        // A few faulty cells must not change how the others are read.
        let decile = |tenth: usize| sorted.get(sorted.len() * tenth / 10).copied().unwrap_or(0.0);
        let (least, most) = (decile(1), decile(9));
        let within = |start: f64, end: f64| start <= least && most <= end;
        let is_whole = sorted.iter().all(|value| value.fract() == 0.0);
        let is_date = self.name.is_some_and(words::names_date);
        let is_called = |list| self.name.is_some_and(|name| words::has_word(name, list));
        let is_year = within(1000.0, 2200.0) && is_called(words::YEAR)
            || within(1500.0, 2200.0) && !is_called("t step index day week hour");
        let each = |time: &dyn Fn(f64) -> Option<Time>| {
            values.iter().map(|value| time((*value)?)).collect()
        };

        let size = least.abs().max(most.abs());
        if size >= 1e8 {
            let per_second = [1.0, 1e3, 1e6].into_iter().find(|unit| size / unit < 1e11);
            let per_milli = per_second.unwrap_or(1e9) / 1e3;
            since(civil::date(1970, 1, 1), &values, |value| value / per_milli)
        } else if is_date && within(10_000.0, 80_000.0) {
            notes.push(Note::SpreadsheetDays);
            since(civil::date(1899, 12, 30), &values, |days| (days * 86_400.0).round() * 1e3)
        } else if is_date && !is_whole && most < 1000.0 {
            // 25.01 is a day with no year.
            each(&|_| None)
        } else if !is_whole {
            notes.push(Note::Ranked);
            sorted.dedup();
            each(&|value| {
                Time::number(sorted.partition_point(|&other| other < value) as i64 + 1).ok()
            })
        } else if is_year {
            each(&|year| Time::date(Date::new(year as i16, 1, 1).ok()?).ok())
        } else if 2 * self.cells.iter().filter(|text| looks_compact(text)).count() > values.len() {
            // Mostly YYYYMMDD: the others are faults, not reasons to read them all as counts.
            times(&Attempt::new(self.cells, DateOrder::YearFirst).moments)
        } else {
            each(&|value| Time::number(value as i64).ok())
        }
    }
}

/// The times that lie as many milliseconds after `start` as `millis` makes of each value.
fn since(start: Date, values: &[Option<f64>], millis: impl Fn(f64) -> f64) -> Vec<Option<Time>> {
    let moment = |value: f64| {
        let duration = SignedDuration::from_millis(millis(value).round() as i64);
        start.to_datetime(civil::Time::midnight()).checked_add(duration).ok()
    };
    times(&values.iter().map(|value| moment((*value)?)).collect::<Vec<_>>())
}

/// `240313` as `24-03-13`.
fn in_pairs(cells: &Cells) -> Cells {
    let mut split = Cells::default();
    for text in cells.iter() {
        let is_whole = text.len() == 6 && text.is_ascii();
        split.push(&if is_whole {
            [&text[..2], &text[2..4], &text[4..]].join("-")
        } else {
            text.to_owned()
        });
    }
    split
}

/// Plain dates if every moment is a midnight.
fn times(moments: &[Option<DateTime>]) -> Vec<Option<Time>> {
    let has_clock = moments.iter().flatten().any(|moment| moment.time() != civil::Time::midnight());
    let time = |moment: DateTime| {
        if has_clock { Time::date_time(moment) } else { Time::date(moment.date()) }
    };
    moments.iter().map(|moment| time((*moment)?).ok()).collect()
}

/// Whether `Jan 24` and `Jan 25` are days with no year, not the Januaries of 2024 and 2025.
fn lacks_years(cells: &Cells) -> bool {
    let month = |text| Spelling::scan(text)?.month_with_short_number();
    let pairs = cells.iter().zip(cells.iter().skip(1)).filter(|(a, b)| a != b).take(20);
    let in_one_month = pairs.clone().filter(|&(a, b)| month(a).is_some() && month(a) == month(b));
    2 * in_one_month.count() > pairs.count()
}

fn amount(text: &str) -> Option<f64> {
    Decimal::BOTH
        .into_iter()
        .find_map(|mark| number::parse(text, mark))
        .filter(|value| value.is_finite())
}

fn looks_compact(text: &str) -> bool {
    text.len() == 8
        && Spelling::scan(text).is_some_and(|s| s.resolve(DateOrder::YearFirst, 2000).is_some())
}

/// Whether `number` counts the seconds, or thousandths of them, from 1970 to between 1985 and 2065.
pub(crate) fn is_recent_unix(number: f64) -> bool {
    [1.0, 1e3, 1e6, 1e9].iter().any(|unit| (5e8..3e9).contains(&(number / unit)))
}
