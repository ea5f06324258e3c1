//! A column of dates, read in the one way that suits all of it.

use dpnn_series::{Time, parts::Kind};
use jiff::civil::DateTime;

use crate::{
    cells::{
        column::{Cells, Column, Data},
        number,
        spelling::Spelling,
        words,
    },
    dates::{
        numbers,
        order::{self, Attempt},
    },
    error::{TableError, excerpt},
    note::{Log, Note},
    settings::{
        conventions::DateOrder,
        state::{DateNumbers, DateStyle},
    },
};

/// What is known about a column of dates.
#[derive(Clone, Copy)]
pub(crate) struct DateReader<'a> {
    pub(crate) lines: &'a [usize],
    /// `None` if the file gives it no name.
    pub(crate) name: Option<&'a str>,
    /// The order that is given.
    pub(crate) order: Option<DateOrder>,
    /// What earlier files showed.
    pub(crate) earlier: DateStyle,
    /// Whether a spreadsheet's days count from 1904.
    pub(crate) is_1904: bool,
}

/// A column of dates as it was read.
pub(crate) struct Dated {
    /// `None` where a cell is no time.
    pub(crate) times: Vec<Option<Time>>,
    /// The minutes by which each is ahead of UTC, where its cell says. It may be empty.
    pub(crate) offsets: Vec<Option<i16>>,
    pub(crate) style: DateStyle,
}

impl DateReader<'_> {
    pub(crate) fn read(self, column: &Column, log: &mut Log) -> Result<Dated, TableError> {
        let mut dated = match &column.0 {
            Data::Times(times) => self.dated(times.clone()),
            _ => self.read_cells(&column.cells(), log)?,
        };
        // Midnights alone are plain dates.
        let has_clock = |time: &Time| plainest(*time).to_parts().0 > Kind::Date;
        dated.style.has_clock |= dated.times.iter().flatten().any(has_clock);
        if !dated.style.has_clock {
            dated.times.iter_mut().flatten().for_each(|time| *time = plainest(*time));
        }
        Ok(dated)
    }

    fn read_cells(self, cells: &Cells, log: &mut Log) -> Result<Dated, TableError> {
        let probe = cells.probe();
        let hits = |order| {
            probe.iter().filter_map(|text| Spelling::scan(text)?.resolve(order, 2000)).count()
        };
        let remembered = self.earlier.order.filter(|&order| hits(order) > 0);
        let mut orders =
            self.order.or(remembered).map_or(DateOrder::ALL.to_vec(), |order| vec![order]);
        let best = orders.iter().map(|&order| hits(order)).max().unwrap_or(0);
        orders.retain(|&order| hits(order) == best);

        let numeric = probe.iter().filter(|text| number::amount(text).is_some()).count();
        if 2 * numeric > probe.len() {
            let are_dates = 10 * best >= 9 * probe.len();
            let is_short =
                |text: &&str| text.len() == 6 && text.bytes().all(|b| b.is_ascii_digit());
            if !are_dates && self.name.is_some_and(words::names_date) && probe.iter().all(is_short)
            {
                return self.read_cells(&in_pairs(cells), log);
            }
            let meaning = numbers::meaning(cells, self.name, self.earlier.numbers, are_dates);
            match meaning {
                Some(DateNumbers::SpreadsheetDays) => log.note(Note::SpreadsheetDays),
                Some(DateNumbers::Ranks) => log.note(Note::Ranked),
                _ => {}
            }
            if let Some(meaning) = meaning {
                let mut dated = self.dated(numbers::read(cells, meaning, self.is_1904));
                dated.style.numbers = Some(meaning);
                return Ok(dated);
            }
        }
        if lacks_years(cells) {
            return Ok(self.dated(vec![None; cells.len()]));
        }
        self.read_spelled(cells, orders)
    }

    fn read_spelled(self, cells: &Cells, mut orders: Vec<DateOrder>) -> Result<Dated, TableError> {
        let is_plain = order::is_plain(cells);
        orders.truncate(if is_plain { 1 } else { orders.len() });
        let attempts = orders.into_iter().map(|order| Attempt::new(cells, order)).collect();
        let mut left = order::narrow(attempts, cells).into_iter();
        let chosen = left.next().ok_or(TableError::Empty)?;
        let times = times(&chosen.moments);
        let place = |row: usize| (self.lines[row], excerpt(cells.get(row)));
        if let Some(rival) = left.next().map(|rival| self::times(&rival.moments)) {
            let differ =
                |row: usize| Some((row, [times[row]?, rival[row]?])).filter(|(_, [a, b])| a != b);
            if let Some((row, readings)) = (0..times.len()).find_map(differ) {
                let (line, text) = place(row);
                return Err(TableError::DateOrder { line, text, readings: readings.map(plainest) });
            }
        }
        if let Some((row, meant)) = chosen.swapped()
            && let Some(read) = times[row]
        {
            let ((line, text), meant) = (place(row), plainest(Time::date_time(meant)?));
            return Err(TableError::MixedDateOrder { line, text, read: plainest(read), meant });
        }
        let mut dated = Dated { offsets: chosen.offsets, ..self.dated(times) };
        if !is_plain && chosen.moments.iter().flatten().any(|at| at.day() != at.month()) {
            dated.style.order = Some(chosen.order);
        }
        Ok(dated)
    }

    fn dated(self, times: Vec<Option<Time>>) -> Dated {
        Dated { times, offsets: Vec::new(), style: self.earlier }
    }
}

fn times(moments: &[Option<DateTime>]) -> Vec<Option<Time>> {
    moments.iter().map(|moment| Time::date_time((*moment)?).ok()).collect()
}

/// A midnight as a plain date, and any other time as it is.
fn plainest(time: Time) -> Time {
    match time.to_parts() {
        (Kind::DateTime, ticks) => Time::from_parts(Kind::Date, ticks).unwrap_or(time),
        _ => time,
    }
}

/// `240313` as `24-03-13`.
fn in_pairs(cells: &Cells) -> Cells {
    let split = |text: &str| match text.len() == 6 && text.is_ascii() {
        true => [&text[..2], &text[2..4], &text[4..]].join("-"),
        false => text.to_owned(),
    };
    cells.iter().map(split).collect()
}

/// Whether `Jan 24` and `Jan 25` are days with no year, not the Januaries of 2024 and 2025.
fn lacks_years(cells: &Cells) -> bool {
    let month = |text| Spelling::scan(text)?.month_with_short_number();
    let pairs = cells.iter().zip(cells.iter().skip(1)).filter(|(a, b)| a != b).take(20);
    let in_one_month = pairs.clone().filter(|&(a, b)| month(a).is_some() && month(a) == month(b));
    2 * in_one_month.count() > pairs.count()
}
