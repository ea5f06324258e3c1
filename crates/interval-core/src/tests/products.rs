use super::oracle::{Range, UNDERFLOW};
use super::random::Random;
use super::{interval, on_every_level};
use crate::simd::Level;
use crate::{Affine, Batch, Interval, IntervalMatrix};

/// Sizes of two factors whose products are ordinary, underflow, or come near overflow.
const SIZES: [(f64, f64); 6] =
    [(1.0, 1.0), (1e9, 1e-3), (1e-160, 1e-160), (1e-320, 1e300), (1e100, 1e-322), (1e152, 1e153)];

/// Checks a sum of products against the exact one, given the stated number of roundings.
fn check(result: Interval, pairs: &[(Interval, Interval)], roundings: usize) {
    let size: f64 = pairs.iter().map(|(x, w)| x.mag() * w.mag()).sum();
    let largest = pairs.iter().map(|(_, w)| w.mag()).fold(0.0, f64::max);
    let margin = roundings as f64 * f64::EPSILON * size + UNDERFLOW * (1.0 + largest);
    let exact = Range::of_dot(pairs.iter().copied());
    assert!(exact.is_enclosed_by(result, 0, margin), "{pairs:?} gives {result:?}");
}

/// The map's layout depends on the level, so it is made anew on each.
fn apply(map: impl Fn() -> Affine, rows: &IntervalMatrix) -> IntervalMatrix {
    on_every_level(|| {
        let mut result = Batch::default();
        map().apply_to(&Batch::from(rows), &mut result).unwrap();
        IntervalMatrix::from(&result)
    })
}

#[test]
fn the_transposed_map_is_the_map_of_the_transpose() {
    let mut random = Random::new(18);
    for (rows, spread) in [(1, 0.0), (1, 1.0), (5, 0.0), (5, 1.0)] {
        let (x, w) = (random.matrix((rows, 3), 1.0, 1.0), random.matrix((38, 3), 1.0, spread));
        let mut result = Batch::default();
        Affine::linear(&w).apply_transposed_to(&Batch::from(&x), &mut result).unwrap();
        assert_eq!(IntervalMatrix::from(&result), apply(|| Affine::linear(&w.transpose()), &x));
    }
}

#[test]
fn affine_maps_are_as_tight_as_stated_and_the_same_row_by_row() {
    let mut random = Random::new(9);
    for (x_size, w_size) in SIZES.into_iter().cycle().take(240) {
        let [rows, inputs, outputs] =
            [&[1, 2, 7, 9, 17][..], &[0, 1, 2, 11], &[1, 2, 4, 5, 19, 43]].map(|n| random.pick(n));
        let spreads = [(); 2].map(|()| random.pick(&[0.0, 0.0, 1e-15, 1.0]));
        let x = random.matrix((rows, inputs), x_size, spreads[0]);
        let w = random.matrix((inputs + 1, outputs), w_size, spreads[1]);
        // An offset of the products' size, so that it does not hide their errors.
        let w = IntervalMatrix::from_fn(inputs + 1, outputs, |row, column| {
            let entry = w.get(row, column).unwrap();
            if row < inputs { entry } else { entry * x_size }
        });
        let map = || Affine::new(&w).unwrap();
        let result = apply(map, &x);
        for row in 0..rows {
            assert_eq!(
                apply(map, &x.select_rows(&[row]).unwrap()),
                result.select_rows(&[row]).unwrap()
            );
            for (column, entry) in result.row(row).enumerate() {
                let pairs: Vec<_> =
                    x.row(row).chain([Interval::ONE]).zip(w.column(column)).collect();
                check(entry, &pairs, 2 * inputs + 12);
            }
        }
    }
}

#[test]
fn errors_that_all_go_one_way_are_covered() {
    // Each small term is just under half an ulp of the running sum, so every addition drops it.
    let small = interval(0.49 * f64::EPSILON, 0.49 * f64::EPSILON);
    let x = IntervalMatrix::from_fn(
        1,
        400,
        |_, column| if column < 8 { Interval::ONE / 8.0 } else { small },
    );
    for weight in [Interval::ONE, Interval::UNIT] {
        let w = IntervalMatrix::from_fn(400, 1, |_, _| weight);
        let pairs: Vec<_> = x.iter().zip(w.iter()).collect();
        check(apply(|| Affine::linear(&w), &x).get(0, 0).unwrap(), &pairs, 812);
        Level::on_each(|| {
            check(Batch::from_iter(x.iter()).dot(&Batch::from(&w)).unwrap(), &pairs, 820)
        });
    }
}

#[test]
fn sums_and_dot_products_are_as_tight_as_stated() {
    let mut random = Random::new(10);
    for (len, (x_size, y_size)) in (0..50).cycle().zip(SIZES.into_iter().cycle()).take(300) {
        let spread = random.pick(&[0.0, 1.0]);
        let [x, y] =
            [x_size, y_size].map(|size| Batch::from(&random.matrix((len, 1), size, spread)));
        Level::on_each(|| {
            check(x.dot(&y).unwrap(), &x.iter().zip(y.iter()).collect::<Vec<_>>(), 2 * len + 20);
            check(x.sum(), &x.iter().map(|x| (x, Interval::ONE)).collect::<Vec<_>>(), 2 * len + 20);
        });
    }
}

#[test]
fn a_special_operand_never_gives_a_false_bound() {
    let mut random = Random::new(11);
    for place in (0..9).cycle().take(4000) {
        let (mut xs, mut ws) = ([Interval::ZERO; 9], [Interval::ONE; 9]);
        (xs[place], ws[place]) = (random.special(), random.special());
        let exact = xs[place] * ws[place];
        let x = IntervalMatrix::from_fn(2, 9, |_, column| xs[column]);
        let w = IntervalMatrix::from_fn(9, 1, |row, _| ws[row]);
        let product = apply(|| Affine::linear(&w), &x).get(0, 0).unwrap();
        assert!(exact.subset(product), "{:?} × {:?} gives {product:?}", xs[place], ws[place]);
        for dot in Level::on_each(|| Batch::from_iter(xs).dot(&Batch::from(&w)).unwrap()) {
            assert!(exact.subset(dot) && dot.is_empty() == exact.is_empty(), "{xs:?} · {ws:?}");
        }
    }
}

#[test]
fn matrix_products_cover_every_block_of_rows() {
    let mut random = Random::new(12);
    for (rows, left, right) in [(0, 1.0, 1.0), (3, 0.0, 1.0), (1100, 1.0, 0.0), (130, 1.0, 1.0)] {
        let (a, b) = (random.matrix((rows, 20), 1.0, left), random.matrix((20, 17), 1.0, right));
        let product = a.matmul(&b).unwrap();
        assert_eq!(product.shape(), (rows, 17));
        for row in 0..rows {
            let pairs: Vec<_> = a.row(row).zip(b.column(row % 17)).collect();
            check(product.get(row, row % 17).unwrap(), &pairs, 52);
        }
    }
}
