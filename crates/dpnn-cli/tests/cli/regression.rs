//! `train` and `predict`.

use crate::{Folder, cells, numbers};

/// A folder with `wave.csv`: a label, a point and an interval as inputs, and the targets y and z.
fn with_wave() -> Folder {
    let row = |row: usize| {
        let (x, w) = (row as f64 / 20.0, (row * 7 % 10) as f64);
        let (y, noise) = (x.sin() + w / 10.0, (row * row % 13) as f64 / 100.0);
        format!("s{row},{x},{w},{},{},{},{}\n", w + 1.0 + noise, y - noise, y + 0.5, 2.0 * x)
    };
    let (folder, rows) = (Folder::new(), (0..120).map(row).collect::<String>());
    folder.write("wave.csv", format!("site,x,w_low,w_high,y_low,y_high,z\n{rows}"));
    folder
}

#[test]
fn enclosing_all_holds_every_row_of_every_target_in_order() {
    let folder = with_wave();
    let trained =
        folder.run("train wave.csv --target y,z --hidden 3 --enclose all --save m --plot fit.svg");
    assert!(
        trained.out.starts_with("y, z from w, x on 120 rows")
            && trained.out.contains("baseline_error")
    );
    assert!(trained.err.contains("not used") && trained.err.contains("site"));
    assert!(folder.text("fit.svg").contains("Fit of z"));

    let (table, output) =
        (folder.text("wave.csv"), folder.succeeds("predict m wave.csv --format csv"));
    let (table, output) = (cells(&table), cells(&output));
    assert_eq!(output[0][..5], ["y_low", "y_high", "y_enclosure_low", "y_enclosure_high", "z_low"]);
    assert_eq!(output.len(), table.len());
    for (actual, predicted) in table.iter().zip(&output).skip(1) {
        let (actual, predicted) = (numbers(&actual[4..]), numbers(predicted));
        assert!([predicted[2], actual[0], actual[1], predicted[3]].is_sorted());
        assert!([predicted[6], actual[2], predicted[7]].is_sorted());
        assert!(predicted[3] - predicted[2] < 1.0);
    }
}

#[test]
fn columns_match_by_name_and_a_gap_keeps_its_row() {
    let folder = with_wave();
    folder.succeeds("train wave.csv --target z --inputs x,w --hidden 0 --enclose none --save m");
    folder.write("new.csv", "W High;note;X;W Low\n3;a;1,5;2\n3;b;;2\n5;c;4,25;4\n");
    let outcome = folder.run("predict m new.csv --format csv");
    assert!(outcome.err.contains("no prediction for 1 row") && outcome.err.contains("line 3"));
    let rows = cells(&outcome.out);
    assert_eq!(rows[0], ["low", "high", "enclosure_low", "enclosure_high", "extrapolated"]);
    assert_eq!(rows[2], [""; 5]);
    for (row, z) in [(1, 3.0), (3, 8.5)] {
        assert_eq!(rows[row][..4], [rows[row][0]; 4]);
        assert!((numbers(&rows[row])[0] - z).abs() < 1e-6);
    }
}

#[test]
fn the_order_of_the_columns_changes_nothing() {
    let folder = with_wave();
    let table = folder.text("wave.csv");
    let reversed = |row: Vec<&str>| row.into_iter().rev().collect::<Vec<_>>().join(",") + "\n";
    folder.write("reversed.csv", cells(&table).into_iter().map(reversed).collect::<String>());
    folder.succeeds("train wave.csv --target y --hidden 2 --save a");
    folder.succeeds("train reversed.csv --target y --hidden 2 --save b");
    assert_eq!(folder.read("a"), folder.read("b"));
}

#[test]
fn faults_are_named_and_leave_the_model_as_it_was() {
    let folder = with_wave();
    folder.succeeds("train wave.csv --target y --hidden 0 --save m");
    let model = folder.read("m");
    folder.fails("train wave.csv --target q --save m", 1, "choose from: site, x, w, y, z");
    folder.fails(
        "train wave.csv --target y --enclose 0.999 --save m",
        1,
        "needs at least 999 rows",
    );
    folder.fails("train wave.csv --target y --enclose 90 --save m", 2, "above 0 and below 1");
    folder.fails("train wave.csv --target y --hidden 9999 --save m", 2, "from 1 to 1024");
    folder.fails("train wave.csv --target y --inputs x,y --save m", 2, "chosen twice");
    folder.fails("train wave.csv --target y --save wave.csv", 2, "is an input");
    assert_eq!(folder.read("m"), model);

    folder.write("new.csv", "x,z,w_low,w_high\n1,2,3,4\n1,2,5,4\n");
    folder.fails("predict m new.csv", 1, "line 3: the low 5 of \"w\" is above its high 4");
    folder.write("new.csv", "x,w_low,w_high\n1,3,4\n");
    folder.fails("predict m new.csv", 1, "no variable \"z\"");
    folder.fails("predict wave.csv m", 1, "not a dpnn model");
}

#[test]
fn one_model_gives_any_levels_within_its_limits_and_keeps_columns() {
    let folder = with_wave();
    folder.succeeds(
        "train wave.csv --target y --inputs x,w --level 0.95,0.8 --floor -1e1 --cap 4 --save m",
    );
    folder.write("new.csv", "name,x,w_low,w_high\n=near,3,4,5.05\nfar,300,4,5.05\n");
    let outcome = folder.run("predict m new.csv --keep name,x --format csv");
    assert!(outcome.err.contains("extrapolated 1 row") && outcome.err.contains("line 3"));
    let rows = cells(&outcome.out);
    assert_eq!(
        rows[0].join(" "),
        "name x low high enclosure_low_80 enclosure_high_80 enclosure_low_95 enclosure_high_95 extrapolated"
    );
    let near = numbers(&rows[1][2..]);
    assert!([near[4], near[2], near[0], near[1], near[3], near[5]].is_sorted());
    assert_eq!([rows[1][0], rows[1][1], rows[1][8]], ["'=near", "3", "0"]);
    assert_eq!(rows[2][6..], ["-10", "4", "1"]);

    let other = folder.succeeds("predict m new.csv --level 0.5 --format csv");
    assert!(near[2] < numbers(&cells(&other)[1])[2]);
    folder.fails("predict m new.csv --level 0.999", 1, "needs at least 999 rows");
    folder.fails("predict m new.csv --level 90", 2, "above 0 and below 1");
    folder.fails("predict m new.csv --keep town", 1, "choose from: name, x");
    folder.fails("train wave.csv --target y --enclose all,0.9 --save m", 2, "stand alone");
    folder.fails("train wave.csv --target y --floor 2 --cap 1 --save m", 2, "not below the floor");
}
