//! One date as it is written, before the order of its day, month and year is known.

use jiff::{
    SignedDuration,
    civil::{Date, DateTime, ISOWeekDate, Time, Weekday, date},
};

use crate::{cells::words, settings::conventions::DateOrder};

/// The years that a run of digits can stand for.
const COMPACT_YEARS: std::ops::RangeInclusive<u32> = 1600..=2200;

#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// The date's numbers in their order, each with its count of digits.
    numbers: [(u32, usize); 3],
    count: usize,
    month: Option<u32>,
    /// `q` or `w`, if one of the numbers counts quarters or ISO weeks.
    unit: Option<char>,
    /// Milliseconds since midnight.
    clock: Option<u32>,
    /// Minutes ahead of UTC.
    pub(crate) offset: Option<i16>,
}

impl Spelling {
    /// Takes `text` apart, unless it holds something that has no place in a date or a time. A span
    /// from a start to an end stands for its start.
    pub(crate) fn scan(text: &str) -> Option<Self> {
        let span = |(start, end): (&str, &str)| {
            let (start, end) = (Self::scan_one(start)?, Self::scan_one(end)?);
            let is_whole = |at: &Self| at.is_complete() && at.is_date();
            let are_clocks =
                end.is_clock() && start.has_clock() && (is_whole(&start) || start.is_clock());
            (is_whole(&start) && is_whole(&end) || are_clocks).then_some(start)
        };
        // ISO 8601 puts a slash between two halves that are alike.
        let middle = text.len() / 2;
        let is_halved =
            text.len() % 2 == 1 && text.len() > 10 && b"/-_~".contains(&text.as_bytes()[middle]);
        let halves = is_halved.then(|| (&text[..middle], &text[middle + 1..]));
        let has_link =
            text.bytes().filter(|&byte| byte == b' ' || !byte.is_ascii()).nth(1).is_some();
        let links = [" - ", "–", " to ", " / ", " ~ "].into_iter().filter(|_| has_link);
        let mut splits = links.filter_map(|link| text.split_once(link)).chain(halves);
        splits.find_map(span).or_else(|| Self::scan_one(text))
    }

    fn scan_one(text: &str) -> Option<Self> {
        let mut spelling = Self::default();
        let mut rest = text.strip_suffix(".0").unwrap_or(text);
        let mut before = [' '; 2];
        while let Some(c) = rest.chars().next() {
            if c.is_ascii_digit() {
                spelling.digits(&mut rest, before)?;
            } else if c.is_alphabetic() {
                let (word, after) =
                    rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
                rest = after;
                spelling.word(word, after)?;
            } else if matches!(c, '-' | '/' | '.' | ',' | '+' | '_' | '\'' | '–' | '‑')
                || c.is_whitespace()
            {
                rest = &rest[c.len_utf8()..];
            } else if matches!(c, '(' | '[') && spelling.is_complete() {
                // The name of a zone or of a weekday.
                break;
            } else {
                return None;
            }
            before = [before[1], c];
        }
        Some(spelling)
    }

    fn digits(&mut self, rest: &mut &str, before: [char; 2]) -> Option<()> {
        let run = take_digits(rest);
        let is_offset = match before {
            [_, '+'] | [' ', '-'] => self.clock.is_some(),
            [_, '-'] => self.clock.is_some() && self.is_complete(),
            _ => false,
        };
        if is_offset {
            let minutes = i16::try_from(clock(run, rest, &[':'])? / 60_000).ok()?;
            self.offset = Some(if before[1] == '-' { -minutes } else { minutes });
        } else if rest.starts_with(':') || self.is_complete() {
            self.set_clock(clock(run, rest, &[':', '.', 'h'])?)?;
        } else if self.count == 0 && matches!(run.len(), 10 | 12 | 14) && run >= "19" {
            // What begins with less than 19 is a Unix time, even if it could be a date.
            self.push(&run[..8])?;
            self.set_clock(clock(&run[8..], rest, &[])?)?;
        } else {
            self.push(run)?;
        }
        Some(())
    }

    fn push(&mut self, run: &str) -> Option<()> {
        *self.numbers.get_mut(self.count)? = (value(run)?, run.len());
        self.count += 1;
        Some(())
    }

    fn set_clock(&mut self, clock: u32) -> Option<()> {
        self.clock.replace(clock).is_none().then_some(())
    }

    fn word(&mut self, word: &str, after: &str) -> Option<()> {
        const HALF_DAY: u32 = 12 * 3_600_000;
        // The `T` of ISO 8601 is in every row of most files.
        if word == "T" {
            return Some(());
        }
        let is_zone = word.len() <= 5 && word.bytes().all(|byte| byte.is_ascii_uppercase());
        match (&*word.to_lowercase(), self.clock) {
            ("am" | "a", Some(clock)) if clock < HALF_DAY + 3_600_000 => {
                self.clock = Some(clock % HALF_DAY)
            }
            ("pm" | "p", Some(clock)) => self.clock = Some(clock % HALF_DAY + HALF_DAY),
            ("z" | "utc" | "gmt", Some(_)) => self.offset = self.offset.or(Some(0)),
            // The rest of `a.m.`, or the middle of `2024M03`.
            ("m", Some(_)) => {}
            ("m", None) if self.count == 1 && !after.is_empty() => {}
            ("q", None) => self.unit = Some('q'),
            ("w", None) => self.unit = Some('w'),
            (word, clock) => match words::month(word).filter(|_| !self.is_complete()) {
                // Of two, the first was a Tuesday: `mar. 5 nov.`
                Some(month) => self.month = Some(month),
                None if is_zone && clock.is_some() => {
                    self.offset = self.offset.or(words::zone(word))
                }
                None => words::is_filler(word).then_some(())?,
            },
        }
        Some(())
    }

    fn is_complete(&self) -> bool {
        self.count + usize::from(self.month.is_some()) >= 3 || self.numbers[0].1 == 8
    }

    /// The month, if all that stands beside its name is one or two digits.
    pub(crate) fn month_with_short_number(&self) -> Option<u32> {
        self.month.filter(|_| self.count == 1 && self.numbers[0].1 <= 2)
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.clock.is_some()
    }

    pub(crate) fn is_date(&self) -> bool {
        DateOrder::ALL.iter().any(|&order| self.resolve(order, 2000).is_some())
    }

    /// Whether it is a time of day alone.
    pub(crate) fn is_clock(&self) -> bool {
        self.count == 0 && self.month.is_none() && self.has_clock()
    }

    /// Whether it is the same date in every order and century.
    pub(crate) fn is_plain(&self) -> bool {
        let has_year = self.numbers.iter().any(|number| number.1 == 4);
        self.numbers[0].1 == 4 || (has_year && (self.month.is_some() || self.count == 2))
    }

    /// The moment, read in `order`. A year of two digits is the last that fits up to `latest`.
    pub(crate) fn resolve(&self, order: DateOrder, latest: u32) -> Option<DateTime> {
        let midnight = self.date(order, latest)?.to_datetime(Time::midnight());
        match self.clock {
            None => Some(midnight),
            Some(clock) => midnight.checked_add(SignedDuration::from_millis(clock.into())).ok(),
        }
    }

    fn date(&self, order: DateOrder, latest: u32) -> Option<Date> {
        use DateOrder::{DayFirst, MonthFirst, YearFirst};
        let year = |(value, digits): (u32, usize)| match digits {
            4 => Some(value),
            2 => Some(latest - (latest - value) % 100),
            _ => None,
        };
        let compact = |year: u32| Some(year).filter(|year| COMPACT_YEARS.contains(year));
        let (year, month, day) = match (self.unit, self.month, &self.numbers[..self.count], order) {
            (Some('q'), None, &[(y, 4), (q @ 1..=4, 1)] | &[(q @ 1..=4, 1), (y, 4)], _) => {
                (y, 3 * q - 2, 1)
            }
            (Some('w'), None, &[(y, 4), (week, ..=2)], _) => return week_date(y, week, 1),
            (Some('w'), None, &[(y, 4), (week, ..=2), (day, 1)], _) => {
                return week_date(y, week, day);
            }
            (Some(_), ..) => return None,

            (_, Some(m), &[y @ (_, 4), (d, ..=2)] | &[(d, ..=2), y @ (_, 4)], _)
            | (_, Some(m), &[y, (d, ..=2)], YearFirst)
            | (_, Some(m), &[(d, ..=2), y], DayFirst | MonthFirst) => (year(y)?, m, d),
            (_, Some(m), &[y], _) if self.clock.is_none() => (year(y)?, m, 1),
            (_, Some(_), ..) => return None,

            (.., &[y @ (_, 4), (m, ..=2), (d, ..=2)], _)
            | (.., &[y, (m, ..=2), (d, ..=2)], YearFirst)
            | (.., &[(d, ..=2), (m, ..=2), y], DayFirst)
            | (.., &[(m, ..=2), (d, ..=2), y], MonthFirst) => (year(y)?, m, d),
            (.., &[(y, 4), (m, ..=2)] | &[(m, ..=2), (y, 4)], _) => (compact(y)?, m, 1),
            (.., &[(y, 4), (day, 3)], _) => {
                return Date::new(compact(y)? as i16, 1, 1)
                    .ok()?
                    .with()
                    .day_of_year(day as i16)
                    .build()
                    .ok();
            }
            (.., &[(n, 8)], YearFirst) => (compact(n / 10_000)?, n / 100 % 100, n % 100),
            (.., &[(n, 8)], DayFirst) => (compact(n % 10_000)?, n / 10_000 % 100, n / 1_000_000),
            (.., &[(n, 8)], MonthFirst) => (compact(n % 10_000)?, n / 1_000_000, n / 10_000 % 100),
            (.., &[(n, 6)], _) => (compact(n / 100)?, n % 100, 1),
            _ => return None,
        };
        Date::new(year as i16, month as i8, day as i8).ok()
    }
}

/// The moment that lies `millis` after the start of a spreadsheet's day 0.
pub(crate) fn spreadsheet_moment(millis: i64, is_1904: bool) -> Option<DateTime> {
    // The count from 1900 holds a 29 February 1900, as its day 60, which never was.
    let start = match millis / 86_400_000 {
        _ if is_1904 => date(1904, 1, 1),
        1..60 => date(1899, 12, 31),
        _ => date(1899, 12, 30),
    };
    start.to_datetime(Time::midnight()).checked_add(SignedDuration::from_millis(millis)).ok()
}

fn week_date(year: u32, week: u32, day: u32) -> Option<Date> {
    let weekday = Weekday::from_monday_one_offset(day as i8).ok()?;
    Some(ISOWeekDate::new(year as i16, week as i8, weekday).ok()?.date())
}

/// The milliseconds in a time that begins with `run` (`9`, `0930` or `093000`) and may go on in
/// `rest` after one of `marks`. 24:00 is the end of the day.
fn clock(run: &str, rest: &mut &str, marks: &[char]) -> Option<u32> {
    let n = value(run)?;
    let (mut fields, mut count) = match run.len() {
        ..=2 => ([n, 0, 0], 1),
        3 | 4 => ([n / 100, n % 100, 0], 2),
        5 | 6 => ([n / 10_000, n / 100 % 100, n % 100], 3),
        _ => return None,
    };
    let follows = |rest: &str, marks: &[char]| {
        rest.strip_prefix(marks)
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    };
    while count < 3 && follows(rest, marks) {
        *rest = &rest[1..];
        fields[count] = value(take_digits(rest)).filter(|&field| field < 60)?;
        count += 1;
    }
    let mut millis = 0;
    if count == 3 && follows(rest, &['.', ',', ':']) {
        *rest = &rest[1..];
        let digits = take_digits(rest).bytes().zip([100, 10, 1]);
        millis = digits.map(|(digit, worth)| u32::from(digit - b'0') * worth).sum();
    }
    let total = ((fields[0] * 60 + fields[1]) * 60 + fields[2]) * 1000 + millis;
    (fields[1] < 60 && fields[2] < 60 && total <= 86_400_000).then_some(total)
}

fn take_digits<'a>(rest: &mut &'a str) -> &'a str {
    let (run, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    run
}

fn value(run: &str) -> Option<u32> {
    (run.len() <= 8)
        .then(|| run.bytes().fold(0, |value, digit| 10 * value + u32::from(digit - b'0')))
}
