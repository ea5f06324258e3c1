//! Reading further rows as they would be read within the whole file.

use std::collections::BTreeMap;

use jiff::{ToSpan, civil::date};

use super::*;

/// The series of `files` when they are read in turn and merged. The state is stored in between.
fn in_turn(files: &[&str], id: Option<&str>, selection: &Selection) -> BTreeMap<String, Series> {
    let (mut all, mut state) = (BTreeMap::<String, Series>::new(), None);
    for file in files {
        let read = match &state {
            None => table(file).read(id, selection, None),
            Some(state) => table(file).read(None, &Selection::default(), Some(state)),
        };
        let read = read.unwrap_or_else(|error| panic!("{error} in\n{file}"));
        assert!(read.unusable.is_empty(), "{:?}", read.unusable);
        for (id, series) in read.series {
            all.entry(id).or_insert_with(|| series.clone()).merge(&series).unwrap();
        }
        let config = bincode::config::standard();
        let bytes = bincode::serde::encode_to_vec(&read.summary.state, config).unwrap();
        state = Some(bincode::serde::decode_from_slice(&bytes, config).unwrap().0);
    }
    all
}

fn one(files: &[&str], selection: &Selection) -> String {
    show(&in_turn(files, None, selection)[""])
}

#[test]
fn a_later_row_is_read_by_what_earlier_ones_showed() {
    let found = Selection::default();
    let history = "date,low,high\n2024-03-13,5.0,12.8\n2024-03-14,2.8,10.6";
    assert_eq!(
        one(&[history, "date,low,high\n2024-03-15,8.9,999.9"], &found),
        one(&[history], &found)
    );
    for later in ["2024-03-15,1,2", "Date,Max,Min\n2024-03-15,2,1"] {
        assert!(one(&[history, later], &found).ends_with("2024-03-15 1 2"));
    }
    let state = table(history).series(&found).unwrap().1.state;
    let narrow = table("date,low\n2024-03-15,1").read(None, &found, Some(&state));
    assert!(matches!(narrow, Err(TableError::NoColumn { name, .. }) if name == "high"));
    let german =
        ["day\tlow\thigh\n2024-03-13\t818\t987\n", "day\tlow\thigh\n2024-03-14\t1.005\t1.649"];
    assert_eq!(one(&german, &found), "2024-03-13 818 987; 2024-03-14 1005 1649");
    let chosen = ["t,a,b,c\n2020.09,1,2,3", "t,c,b,a\n2020.1,6,5,4"];
    assert_eq!(
        one(&chosen, &Selection { dates: Dates::Column("1".into()), ..bounds("2", "4") }),
        "2020-09-01 1 3; 2020-10-01 4 6"
    );
    let across =
        in_turn(&["Land,2020,2021,2022\nA,1,2,3\nB,4,5,6", "Land,2023\nB,7"], None, &found);
    assert_eq!((across["A"].len(), across["B"].len()), (3, 4));
}

#[test]
fn an_export_that_overlaps_does_not_narrow_a_whole_day() {
    let meter = |hours: std::ops::Range<usize>| {
        every(1, hours.end, "time,x", |hour| hours.contains(&hour).then(|| (hour % 24).to_string()))
    };
    let days = one(&[&meter(0..86), &meter(58..110), &meter(80..134)], &per(Period::Day));
    assert_eq!(
        days,
        (1..=5).map(|day| format!("2024-05-0{day} 0 23")).collect::<Vec<_>>().join("; ")
    );
}

#[test]
fn a_refused_update_can_be_forgotten() {
    let read = |text, earlier| {
        table(text).read(Some("id"), &Selection::default(), earlier).unwrap().summary.state
    };
    let earlier = read("id,date,x\na,2024-03-13,1", None);
    let mut state = read("id,date,x\na,2051-03-14,1\nb,2024-03-14,1", Some(&earlier));
    assert_ne!(state, earlier);
    ["a", "b"].into_iter().for_each(|id| state.revert(id, Some(&earlier)));
    assert_eq!(state, earlier);
}

/// A kind of file: its header, its selection, and the row of a step and a value, if it has one.
type Sample = (&'static str, Selection, fn(i64, u8) -> Option<String>);

/// The local time and its offset, `step` half hours after a moment some days before clocks go back.
fn autumn(step: i64) -> (String, i64) {
    let universal = date(2024, 10, 24).at(0, 0, 0, 0) + (30 * step).minutes();
    let offset = if universal < date(2024, 10, 27).at(1, 0, 0, 0) { 2 } else { 1 };
    ((universal + offset.hours()).strftime("%F %R").to_string(), offset)
}

fn day(step: i64, format: &str) -> String {
    (date(2024, 1, 1) + step.days()).strftime(format).to_string()
}

fn samples() -> [Sample; 7] {
    let known = Selection { known: vec!["sale".into()], ..Selection::default() };
    let zero = Selection { absent: Absent::Zero, ..Selection::default() };
    [
        ("date;low;high;close", Selection::default(), |step, value| {
            let high = if value % 16 == 0 { "-999".into() } else { format!("1.{value:03}") };
            Some(format!("{};{};{high};999", day(step, "%d/%m/%Y"), 700 + u32::from(value)))
        }),
        ("time,x", Selection::default(), |step, value| {
            Some(format!("{}+0{}:00,{value}", autumn(step).0, autumn(step).1))
        }),
        ("time,x", Selection::default(), |step, value| Some(format!("{},{value}", autumn(step).0))),
        ("time,power", per(Period::Day), |step, value| {
            let power = if value % 16 == 0 { "off".into() } else { format!("{value} kW") };
            (!(130..136).contains(&step))
                .then(|| format!("{} {}:00,{power}", day(step / 8, "%F"), step % 8 * 3))
        }),
        (
            "date,low,high,sale",
            Selection { per: Some(Period::Week), ..known.clone() },
            |step, value| {
                (step % 7 < 5).then(|| format!("{},{value},300,{}", day(step, "%F"), value % 2))
            },
        ),
        ("date,x,sale", known, |step, value| {
            Some(format!(
                "{},{},{}",
                day(step, "%F"),
                if step < 190 { value.to_string() } else { String::new() },
                value % 2
            ))
        }),
        ("unique_id,ds,y", zero, |step, value| {
            (step < 6 || value % 3 == 0)
                .then(|| format!("{},{},{value}", step % 3, day(step / 3, "%F")))
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn the_pieces_of_a_file_give_the_rows_of_the_whole(
        values in prop::collection::vec(any::<u8>(), 200),
        cuts in prop::collection::btree_set(100..200usize, 1..60),
    ) {
        for (header, selection, row) in samples() {
            let piece = |steps: std::ops::Range<usize>| {
                let rows: Vec<String> = steps.filter_map(|step| row(step as i64, values[step])).collect();
                (!rows.is_empty()).then(|| format!("{header}\n{}", rows.join("\n")))
            };
            let edges: Vec<usize> = [0].into_iter().chain(cuts.iter().copied()).chain([200]).collect();
            let pieces: Vec<String> = edges.windows(2).filter_map(|pair| piece(pair[0]..pair[1])).collect();
            let pieces = in_turn(&pieces.iter().map(String::as_str).collect::<Vec<_>>(), None, &selection);
            prop_assert!(pieces == in_turn(&[&piece(0..200).unwrap()], None, &selection), "for {header}");
        }
    }
}
