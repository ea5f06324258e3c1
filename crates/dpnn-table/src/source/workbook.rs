//! Opening a workbook within the limits, and choosing its sheet.

use std::{
    io::{self, Cursor, Read},
    sync::Arc,
};

use calamine::{Reader, SheetType, SheetVisible};

use crate::{
    error::{TableError, within},
    layout::text::Text,
    source::sheet::{self, Grid, UNIT, Workbook, damaged},
    table::{MAX_BYTES, Sheet, Source, Table},
};

/// A workbook's contents, and a sheet's text, may be this many times the size of its file.
const MAX_EXPANSION: u64 = 200;

/// The sheet that is `wanted`, or else the first visible one that holds a table.
pub(crate) fn read(bytes: &Arc<[u8]>, wanted: Option<&str>) -> Result<Table, TableError> {
    let limit = (MAX_EXPANSION * bytes.len() as u64 + (1 << 22)).min(MAX_BYTES);
    let (size, awaits_calculation) = survey(bytes, limit).map_err(damaged)?;
    within(size, limit, UNIT)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut only_words = None;
    for name in candidates(&workbook, wanted)? {
        let is_1904 = workbook.has_1904_epoch();
        let Grid { text, uncalculated } =
            sheet::read(&mut workbook, &name, limit, awaits_calculation)?;
        let (layout, text) = match Text::find(text, b',') {
            Err(TableError::Empty) => continue,
            found => found?,
        };
        let has_values = layout.has_values();
        let workbook = wanted.is_none().then(|| Arc::clone(bytes));
        let sheet = Some(Sheet { name, is_1904, uncalculated, workbook });
        let table = Table { sheet, ..Table::new(layout, Source::Text(text), b',') };
        if has_values {
            return Ok(table);
        }
        only_words.get_or_insert(table);
    }
    only_words.ok_or(TableError::Empty)
}

/// The size of the archive's contents, or the first count past `limit`, and whether the workbook
/// asks to be calculated when it is opened.
///
/// Reading the contents also tests their checksums. The sizes that an archive states may be false,
/// and calamine sets no limit.
fn survey(bytes: &[u8], limit: u64) -> io::Result<(u64, bool)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for index in 0..archive.len() {
        size += io::copy(&mut archive.by_index(index)?.take(limit + 1 - size), &mut io::sink())?;
    }
    let mut settings = Vec::new();
    if let Ok(entry) = archive.by_name("xl/workbook.xml") {
        entry.take(limit).read_to_end(&mut settings)?;
    }
    let settings = String::from_utf8_lossy(&settings);
    let asks = |value| settings.contains(&format!("fullCalcOnLoad=\"{value}\""));
    Ok((size, asks("1") || asks("true")))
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
