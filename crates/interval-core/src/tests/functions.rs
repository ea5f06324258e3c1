use std::f64::consts::{FRAC_PI_2, LN_2, PI};

use astro_float::{BigFloat, Consts, RoundingMode};

use super::oracle::{Range, UNDERFLOW, big};
use super::random::Random;
use super::{in_batches, interval};
use crate::{Batch, Interval, approximate};

type Forms = (fn(Interval) -> Interval, fn(&mut Batch), fn(&mut [f64]));
type Exact = fn(&BigFloat, usize, RoundingMode, &mut Consts) -> BigFloat;

/// Checks `function` on each point, and returns the exact values.
fn check(
    points: &[f64],
    function: fn(Interval) -> Interval,
    exact: Exact,
    ulps: u32,
) -> Vec<Range> {
    let mut constants = Consts::new().unwrap();
    let check = |&x: &f64| {
        let range = Range::of(&[x], |x, mode| exact(&big(x), 128, mode, &mut constants));
        let result = function(interval(x, x));
        assert!(range.is_enclosed_by(result, ulps, UNDERFLOW), "{x:?} gives {result:?}");
        range
    };
    points.iter().map(check).collect()
}

/// Checks all three forms of a function built on the exponential kernel.
fn check_forms(forms: Forms, exact: Exact, ulps: u32) {
    let mut random = Random::new(5);
    let mut points =
        vec![0.0, 5e-324, -1e-310, 709.78, 709.79, -708.4, -709.1, -745.2, 800.0, -800.0];
    for _ in 0..300 {
        // The series is at its worst where the reduction changes k.
        let border = (random.within(8.0).round() + 0.5) * LN_2 + random.within(1e-3);
        points.extend([border, border / 2.0, random.within(1.0), random.within(45.0)]);
        points.extend([random.within(750.0), random.within(1e-9)]);
    }
    let ranges = check(&points, forms.0, exact, ulps);
    let enclosures =
        in_batches(&points.iter().map(|&x| interval(x, x)).collect::<Vec<_>>(), forms.1);
    let mut nearest = points.clone();
    forms.2(&mut nearest);
    for (index, (range, enclosure)) in ranges.iter().zip(enclosures).enumerate() {
        let (x, y) = (points[index], nearest[index]);
        assert!(range.is_enclosed_by(enclosure, ulps, UNDERFLOW), "{x:?} gives {enclosure:?}");
        assert!(enclosure.lower <= y && y <= enclosure.upper, "{x:?} gives {y:?}");
    }

    let specials: Vec<Interval> = (0..500).map(|_| random.special()).collect();
    for (&x, result) in specials.iter().zip(in_batches(&specials, forms.1)) {
        assert!(forms.0(x).subset(result) && result.is_empty() == x.is_empty(), "{x:?}");
    }
}

#[test]
fn exp_is_as_tight_as_stated() {
    check_forms((Interval::exp, Batch::exp_mut, approximate::exp), BigFloat::exp, 8);
    assert_eq!(Interval::ENTIRE.exp(), interval(0.0, f64::INFINITY));
    assert_eq!(Interval::ZERO.exp(), Interval::ONE);
}

#[test]
fn tanh_is_as_tight_as_stated() {
    check_forms((Interval::tanh, Batch::tanh_mut, approximate::tanh), BigFloat::tanh, 20);
    assert_eq!(Interval::ENTIRE.tanh(), interval(-1.0, 1.0));
}

#[test]
fn logistic_is_as_tight_as_stated() {
    let exact: Exact = |x, bits, mode, constants| {
        let (one, power) = (big(1.0), x.neg().exp(2 * bits, RoundingMode::ToEven, constants));
        one.div(&one.add(&power, 2 * bits, RoundingMode::ToEven), bits, mode)
    };
    check_forms((Interval::logistic, Batch::logistic_mut, approximate::logistic), exact, 14);
    assert_eq!(Interval::ENTIRE.logistic(), Interval::UNIT);
}

#[test]
fn ln_is_as_tight_as_stated() {
    let mut random = Random::new(6);
    let mut points = vec![1.0_f64.next_up()];
    for _ in 0..400 {
        points.extend([
            random.number().abs().max(5e-324),
            1.1 + random.within(0.5),
            1.0 + random.within(1e-9),
        ]);
    }
    check(&points, Interval::ln, BigFloat::ln, 12);
    assert_eq!(Interval::UNIT.ln(), interval(f64::NEG_INFINITY, 0.0));
    assert_eq!((-Interval::UNIT).ln(), Interval::EMPTY);
}

#[test]
fn sin_and_cos_are_as_tight_as_stated_at_any_size() {
    let mut random = Random::new(7);
    // The last of these is the `f64` that lies nearest to a multiple of π/2.
    let mut points = vec![0.0, 5e-324, f64::MAX, 6_381_956_970_095_103.0 * 2_f64.powi(797)];
    for power in (0..1023).step_by(5) {
        points.extend([random.within(2_f64.powi(power)), random.within(1.0), random.within(7.0)]);
        points.push(random.within(1e6).round() * FRAC_PI_2);
    }
    check(&points, Interval::sin, BigFloat::sin, 12);
    check(&points, Interval::cos, BigFloat::cos, 12);
}

#[test]
fn sin_and_cos_find_the_extremes_between_the_bounds() {
    let mut random = Random::new(8);
    for _ in 0..3000 {
        let lower = random.within(20.0);
        let x = interval(lower, lower + random.within(8.0).abs());
        let turns = (-20..20).map(|k| f64::from(k) * FRAC_PI_2).filter(|&angle| x.contains(angle));
        let candidates: Vec<f64> = turns.chain([x.lower, x.upper]).collect();
        for (result, plain) in [(x.sin(), f64::sin as fn(f64) -> f64), (x.cos(), f64::cos)] {
            let values = candidates.iter().map(|&angle| interval(plain(angle), plain(angle)));
            assert!(
                result.hausdorff(values.fold(Interval::EMPTY, Interval::hull)) < 1e-14,
                "{x:?}"
            );
        }
    }
    assert!(Interval::PI.sin().contains(0.0) && !interval(PI, PI).sin().contains(0.0));
    assert_eq!(interval(0.0, f64::INFINITY).cos(), interval(-1.0, 1.0));
}

/// Numbers of every size within ±`limit`, and some close to each of `borders`.
fn points(seed: u64, limit: f64, borders: &[f64]) -> Vec<f64> {
    let mut random = Random::new(seed);
    let mut points = vec![5e-324, -1e-310, 1e-200];
    for _ in 0..150 {
        let border = random.pick(borders) * random.pick(&[-1.0, 1.0]);
        points.extend([random.within(1.0), random.within(limit.min(30.0)), random.within(limit)]);
        points.extend([
            random.within(1e-6),
            border + random.within(0.02),
            border + random.within(1e-13),
        ]);
    }
    points.extend(borders);
    points.retain(|x| x.abs() <= limit);
    points
}

#[test]
fn tan_is_as_tight_as_stated_and_finds_its_poles() {
    check(&points(19, 1e22, &[FRAC_PI_2, PI, PI / 4.0]), Interval::tan, BigFloat::tan, 28);
    let mut random = Random::new(20);
    for _ in 0..3000 {
        let lower = random.within(20.0);
        let x = interval(lower, lower + random.within(8.0).abs());
        let has_pole = (-10..10).any(|k| x.contains((f64::from(k) + 0.5) * PI));
        assert_eq!((x.checked_tan().is_none(), x.tan() == Interval::ENTIRE), (has_pole, has_pole));
        assert!(x.tan().contains(x.mid().tan()), "{x:?}");
    }
    assert!(interval(0.0, FRAC_PI_2).tan().is_bounded());
    assert_eq!((Interval::PI / 2.0).tan(), Interval::ENTIRE);
    assert_eq!(
        [Interval::ZERO, Interval::EMPTY].map(Interval::tan),
        [Interval::ZERO, Interval::EMPTY]
    );
}

#[test]
fn inverse_trigonometric_functions_are_as_tight_as_stated() {
    check(&points(21, 1e300, &[0.42, 1.0, 2.4]), Interval::atan, BigFloat::atan, 16);
    // The oracle's acos(1) is not exactly zero.
    let inside = points(22, 1.0_f64.next_down(), &[0.387, 0.7, 0.923, 1.0]);
    check(&inside, Interval::asin, BigFloat::asin, 24);
    check(&inside, Interval::acos, BigFloat::acos, 24);
    let half_turn = Interval::PI.hull(-Interval::PI) / 2.0;
    assert_eq!([Interval::ENTIRE.atan(), Interval::ENTIRE.asin()], [half_turn; 2]);
    assert_eq!(Interval::ENTIRE.acos(), Interval::PI.hull(Interval::ZERO));
    assert_eq!(interval(1.5, 2.0).asin(), Interval::EMPTY);
}

#[test]
fn sinh_and_cosh_are_as_tight_as_stated_up_to_overflow() {
    let points = points(23, 720.0, &[1.0, 709.0, 709.9, 710.47]);
    check(&points, Interval::sinh, BigFloat::sinh, 20);
    check(&points, Interval::cosh, BigFloat::cosh, 20);
    assert_eq!(Interval::ENTIRE.sinh(), Interval::ENTIRE);
    assert_eq!(Interval::ENTIRE.cosh(), interval(1.0, f64::INFINITY));
}

#[test]
fn real_powers_are_as_tight_as_stated() {
    let (mut random, mut constants) = (Random::new(24), Consts::new().unwrap());
    for _ in 0..600 {
        let size = random.pick(&[1e-9, 1.0, 50.0]);
        let (x, y) = (random.within(size).exp(), random.within(20.0));
        let range = Range::of(&[x], |x, mode| big(x).pow(&big(y), 128, mode, &mut constants));
        let (result, ulps) = (interval(x, x).powf(interval(y, y)), 8.0 + 14.0 * (y * x.ln()).abs());
        assert!(range.is_enclosed_by(result, ulps as u32, UNDERFLOW), "{x:?} to the {y:?}");
    }
    assert_eq!(interval(-1.0, 0.0).powf(Interval::UNIT), Interval::ZERO);
    assert_eq!(Interval::ZERO.powf(-Interval::UNIT), Interval::EMPTY);
    assert_eq!(Interval::UNIT.powf(Interval::ZERO), Interval::ONE);
}

#[test]
fn checked_forms_refuse_an_operand_that_leaves_the_domain() {
    type Forms = (fn(Interval) -> Option<Interval>, fn(Interval) -> Interval);
    let (tiny, one) = (5e-324, 1.0_f64);
    // Each with an operand that reaches the edge of the domain, and the first number beyond.
    let cases: [(Forms, Interval, f64); 9] = [
        ((Interval::checked_sqrt, Interval::sqrt), Interval::UNIT, -tiny),
        ((Interval::checked_ln, Interval::ln), interval(tiny, 1.0), 0.0),
        ((Interval::checked_asin, Interval::asin), interval(-1.0, 1.0), one.next_up()),
        ((Interval::checked_acos, Interval::acos), interval(-1.0, 1.0), -one.next_up()),
        ((Interval::checked_tan, Interval::tan), interval(0.0, FRAC_PI_2), FRAC_PI_2.next_up()),
        ((|x| Interval::ZERO.checked_div(x), |x| 0.0 / x), interval(tiny, 1.0), 0.0),
        ((|x| x.checked_powi(-2), |x| x.powi(-2)), interval(-1.0, -tiny), 0.0),
        ((|x| x.checked_powf(Interval::PI), |x| x.powf(Interval::PI)), Interval::UNIT, -tiny),
        (
            (|y| Interval::UNIT.checked_powf(y), |y| Interval::UNIT.powf(y)),
            interval(tiny, 1.0),
            0.0,
        ),
    ];
    for ((checked, plain), inside, beyond) in cases {
        assert_eq!(checked(inside), Some(plain(inside)), "{inside:?}");
        assert_eq!(checked(inside.hull(interval(beyond, beyond))), None, "{inside:?}");
        assert_eq!(checked(Interval::EMPTY), None, "{inside:?}");
    }
}
