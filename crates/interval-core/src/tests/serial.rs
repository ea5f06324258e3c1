use super::interval;
use super::random::Random;
use crate::{Interval, IntervalMatrix};

fn from_json(text: &str) -> Result<Interval, serde_json::Error> {
    serde_json::from_str(text)
}

#[test]
fn json_keeps_every_bit_where_its_own_numbers_do_not() {
    let mut random = Random::new(15);
    let mut moved = 0;
    for _ in 0..3000 {
        let x = Some(random.special());
        let text = serde_json::to_string(&x).unwrap();
        assert_eq!(serde_json::from_str::<Option<Interval>>(&text).unwrap(), x);
        let plain = random.within(4.0);
        moved += usize::from(serde_json::from_str::<f64>(&plain.to_string()).unwrap() != plain);
    }
    assert!(moved > 100, "some crate has turned on serde_json's `float_roundtrip`");
    let text = serde_json::to_string(&[interval(0.1, f64::INFINITY), Interval::EMPTY]).unwrap();
    assert_eq!(text, r#"[["0.1","inf"],["inf","-inf"]]"#);
}

#[test]
fn plain_numbers_and_nulls_are_read() {
    let read: [Interval; 4] = serde_json::from_str("[[0.1,null],null,[null,null],[-1,2]]").unwrap();
    let wanted =
        [interval(0.1, f64::INFINITY), Interval::EMPTY, Interval::ENTIRE, interval(-1.0, 2.0)];
    assert_eq!(read, wanted);

    let mut random = Random::new(16);
    for _ in 0..20_000 {
        let lower = random.within(1e-30);
        let text = serde_json::to_string(&[lower, lower.next_up()]).unwrap();
        assert!((from_json(&text).unwrap() - lower).mag() < 1e-45, "{text}");
    }
}

#[test]
fn invalid_values_are_refused() {
    for text in ["[2.0,1.0]", r#"["1.0000000000000002","1"]"#, r#"["NaN","1"]"#, r#"["a","1"]"#] {
        assert!(from_json(text).is_err(), "{text}");
    }
    let matrix = Random::new(17).matrix((2, 3), 1.0, 0.1);
    let text = serde_json::to_string(&matrix).unwrap();
    assert_eq!(serde_json::from_str::<IntervalMatrix>(&text).unwrap(), matrix);
    let taller = text.replace(r#"rows":2"#, r#"rows":3"#);
    assert!(serde_json::from_str::<IntervalMatrix>(&taller).is_err());
}

#[test]
fn the_binary_form_is_fixed() {
    let (intervals, config) =
        ([interval(0.1, f64::INFINITY), Interval::EMPTY], bincode::config::standard());
    let bytes = [&[1, 1][..], &0.1_f64.to_le_bytes(), &[0, 0]].concat();
    assert_eq!(bincode::serde::encode_to_vec(intervals, config).unwrap(), bytes);
    let (read, _): ([Interval; 2], _) = bincode::serde::decode_from_slice(&bytes, config).unwrap();
    assert_eq!(read, intervals);
}
