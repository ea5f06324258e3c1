//! Reading a table as series.

use std::{borrow::Cow, collections::HashMap};

use dpnn_series::Series;

use crate::{
    body::Body,
    cells::{cell, column::Data},
    columns::{
        across::Across,
        choose::{Columns, LONG_NAMES},
    },
    error::TableError,
    layout::schema::Layout,
    note::{Log, Note},
    series::{
        assemble::{self, Assembled},
        parsed::Parsed,
        summary::{LongTable, Summary},
    },
    settings::{
        selection::{Dates, Selection},
        state::ReadState,
    },
    table::Table,
};

/// What tells the series of a table apart.
#[derive(Clone, Copy, PartialEq)]
enum Id<'a> {
    None,
    Found,
    Column(&'a str),
}

impl Table {
    /// The table as one series, oldest row first, and how it was read.
    ///
    /// # Errors
    /// If the columns, the order of day and month or the decimal mark cannot be told, or no row
    /// is usable. With the line, if a low is above its high, a number or a date is not one, a date
    /// lies far from all others, or two rows differ and have one date.
    pub fn series(&self, selection: &Selection) -> Result<(Series, Summary), TableError> {
        let LongTable { mut series, summary, .. } = read(self, Id::None, selection, None)?;
        Ok((series.pop().ok_or(TableError::Empty)?.1, summary))
    }

    /// One series for each value in the column `id`.
    ///
    /// # Errors
    /// As [`series`](Self::series), for faults of the whole table, and if a row has no id. A fault
    /// in one series' rows makes only that series [unusable](LongTable::unusable).
    pub fn panel(&self, id: &str, selection: &Selection) -> Result<LongTable, TableError> {
        read(self, Id::Column(id), selection, None)
    }

    /// One series or many, read as further rows of an `earlier` table if there is one.
    ///
    /// With no `id`, the ids are where the earlier table had them, or in a column `unique_id`, or
    /// they are the labels of rows that have dates across. Failing those there is one series, whose
    /// id is empty.
    ///
    /// What `selection` leaves at its default is as it was for the earlier table. A series that was
    /// in that one may have no rows here: it may have brought only a missing value, dates ahead, or
    /// readings of a period that is still unfinished.
    ///
    /// ```
    /// use dpnn_table::{Selection, Table};
    ///
    /// let history = Table::from_bytes("date\tsales\n13/02/2024\t987\n14/02/2024\t1.020\n".into())?;
    /// let state = history.read(None, &Selection::default(), None)?.summary.state;
    /// // By itself this row leaves both its date and its number open.
    /// let today = Table::from_bytes("date\tsales\n01/03/2024\t1.005\n".into())?;
    /// let (_, row) = &today.read(None, &Selection::default(), Some(&state))?.series[0];
    /// assert_eq!(row.times()[0].to_string(), "2024-03-01");
    /// assert_eq!(row.ranges()[0].lower(), 1005.0);
    /// # Ok::<(), dpnn_table::TableError>(())
    /// ```
    ///
    /// # Errors
    /// As [`panel`](Self::panel) if there are ids, and otherwise as [`series`](Self::series).
    pub fn read(
        &self,
        id: Option<&str>,
        selection: &Selection,
        earlier: Option<&ReadState>,
    ) -> Result<LongTable, TableError> {
        let id = match (id.or(earlier.and_then(ReadState::id)), earlier) {
            (Some(id), _) => Id::Column(id),
            (None, Some(_)) => Id::None,
            (None, None) => Id::Found,
        };
        #[cfg(feature = "xlsx")]
        if let Some(sheet) = &self.sheet
            && let Some(workbook) = &sheet.workbook
            && let Some(name) =
                earlier.and_then(|state| state.sheet.as_deref()).filter(|name| *name != sheet.name)
            && let Ok(table) = crate::source::workbook::read(workbook, Some(name))
        {
            return read(&table.with_settings_of(self), id, selection, earlier);
        }
        read(self, id, selection, earlier)
    }
}

fn read(
    table: &Table,
    id: Id<'_>,
    given: &Selection,
    earlier: Option<&ReadState>,
) -> Result<LongTable, TableError> {
    if earlier.is_none() && !table.layout.has_values() {
        return Err(TableError::Empty);
    }
    let skips_bad_rows = table.skips_bad_rows || earlier.is_some_and(|state| state.skips_bad_rows);
    let mut log = Log::new(skips_bad_rows);
    let named = if let Id::Column(name) = id { Some(name) } else { None };
    let all = earlier.map_or_else(|| given.clone(), |earlier| given.or(&earlier.given));
    let expects_across = earlier.is_some_and(|state| state.has_dates_across);
    let across = Across::find(table, &all, expects_across).filter(|_| all.dates != Dates::Numbered);
    let mut read = match &across {
        Some(across) => {
            let (unfolded, label) = across.unfold(table, named, &all, &mut log)?;
            let given = Selection { dates: Dates::Found, ..given.clone() };
            read_down(&unfolded, label.as_deref().filter(|_| id != Id::None), &given, earlier, log)?
        }
        None => {
            let is_long = id == Id::Found && table.names().iter().any(|name| name == LONG_NAMES[0]);
            read_down(table, named.or(is_long.then_some(LONG_NAMES[0])), given, earlier, log)?
        }
    };
    read.summary.state.has_dates_across = across.is_some();
    read.summary.state.skips_bad_rows = skips_bad_rows;
    Ok(read)
}

/// Reads a table whose dates run down its rows.
fn read_down(
    table: &Table,
    id: Option<&str>,
    given: &Selection,
    earlier: Option<&ReadState>,
    mut log: Log,
) -> Result<LongTable, TableError> {
    let layout = with_earlier_names(&table.layout, earlier);
    let id = id.map(|name| layout.column(name)).transpose()?;
    let columns = Columns::choose(&layout, id, given, earlier, &mut log)?;
    let wanted = columns
        .numbers()
        .chain(columns.dates.iter().map(|part| part.0))
        .chain(columns.last)
        .chain(id);
    let body = Body::read(table, &layout, &wanted.collect::<Vec<_>>(), &mut log)?;
    // Dates that are formulas would have been found, had they been computed.
    body.check_calculated(|_| columns.dates.is_empty() && given.dates == Dates::Found)?;

    let (parsed, mut state) = Parsed::new(&body, columns, given, earlier, &mut log)?;
    let groups = match id {
        Some(id) => groups(&parsed, id, &mut log)?,
        None => vec![(String::new(), parsed.rows().collect())],
    };
    let Assembled { series, mut unusable, used } =
        assemble::all(&parsed, groups, &mut state, &mut log)?;
    if let Some((_, error)) = unusable.pop_if(|_| id.is_none()) {
        return Err(error);
    }
    state.id = id.map(|id| body.name(id));
    let skipped = |note: &Note| if let Note::Skipped { rows, .. } = note { *rows } else { 0 };
    // Those that count rows come last, as they sum up the others.
    log.notes.sort_by_key(|note| skipped(note) > 0);
    let summary = Summary {
        sheet: table.sheet.as_ref().map(|sheet| sheet.name.clone()),
        separator: char::from(table.separator),
        header_line: layout.header_line,
        dates: state.dates.iter().map(|(name, _)| name.clone()).collect(),
        ranges: state.ranges.clone(),
        last: state.last.clone(),
        per: state.given.per,
        id: state.id.clone(),
        used,
        skipped: log.notes.iter().map(skipped).sum(),
        notes: log.notes,
        state,
    };
    Ok(LongTable { series, unusable, summary })
}

/// `layout`, with the names of an earlier table if it has none and is as wide.
fn with_earlier_names<'a>(layout: &'a Layout, earlier: Option<&ReadState>) -> Cow<'a, Layout> {
    match earlier.filter(|state| !layout.has_header() && state.names.len() == layout.names.len()) {
        Some(state) => Cow::Owned(Layout { names: state.names.clone(), ..layout.clone() }),
        None => Cow::Borrowed(layout),
    }
}

/// Each id and its rows.
fn groups(
    parsed: &Parsed<'_>,
    column: usize,
    log: &mut Log,
) -> Result<Vec<(String, Vec<usize>)>, TableError> {
    let (body, ids) = (parsed.body, parsed.body.column(column));
    let is_as_above = |row: usize| match &ids.0 {
        Data::Numbers(values) => values[row] == values[row - 1],
        _ => ids.get(row) == ids.get(row - 1),
    };
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    let (mut by_text, mut by_label, mut above) = (HashMap::new(), HashMap::new(), None);
    for row in parsed.rows() {
        above = above.filter(|_| is_as_above(row)).or_else(|| {
            let text = Some(ids.get(row)).filter(|text| !text.is_empty())?;
            Some(*by_text.entry(text).or_insert_with_key(|text| {
                *by_label.entry(cell::label(text)).or_insert_with_key(|id| {
                    groups.push((id.clone(), Vec::new()));
                    groups.len() - 1
                })
            }))
        });
        match above {
            Some(group) => groups[group].1.push(row),
            None => {
                log.reject(TableError::NoId { line: body.lines[row], column: body.name(column) })?
            }
        }
    }
    Ok(groups)
}
