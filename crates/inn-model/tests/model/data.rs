use inn_model::nalgebra::DMatrix;
use inn_model::{Dataset, Interval, IntervalMatrix, Scale, Scaler, Tolerance, loss};

use crate::support::{Random, interval, matrix};

#[test]
fn losses_match_a_worked_case() {
    // The deviations l − L and U − u are 1 and 2 in the first row, −0.5 and 0 in the second.
    let outputs = IntervalMatrix::new(matrix([[0.0], [1.5]]), matrix([[4.0], [2.0]])).unwrap();
    let targets = IntervalMatrix::new(matrix([[1.0], [1.0]]), matrix([[2.0], [2.0]])).unwrap();
    assert_eq!(loss::squared(&outputs, &targets), Ok(0.5 * (1.0 + 4.0 + 0.25)));
    assert_eq!(loss::inclusion(&outputs, &targets, Tolerance::new(0.1).unwrap()), Ok(3.0 + 2.5));
    assert!(loss::squared(&outputs, &targets.transpose()).is_err());
    assert!([0.0, -1.0, f64::NAN, f64::INFINITY].iter().all(|&n| Tolerance::new(n).is_err()));
}

#[test]
fn data_sets_check_their_rows() {
    let data =
        Dataset::from_points(matrix([[1.0], [2.0], [3.0]]), matrix([[4.0], [5.0], [6.0]])).unwrap();
    assert_eq!(
        data.select(&[2, 0]),
        Dataset::from_points(matrix([[3.0], [1.0]]), matrix([[6.0], [4.0]]))
    );
    let unbounded =
        IntervalMatrix::from_fn(3, 1, |row, _| [Interval::ONE, Interval::EMPTY][row / 2]);
    let refused = [
        data.select(&[3]),
        Dataset::from_points(matrix([[1.0]]), matrix([[1.0], [2.0]])),
        Dataset::from_points(DMatrix::zeros(0, 1), DMatrix::zeros(0, 1)),
        Dataset::new(data.inputs().clone(), unbounded),
    ];
    let expected = [
        "row 3 is out of range: there are 3, counted from 0",
        "the number of target rows must be 1, but is 2",
        "there must be at least one sample",
        "targets must be finite, but entry (2, 0) is [empty]",
    ];
    assert_eq!(refused.map(|result| result.unwrap_err().to_string()), expected);
}

#[test]
fn scaling_fills_the_unit_range_and_comes_back_around_the_data() {
    for size in [1e-300, 1.0, 8e307] {
        let data = Random::new(2).matrix(40, 3, size, size / 10.0);
        let scaler = Scaler::fit(&data).unwrap();
        let scaled = scaler.scale(&data).unwrap();
        for column in 0..3 {
            let range = scaled.column(column).fold(Interval::EMPTY, Interval::hull);
            assert!(range.mag() <= 1.0 && range.width() > 2.0 - 1e-14, "{range:?}");
        }
        for (original, back) in data.iter().zip(scaler.unscale(&scaled).unwrap().iter()) {
            assert!(original.subset(back) && original.hausdorff(back) < 1e-14 * size);
        }
        assert!(
            scaler
                .scale_nearest(&data)
                .unwrap()
                .iter()
                .zip(scaled.iter())
                .all(|(a, b)| a.subset(b))
        );
    }
}

#[test]
fn constant_columns_go_to_zero_and_points_stay_points() {
    let data = IntervalMatrix::from_points(matrix([[7.0, 0.0, 0.1], [7.0, 0.0, 0.7]])).unwrap();
    let scaler = Scaler::fit(&data).unwrap();
    let scaled = scaler.scale_nearest(&data).unwrap();
    assert!(scaled.is_point() && scaled.iter().take(4).all(|x| x == Interval::ZERO));
    assert_eq!(
        scaler.columns()[..2],
        [Scale::new(7.0, 7.0).unwrap(), Scale::new(0.0, 1.0).unwrap()]
    );
    assert!(scaler.scale(&data.transpose()).is_err());
    assert!(
        Scale::covering(interval(0.0, f64::INFINITY)).is_err()
            && Scale::new(f64::NAN, 1.0).is_err()
    );
}
