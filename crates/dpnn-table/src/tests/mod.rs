mod across;
mod columns;
mod dates;
mod layouts;
mod numbers;
mod periods;
mod rows;
mod updates;
#[cfg(feature = "xlsx")]
mod workbooks;

use proptest::prelude::*;

use dpnn_series::Series;

use crate::*;

/// A series in short: `date low high`, with `; ` between rows.
fn show(series: &Series) -> String {
    let rows = series.times().iter().zip(series.ranges());
    let rows = rows.map(|(time, range)| format!("{time} {} {}", range.lower(), range.upper()));
    rows.collect::<Vec<_>>().join("; ")
}

fn table(text: &str) -> Table {
    Table::from_bytes(text.into()).unwrap()
}

/// What the file gives: its series, or the message that refuses it.
fn outcome(file: impl AsRef<[u8]>, selection: &Selection) -> String {
    match Table::from_bytes(file.as_ref().to_vec()).and_then(|table| table.series(selection)) {
        Ok((series, _)) => show(&series),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check(file: impl AsRef<[u8]>, wanted: &str) {
    let text = String::from_utf8_lossy(file.as_ref());
    assert_eq!(outcome(&file, &Selection::default()), wanted, "for\n{text}");
}

#[track_caller]
fn refused(text: &str, start: &str) {
    let message = outcome(text, &Selection::default());
    assert!(message.starts_with(start), "got {message:?} for\n{text}");
}

/// The notes on a file that is read.
fn notes(file: impl AsRef<[u8]>, selection: &Selection) -> Vec<String> {
    let (_, summary) =
        Table::from_bytes(file.as_ref().to_vec()).unwrap().series(selection).unwrap();
    summary.notes.iter().map(Note::to_string).collect()
}

fn per(period: Period) -> Selection {
    Selection { per: Some(period), ..Selection::default() }
}

/// A file with a row for each of `count` steps of `hours` from 1 May 2024, unless `cells` has none.
fn every(
    hours: i64,
    count: usize,
    header: &str,
    cells: impl Fn(usize) -> Option<String>,
) -> String {
    let moments =
        jiff::civil::date(2024, 5, 1).at(0, 0, 0, 0).series(jiff::Span::new().hours(hours));
    let format = if hours % 24 == 0 { "%F" } else { "%F %R" };
    let row = |(index, at): (usize, jiff::civil::DateTime)| {
        Some(format!("{},{}\n", at.strftime(format), cells(index)?))
    };
    format!("{header}\n{}", moments.take(count).enumerate().filter_map(row).collect::<String>())
}

fn bounds(low: &str, high: &str) -> Selection {
    let ranges = Ranges::Bounds { low: Some(low.into()), high: Some(high.into()) };
    Selection { ranges, ..Selection::default() }
}

proptest! {
    #[test]
    fn any_jumble_of_cells_is_read_or_refused(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "date", "low", "high", "year", "2024-03-01", "1/2/24", "Mar", "12:30", "+01:00", "1,5",
            "7", "-999", "1e999", "é", "#", "\"", ",", ",", ",", ";", " ", "\t", "\n", "\n", "\r",
        ]), 0..60),
    ) {
        if let Ok(table) = Table::from_bytes(pieces.concat().into()) {
            let rows = table.series(&Selection::default()).map(|(series, summary)| (series.len(), summary.used));
            prop_assert!(rows.map_or(true, |(rows, used)| rows == used && rows > 0));
        }
    }

    #[test]
    fn every_digit_survives(values in prop::collection::vec(prop::num::f64::NORMAL, 2..20), comma: bool) {
        let write = |value: &f64| format!("{value:e};{value:e}\n").replace('.', if comma { "," } else { "." });
        let text = format!("low;high\n{}", values.iter().map(write).collect::<String>());
        prop_assert_eq!(&table(&text).numbers(&[0]).unwrap().columns[0], &values);
    }
}
