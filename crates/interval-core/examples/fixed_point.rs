//! Proves that a function has a fixed point, and declines to where it has none.
//!
//! A continuous function that maps a bounded interval into itself has a fixed point there. The
//! checked forms make sure of "continuous": √x − 1 seems to map [−2, 2] into itself only because
//! the plain `sqrt` passes over the negative half.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::{Error, Interval};

fn main() -> Result<(), Error> {
    for (offset, x) in [(1.0, Interval::new(2.0, 3.0)?), (-1.0, Interval::new(-2.0, 2.0)?)] {
        let verdict = match x.checked_sqrt().map(|root| root + offset) {
            Some(image) if image.subset(x) => format!("has a fixed point in {image:.3}"),
            Some(_) => "may leave the interval".to_owned(),
            None => "is not defined throughout, so nothing is proved".to_owned(),
        };
        println!("On {x}, √x {offset:+} {verdict}");
    }
    Ok(())
}
