//! Bounds on a network over the box [−r, r] on each input: one pass beside CROWN in NumPy, and how
//! close the default search comes.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inn_model::{Activation, Bounds, Interval, Layer, Layout, Network, Refinement};
use nalgebra::DMatrix;
use xtask::exchange::number;
use xtask::inputs::{Inputs, shape};
use xtask::timing::least_seconds;

use super::case::Case;
use super::duration::duration;
use super::peers::{Peer, Peers};
use super::table::Row;
use crate::folder::files;

const RADII: [f64; 2] = [0.01, 0.1];
/// The share by which our pass may be wider than the peer's, which leaves out rounding.
const WIDER: f64 = 1e-6;

/// A network on one box.
struct Problem {
    name: String,
    network: Network,
    inputs: Vec<Interval>,
}

impl Problem {
    fn bounds(&self, max_boxes: usize) -> Result<Bounds> {
        Ok(self.network.bounds(&self.inputs, Refinement { max_boxes, ..Default::default() })?)
    }
}

pub(super) fn measure(folder: Option<&Path>, peers: &mut Peers) -> Result<Vec<Row>> {
    problems(folder)?.into_iter().map(|problem| measure_pass(problem, peers)).collect()
}

fn measure_pass(problem: Problem, peers: &mut Peers) -> Result<Row> {
    let ours = problem.bounds(1)?;
    let seconds = least_seconds(|| problem.bounds(1));

    let (layers, inputs) = (problem.network.layers(), &problem.inputs);
    let is_relu = layers[0].activation() == Activation::Relu;
    let bounds = [Interval::lower, Interval::upper]
        .map(|bound| DMatrix::from_fn(1, inputs.len(), |_, at| bound(inputs[at])));
    let weights = layers.iter().map(|layer| layer.weights().lower().clone());
    let input: Vec<_> = [number(is_relu.into())].into_iter().chain(bounds).chain(weights).collect();
    let peer = peers.fastest(Case::Crown, &[Peer::NumPy], &input, |_, answer| {
        let [lower, upper] = answer else { anyhow::bail!("the answer is not two matrices") };
        let theirs = lower.iter().zip(upper).map(|(&lower, &upper)| Interval::new(lower, upper));
        let theirs = theirs.collect::<Result<Vec<_>, _>>()?;
        let holds = |(reached, bound): (&Interval, &Interval)| {
            bound.hull(*reached).hausdorff(*bound) < 1e-9
        };
        ensure!(
            ours.reached.iter().zip(&theirs).all(holds),
            "{theirs:?} misses {:?}",
            ours.reached
        );
        let ratio = width(&ours.outputs) / width(&theirs);
        eprintln!("  {}: our width is {ratio:.6} times its", problem.name);
        ensure!(ratio <= 1.0 + WIDER, "our pass is {ratio} times as wide");
        Ok(())
    })?;
    Ok(Row { case: Case::Crown, shape: problem.name, seconds, peer })
}

/// Each width is summed over the outputs, and divided by that of the outputs known to be reached.
pub(super) fn print_widths(folder: Option<&Path>) -> Result<()> {
    println!("\n| network | one pass | 300 boxes | default | its boxes | its time |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for problem in problems(folder)? {
        let start = Instant::now();
        let default = problem.bounds(Refinement::default().max_boxes)?;
        let time = duration(start.elapsed().as_secs_f64());
        let [one, some, all] = [&problem.bounds(1)?, &problem.bounds(300)?, &default]
            .map(|bounds| width(&bounds.outputs) / width(&default.reached));
        println!(
            "| {} | {one:.3} | {some:.3} | {all:.4} | {} | {time} |",
            problem.name, default.boxes
        );
    }
    Ok(())
}

fn width(outputs: &[Interval]) -> f64 {
    outputs.iter().map(|output| output.width()).sum()
}

fn problems(folder: Option<&Path>) -> Result<Vec<Problem>> {
    let networks: Vec<Network> = match folder {
        Some(folder) => {
            let paths = files(folder, "safetensors")?;
            paths
                .iter()
                .map(|path| read(path).with_context(|| path.display().to_string()))
                .collect::<Result<_>>()?
        }
        None => vec![
            random(&[5, 50, 50, 50, 50, 50, 50, 5], Activation::Relu)?,
            random(&[20, 64, 64, 1], Activation::Tanh)?,
        ],
    };
    let mut problems = Vec::new();
    for network in networks {
        let units = network.layers().iter().map(Layer::units);
        let widths: Vec<_> = [network.inputs()].into_iter().chain(units).collect();
        for radius in RADII {
            problems.push(Problem {
                name: format!(
                    "{} {}, r = {radius}",
                    network.layers()[0].activation(),
                    shape(&widths)
                ),
                network: network.clone(),
                inputs: vec![Interval::new(-radius, radius)?; network.inputs()],
            });
        }
    }
    Ok(problems)
}

fn read(path: &Path) -> Result<Network> {
    let activation = path.file_stem().unwrap_or_default().to_string_lossy().parse()?;
    ensure!(
        matches!(activation, Activation::Relu | Activation::Tanh),
        "the peer has only relu and tanh"
    );
    Ok(Network::from_safetensors(&fs::read(path)?, Layout::Sequential(activation))?)
}

/// Weights with He's variance and small biases, so that many units bend within the box.
fn random(widths: &[usize], activation: Activation) -> Result<Network> {
    let mut inputs = Inputs::default();
    let layers = widths.windows(2).enumerate().map(|(depth, pair)| {
        let mut weights = inputs.points(pair[0] + 1, pair[1]) * (6.0 / pair[0] as f64).sqrt();
        weights.row_mut(pair[0]).scale_mut(0.5);
        Layer::real(
            weights,
            if depth + 2 == widths.len() { Activation::Linear } else { activation },
        )
    });
    Ok(Network::new(layers.collect::<Result<_, _>>()?)?)
}
