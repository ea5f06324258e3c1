//! A column of numbers, with its unit and its words and codes for a missing value.

use std::{borrow::Cow, collections::HashSet, sync::OnceLock};

use rayon::prelude::*;

use crate::{
    body::Body,
    cells::{
        cell,
        column::{Cells, Data, PARALLEL_ROWS},
        number,
    },
    error::{TableError, excerpt},
    note::{Log, Note},
    settings::{
        conventions::Decimal,
        state::{NumberStyle, ReadState},
    },
    values::{
        codes,
        decimal::{self, Evidence},
    },
};

/// Reads the columns of numbers in one table.
pub(crate) struct NumberReader<'a> {
    body: &'a Body<'a>,
    earlier: Option<&'a ReadState>,
    /// What the caller says is missing.
    missing: Option<&'a [String]>,
    /// The decimal mark that the table as a whole shows, once a column has had to ask.
    shown: OnceLock<Option<Decimal>>,
}

/// What a column is read for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A series' low, high or last reading.
    Range,
    /// Words for yes and no count as 1 and 0.
    Covariate,
    /// As a covariate. Also, a code that fills most of the column is a value of its own, such as
    /// 999 days for never.
    Variable,
}

impl<'a> NumberReader<'a> {
    pub(crate) fn new(body: &'a Body<'a>, earlier: Option<&'a ReadState>) -> Self {
        let missing =
            body.table.missing.as_deref().or(earlier.and_then(|state| state.missing.as_deref()));
        Self { body, earlier, missing, shown: OnceLock::new() }
    }

    /// The values of `column`, and how they are written. A value is NaN where its cell is missing,
    /// and infinite where that is not usable.
    pub(crate) fn read(
        &self,
        column: usize,
        purpose: Purpose,
        log: &mut Log,
    ) -> Result<(Vec<f64>, NumberStyle), TableError> {
        let earlier =
            self.earlier.and_then(|state| state.numbers.get(&self.body.layout.names[column]));
        let mut style = earlier.cloned().unwrap_or_default();
        let source = self.body.column(column);
        let mut values = match &source.0 {
            Data::Numbers(values) => values.clone(),
            _ => {
                let cells = source.cells();
                let mut values = self.parse(&cells, column, &mut style, log)?;
                self.read_words(&cells, &mut values, purpose, earlier.is_some(), log);
                values
            }
        };

        let given = self.missing.map(|missing| {
            let parse =
                |text: &String| number::parse(text, Decimal::Point).or(number::amount(text));
            missing.iter().filter_map(parse).collect::<Vec<_>>()
        });
        if given.is_none() {
            let most = if purpose == Purpose::Variable { values.len() / 2 } else { values.len() };
            codes::find(&values, most, &mut style);
        }
        let codes = given.as_ref().unwrap_or(&style.codes);
        for (value, &first) in values.iter_mut().zip(&*self.body.lines) {
            if codes.contains(value) {
                let text =
                    if value.abs() < 1e16 { value.to_string() } else { format!("{value:e}") };
                log.note(Note::Missing { text, cells: 1, first });
                *value = f64::NAN;
            }
        }
        let kept =
            values.iter().filter(|value| value.is_finite() && !style.suspects.contains(value));
        style.span = kept.fold(style.span, |span, &value| {
            Some(span.map_or([value; 2], |[least, most]| [least.min(value), most.max(value)]))
        });
        Ok((values, style))
    }

    /// The error for a cell that is not usable.
    pub(crate) fn refusal(body: &Body<'_>, column: usize, row: usize) -> TableError {
        let text = excerpt(&body.column(column).get(row));
        TableError::NotANumber { line: body.lines[row], column: body.name(column), text }
    }

    /// The numbers in `cells`, with an infinity for anything else.
    fn parse(
        &self,
        cells: &Cells,
        column: usize,
        style: &mut NumberStyle,
        log: &mut Log,
    ) -> Result<Vec<f64>, TableError> {
        let table = self.body.table;
        let is_new = style.span.is_none();
        let (cells, unit) = without_unit(cells, style.unit.as_deref(), is_new);
        if let Some(unit) = unit {
            log.note(Note::Unit { column: self.body.name(column), unit: unit.clone() });
            style.unit = Some(unit);
        }
        // A file with another separator comes from another program, or another country.
        let alike = self.earlier.filter(|state| state.separator == table.file_separator());
        let own = alike.and(style.decimal);
        let elsewhere = || {
            own.or_else(|| *self.shown.get_or_init(|| decimal::shown_in(self.body.layout)))
                .or_else(|| alike?.numbers.values().find_map(|other| other.decimal))
        };
        let had_hundreds = style.decimal.is_none()
            && style.span.is_some_and(|span| span.into_iter().any(decimal::in_hundreds));
        let evidence = Evidence {
            lines: &self.body.lines,
            separator: table.separator,
            elsewhere: &elsewhere,
            had_hundreds,
        };
        style.decimal = match table.decimal {
            None => decimal::find(&cells, &evidence, log)?.or(own),
            given => given,
        };
        let decimal = style.decimal.unwrap_or(Decimal::Point);
        let rows = (0..cells.len()).into_par_iter().with_min_len(PARALLEL_ROWS);
        Ok(rows
            .map(|row| number::parse(cells.get(row), decimal).unwrap_or(f64::INFINITY))
            .collect())
    }

    /// Settles the cells that are no numbers. In a column of numbers, a word with no digits is a
    /// missing value, unless the caller has listed those.
    fn read_words(
        &self,
        cells: &Cells,
        values: &mut [f64],
        purpose: Purpose,
        had_numbers: bool,
        log: &mut Log,
    ) {
        let mut open = Vec::new();
        for (row, value) in values.iter_mut().enumerate().filter(|(_, value)| value.is_infinite()) {
            match (cells.get(row), purpose) {
                ("", _) => *value = f64::NAN,
                (text, Purpose::Covariate | Purpose::Variable)
                    if let Some(flag) = cell::boolean(text) =>
                {
                    *value = flag
                }
                _ => open.push(row),
            }
        }
        let is_word =
            |text: &&str| !cell::has_digit(text) && number::parse(text, Decimal::Point).is_none();
        let words = open
            .iter()
            .map(|&row| cells.get(row))
            .filter(|text| !cell::is_missing(text))
            .filter(is_word);
        let numbers = values.iter().filter(|value| value.is_finite()).count();
        let holds_numbers = had_numbers || words.collect::<HashSet<_>>().len() <= numbers;
        for row in open {
            let text = cells.get(row);
            let is_missing = match self.missing {
                Some(listed) => listed.iter().any(|word| word.trim().eq_ignore_ascii_case(text)),
                None => holds_numbers && is_word(&text),
            };
            if is_missing || cell::is_missing(text) {
                log.note(Note::Missing {
                    text: excerpt(text),
                    cells: 1,
                    first: self.body.lines[row],
                });
                values[row] = f64::NAN;
            }
        }
    }
}

/// `cells` without the unit that runs down them, and that unit. Only a column that `is_new` can
/// have another than the `earlier` one.
fn without_unit<'a>(
    cells: &'a Cells,
    earlier: Option<&str>,
    is_new: bool,
) -> (Cow<'a, Cells>, Option<String>) {
    let found = || {
        let numbers = cells.iter().filter(|text| cell::has_digit(text)).take(300);
        cell::shared_unit(numbers).filter(|_| is_new)
    };
    let Some(unit) = earlier.or_else(found) else { return (Cow::Borrowed(cells), None) };
    // Among 1.2K and 1.3K, 950 is on another scale.
    let is_bare = |text| number::amount(text).is_some_and(|value| value != 0.0);
    if number::is_multiplier(unit) && cells.iter().any(is_bare) {
        return (Cow::Borrowed(cells), None);
    }
    let strip = |text| {
        number::split_unit(text).filter(|split| split.1 == unit).map_or(text, |split| split.0)
    };
    (Cow::Owned(cells.iter().map(strip).collect()), Some(unit.to_owned()))
}
