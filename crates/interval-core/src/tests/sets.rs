use super::interval;
use super::random::Random;
use crate::Interval;

const INFINITY: f64 = f64::INFINITY;

#[test]
fn only_real_sets_can_be_made() {
    for (lower, upper) in [(1.0, 0.0), (f64::NAN, 1.0), (INFINITY, INFINITY), (INFINITY, -INFINITY)]
    {
        assert!(Interval::new(lower, upper).is_err(), "{lower}, {upper}");
    }
    assert!(Interval::new(f64::MIN, f64::MAX).is_ok() && Interval::point(-INFINITY).is_err());
    assert!(!Interval::ENTIRE.contains(INFINITY) && !Interval::ENTIRE.contains(f64::NAN));
}

#[test]
fn numbers_describe_the_interval() {
    let x = interval(-1.0, 4.0);
    assert_eq!([x.mid(), x.rad(), x.width(), x.mag(), x.mig()], [1.5, 2.5, 5.0, 4.0, 0.0]);
    assert_eq!([Interval::ENTIRE.mid(), interval(0.0, INFINITY).mid()], [0.0, f64::MAX]);
    assert_eq!(x.hausdorff(interval(0.0, 1.0)), 3.0);
    assert_eq!(interval(0.0, INFINITY).hausdorff(interval(2.0, INFINITY)), 2.0);
    let none = Interval::EMPTY;
    let undefined =
        [none.mid(), none.rad(), none.width(), none.mag(), none.mig(), x.hausdorff(none)];
    assert!(undefined.iter().all(|value| value.is_nan()));
}

#[test]
fn comparisons_tell_touching_from_apart() {
    let (a, b, c) = (interval(0.0, 1.0), interval(1.0, 2.0), interval(1.5, 1.75));
    assert!(a.precedes(b) && !a.strictly_precedes(b) && a.strictly_precedes(c) && !b.precedes(c));
    assert!(!a.disjoint(b) && a.disjoint(c));
    assert!(c.interior(b) && b.subset(b) && !b.interior(b) && !b.subset(c));
    assert!(Interval::ENTIRE.interior(Interval::ENTIRE) && Interval::EMPTY.subset(a));
    assert_eq!([a.min(b), a.max(b), b.clamp(-1.0, 1.5)], [a, b, interval(1.0, 1.5)]);
    assert_eq!([a.min(Interval::EMPTY), a.clamp(1.0, f64::NAN)], [Interval::EMPTY; 2]);
}

#[test]
fn set_operations_keep_their_laws() {
    let mut random = Random::new(13);
    for _ in 0..20_000 {
        let (x, y) = (random.special(), random.special());
        let (both, either, (left, right)) = (x.intersection(y), x.hull(y), x.bisect());
        assert!(both.subset(x) && both.subset(y) && x.subset(either) && y.subset(either));
        assert!(left.hull(right) == x && left.precedes(right), "{x:?}");
        assert!(x.subset(x.mid() + x.rad() * interval(-1.0, 1.0)), "{x:?}");
        let t = random.number();
        assert_eq!(both.contains(t), x.contains(t) && y.contains(t));
    }
}
