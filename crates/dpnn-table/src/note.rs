//! What was left out of a table, or assumed about it.

use std::{fmt, mem};

use dpnn_series::Time;

use crate::{
    error::TableError,
    settings::{conventions::Decimal, period::Period},
};

/// Something that was left out of a table, or assumed about it. It displays as a sentence.
///
/// `first` is the line on which it first occurs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each note's text says what its fields are")]
pub enum Note {
    /// Rows lack a value.
    Skipped { rows: usize, first: usize },
    /// Lines among or below the rows are totals, headings or footers.
    Remarks { lines: usize, first: usize },
    /// Rows above the first date have none.
    Undated { rows: usize, first: usize },
    /// Rows are the same as an earlier one.
    Duplicates { rows: usize, first: usize },
    /// Rows are errors, and such rows were to be skipped. `reason` is the first one's message.
    BadRows { rows: usize, first: usize, reason: String },
    /// A word or a code stands for a missing value.
    Missing { text: String, cells: usize, first: usize },
    /// A unit follows the numbers of a column.
    Unit { column: String, unit: String },
    /// The rows were in no order of time.
    Sorted,
    /// There is no column of dates.
    Numbered,
    /// The times are fractions, so they only give the order of the rows.
    Ranked,
    /// The dates are a spreadsheet's counts of days.
    SpreadsheetDays,
    /// The dates are in the header.
    DatesAcross { line: Option<usize> },
    /// Times from another zone were moved to one offset from UTC.
    Offset { minutes: i16 },
    /// Rows fall in the hour that comes twice when the clocks go back.
    ClockBack { rows: usize, first: usize },
    /// The names do not say which columns are the low and the high.
    ByPosition,
    /// The one column of numbers is named as a low or a high.
    LoneBound { column: String },
    /// No number shows the decimal mark for certain.
    DecimalMark { line: usize, text: String, decimal: Decimal },
    /// The readings stop before the last period ends.
    Unfinished { period: Period, start: Time },
    /// Periods have under half the usual readings.
    Incomplete { period: Period, periods: usize, start: Time },
    /// A later file holds only some of the readings of periods that were read before.
    Overlap { period: Period, periods: usize, start: Time },
    /// Absent rows count as zero.
    Zeros { rows: usize },
    /// Rows lack their last reading.
    NoLast { rows: usize, first: usize },
    /// A column is named as the last reading, but mostly does not lie in the ranges.
    UnusedLast { column: String },
    /// The known covariates go on after a step that has none.
    KnownGap { time: Time },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |count: &usize, noun: &dyn fmt::Display| {
            format!("{count} {noun}{}", if *count == 1 { "" } else { "s" })
        };
        let on = |count: &usize, line: &usize| {
            format!("{}on line {line}", if *count == 1 { "" } else { "the first " })
        };
        let from = |count: &usize, start: &Time| {
            format!("{}from {start}", if *count == 1 { "" } else { "the first " })
        };
        match self {
            Self::Skipped { rows, first } => {
                write!(
                    f,
                    "skipped {} with a missing value, {}",
                    some(rows, &"row"),
                    on(rows, first)
                )
            }
            Self::Remarks { lines: 1, first } => {
                write!(f, "left out line {first} as a total or a remark")
            }
            Self::Remarks { lines, first } => {
                write!(
                    f,
                    "left out {lines} lines as totals or remarks, the first being line {first}"
                )
            }
            Self::Undated { rows, first } => {
                write!(
                    f,
                    "left out {} with no date, {}",
                    some(rows, &"leading row"),
                    on(rows, first)
                )
            }
            Self::Duplicates { rows, first } => {
                write!(
                    f,
                    "left out {} of an identical row, {}",
                    some(rows, &"repeat"),
                    on(rows, first)
                )
            }
            Self::BadRows { rows: 1, reason, .. } => write!(f, "left out 1 bad row ({reason})"),
            Self::BadRows { rows, reason, .. } => {
                write!(f, "left out {rows} bad rows (the first: {reason})")
            }
            Self::Missing { text, cells, first } => {
                write!(
                    f,
                    "took {text:?} as a missing value in {}, {}",
                    some(cells, &"cell"),
                    on(cells, first)
                )
            }
            Self::Unit { column, unit } => {
                write!(f, "dropped the unit {unit:?} from the column {column:?}")
            }
            Self::Sorted => f.write_str("the rows were out of order, and are sorted by date"),
            Self::Numbered => {
                f.write_str("found no dates, so the rows are numbered from 1, top to bottom")
            }
            Self::Ranked => f.write_str(
                "the times are not dates or whole numbers, so the rows are numbered in their order",
            ),
            Self::SpreadsheetDays => f.write_str("read the dates as a spreadsheet's count of days"),
            Self::DatesAcross { line: None } => f.write_str("read the dates across the columns"),
            Self::DatesAcross { line: Some(line) } => {
                write!(f, "read the dates across the columns of line {line}")
            }
            Self::Offset { minutes } => {
                let (sign, size) = (if *minutes < 0 { '-' } else { '+' }, minutes.unsigned_abs());
                let (hours, minutes) = (size / 60, size % 60);
                write!(
                    f,
                    "the times are in several zones, so all are given at UTC{sign}{hours:02}:{minutes:02}"
                )
            }
            Self::ClockBack { rows, first } => write!(
                f,
                "the clocks go back, so the repeated hour keeps {}, {}",
                some(rows, &"more row"),
                on(rows, first)
            ),
            Self::ByPosition => f.write_str(
                "took the low and the high by their position, as their names do not tell",
            ),
            Self::LoneBound { column } => {
                write!(f, "found no partner for {column:?}, so it is read as single values")
            }
            Self::DecimalMark { line, text, decimal } => {
                let is_decimal = text.contains(decimal.mark());
                let role = if is_decimal { "the decimal mark" } else { "a thousands separator" };
                write!(f, "line {line}: took the mark in {text:?} as {role}")
            }
            Self::Unfinished { period, start } => {
                write!(f, "left out the unfinished {period} that starts at {start}")
            }
            Self::Incomplete { period, periods, start } => write!(
                f,
                "left out {} with under half the usual readings, {}",
                some(periods, period),
                from(periods, start)
            ),
            Self::Overlap { period, periods, start } => write!(
                f,
                "left out {} that an earlier file held more of, {}",
                some(periods, period),
                from(periods, start)
            ),
            Self::Zeros { rows } => write!(f, "took {} as zero", some(rows, &"absent row")),
            Self::NoLast { rows, first } => write!(
                f,
                "took the middle of the range for the last reading in {} with none, {}",
                some(rows, &"row"),
                on(rows, first)
            ),
            Self::UnusedLast { column } => write!(
                f,
                "did not take {column:?} as the last reading, as it is mostly missing or outside the range"
            ),
            Self::KnownGap { time } => {
                write!(
                    f,
                    "the known covariates have no value for {time}, so later ones are not used"
                )
            }
        }
    }
}

impl Note {
    /// Whether one note can stand for both.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Missing { text, .. }, Self::Missing { text: other, .. }) => text == other,
            (Self::Unit { unit, .. }, Self::Unit { unit: other, .. }) => unit == other,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }

    /// How often it occurs, and where first: on a line, or else at a time.
    fn tally(&mut self) -> Option<(&mut usize, (usize, Option<Time>))> {
        match self {
            Self::Skipped { rows: count, first }
            | Self::Remarks { lines: count, first }
            | Self::Undated { rows: count, first }
            | Self::Duplicates { rows: count, first }
            | Self::BadRows { rows: count, first, .. }
            | Self::Missing { cells: count, first, .. }
            | Self::ClockBack { rows: count, first }
            | Self::NoLast { rows: count, first } => Some((count, (*first, None))),
            Self::Incomplete { periods, start, .. } | Self::Overlap { periods, start, .. } => {
                Some((periods, (0, Some(*start))))
            }
            Self::Zeros { rows } => Some((rows, (0, None))),
            _ => None,
        }
    }
}

/// Gathers notes, one of each kind, and decides what becomes of a bad row.
pub(crate) struct Log {
    pub(crate) notes: Vec<Note>,
    skips_bad_rows: bool,
}

impl Log {
    pub(crate) fn new(skips_bad_rows: bool) -> Self {
        Self { notes: Vec::new(), skips_bad_rows }
    }

    /// An empty log for a part of the work, to be [absorbed](Self::absorb) if that succeeds.
    pub(crate) fn branch(&self) -> Self {
        Self::new(self.skips_bad_rows)
    }

    pub(crate) fn absorb(&mut self, branch: Self) {
        branch.notes.into_iter().for_each(|note| self.note(note));
    }

    /// Adds `note`, or its count to that of one like it.
    pub(crate) fn note(&mut self, mut note: Note) {
        /// Further words for a missing value are not named. Their rows still count as skipped.
        const MOST_WORDS: usize = 20;
        let Some(like) = self.notes.iter_mut().find(|other| other.is_like(&note)) else {
            let is_word = |note: &Note| matches!(note, Note::Missing { .. });
            if !is_word(&note) || self.notes.iter().filter(|n| is_word(n)).count() < MOST_WORDS {
                self.notes.push(note);
            }
            return;
        };
        if let Some(((old, old_place), (new, new_place))) = like.tally().zip(note.tally()) {
            *old += *new;
            *new = *old;
            if new_place < old_place {
                *like = note;
            }
        }
    }

    /// Returns `error`, unless it is that of a bad row and those are skipped.
    pub(crate) fn reject(&mut self, error: TableError) -> Result<(), TableError> {
        match error.bad_line().filter(|_| self.skips_bad_rows) {
            Some(first) => {
                self.note(Note::BadRows { rows: 1, first, reason: error.to_string() });
                Ok(())
            }
            None => Err(error),
        }
    }
}
