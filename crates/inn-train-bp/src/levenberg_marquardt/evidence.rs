//! Choosing the weight decay from the training data alone.

use inn_model::{Dataset, Network, Rule};

use super::system::System;
use crate::Error;
use crate::algebra::dot;
use crate::pass::Weights;

/// A better weight decay for a `network` that was trained on `data` with `weight_decay`.
///
/// This is MacKay's evidence update, the rule behind MATLAB's `trainbr`. Alternating it with a few
/// epochs of training guards against overfitting without holding any data out. Of the weights w,
/// the N errors e determine γ = tr JᵀJ(JᵀJ + λI)⁻¹, and the new decay is the variance of the noise,
/// |e|²/(N − γ), over that of the weights, |w|²/γ. Where that is no positive number, as after a
/// perfect fit, the decay comes back unchanged. A call costs about one Levenberg-Marquardt epoch.
///
/// # Errors
/// If `weight_decay` is not positive, the network has interval weights or does not fit the data,
/// or the problem is too large for Levenberg-Marquardt.
pub fn revise_decay(network: &Network, data: &Dataset, weight_decay: f64) -> Result<f64, Error> {
    Rule::Positive.check("weight_decay", weight_decay)?;
    let (weights, values) = (Weights::new(network, data)?, network.parameters());
    let errors = weights.errors(data) as f64;
    // Points cannot match the widths of their targets, and that is no noise.
    let unmatched = if weights.sides() == 1 { data.targets().rad().norm_squared() } else { 0.0 };
    let (mut objective, mut system) = System::new(weights, data, weight_decay)?;
    system.linearize(&mut objective, &values);
    let revised = system.determined_weights().map(|determined| {
        let noise = (objective.loss(&values) - unmatched) / (errors - determined);
        noise * determined / dot(&values, &values)
    });
    Ok(revised.filter(|&decay| decay > 0.0 && decay.is_finite()).unwrap_or(weight_decay))
}
