//! One output's weights, judged by the objective.

use super::objective::Objective;
use crate::Error;
use crate::enclose::{move_bias, shortfall};
use crate::last_layer::{Ends, Output};

/// Room for rounding, as a share of the targets' scale. With it the final check passes at once.
const MARGIN: f64 = 1e-10;

/// Weights, and how they fare.
pub(super) struct Candidate {
    pub(super) weights: Vec<Ends>,
    pub(super) deviations: Vec<f64>,
    /// The objective over the output's scale.
    pub(super) value: f64,
}

impl Candidate {
    pub(super) fn new(
        output: &Output,
        objective: Objective,
        mut weights: Vec<Ends>,
    ) -> Result<Self, Error> {
        let deviations = output.deviations(&weights)?;
        if objective == Objective::Minimax {
            let amounts = shortfall(&deviations).map(|amount| amount + MARGIN * output.scale);
            move_bias(&mut weights, amounts);
        }
        Ok(Self { weights, value: objective.value(output, &deviations), deviations })
    }
}
