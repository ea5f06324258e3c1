//! Running networks on points.

use inn_model::{Network, Scratch};
use interval_core::Interval;

/// Room to run networks on points.
#[derive(Default)]
pub(super) struct Evaluator {
    pub(super) inputs: Vec<f64>,
    points: Vec<Interval>,
    scratch: Scratch,
}

impl Evaluator {
    pub(super) fn run(&mut self, network: &Network) -> Result<&[Interval], inn_model::Error> {
        self.points.clear();
        self.points.extend(
            self.inputs.iter().map(|&input| Interval::point(input).unwrap_or(Interval::ENTIRE)),
        );
        network.predict_one(&self.points, &mut self.scratch)
    }
}
