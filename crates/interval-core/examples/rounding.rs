//! Rump's formula: plain `f64` is wrong by 21 orders of magnitude, and only the interval shows it.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::{Error, Interval};

fn main() -> Result<(), Error> {
    let (x, y) = (77_617.0_f64, 33_096.0_f64);
    let plain = 333.75 * y.powi(6)
        + x * x * (11.0 * x * x * y * y - y.powi(6) - 121.0 * y.powi(4) - 2.0)
        + 5.5 * y.powi(8)
        + x / (2.0 * y);

    let (x, y) = (Interval::point(x)?, Interval::point(y)?);
    let enclosure = 333.75 * y.powi(6)
        + x * x * (11.0 * x * x * y * y - y.powi(6) - 121.0 * y.powi(4) - 2.0)
        + 5.5 * y.powi(8)
        + x / (2.0 * y);

    println!("exact     {}", -54_767.0 / 66_192.0);
    println!("f64       {plain:e}");
    println!("interval  {enclosure}");
    Ok(())
}
