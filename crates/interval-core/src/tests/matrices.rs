use nalgebra::DMatrix;

use super::interval;
use crate::{Affine, Batch, Interval, IntervalMatrix};

fn matrix<const R: usize, const C: usize>(rows: [[f64; C]; R]) -> DMatrix<f64> {
    DMatrix::from_row_slice(R, C, rows.as_flattened())
}

fn sample() -> IntervalMatrix {
    IntervalMatrix::new(
        matrix([[1.0, 2.0], [3.0, 4.0]]),
        matrix([[1.0, 2.5], [3.0, f64::INFINITY]]),
    )
    .unwrap()
}

#[test]
fn entries_keep_their_places() {
    let entries = sample();
    assert_eq!((entries.get(0, 1), entries.get(2, 0)), (Some(interval(2.0, 2.5)), None));
    assert!(entries.row(1).eq(entries.transpose().column(1)));
    assert_eq!(entries.row(2).count() + entries.column(2).count(), 0);
    assert_eq!(entries.first_unbounded(), Some((1, 1)));
    assert_eq!(entries.select_rows(&[0]).unwrap().mid(), matrix([[1.0, 2.25]]));
    assert_eq!(entries.select_rows(&[0]).unwrap().rad(), matrix([[0.0, 0.25]]));
    assert_eq!(
        IntervalMatrix::from_fn(2, 2, |row, column| entries.get(row, column).unwrap()),
        entries
    );
}

#[test]
fn equal_bounds_make_a_point_matrix() {
    let points = IntervalMatrix::new(matrix([[1.0, 2.0]]), matrix([[1.0, 2.0]])).unwrap();
    assert!(points.is_point() && !sample().is_point());
    assert_eq!(points, IntervalMatrix::from_points(matrix([[1.0, 2.0]])).unwrap());
}

#[test]
fn a_batch_keeps_its_entries_as_it_grows() {
    let mut batch = Batch::from(&sample());
    let wide = IntervalMatrix::from_fn(2, 100, |_, column| interval(0.0, column as f64));
    batch.append_columns(&Batch::from(&wide)).unwrap();
    assert!(batch.iter().eq(sample().iter().chain(wide.iter())));
    assert_eq!((batch.get(1, 101), batch.get(2, 0)), (Some(interval(0.0, 99.0)), None));
}

#[test]
fn errors_name_the_place_the_rule_and_the_value() {
    let (square, row) = (Batch::from(&sample()), sample().select_rows(&[0]).unwrap());
    let errors = [
        Interval::new(4.2, 3.9).err(),
        IntervalMatrix::from_points(matrix([[0.0, f64::NAN]])).err(),
        IntervalMatrix::new(matrix([[0.0, 1.0]]), matrix([[0.0], [1.0]])).err(),
        row.matmul(&row).err(),
        square.dot(&Batch::from(&row)).err(),
        Affine::linear(&row).apply_to(&square, &mut Batch::default()).err(),
        row.map_rows(3, 1, |_, (): &mut ()| Ok(())).err(),
    ];
    let expected = [
        "lower bound 4.2 is above upper bound 3.9",
        "entry (0, 1): bounds NaN and NaN must be numbers, and enclose a finite one",
        "the matrix of upper bounds must be 1 by 2, but is 2 by 1",
        "the second factor must be 2 by 2, but is 1 by 2",
        "the second operand must be 2 by 2, but is 1 by 2",
        "the input must be 2 by 1, but is 2 by 2",
        "the transformed block must be 1 by 3, but is 1 by 2",
    ];
    assert_eq!(errors.map(|error| error.unwrap().to_string()), expected);
}
