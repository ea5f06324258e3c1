//! Settling every column: from what the caller says, what an earlier file had, and the header.

use crate::{
    cells::{cell::Kind, number, words},
    columns::{
        dates::{self, Parts},
        pairs,
    },
    error::TableError,
    layout::schema::Layout,
    note::{Log, Note},
    settings::{
        selection::{Dates, Last, Ranges, Selection},
        state::{Part, ReadState},
    },
};

/// The names that statsforecast gives to the ids, the dates and the values of a long table.
pub(crate) const LONG_NAMES: [&str; 3] = ["unique_id", "ds", "y"];

/// Names of columns whose numbers only label a row that has a date.
const KEYS: &str =
    "id uniqueid index row rownames no nr year quarter month week day weekday dayofweek hour";

pub(crate) struct Columns {
    pub(crate) dates: Parts,
    /// The low and the high, or the one column of values.
    pub(crate) ranges: Vec<usize>,
    /// A column of last readings, beside a low and a high.
    pub(crate) last: Option<usize>,
    pub(crate) past: Vec<usize>,
    pub(crate) known: Vec<usize>,
}

impl Columns {
    /// The columns in which a row needs a number: the ranges', then the past and known covariates.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().chain(&self.past).chain(&self.known).copied()
    }

    /// What is `given` wins. Then come the columns that were used in an `earlier` file, if this
    /// one has them, and then what was given for that.
    pub(crate) fn choose(
        layout: &Layout,
        id: Option<usize>,
        given: &Selection,
        earlier: Option<&ReadState>,
        log: &mut Log,
    ) -> Result<Self, TableError> {
        let all = earlier.map_or_else(|| given.clone(), |earlier| given.or(&earlier.given));
        let list = |names: &[String]| {
            names.iter().map(|name| layout.column(name)).collect::<Result<Vec<_>, _>>()
        };
        let (past, known) = (list(&all.past)?, list(&all.known)?);
        let used_ranges =
            earlier.filter(|_| given.ranges == Ranges::default()).and_then(|earlier| {
                let used = list(&earlier.ranges).ok()?;
                Some([used.first().copied(), used.last().copied()])
            });
        let [low, high] = all.bounds().map(|name| name.map(|name| layout.column(name)).transpose());
        let bounds = match used_ranges {
            Some(used) => used,
            None => [low?, high?],
        };
        let used_dates =
            earlier.filter(|earlier| given.dates == Dates::Found && !earlier.dates.is_empty());
        let used_dates: Option<Parts> = used_dates.and_then(|earlier| {
            earlier
                .dates
                .iter()
                .map(|(name, part)| Some((layout.column(name).ok()?, *part)))
                .collect()
        });
        let dated = match (&used_dates, &all.dates) {
            (Some(parts), _) => parts.iter().map(|part| part.0).collect(),
            (_, Dates::Column(name)) if let Ok(column) = layout.column(name) => vec![column],
            (_, Dates::Column(names)) => {
                list(&names.split(',').map(str::to_owned).collect::<Vec<_>>())?
            }
            (_, Dates::Found | Dates::Numbered) => Vec::new(),
        };

        let others: Vec<usize> = [&past[..], &known, &dated, id.as_slice()].concat();
        let mut taken = others.clone();
        // A low may be its own high, which makes a series of single values.
        taken
            .extend(bounds[0].into_iter().chain(bounds[1].filter(|&high| Some(high) != bounds[0])));
        if let Some(index) = (1..taken.len()).find(|&index| taken[..index].contains(&taken[index]))
        {
            return Err(TableError::ColumnTwice { name: layout.names[taken[index]].clone() });
        }
        let without = |taken: &[usize]| -> Vec<usize> {
            (0..layout.names.len()).filter(|column| !taken.contains(column)).collect()
        };

        let named = pairs::by_name(layout, &without(&others), bounds)?;
        taken.extend(named.into_iter().flatten());
        let mut dates = used_dates.unwrap_or_else(|| match all.dates {
            Dates::Found => dates::find(layout, &without(&taken)),
            Dates::Column(_) => dates::given(layout, &dated, &without(&taken)),
            Dates::Numbered => Vec::new(),
        });
        taken.extend(dates.iter().map(|part| part.0));
        let mut ranges = match named {
            Some(pair) => Some(pair.to_vec()),
            None if bounds == [None, None] => {
                unnamed(layout, without(&taken), &mut dates, &all.dates, log)
            }
            None => None,
        }
        .ok_or_else(|| TableError::NoPair { columns: layout.names.clone() })?;
        ranges.dedup();
        if let ([only], [None, None]) = (&ranges[..], bounds) {
            // What had a low and a high does not turn into single values for lack of one.
            if let Some(earlier) = earlier.filter(|earlier| earlier.ranges.len() == 2) {
                list(&earlier.ranges)?;
            }
            if words::names_bound(&layout.names[*only]) {
                log.note(Note::LoneBound { column: layout.names[*only].clone() });
            }
        }
        if dates.is_empty() && all.dates == Dates::Found {
            log.note(Note::Numbered);
        }

        let last = match (&given.last, earlier) {
            (Last::Column(name), _) => Some(layout.column(name)?),
            (Last::None, _) => None,
            _ if ranges.len() == 1 && all.last == Last::Found => None,
            (Last::Found, Some(earlier)) => earlier.last.as_ref().and_then(|name| {
                layout
                    .column(name)
                    .ok()
                    .or_else(|| pairs::last(layout, &without(&ranges), ranges[0]))
            }),
            (Last::Found, None) => pairs::last(layout, &without(&ranges), ranges[0]),
        };
        Ok(Self { dates, ranges, last, past, known })
    }
}

/// The ranges of a table whose names make no pair: its one column of numbers, or the two of a bare
/// table. A leading column that counts the rows becomes its `dates`, if it has none.
fn unnamed(
    layout: &Layout,
    mut free: Vec<usize>,
    dates: &mut Parts,
    wanted: &Dates,
    log: &mut Log,
) -> Option<Vec<usize>> {
    let called = |name: &str| layout.names.iter().position(|other| other == name);
    if let [_, Some(_), Some(values)] = LONG_NAMES.map(called)
        && free.contains(&values)
    {
        return Some(vec![values]);
    }
    // A few cells with no name over them are remarks beside the table.
    let is_aside = |column: usize| {
        layout.has_header()
            && !layout.is_named[column]
            && 2 * layout.sample(column).count() < layout.rows.len()
    };
    free.retain(|&c| layout.kinds[c] != Kind::Missing && !layout.is_row_label(c) && !is_aside(c));
    if !dates.is_empty() {
        free.retain(|&column| {
            !words::is_among(&words::split(&layout.names[column]).concat(), KEYS)
        });
    } else {
        let first = *free.first()?;
        let is_time = layout.kinds[first] != Kind::Number || dates::moves_one_way(layout, first);
        // A count and one value are not a low and a high.
        let is_count = layout.counts_rows(first) && layout.sample(first).nth(3).is_some();
        if is_time && (free.len() == 3 || free.len() == 2 && is_count) {
            dates.extend((*wanted == Dates::Found).then_some((first, Part::Start)));
            free.remove(0);
        }
    }
    if let Some(pair) = pairs::by_position(layout, &free) {
        if layout.has_header() {
            log.note(Note::ByPosition);
        }
        return Some(pair.to_vec());
    }
    // Words for a missing value may outnumber a column's numbers.
    free.retain(|&c| {
        layout.kinds[c] == Kind::Number
            || layout.kinds[c] == Kind::Text
                && layout.sample(c).any(|text| number::amount(text).is_some())
    });
    if free.iter().any(|&column| layout.kinds[column] == Kind::Number) {
        free.retain(|&column| layout.kinds[column] == Kind::Number);
    }
    (free.len() == 1).then_some(free)
}
