//! Loads a network that PyTorch trained (see `train.py`), proves one property and refutes another.
//!
//! It estimates a car's stopping distance, in hundreds of metres.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_model::{Activation, Interval, Layout, Network, Property, Refinement, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = include_bytes!("stopping.safetensors");
    let network = Network::from_safetensors(bytes, Layout::Sequential(Activation::Relu))?;

    // Up to 30 m/s on a dry road, a reaction within 1.5 s, and a gradient within 5%.
    let ranges = ["[0, 3]", "[0.7, 1]", "[0.5, 1.5]", "[-0.05, 0.05]"];
    let inputs = ranges.into_iter().map(str::parse).collect::<Result<Vec<Interval>, _>>()?;

    for (claim, property) in [
        ("never above 120 m", Property::AtMost { output: 0, limit: 1.2 }),
        ("never above 110 m", Property::AtMost { output: 0, limit: 1.1 }),
    ] {
        let found = network.verify(&inputs, property, 100_000)?;
        let answer = match found.verdict {
            Verdict::Proved => "proved".to_owned(),
            Verdict::Refuted { inputs, output } => {
                format!("refuted: {:.1} m at {inputs:.2?}", 100.0 * output)
            }
            Verdict::Unknown { bound, .. } => format!("unknown, but it keeps {bound}"),
        };
        println!("The estimate is {claim}: {answer} (boxes: {})", found.boxes);
    }

    let bounds = network.bounds(&inputs, Refinement::default())?;
    println!("It stays in {:.1} m (boxes: {})", 100.0 * bounds.outputs[0], bounds.boxes);
    Ok(())
}
