//! A file that is cut anywhere and fed as updates gives the bits of one fit on the whole.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::table::{Period, Ranges, Selection, Table};
use crate::{Answer, Guard, Panel, Query};

/// A table's lines, and the flags that the first of its pieces is read with.
struct File {
    header: &'static str,
    lines: Vec<String>,
    id: Option<&'static str>,
    selection: Selection,
    /// The lines that it takes to tell how the table is written.
    least: usize,
}

impl File {
    fn new(header: &'static str, least: usize, lines: impl Iterator<Item = String>) -> Self {
        Self { header, lines: lines.collect(), id: None, selection: Selection::default(), least }
    }

    fn table(&self, lines: std::ops::Range<usize>) -> Table {
        Table::from_bytes(format!("{}\n{}\n", self.header, self.lines[lines].join("\n")).into())
            .unwrap()
    }

    fn fit(&self, lines: usize) -> Panel {
        let read = self.table(0..lines).read(self.id, &self.selection, None).unwrap();
        let (panel, failed) = Forecaster::default().fit_table(&read, || ());
        assert!(failed.is_empty() && read.unusable.is_empty());
        panel
    }

    /// Each piece goes into a model that was saved and loaded, and is read with no flag.
    fn fit_in_pieces(&self, ends: &[usize], overlap: usize) -> Panel {
        let mut panel = self.fit(ends[0]);
        for piece in ends.windows(2) {
            panel = Panel::from_bytes(&panel.to_bytes().unwrap()).unwrap();
            let table = self.table(piece[0].saturating_sub(overlap)..piece[1]);
            let read = panel.read(&table, None, &Selection::default()).unwrap();
            let updates = panel.update_table(&read, Guard::On);
            assert!(
                read.unusable.is_empty() && updates.failed.is_empty(),
                "{piece:?}: {updates:?}"
            );
            assert!(
                updates.done.iter().all(|(_, update)| update.revised == 0),
                "{piece:?}: {updates:?}"
            );
        }
        panel
    }
}

fn answers(panel: &Panel) -> Vec<(String, Answer)> {
    let answers = panel.answer(&Query::default(), || ControlFlow::Continue(()));
    assert!(answers.failed.is_empty(), "{:?}", answers.failed);
    answers.done
}

fn files() -> Vec<File> {
    let mut noise = Noise::new(0);
    let day = |day: usize| date(day).to_date().unwrap();
    let hour = |hour: usize| format!("{}T{:02}:00", day(hour / 24), hour % 24);

    // Prices on working days, with holidays and a close.
    let open = (0..300).filter(|day| day % 7 < 5 && day % 41 != 17);
    let prices = File::new(
        "Date,Low,High,Close",
        3,
        open.map(|index| {
            let close = 100.0 + noise.normal();
            format!("{},{:.2},{:.2},{close:.2}", day(index), close - 0.5, close + 1.0)
        }),
    );
    // Alone, 03/04/2018 and 1.005 are ambiguous, and 9.999 is no sign of a missing value.
    let german = File::new(
        "Datum\tMin\tMax",
        20,
        (0..200).map(|index| {
            let (low, high) = (1001 + index % 7 * 3, 1030 + index % 11);
            let high = match index {
                2 => "1.030,5".to_owned(),
                _ if index % 6 == 5 => "9.999".to_owned(),
                _ => format!("1.{:03}", high - 1000),
            };
            format!("{}\t1.{:03}\t{high}", day(index).strftime("%d/%m/%Y"), low - 1000)
        }),
    );
    // Hourly readings, whose days are cut anywhere.
    let readings = (0..24 * 30)
        .map(|index| format!("{},{:.1}", hour(index), (index % 24) as f64 + noise.normal()));
    let ranges = Ranges::Readings { value: "kW".to_owned(), per: Period::Day };
    let meter = File {
        selection: Selection { ranges, ..Selection::default() },
        ..File::new("time,kW", 24 * 4, readings)
    };
    // The clocks go back on 28 October, at 03:00.
    let autumn = File::new(
        "time,low,high",
        24,
        (24 * 296..24 * 303).map(|index| {
            let (local, offset) = if index < 24 * 300 + 3 { (index, 2) } else { (index - 1, 1) };
            format!("{}:00+0{offset}:00,{},{}", hour(local), local % 24, local % 24 + 2 + index % 3)
        }),
    );
    // Single values of three shops, one of which opens late.
    let sales = (0..240).filter(|index| index % 3 < 2 || *index > 100);
    let sales = sales.map(|index| {
        format!("{},shop {},{:.0}", day(index / 3), index % 3, 20.0 + 3.0 * noise.normal())
    });
    let shops = File { id: Some("shop"), ..File::new("date,shop,sold", 2, sales) };
    vec![prices, german, meter, autumn, shops]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pieces_of_a_file_give_the_bits_of_the_whole(
        kind in 0..5_usize,
        cuts in prop::collection::vec((0.0..1.0_f64, 0..3_usize), 1..8),
        overlap in prop_oneof![Just(0_usize), 1..30_usize],
    ) {
        let file = files().swap_remove(kind);
        let lines = file.lines.len();
        // Each cut is followed by up to two pieces of one line.
        let places = cuts.iter().flat_map(|&(share, singles)| {
            let place = file.least + (share * (lines - file.least) as f64) as usize;
            place..=lines.min(place + singles)
        });
        let mut ends: Vec<_> = places.chain([lines]).collect();
        ends.sort_unstable();
        ends.dedup();
        let (pieces, whole) = (file.fit_in_pieces(&ends, overlap), file.fit(lines));
        for ((_, pieces), (_, whole)) in pieces.iter().zip(whole.iter()) {
            prop_assert_eq!(pieces.history(), whole.history());
        }
        prop_assert_eq!(answers(&pieces), answers(&whole));
    }
}

#[test]
fn nothing_of_a_refused_file_is_remembered() {
    let meter = files().swap_remove(2);
    let mut panel = meter.fit(24 * 20 + 14);
    let before = panel.to_bytes().unwrap();
    let typo: Vec<_> =
        meter.lines[24 * 21..24 * 23 + 5].iter().map(|line| line.replace("2018", "2081")).collect();
    let table = File { lines: typo, ..meter }.table(0..53);
    let read = panel.read(&table, None, &Selection::default()).unwrap();
    assert_eq!(panel.update_table(&read, Guard::On).failed.len(), 1);
    assert!(panel.to_bytes().unwrap() == before);
}

#[test]
fn a_table_has_ids_if_and_only_if_the_model_does() {
    let (files, given) = (files(), Selection::default());
    let (prices, shops) = (&files[0], &files[4]);
    check_error(
        prices.fit(50).read(&shops.table(0..9), Some("shop"), &given),
        "the model holds one series, but a column of ids is named",
    );
    let series = [("a".to_owned(), weekly(9))];
    check_error(
        Forecaster::default().fit_many(&series, || ()).0.read(&prices.table(0..9), None, &given),
        "the model holds many series, but no column of ids is named",
    );
}
