use super::interval;
use super::random::Random;
use crate::Interval;

fn parse(text: &str) -> Interval {
    text.parse().unwrap()
}

#[test]
fn parsing_gives_the_tightest_enclosure() {
    // The f64 nearest to 0.1 lies above it, and the one nearest to 0.3 below it.
    assert_eq!(parse("0.1"), interval(0.1_f64.next_down(), 0.1));
    assert_eq!(parse(" [ -0.3, +3e-1 ] "), interval((-0.3_f64).next_down(), 0.3_f64.next_up()));
    assert_eq!(parse("[-.5, 002.50]"), interval(-0.5, 2.5));
    assert_eq!(
        parse("[9007199254740993]"),
        interval(9_007_199_254_740_992.0, 9_007_199_254_740_994.0)
    );
    assert_eq!(parse("1e400"), interval(f64::MAX, f64::INFINITY));
    assert_eq!(parse("-1e-99999999999999999999"), interval(-5e-324, 0.0));
    assert_eq!(parse("[-inf, 0e7]"), interval(f64::NEG_INFINITY, 0.0));
    assert_eq!([parse("[Empty]"), parse("[entire]")], [Interval::EMPTY, Interval::ENTIRE]);
}

#[test]
fn bad_text_is_refused() {
    for text in ["", "[]", "[1, 2", "1, 2", "[1, 2, 3]", "[nan, 1]", "inf", "[inf, 1]", "é"] {
        assert!(text.parse::<Interval>().is_err(), "{text}");
    }
    let error = "[0.10000000000000000001, 0.1]".parse::<Interval>().unwrap_err();
    assert_eq!(error.to_string(), "lower bound 0.10000000000000000001 is above upper bound 0.1");
}

#[test]
fn printing_rounds_outward() {
    assert_eq!(interval(0.1, 0.1).to_string(), "[0.1, 0.10000000000000001]");
    assert_eq!(interval(-0.0, 1500.0).to_string(), "[0, 1500]");
    assert_eq!(interval(-1e22, f64::INFINITY).to_string(), "[-1e22, inf]");
    assert_eq!(
        interval(5e-324, 5e-324).to_string(),
        "[4.9406564584124654e-324, 4.9406564584124655e-324]"
    );
    assert_eq!(format!("{:.2}", interval(-0.001, 9.991)), "[-0.01, 10.00]");
    assert_eq!(format!("{:.2}", interval(-0.019, -1e-9)), "[-0.02, 0.00]");
    assert_eq!(format!("{:>8.0}", interval(1.5, 1.5)), "  [1, 2]");
    assert_eq!(format!("{:+08}", Interval::UNIT), "[0, 1]  ");
    assert_eq!(format!("{:e}", interval(0.0, 1500.0)), "[0e0, 1.5e3]");
    assert_eq!(format!("{:.2e}", interval(-0.012_31, 9991.0)), "[-1.24e-2, 1.00e4]");
    assert_eq!(Interval::EMPTY.to_string(), "[empty]");
}

#[test]
fn what_is_printed_reads_back_around_the_original() {
    let mut random = Random::new(14);
    for _ in 0..1500 {
        let x = random.special();
        let read = parse(&x.to_string());
        assert!(x.subset(read) && x.subset(parse(&format!("{x:.3}"))), "{x:?}");
        assert!(x.subset(parse(&format!("{x:.1e}"))) && parse(&format!("{x:e}")) == read, "{x:?}");
        assert!(read.lower >= x.lower.next_down() && read.upper <= x.upper.next_up(), "{x:?}");
    }
}
