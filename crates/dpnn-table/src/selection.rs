//! Which columns to read, and finding those that the caller leaves open.

use crate::{
    DateOrder, Note, Period, Table, TableError, bounds,
    cell::Kind,
    date_columns::{self, Part, Parts},
};

/// Which columns make a series, each by its name or its number from 1. By default all are found
/// from the header.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Where the dates are.
    pub dates: Dates,
    /// How to read a date such as 01/02/03. Default: as the whole column shows.
    pub date_order: Option<DateOrder>,
    /// Where the ranges are.
    pub ranges: Ranges,
    /// Covariates that are observed with each row.
    pub past: Vec<String>,
    /// Covariates that are also known ahead, in trailing rows that have no low and high.
    pub known: Vec<String>,
}

/// Where the dates of a series are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Dates {
    /// Wherever they are found. If there are none, the rows are numbered from 1.
    #[default]
    Found,
    /// In this column. Several, separated by commas, are a date and its time of day, or year,
    /// month, day, hour and minute.
    Column(String),
    /// Nowhere: the rows are numbered from 1.
    Numbered,
}

/// Where the ranges of a series are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ranges {
    /// In two columns. One that is not given is found by its name.
    Bounds {
        /// The column of the lows.
        low: Option<String>,
        /// The column of the highs.
        high: Option<String>,
    },
    /// They are the least and the greatest reading of each period.
    Readings {
        /// The column of the readings.
        value: String,
        /// The period. An unfinished last one is left out; covariates are averaged over each.
        per: Period,
    },
}

impl Default for Ranges {
    fn default() -> Self {
        Self::Bounds { low: None, high: None }
    }
}

/// A selection with every column settled.
pub(crate) struct Columns {
    pub(crate) dates: Parts,
    /// The low and the high, or the one column of readings.
    pub(crate) ranges: Vec<usize>,
    pub(crate) per: Option<Period>,
    pub(crate) past: Vec<usize>,
    pub(crate) known: Vec<usize>,
}

impl Columns {
    /// The columns of numbers: the ranges', the past covariates, then the known ones.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().chain(&self.past).chain(&self.known).copied()
    }
}

impl Selection {
    pub(crate) fn settle(
        &self,
        table: &Table,
        id: Option<usize>,
        notes: &mut Vec<Note>,
    ) -> Result<Columns, TableError> {
        let layout = &table.layout;
        let list = |names: &[String]| {
            names.iter().map(|name| table.column(name)).collect::<Result<Vec<_>, _>>()
        };
        let one =
            |name: &Option<String>| name.as_deref().map(|name| table.column(name)).transpose();
        let (past, known) = (list(&self.past)?, list(&self.known)?);
        let (given, value, per) = match &self.ranges {
            Ranges::Bounds { low, high } => ([one(low)?, one(high)?], None, None),
            Ranges::Readings { value, per } => {
                ([None, None], Some(table.column(value)?), Some(*per))
            }
        };
        let dated = match &self.dates {
            Dates::Column(name) if table.column(name).is_ok() => vec![table.column(name)?],
            Dates::Column(names) => list(&names.split(',').map(str::to_owned).collect::<Vec<_>>())?,
            Dates::Found | Dates::Numbered => Vec::new(),
        };

        let others: Vec<usize> =
            [&past[..], &known, &dated, id.as_slice(), value.as_slice()].concat();
        let mut taken = others.clone();
        // A low may be its own high, which makes a series of points.
        taken.extend(given[0].into_iter().chain(given[1].filter(|&high| Some(high) != given[0])));
        if let Some(index) = (1..taken.len()).find(|&index| taken[..index].contains(&taken[index]))
        {
            return Err(TableError::ColumnTwice { name: layout.names[taken[index]].clone() });
        }
        let without = |taken: &[usize]| -> Vec<usize> {
            (0..layout.names.len()).filter(|column| !taken.contains(column)).collect()
        };

        let named =
            if per.is_some() { None } else { bounds::by_name(table, &without(&others), given)? };
        taken.extend(named.into_iter().flatten());
        let mut dates = match self.dates {
            Dates::Found => date_columns::find(layout, &without(&taken)),
            Dates::Column(_) => date_columns::given(layout, &dated, &without(&taken)),
            Dates::Numbered => Vec::new(),
        };
        let ranges = match (value, named) {
            (Some(value), _) => vec![value],
            (None, Some(pair)) => pair.to_vec(),
            (None, None) => {
                taken.extend(dates.iter().map(|part| part.0));
                let pair = self
                    .positions(table, without(&taken), &mut dates)
                    .filter(|_| given == [None, None]);
                let pair = pair.ok_or_else(|| TableError::NoPair { columns: table.list() })?;
                if layout.header_line.is_some() {
                    notes.push(Note::ByPosition);
                }
                pair.to_vec()
            }
        };
        if dates.is_empty() && self.dates == Dates::Found {
            notes.push(Note::Numbered);
        }
        Ok(Columns { dates, ranges, per, past, known })
    }

    /// The low and the high of a bare table: dates or a count, if any, and then two columns.
    fn positions(
        &self,
        table: &Table,
        mut free: Vec<usize>,
        dates: &mut Parts,
    ) -> Option<[usize; 2]> {
        let layout = &table.layout;
        free.retain(|&column| {
            layout.kinds[column] != Kind::Missing && !layout.is_row_label(column)
        });
        if dates.is_empty() {
            let first = *free.first()?;
            let is_time =
                layout.kinds[first] != Kind::Number || date_columns::moves_one_way(layout, first);
            match free.len() {
                3 if is_time => {
                    dates.extend((self.dates == Dates::Found).then_some((first, Part::Start)));
                    free.remove(0);
                }
                // A count and one value are not a low and a high.
                2 if is_time
                    && layout.counts_rows(first)
                    && layout.sample(first).nth(3).is_some() =>
                {
                    return None;
                }
                _ => {}
            }
        }
        bounds::by_position(table, &free)
    }
}
