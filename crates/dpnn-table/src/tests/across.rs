//! Tables with dates across the columns.

use super::*;

fn all(text: &str, id: Option<&str>) -> Vec<String> {
    let read = table(text).read(id, &Selection::default(), None).unwrap();
    read.series.iter().map(|(id, series)| format!("{id}: {}", show(series))).collect()
}

#[test]
fn a_row_for_each_series() {
    let rows = "North,N,1,2,3,\nSouth,S,,5,..,7,";
    let north = "1990-01-01 1 1; 1991-01-01 2 2; 1992-01-01 3 3";
    for header in [
        "Land,Code,1990,1991,1992,1993",
        "Updated,2024-06-28\n\nLand,Code,1990,1991,1992,1993,",
        "Land,Code,X1990,X1991,X1992,X1993",
    ] {
        let text = format!("{header}\n{rows}");
        assert_eq!(
            all(&text, None),
            [format!("North: {north}"), "South: 1991-01-01 5 5; 1993-01-01 7 7".into()]
        );
        assert_eq!(all(&text, Some("code"))[0], format!("N: {north}"));
    }
    assert_eq!(
        all(&format!("Land,Code,1990,1991,1992,1993\n{rows}\nTotal,,1,7,3,7"), None).len(),
        2
    );
    let days = "State,Lat,1/30/20,1/31/20,2/1/20\nA,33.5,1,2,3\nB,41.5,4,5,6";
    assert_eq!(all(days, Some("State"))[1], "B: 2020-01-30 4 4; 2020-01-31 5 5; 2020-02-01 6 6");
}

#[test]
fn a_row_for_each_year_or_each_month() {
    let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
    let text = format!(
        "Rain\nYear {months} Annual\n2023 1 2 3 4 5 6 7 8 9 10 11 12 78\n2024 13 14 *** *** *** *** *** *** *** *** *** *** ***"
    );
    for text in [text.replace(' ', ","), text] {
        let (series, _) = table(&text).series(&Selection::default()).unwrap();
        assert!(show(&series).ends_with("2023-12-01 12 12; 2024-01-01 13 13; 2024-02-01 14 14"));
        assert_eq!((series.len(), series.ahead().len()), (14, 0));
        assert_eq!(outcome(&text, &bounds("Jan", "Feb")), "2023-01-01 1 2; 2024-01-01 13 14");
    }
    check("year,Q1,Q2,Q3,Q4\n2023,1,2,,4", "2023-01-01 1 1; 2023-04-01 2 2; 2023-10-01 4 4");
    let by_month = "Month,2021,2022,2023\nJan,1,3,5\nFeb,2,4,";
    check(
        by_month,
        "2021-01-01 1 1; 2021-02-01 2 2; 2022-01-01 3 3; 2022-02-01 4 4; 2023-01-01 5 5",
    );
}

#[test]
fn a_row_for_the_low_and_one_for_the_high() {
    let text = "day,2024-03-13,2024-03-14,2024-03-15\nhigh,4,5,6\nlow,1,2,3";
    check(text, "2024-03-13 1 4; 2024-03-14 2 5; 2024-03-15 3 6");
}

#[test]
fn values_that_look_like_years_are_no_header() {
    let text = "name,low,mid,high\nA,1990,1991,1992\nB,1993,1994,1995";
    check(text, "1 1990 1992; 2 1993 1995");
    let dummies = "year,sales,Q1,Q2,Q3,Q4\n2023,5,1,0,0,0\n2024,6,1,0,0,0";
    assert_eq!(outcome(dummies, &bounds("sales", "sales")), "2023-01-01 5 5; 2024-01-01 6 6");
    check("2000,2001,2002\n2001,2003,2004", "2000-01-01 2001 2002; 2001-01-01 2003 2004");
}
