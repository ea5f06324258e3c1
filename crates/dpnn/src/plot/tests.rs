use interval_core::Interval;

use super::*;

/// The pieces of text in a chart.
fn labels(chart: &Chart) -> Vec<String> {
    let svg = chart.to_svg().unwrap();
    svg.lines().filter(|line| !line.starts_with('<')).map(str::to_owned).collect()
}

#[test]
fn names_stay_text() {
    let chart = Chart::new("<script>&\u{1}\"").points("</text>", [(0.0, 0.0)]);
    assert_eq!(labels(&chart)[..2], ["&lt;script&gt;&amp; &quot;", "&lt;/text&gt;"]);
}

#[test]
fn axes_have_round_labels_at_any_size() {
    let check = |low: f64, high: f64, log: bool, wanted: &str| {
        let chart = Chart::new("").line("", [(0.0, low), (1.0, high)]);
        let labels = labels(&if log { chart.log_y() } else { chart });
        assert!(labels.join(" ").starts_with(wanted), "{labels:?}");
    };
    check(-0.3, 0.3, false, "-0.3 -0.2 -0.1 0.0 0.1");
    check(1.1601, 1.1607, false, "1.1601 1.1602");
    check(0.0, 0.0, false, "-1.0 -0.5 0.0");
    check(2e-200, 5e-200, false, "2.0e-200 2.5e-200");
    check(f64::MIN, f64::MAX, false, "-1.5e308 -1.0e308");
    check(1e-5, 10.0, true, "1e-5 0.0001 0.001");
}

#[test]
fn a_long_band_makes_a_small_file() {
    let wave = |i: i32| Interval::point(f64::from(i).sin()).unwrap();
    let chart = Chart::new("").band("", (0..200_000).map(|i| (f64::from(i), wave(i))));
    assert!(chart.to_svg().unwrap().len() < 60_000);
}

#[test]
fn a_chart_with_nothing_to_show_is_an_error() {
    let chart = Chart::new("losses").log_y().line("", [(1.0, 0.0), (2.0, f64::NAN)]);
    assert_eq!(chart.to_svg().unwrap_err().to_string(), "the plot \"losses\" has nothing to show");
}
