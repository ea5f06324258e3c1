//! Joining rows by period.

use super::*;

#[test]
fn readings_become_ranges_without_an_unfinished_last_period() {
    let read = |hours: usize, per| {
        let rows = (0..hours).map(|h| format!("2024-03-{} {}:00,{h}\n", 11 + h / 24, h % 24));
        let selection = Selection {
            ranges: Ranges::Readings { value: "x".into(), per },
            ..Selection::default()
        };
        outcome(format!("time,x\n{}", rows.collect::<String>()), &selection)
    };
    assert_eq!(read(48, Period::Day), "2024-03-11 0 23; 2024-03-12 24 47");
    assert_eq!(read(47, Period::Day), "2024-03-11 0 23");
    assert_eq!(read(200, Period::Week), "2024-03-11 0 167");
    assert_eq!(read(200, Period::Month), "the readings do not fill one month");
}

#[test]
fn a_period_with_under_half_the_usual_readings_is_left_out() {
    let is_out = |row: usize| matches!(row, 0..=2 | 9..=11 | 13 | 14);
    let file = every(6, 24, "time,x", |row| (!is_out(row)).then(|| row.to_string()));
    let kept = "2024-05-02 4 7; 2024-05-04 12 15; 2024-05-05 16 19; 2024-05-06 20 23";
    assert_eq!(outcome(&file, &per(Period::Day)), kept);
    let note = "left out 2 days with under half the usual readings, the first from 2024-05-01";
    assert_eq!(notes(&file, &per(Period::Day)), [note]);
}

#[test]
fn a_lasting_change_of_spacing_loses_no_period() {
    for is_dense in [|day| day < 60, |day| day >= 60] as [fn(usize) -> bool; 2] {
        let file = every(1, 160 * 24, "time,x", |row| {
            (is_dense(row / 24) || row % 4 == 0).then(|| "1".into())
        });
        assert_eq!(table(&file).series(&per(Period::Day)).unwrap().0.len(), 160);
    }
}

#[test]
fn lows_and_highs_are_joined_and_keep_their_last_reading() {
    let row = |day: usize| Some(format!("{day},{},{}", day + 10, day + 3));
    let (series, summary) =
        table(&every(24, 19, "date,low,high,close", row)).series(&per(Period::Week)).unwrap();
    assert_eq!(show(&series), "2024-04-29 0 14; 2024-05-06 5 21; 2024-05-13 12 28");
    assert_eq!(
        (series.last_readings().unwrap(), summary.last.unwrap()),
        (&[7.0, 14.0, 21.0][..], "close".into())
    );

    let readings = table(&every(8, 6, "time,x", |row| Some([1, 9, 4, 2, 8, 5][row].to_string())));
    assert_eq!(readings.series(&per(Period::Day)).unwrap().0.last_readings().unwrap(), [4.0, 5.0]);
    let without = Selection { last: Last::None, ..per(Period::Day) };
    assert_eq!(readings.series(&without).unwrap().0.last_readings(), None);
}

#[test]
fn absent_rows_count_within_their_period_and_events_leave_empty_ones() {
    let zero = |period| Selection { absent: Absent::Zero, ..per(period) };
    let sales = "date,x\n2024-05-06,4\n2024-05-07,5\n2024-05-26,6";
    assert_eq!(
        outcome(sales, &zero(Period::Week)),
        "2024-05-06 0 5; 2024-05-13 0 0; 2024-05-20 0 6"
    );
    let events = "time,x\n2024-05-06 09:13:07,4\n2024-05-06 17:40:22,5\n2024-05-08 11:02:51,6\n2024-05-10 08:00:01,1";
    let days = "2024-05-06 4 5; 2024-05-07 0 0; 2024-05-08 6 6; 2024-05-09 0 0";
    assert_eq!(outcome(events, &zero(Period::Day)), days);
}
