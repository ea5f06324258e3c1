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
    refused("1,30\n2,31\n3,29\n4,35", "cannot tell which columns");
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
