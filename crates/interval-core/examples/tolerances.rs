//! The currents that a network of conductances, each known to 1%, draws at given voltages.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::nalgebra::DMatrix;
use interval_core::{Error, IntervalMatrix};

fn main() -> Result<(), Error> {
    let nominal = DMatrix::from_row_slice(2, 2, &[0.30, -0.10, -0.10, 0.25]);
    let tolerance = 0.01 * nominal.abs();
    let siemens = IntervalMatrix::new(&nominal - &tolerance, &nominal + &tolerance)?;
    let volts = IntervalMatrix::from_points(DMatrix::from_row_slice(2, 1, &[12.0, 5.0]))?;
    for (node, amperes) in siemens.matmul(&volts)?.iter().enumerate() {
        println!("node {node}: {amperes:.4} A");
    }
    Ok(())
}
