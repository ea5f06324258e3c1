//! Runs one Rust peer on one case. See ../README.md for the arguments and the files.

#[path = "../../../../xtask/src/exchange.rs"]
mod exchange;
mod forecast;
mod intervals;
mod marquardt;
#[path = "../../../../xtask/src/timing.rs"]
mod timing;

use anyhow::{Result, bail};
use nalgebra::DMatrix;

/// The seconds that a case took, and its answer.
type Outcome = (f64, Vec<DMatrix<f64>>);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [peer, case, input, output] = arguments.as_slice() else {
        bail!("usage: peer PEER CASE INPUT OUTPUT");
    };
    let matrices = || exchange::read(input.as_ref());
    let (seconds, mut answer) = match peer.as_str() {
        "inari" if case.starts_with("forward") => intervals::forward(&matrices()?)?,
        "inari" => intervals::arithmetic(case, &matrices()?)?,
        "levenberg-marquardt" => marquardt::train(&matrices()?)?,
        "augurs" if case == "forecast-process" => (0.0, forecast::from_file(input)?),
        "augurs" => forecast::forecast(input)?,
        _ => bail!("unknown peer {peer}"),
    };
    answer.insert(0, exchange::number(seconds));
    Ok(exchange::write(output.as_ref(), &answer)?)
}
