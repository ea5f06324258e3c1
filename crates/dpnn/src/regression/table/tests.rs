use std::ops::ControlFlow;

use super::identifiers::{Role, of_numbers};
use super::*;
use crate::regression::{Note, Place, Regression, RegressionError};
use crate::report::Values;
use crate::table::Table;

fn table(text: &str) -> Table {
    Table::from_bytes(text.into()).unwrap()
}

/// A table of 60 rows under `header`, fitted linearly.
fn fit(header: &str, row: impl Fn(usize) -> String, target: &str, inputs: &[String]) -> TableFit {
    let table = table(&format!("{header}\n{}\n", (0..60).map(row).collect::<Vec<_>>().join("\n")));
    let linear = Regression { hidden: Some(Vec::new()), ..Regression::default() };
    linear.fit_table(&table, &[target.into()], inputs, |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn columns_pair_by_name_in_any_order_and_case() {
    let table = table("Y High,site,x,y_low,z_low,y\n4,a,1,3,7,9\n6,b,,5,8,9\n2,c,3,1,9,9\n");
    let variables = TableVariables::new(&table);
    assert_eq!(variables.numeric(), ["x", "y", "z_low", "y (point)"]);
    assert_eq!(variables.other(), ["site"]);
    let reading = variables.read(&["Y".into(), "x".into()]).unwrap();
    assert_eq!(reading.variables.values().lower().as_slice(), [3.0, 1.0, 1.0, 3.0]);
    assert_eq!(reading.variables.values().upper().as_slice(), [4.0, 2.0, 1.0, 3.0]);
    assert_eq!(reading.rows, [(2, true), (3, false), (4, true)]);
    assert_eq!(reading.gaps, [("x".to_owned(), 1)]);
    let error = reading.locate(RegressionError::Overflow { place: Place::Row(2) });
    assert!(error.to_string().starts_with("line 4: "));
}

#[test]
fn the_pairs_of_a_forecast_are_intervals_and_their_columns_keep_their_names() {
    let table = table(
        "humid_min,humid_max,MinTemp,MaxTemp,temp,quality_low,quality_high\n1,2,3,5,4,6,7\n1,3,3,6,4,6,8\n",
    );
    let variables = TableVariables::new(&table);
    assert_eq!(variables.numeric(), ["humid", "Temp (range)", "temp", "quality"]);
    let read = variables.read(&["humid".into(), "humid_max".into(), "temp".into()]).unwrap();
    assert_eq!(read.variables.values().lower().as_slice(), [1.0, 1.0, 2.0, 3.0, 4.0, 4.0]);

    let row = |row: usize| format!("{},{},{},{}", row % 7, row % 7 + row % 3, row % 4, row % 5);
    let fitted = fit("t_min,t_max,bottom,top", row, "t_max", &[]);
    assert_eq!(fitted.model.input_names(), ["bottom", "t_min", "top"]);
}

#[test]
fn booleans_and_categories_are_inputs() {
    let row = |row: usize| {
        let (pool, town, shop) = (row % 2, row % 3, row % 5);
        let price = 10 * pool + [0, 7, 3][town] + [0, 4, 0, 2, 1][shop];
        format!("{},{},{shop},{price}", ["False", "True"][pool], ["Ely", "", "Rye"][town])
    };
    let fitted = fit("pool,town,shop_id,price", row, "price", &[]);
    assert_eq!(fitted.notes, [Note::Categories(vec!["town".into(), "shop_id".into()])]);
    let new = table("shop_id,town,pool,low\n1,Rye,TRUE,=a\n3,,no,b\n1,Rye,,c\n1,Hove,true,d\n");
    let (report, notes) = fitted.model.predict_table(&new, &["LOW,town".into()]).unwrap();
    let column = |name| match report.get(name) {
        Some(Values::Value(values) | Values::Figure(values)) => values.clone(),
        other => panic!("{name} is {other:?}"),
    };
    let (low, high, marks) = (column("low"), column("enclosure_high"), column("extrapolated"));
    assert!(
        (low[0] - 17.0).abs() < 0.01 && (low[1] - 9.0).abs() < 0.01 && low[2].is_nan(),
        "{low:?}"
    );
    assert!(
        (low[3] - 14.0 - 10.0 / 3.0).abs() < 0.01 && high[3] > 21.0 && high[0] < 17.1,
        "{high:?}"
    );
    assert_eq!([marks[0], marks[1], marks[3]], [0.0, 0.0, 1.0]);
    assert_eq!(
        report.get("input_low"),
        Some(&Values::Text(["=a", "b", "c", "d"].map(String::from).into()))
    );
    assert_eq!(notes[1], Note::Extrapolated { rows: 1, first: Place::Line(5), widened: true });
}

#[test]
fn ids_are_left_out_unless_named_and_a_wild_value_is_named_by_its_line() {
    let row = |row: usize| {
        let x = if row == 9 { "NA".to_owned() } else { (row as f64 / 7.0).to_string() };
        format!("{},name {row},{x},{}", row + 1, if row == 20 { 9000 } else { row })
    };
    let fitted = fit("id,who,x,y", row, "y", &[]);
    assert_eq!(fitted.model.input_names(), ["x"]);
    assert_eq!(fitted.notes[0], Note::Identifiers(vec!["id".into(), "who".into()]));
    assert_eq!(
        fitted.notes.last().unwrap().to_string(),
        "did not train on 1 row far from the rest: line 22 (y is 9000)"
    );
    assert_eq!(fit("id,who,x,y", row, "y", &["x,id".into()]).model.input_names(), ["id", "x"]);
    assert_eq!(fit("n,y", |row| format!("{row},{}", 2 * row), "y", &[]).model.input_names(), ["n"]);
}

#[test]
fn an_id_needs_both_its_values_and_its_name() {
    let counted = Vec::from_iter((1..=50).map(f64::from));
    let scattered = Vec::from_iter((0..50).map(|row| f64::from(row * 7919 % 1009)));
    let cases = [
        ("CustomerID", &scattered, Role::Identifier),
        ("PID", &scattered, Role::Identifier),
        ("Unnamed: 0", &scattered, Role::Identifier),
        ("Row No.", &counted, Role::Identifier),
        ("sample", &counted, Role::Counter),
        ("day", &counted, Role::Input),
        ("day_number", &counted, Role::Input),
        ("x", &counted, Role::Input),
        ("amount_paid", &scattered, Role::Input),
        ("price_index", &scattered, Role::Input),
    ];
    for (name, values, role) in cases {
        assert_eq!(of_numbers(name, values, || 50), role, "{name}");
    }
    assert_eq!(of_numbers("rooms", &counted, || 500), Role::Input);
}

#[test]
fn faults_are_named() {
    let message = |text, name: &str| {
        let fitted = Regression::default()
            .fit_table(&table(text), &[name.into()], &[], |_| ControlFlow::Continue(()));
        fitted.unwrap_err().to_string()
    };
    let cases = [
        ("a,y_low,y_high\n0.5,1,2\n1.5,5,4\n", "line 3: the low 5 of \"y\" is above its high 4"),
        ("a,b\n1,2\n5,4\n", "there is no variable \"y\"; choose from: a, b"),
        ("y_low,y_high,y_high\n1,2,3\n1,2,3\n", "two variables are called \"y\""),
        (
            "id,y\n1,2\n2,4\n",
            "there is no column to predict from; name any of id as an input to use it",
        ),
        ("a,y\n0.5,red\n1.5,blue\n", "\"y\" must hold numbers, but holds labels"),
        (
            "a,y\n0.5,1\nNA,2\n",
            "an enclosure of level 0.9 needs at least 9 rows, but only 1 have every value; missing are 1 in a",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(message(text, "y"), expected);
    }
}
