//! Encloses the integral of exp(−x²) from 0 to 1, using the function's range on each of many strips.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::{Batch, Error, Interval};

const STRIPS: u32 = 1 << 20;

fn main() -> Result<(), Error> {
    let strips = f64::from(STRIPS);
    let mut heights: Batch =
        (0..STRIPS).map(|i| (Interval::UNIT + f64::from(i)) / strips).collect();
    heights.square_mut();
    heights.map_mut(|square| -square);
    heights.exp_mut();
    let integral = heights.sum() / strips;
    println!("The integral lies in {integral:.8}");
    println!("It is above 0.7468: {}", "0.7468".parse::<Interval>()?.strictly_precedes(integral));
    Ok(())
}
