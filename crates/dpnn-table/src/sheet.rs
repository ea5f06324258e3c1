//! Workbooks. A sheet becomes CSV with one line for each row, and is then read as any other text.

use std::{
    fmt::Write,
    io::{self, Cursor, Read},
};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use crate::{MAX_BYTES, Options, Table, TableError, source::within};

/// A workbook's contents, and a sheet's text, may be this many times the size of its file.
const MAX_EXPANSION: u64 = 200;
const UNIT: &str = "bytes unpacked from a workbook of this size";
/// The rows and columns that the format allows.
const SIZE: (u32, u32) = (1 << 20, 1 << 14);

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Table, TableError> {
    let limit = (MAX_EXPANSION * bytes.len() as u64 + (1 << 22)).min(MAX_BYTES);
    within(unpacked_size(bytes, limit).map_err(damaged)?, limit, UNIT)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in candidates(&workbook, options.sheet.as_deref())? {
        match options.table(text(&mut workbook, &name, limit)?, b',', Some(name)) {
            Err(TableError::Empty) => {}
            result => return result,
        }
    }
    Err(TableError::Empty)
}

/// The size of the archive's contents, or the first count past `limit`. Reading them also tests
/// their checksums. The sizes that an archive states may be false, and calamine sets no limit.
fn unpacked_size(bytes: &[u8], limit: u64) -> io::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for index in 0..archive.len() {
        size += io::copy(&mut archive.by_index(index)?.take(limit + 1 - size), &mut io::sink())?;
    }
    Ok(size)
}

fn candidates(workbook: &Workbook<'_>, wanted: Option<&str>) -> Result<Vec<String>, TableError> {
    let Some(wanted) = wanted else {
        let sheets = workbook.sheets_metadata().iter();
        let shown =
            sheets.filter(|s| s.typ == SheetType::WorkSheet && s.visible == SheetVisible::Visible);
        return Ok(shown.map(|sheet| sheet.name.clone()).collect());
    };
    let sheets = workbook.sheet_names();
    let by_name = sheets.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
    match by_name.or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)) {
        Some(name) => Ok(vec![name.clone()]),
        None => Err(TableError::NoSheet { name: wanted.to_owned(), sheets }),
    }
}

fn text(workbook: &mut Workbook<'_>, sheet: &str, limit: u64) -> Result<String, TableError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut text = String::new();
    let mut last: Option<(u32, u32)> = None;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        if matches!(cell.get_value(), DataRef::Empty) {
            continue;
        }
        if last >= Some((row, column)) || row >= SIZE.0 || column >= SIZE.1 {
            return Err(TableError::Workbook(format!(
                "row {} has a cell out of place",
                u64::from(row) + 1
            )));
        }
        let (last_row, last_column) = last.replace((row, column)).unwrap_or_default();
        let commas = if row == last_row { column - last_column } else { column };
        text.extend((last_row..row).map(|_| '\n').chain((0..commas).map(|_| ',')));
        // Writing to a string cannot fail.
        let _ = write_cell(&mut text, cell.get_value());
        within(text.len() as u64, limit, UNIT)?;
    }
    Ok(text)
}

fn write_cell(text: &mut String, value: &DataRef<'_>) -> std::fmt::Result {
    let quoted = |cell: &str| cell.replace('"', "\"\"").replace(['\n', '\r'], " ");
    match value {
        DataRef::Int(number) => write!(text, "{number}"),
        DataRef::Float(number) => {
            write!(text, "{number}")?;
            // A fourth decimal shows that the point is no thousands separator.
            let three_decimals = number.fract() != 0.0 && text.bytes().nth_back(3) == Some(b'.');
            text.write_str(if three_decimals { "0" } else { "" })
        }
        DataRef::String(cell) | DataRef::DateTimeIso(cell) | DataRef::DurationIso(cell) => {
            write!(text, "\"{}\"", quoted(cell))
        }
        DataRef::SharedString(cell) => write!(text, "\"{}\"", quoted(cell)),
        DataRef::Bool(flag) => write!(text, "{flag}"),
        DataRef::DateTime(moment) => write_moment(text, moment),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::Empty => Ok(()),
    }
}

fn write_moment(text: &mut String, moment: &ExcelDateTime) -> std::fmt::Result {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..YEAR_10000).contains(&days) {
        return write!(text, "{days}");
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    if days >= 1.0 {
        write!(text, "{year}-{month:02}-{day:02} ")?;
    }
    if days < 1.0 || days.fract() != 0.0 {
        write!(text, "{hour:02}:{minute:02}:{second:02}.{milli:03}")?;
    }
    Ok(())
}

fn damaged(error: impl std::error::Error) -> TableError {
    TableError::Workbook(error.to_string())
}
