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

#[test]
fn setting_an_entry_keeps_indexing_and_point_storage_in_step() {
    let mut entries = IntervalMatrix::zeros(2, 3);
    assert_eq!(entries[(1, 2)], Interval::ZERO);
    entries.set(1, 2, Interval::UNIT).unwrap();
    entries.set(0, 0, Interval::EMPTY).unwrap();
    assert_eq!((entries[(1, 2)], entries.get(0, 0)), (Interval::UNIT, Some(Interval::EMPTY)));
    entries.set(1, 2, Interval::ZERO).unwrap();
    assert!(!entries.is_point());
    entries.set(0, 0, Interval::ZERO).unwrap();
    assert_eq!(entries, IntervalMatrix::zeros(2, 3));
    let error = entries.set(2, 0, Interval::ONE).unwrap_err();
    assert_eq!(error.to_string(), "entry (2, 0) is outside a 2 by 3 matrix");
}

#[test]
#[should_panic(expected = "entry (2, 0) is outside a 2 by 2 matrix")]
fn an_index_does_not_run_into_the_next_column() {
    let _ = sample()[(2, 0)];
}

#[test]
fn operators_agree_with_nalgebra_on_a_matrix_of_intervals() {
    let mut random = super::random::Random::new(27);
    let (a, b) = (random.matrix((7, 7), 1.0, 0.5), random.matrix((7, 7), 1.0, 0.5));
    let (x, y) = (DMatrix::from(&a), DMatrix::from(&b));
    assert_eq!(&a + &b, IntervalMatrix::from(&(&x + &y)));
    assert_eq!(-&a - &b * Interval::PI, IntervalMatrix::from(&(-&x - &y * Interval::PI)));
    assert_eq!(&a / Interval::PI, IntervalMatrix::from(&(&x / Interval::PI)));
    let mut product = a.clone();
    product *= &b;
    assert!(product.iter().zip(&(x * y)).all(|(ours, theirs)| ours.hausdorff(*theirs) < 1e-13));
    assert!(a.try_add(&sample()).is_err() && a.try_sub(&sample()).is_err());
}
