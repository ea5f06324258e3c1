//! A sheet as CSV with one line for each row, which is then read as any other text.

use std::{collections::HashMap, fmt::Write, io::Cursor};

use calamine::{DataRef, Dimensions, Xlsx};

use crate::{
    cells::spelling,
    error::{TableError, within},
};

pub(crate) const UNIT: &str = "bytes unpacked from a workbook of this size";
/// The rows and columns that the format allows.
const SIZE: (u32, u32) = (1 << 20, 1 << 14);
const MILLIS_PER_DAY: f64 = 86_400_000.0;

pub(crate) type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) struct Grid {
    pub(crate) text: String,
    /// The line and the column of each formula that has no computed value. Its cell holds a zero.
    pub(crate) uncalculated: Vec<(usize, usize)>,
}

/// A row and a column, counted from 0.
type Place = (u32, u32);

#[derive(Clone)]
enum Value {
    /// A cell of CSV.
    Written(String),
    /// The milliseconds since the workbook's epoch.
    Moment(i64),
    /// A time of day or a duration, in milliseconds.
    Clock(i64),
}

pub(crate) fn read(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    limit: u64,
    awaits_calculation: bool,
) -> Result<Grid, TableError> {
    let merged = workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)?;
    let is_1904 = workbook.has_1904_epoch();
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut cells: Vec<(Place, Value)> = Vec::new();
    let (mut size, mut empty, mut zeros, mut has_results) = (0, Vec::new(), Vec::new(), false);
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let (place, mut value) = (cell.pos, value(&cell.value));
        if cell.formula.is_some() {
            match &value {
                None => empty.push(place),
                Some(Value::Clock(0)) => zeros.push(place),
                Some(Value::Written(text)) if text == "0" => zeros.push(place),
                Some(_) => has_results = true,
            }
            value.get_or_insert_with(|| Value::Written("0".to_owned()));
        }
        let Some(value) = value else { continue };
        if cells.last().is_some_and(|last| last.0 >= place)
            || place.0 >= SIZE.0
            || place.1 >= SIZE.1
        {
            let row = u64::from(place.0) + 1;
            return Err(TableError::Workbook(format!("row {row} has a cell out of place")));
        }
        size += value.size();
        within(size, limit, UNIT)?;
        cells.push((place, value));
    }
    // Some programs that write formulas put a zero where the result belongs.
    if awaits_calculation && !has_results {
        empty.append(&mut zeros);
        empty.sort_unstable();
    }
    fill_merged(&mut cells, &merged, limit - size)?;
    drop_side_cells(&mut cells);
    round_times(&mut cells);
    let uncalculated = empty.iter().map(|&(row, column)| (row as usize + 1, column as usize));
    Ok(Grid { text: write(&cells, is_1904, limit)?, uncalculated: uncalculated.collect() })
}

fn value(data: &DataRef<'_>) -> Option<Value> {
    const YEAR_10000: f64 = 2_958_466.0;
    let quoted =
        |cell: &str| format!("\"{}\"", cell.replace('"', "\"\"").replace(['\n', '\r'], " "));
    Some(Value::Written(match data {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => {
            let text = number.to_string();
            // A fourth decimal shows that the point is no thousands separator.
            if text.bytes().nth_back(3) == Some(b'.') { text + "0" } else { text }
        }
        DataRef::String(cell) | DataRef::DateTimeIso(cell) | DataRef::DurationIso(cell) => {
            quoted(cell)
        }
        DataRef::SharedString(cell) => quoted(cell),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(moment) => {
            let days = moment.as_f64();
            let millis = (days * MILLIS_PER_DAY).round() as i64;
            match days {
                _ if days.abs() >= YEAR_10000 || days.is_nan() => days.to_string(),
                0.0.. if moment.is_duration() || days <= 1.0 => return Some(Value::Clock(millis)),
                _ => return Some(Value::Moment(millis)),
            }
        }
        DataRef::Error(error) => quoted(&error.to_string()),
        DataRef::Empty => return None,
    }))
}

impl Value {
    fn size(&self) -> u64 {
        if let Self::Written(text) = self { text.len() as u64 + 1 } else { 24 }
    }
}

/// Gives the value of a merged cell to each further row that it covers and that has cells.
fn fill_merged(
    cells: &mut Vec<(Place, Value)>,
    merged: &[Dimensions],
    limit: u64,
) -> Result<(), TableError> {
    let mut rows: Vec<u32> = cells.iter().map(|((row, _), _)| *row).collect();
    rows.dedup();
    let (mut copies, mut size) = (Vec::new(), 0);
    for region in merged {
        let Ok(index) = cells.binary_search_by_key(&region.start, |cell| cell.0) else { continue };
        let below = &rows[rows.partition_point(|&row| row <= region.start.0)..];
        for &row in below.iter().take_while(|&&row| row <= region.end.0) {
            size += cells[index].1.size() + size_of::<Value>() as u64;
            within(size, limit, UNIT)?;
            copies.push(((row, region.start.1), cells[index].1.clone()));
        }
    }
    cells.append(&mut copies);
    cells.sort_by_key(|cell| cell.0);
    cells.dedup_by_key(|cell| cell.0);
    Ok(())
}

/// Drops the blocks of columns that an empty column parts from the table, and that are under half
/// as long.
fn drop_side_cells(cells: &mut Vec<(Place, Value)>) {
    let mut lengths = vec![0; SIZE.1 as usize];
    cells.iter().for_each(|((_, column), _)| lengths[*column as usize] += 1);
    for block in lengths.split_mut(|&length| length == 0) {
        block.fill(block.iter().copied().max().unwrap_or(0));
    }
    let longest = lengths.iter().copied().max().unwrap_or(0);
    cells.retain(|((_, column), _)| 2 * lengths[*column as usize] >= longest);
}

/// Rounds times to the second, as those that were filled down drift by fractions of one. A column
/// whose short steps are no whole seconds keeps its fractions.
fn round_times(cells: &mut [(Place, Value)]) {
    const SHORT: i64 = 10_000;
    const DRIFT: i64 = 5;
    let round = |millis: i64| (millis + 500).div_euclid(1000) * 1000;
    let mut columns = HashMap::new();
    for ((_, column), value) in &*cells {
        if let Value::Moment(millis) | Value::Clock(millis) = *value {
            let (above, is_fine) = columns.entry(*column).or_insert((millis, false));
            let step = (millis - std::mem::replace(above, millis)).abs();
            *is_fine |= step < SHORT && (step - round(step)).abs() >= DRIFT;
        }
    }
    for ((_, column), value) in cells {
        if let Value::Moment(millis) | Value::Clock(millis) = value
            && !columns[column].1
        {
            *millis = round(*millis);
        }
    }
}

fn write(cells: &[(Place, Value)], is_1904: bool, limit: u64) -> Result<String, TableError> {
    let (mut text, mut last) = (String::new(), (0, 0));
    for ((row, column), value) in cells {
        let commas = if *row == last.0 { column - last.1 } else { *column };
        text.extend((last.0..*row).map(|_| '\n').chain((0..commas).map(|_| ',')));
        last = (*row, *column);
        // Writing to a string cannot fail.
        let _ = match *value {
            Value::Written(ref cell) => text.write_str(cell),
            Value::Clock(millis) => {
                let (hours, minutes, rest) =
                    (millis / 3_600_000, millis / 60_000 % 60, millis % 60_000);
                write!(text, "{hours:02}:{minutes:02}:{:02}.{:03}", rest / 1000, rest % 1000)
            }
            Value::Moment(millis) => match spelling::spreadsheet_moment(millis, is_1904) {
                Some(moment) if millis % MILLIS_PER_DAY as i64 == 0 => {
                    write!(text, "{}", moment.date())
                }
                Some(moment) => write!(text, "{moment}"),
                None => write!(text, "{}", millis as f64 / MILLIS_PER_DAY),
            },
        };
        within(text.len() as u64, limit, UNIT)?;
    }
    Ok(text)
}

pub(crate) fn damaged(error: impl std::error::Error) -> TableError {
    TableError::Workbook(error.to_string())
}
