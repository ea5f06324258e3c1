use astro_float::{BigFloat, RoundingMode};

use super::oracle::{EXACT, Operation, Range, UNDERFLOW, big};
use super::random::Random;
use super::{in_batches, interval};
use crate::{Batch, Error, Interval};

type Single = fn(Interval, Interval) -> Interval;
type Batched = fn(&Batch, &Batch, &mut Batch) -> Result<(), Error>;

const OPERATIONS: [(&str, Single, Batched, Operation, f64); 4] = [
    ("+", |x, y| x + y, Batch::add_to, BigFloat::add, 0.0),
    ("-", |x, y| x - y, Batch::sub_to, BigFloat::sub, 0.0),
    ("*", |x, y| x * y, Batch::mul_to, BigFloat::mul, UNDERFLOW),
    ("/", |x, y| x / y, Batch::div_to, BigFloat::div, UNDERFLOW),
];

fn batched(operation: Batched, xs: &[Interval], ys: &[Interval]) -> Vec<Interval> {
    in_batches(xs, |x| operation(&x.clone(), &ys.iter().copied().collect(), x).unwrap())
}

#[test]
fn operators_are_tightest_and_batches_within_an_ulp() {
    let mut random = Random::new(1);
    for (sign, single, batch, exact, underflow) in OPERATIONS {
        // Short batches, so that many have no overflow and stay on the fast path throughout.
        for len in (1..20).cycle().take(1300) {
            let [xs, ys] =
                [(); 2].map(|()| (0..len).map(|_| random.interval()).collect::<Vec<_>>());
            for ((&x, &y), z) in xs.iter().zip(&ys).zip(batched(batch, &xs, &ys)) {
                if sign == "/" && y.contains(0.0) {
                    assert_eq!(z, single(x, y), "{x:?} / {y:?}");
                    continue;
                }
                let range = Range::of_corners(x, y, exact);
                assert!(range.is_enclosed_by(single(x, y), 0, 0.0), "{x:?} {sign} {y:?}");
                assert!(range.is_enclosed_by(z, 1, underflow), "{x:?} {sign} {y:?} = {z:?}");
            }
        }
    }
}

#[test]
fn one_special_entry_anywhere_in_a_batch_gets_the_operators_result() {
    let mut random = Random::new(2);
    for (sign, single, batch, ..) in OPERATIONS {
        for place in (0..13).cycle().take(3000) {
            let (x, y) = (random.special(), random.special());
            let (mut xs, mut ys) = ([Interval::ONE; 13], [Interval::ONE; 13]);
            (xs[place], ys[place]) = (x, y);
            if !(x.is_bounded() && y.is_bounded()) {
                assert_eq!(batched(batch, &xs, &ys)[place], single(x, y), "{x:?} {sign} {y:?}");
            }
        }
    }
}

#[test]
fn unbounded_and_empty_operands_follow_ieee_1788() {
    let (positive, across) = (interval(0.0, f64::INFINITY), interval(-1.0, 2.0));
    assert_eq!(Interval::ZERO * Interval::ENTIRE, Interval::ZERO);
    assert_eq!(Interval::UNIT * positive, positive);
    assert_eq!(Interval::ONE / Interval::UNIT, interval(1.0, f64::INFINITY));
    assert_eq!(Interval::ONE / -Interval::UNIT, interval(f64::NEG_INFINITY, -1.0));
    assert_eq!(Interval::ONE / across, Interval::ENTIRE);
    assert_eq!(Interval::ZERO / across, Interval::ZERO);
    assert_eq!(across / Interval::ZERO, Interval::EMPTY);
    assert_eq!(Interval::EMPTY + Interval::ENTIRE, Interval::EMPTY);
    assert_eq!(positive - positive, Interval::ENTIRE);
}

#[test]
fn plain_numbers_are_operands_and_nan_is_unknown() {
    let mut x = 1.0 - 2.0 * interval(1.0, 2.0) / 4.0;
    x += Interval::ONE;
    x *= -2.0;
    assert_eq!(x, interval(-3.0, -2.0));
    assert_eq!([x + f64::NAN, f64::INFINITY * x], [Interval::ENTIRE; 2]);
    assert_eq!([x, x].iter().sum::<Interval>(), interval(-6.0, -4.0));
    assert_eq!([x, x].iter().product::<Interval>(), interval(4.0, 9.0));
}

#[test]
fn squares_and_roots_are_tightest() {
    let mut random = Random::new(3);
    let xs: Vec<Interval> = (0..5000).map(|_| random.interval()).collect();
    for (&x, in_batch) in xs.iter().zip(in_batches(&xs, Batch::square_mut)) {
        let sizes = [x.mig(), x.mag()];
        let squares = Range::of(&sizes, |x, mode| big(x).mul(&big(x), 128, mode));
        assert!(squares.is_enclosed_by(x.square(), 0, 0.0), "{x:?}");
        assert!(squares.is_enclosed_by(in_batch, 1, UNDERFLOW), "{x:?}");
        let roots = Range::of(&sizes, |x, mode| big(x).sqrt(128, mode));
        assert!(roots.is_enclosed_by(x.abs().sqrt(), 0, 0.0), "{x:?}");
    }
    assert_eq!(interval(-4.0, 9.0).sqrt(), interval(0.0, 3.0));
    assert_eq!(interval(-4.0, -1.0).sqrt(), Interval::EMPTY);
}

#[test]
fn powers_are_as_tight_as_stated() {
    let mut random = Random::new(4);
    for n in [-9_i32, -4, -2, -1, 1, 2, 3, 8, 31].into_iter().cycle().take(5000) {
        let x = random.interval();
        if n < 0 && x.contains(0.0) {
            continue;
        }
        let bounds = if n % 2 == 0 { [x.mig(), x.mag()] } else { [x.lower, x.upper] };
        let range = Range::of(&bounds, |x, mode| {
            let power = big(x).powi(n.unsigned_abs() as usize, 2048, mode);
            if n < 0 { big(1.0).div(&power, 128, mode) } else { power }
        });
        let ulps = if (-1..=2).contains(&n) { 0 } else { 5 * n.unsigned_abs() };
        assert!(range.is_enclosed_by(x.powi(n), ulps, 0.0), "{x:?} to the {n}");
    }
    assert_eq!(Interval::ENTIRE.powi(0), Interval::ONE);
    assert_eq!(interval(-1.0, 2.0).powi(-2), interval(0.25, f64::INFINITY));
    assert_eq!(interval(-1.0, -1.0).powi(i32::MIN), Interval::ONE);
}

#[test]
fn two_piece_division_keeps_every_solution_and_the_gap() {
    let mut random = Random::new(25);
    for _ in 0..5000 {
        let (q, y) = (random.interval(), random.special());
        let x = q * y.lower.clamp(f64::MIN, f64::MAX);
        let (left, right) = x.div_to_pair(y);
        assert!(y.is_empty() || q.subset(left) || q.subset(right), "{x:?} / {y:?}");
        assert!(left.precedes(right), "{x:?} / {y:?}");
        assert!(x.contains(0.0) || left.hull(right) == x / y, "{x:?} / {y:?}");
    }
    let pieces = (interval(f64::NEG_INFINITY, -0.5), interval(2.0, f64::INFINITY));
    assert_eq!(interval(-3.0, -2.0).div_to_pair(interval(-1.0, 4.0)), pieces);
    assert_eq!(Interval::ONE.div_to_pair(Interval::ZERO), (Interval::EMPTY, Interval::EMPTY));
}

#[test]
fn the_fused_multiply_add_rounds_once() {
    let mut random = Random::new(26);
    for _ in 0..20_000 {
        let (a, b) = (random.number(), random.number());
        // The first choice is how directed rounding uses it.
        let choices = [-a * b, random.number()];
        let (c, mode) = (random.pick(&choices), RoundingMode::ToEven);
        let found = crate::round::fma(a, b, c);
        if found.is_finite() && found.abs() < f64::MAX {
            let exact = big(a).mul(&big(b), EXACT, mode).add(&big(c), EXACT, mode);
            let miss = |x: f64| exact.sub(&big(x), EXACT, mode).abs();
            assert!([found.next_down(), found.next_up()].iter().all(|&x| miss(found) <= miss(x)));
            assert!(exact.is_zero() || exact.is_negative() == found.is_sign_negative());
        }
    }
}
