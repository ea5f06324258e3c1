//! Finding the columns.

use super::*;

#[test]
fn a_pair_is_found_by_its_names() {
    for names in [
        "High,Low",
        "TMAX,TMIN",
        "upper_bound,lower_bound",
        "MaxTemp,MinTemp",
        "<HIGH>,<LOW>",
        "h,l",
        "Max Temperature (°C),Min Temp",
        "2. high,2. low",
        "Máximo,Mínimo",
        "最高,最低",
        "Hoch,Tief",
    ] {
        check(format!("{names},flow,when\n9,3,7,2024-03-13"), "2024-03-13 3 9");
    }
    let decoys = "Date,Max Temp,Max Temp Flag,Min Temp,Min Temp Flag,Time of max,Time of min";
    check(format!("{decoys}\n2024-03-13,9,,3,,14:10,05:20"), "2024-03-13 3 9");
}

#[test]
fn two_pairs_or_none_are_never_guessed_between() {
    let two = "date,t_min,t_max,rh_min,rh_max\n2024-03-13,3,9,40,80";
    refused(
        two,
        r#"several pairs of columns could be the low and the high ("t_min" and "t_max"; "rh_min""#,
    );
    assert_eq!(outcome(two, &bounds("RH_MIN", "5")), "2024-03-13 40 80");
    let low_only = Ranges::Bounds { low: Some("t_min".into()), high: None };
    assert_eq!(
        outcome(two, &Selection { ranges: low_only, ..Selection::default() }),
        "2024-03-13 3 9"
    );
    for header in ["date,open,close", "date,min_temp,max_wind", "date,x,low"] {
        refused(&format!("{header}\n2024-03-13,3,9"), "cannot tell which columns");
    }
    refused("2024.03.13,00:00,4,9,3,5,100", "cannot tell which columns");
    assert!(
        outcome(two, &bounds("t_min", "9"))
            .starts_with(r#"there is no column "9"; the columns are: 1 "date", 2"#)
    );
}

#[test]
fn twins_are_told_apart_by_the_other_header_row() {
    let tickers = table("Price,High,High,Low,Low\nTicker,A,B,A,B\nDate,,,,\n2024-03-13,9,90,3,30");
    assert_eq!(tickers.names(), ["Price", "High A", "High B", "Low A", "Low B"]);
}

#[test]
fn a_bare_table_is_read_by_position() {
    check("2024-03-13,3,9", "2024-03-13 3 9");
    check("when,from,to\n2024-03-13,3,9", "2024-03-13 3 9");
    check("3.5,9\n2,8", "1 3.5 9; 2 2 8");
    check(",0,1\n0,3.5,9\n1,2,8", "1 3.5 9; 2 2 8");
    check("10,3,9\n20,2,8", "10 3 9; 20 2 8");
}

#[test]
fn without_dates_rows_are_numbered_and_a_skipped_one_keeps_its_number() {
    check(",low,high\n0,3,9\n1,NA,8\n2,1,7", "1 3 9; 3 1 7");
    check("t,low,high\n0.2,1,7\n0.1,3,9", "1 3 9; 2 1 7");
}

#[test]
fn plain_numbers_keep_their_rows_and_their_gaps() {
    let table =
        table(",name,x,y_low,day\n0,a,1.5,,2024-03-13\n\n1,b,-2,7,2024-03-12\n2,c,NA,8,2024-03-11");
    assert_eq!(table.numeric_columns(), [2, 3]);
    let numbers = table.numbers(&[3, 2]).unwrap();
    assert_eq!(
        format!("{:?} {:?}", numbers.lines, numbers.columns),
        "[2, 4, 5] [[NaN, 7.0, 8.0], [1.5, -2.0, NaN]]"
    );
    assert!(table.numbers(&[1]).unwrap_err().to_string().starts_with("line 2: \"a\""));

    assert_eq!(super::table("x\n0.5\n2\n").numbers(&[0]).unwrap().columns, [[0.5, 2.0]]);
}

#[test]
fn one_column_of_numbers_is_a_series_of_single_values() {
    check("date,sales\n2024-03-13,3", "2024-03-13 3 3");
    check("shop,date,sales,remark\nA,2024-03-13,3,wet", "2024-03-13 3 3");
    check("ds,y,price\n2024-03-13,3,7", "2024-03-13 3 3");
    check("index,date,year,sales\n0,2024-03-13,2024,3", "2024-03-13 3 3");
    check("sales\n3\n5", "1 3 3; 2 5 5");
    check("2,30\n3,31\n4,29\n5,35", "2 30 30; 3 31 31; 4 29 29; 5 35 35");
}

#[test]
fn a_close_is_the_last_reading() {
    let last = |header: &str, rows: &str, last| {
        let selection = Selection { last, ..Selection::default() };
        let (series, _) = table(&format!("{header}\n{rows}")).series(&selection).unwrap();
        series.last_readings().map(<[f64]>::to_vec)
    };
    for header in [
        "Low,High,Adj Close,Close",
        "<LOW>,<HIGH>,<OPEN>,<CLOSE>",
        "l,h,o,c",
        "Low,High,Open,Close/Last",
    ] {
        assert_eq!(last(header, "1,5,2,4", Last::Found), Some(vec![4.0]), "for {header}");
    }
    let header = "low,high,end,last";
    assert_eq!(last(header, "1,5,2,4\n1,5,2,\n1,5,2,5", Last::Found), Some(vec![4.0, 3.0, 5.0]));
    assert_eq!(last(header, "1,5,2,4", Last::Column("end".into())), Some(vec![2.0]));
    assert_eq!(last(header, "1,5,2,4", Last::None), None);
    assert_eq!(last(header, "1,5,2,40", Last::Found), None);
}

#[test]
fn columns_in_memory_are_read_as_a_file_is() {
    let days = ["2024-03-14", "2024-03-13", "2024-03-13", "2024-03-15"];
    let (ids, values) = ([7.0, 7.0, 8.0, 7.0], [1.234, 0.1 + 0.2, 5.0, f64::NAN]);
    let rows = (0..4).map(|row| format!("{},{},{}\n", ids[row], days[row], values[row]));
    let file = table(&format!("unique_id,ds,y\n{}", rows.collect::<String>()));
    let times = days.map(|day| format!("{day}T00:00").parse().ok()).to_vec();
    let columns =
        [Column::numbers(ids.into()), Column::times(times), Column::numbers(values.into())];
    let frame = Table::from_columns(
        ["unique_id", "ds", "y"].map(String::from).into_iter().zip(columns).collect(),
    );
    let [file, frame] =
        [file, frame.unwrap()].map(|table| table.read(None, &Selection::default(), None).unwrap());
    assert_eq!(format!("{:?}", frame.series), format!("{:?}", file.series));
    assert_eq!((&*frame.series[1].0, frame.series[0].1.ahead().len()), ("8", 1));

    let uneven = vec![("a".into(), Column::text(["1"])), ("b".into(), Column::numbers(Vec::new()))];
    assert!(matches!(Table::from_columns(uneven), Err(TableError::ColumnLength { .. })));
}

#[test]
fn pairs_booleans_and_labels_serve_a_regression() {
    let header = "site,wet,humid_min,humid_max,MinTemp,MaxTemp,Y High,y_low,Low,High,Min Flow (l/s),Max Flow (l/s)";
    let mixed =
        table(&format!("{header}\nNew  York,True,1,2,1,2,2,1,1,2,1,2\n,False,1,2,1,2,2,1,1,2,1,2"));
    let names: Vec<_> = mixed.pairs().into_iter().map(|pair| pair.name).collect();
    assert_eq!(names, ["humid", "Temp", "y", "", "Flow (l/s)"]);
    assert_eq!(mixed.contents()[..3], [Content::Text, Content::Booleans, Content::Numbers]);
    assert_eq!(mixed.numbers(&[1]).unwrap().columns, [[1.0, 0.0]]);
    assert_eq!(mixed.labels(&[0]).unwrap(), [[Some("New York".into()), None]]);

    let words = table("site,soil\nnorth,clay\nsouth,sand");
    assert_eq!(words.labels(&[words.column("soil").unwrap()]).unwrap()[0].len(), 2);
}
