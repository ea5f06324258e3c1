//! The derivatives by themselves, for optimisers of your own.

use inn_model::{Dataset, Network};
use nalgebra::DMatrix;

use crate::Error;
use crate::algebra::Columns;
use crate::objective::Objective;
use crate::pass::Weights;

/// The gradient of the loss (2.1) by [`Network::parameters`], through both bounds.
///
/// At a kink a weight of zero counts as positive, a saturating unit has slope 1 at its ends, and a
/// peaked unit has slope 0 wherever its peak is a bound.
///
/// # Errors
/// If the network has interval weights or does not fit the data.
pub fn gradient(network: &Network, data: &Dataset) -> Result<Vec<f64>, Error> {
    let weights = network.parameters();
    let mut gradient = vec![0.0; weights.len()];
    Objective::new(Weights::new(network, data)?, data, 0.0).gradient(&weights, &mut gradient);
    Ok(gradient)
}

/// The derivatives of the outputs' bounds. Row `output * samples + sample` holds those of one
/// output, and the columns follow [`Network::parameters`].
#[derive(Clone, Debug, PartialEq)]
pub struct Jacobian {
    /// Of the lower bounds.
    pub lower: DMatrix<f64>,
    /// Of the upper bounds. On point inputs it equals `lower`.
    pub upper: DMatrix<f64>,
}

/// The Jacobian of the network's outputs, and so of its errors, on `data`. Kinks are settled as
/// for [`gradient`].
///
/// # Errors
/// If the network has interval weights or does not fit the data.
pub fn jacobian(network: &Network, data: &Dataset) -> Result<Jacobian, Error> {
    let (weights, values) = (Weights::new(network, data)?, network.parameters());
    let (rows, sides) = (data.len() * weights.outputs(), weights.sides());
    let mut linearization = Linearization::new(sides * rows, values.len());
    linearization.update(&mut Objective::whole(weights, data, 0.0), &values, &mut values.clone());
    let bound = |side: f64| {
        DMatrix::from_fn(rows, values.len(), |row, weight| {
            let column = linearization.jacobian.column(weight);
            column[row] + if sides == 1 { 0.0 } else { side * column[rows + row] }
        })
    };
    Ok(Jacobian { lower: bound(-1.0), upper: bound(1.0) })
}

/// All errors and their derivatives: the midpoints output by output, then any radii.
pub(crate) struct Linearization {
    pub(crate) jacobian: Columns,
    pub(crate) errors: Vec<f64>,
}

impl Linearization {
    pub(crate) fn new(errors: usize, weights: usize) -> Self {
        Self { jacobian: Columns::zeros(errors, weights), errors: vec![0.0; errors] }
    }

    /// Moves to `weights` and writes the gradient there. The objective is [`Objective::whole`].
    pub(crate) fn update(
        &mut self,
        objective: &mut Objective<'_>,
        weights: &[f64],
        gradient: &mut [f64],
    ) {
        let samples = objective.data().len();
        objective.gradient_by(
            weights,
            gradient,
            4,
            &mut [self],
            |batch, weights, half_gradient, this| {
                batch.add_half_gradient(weights, half_gradient);
                for side in 0..weights.sides() {
                    for output in 0..weights.outputs() {
                        let first = (side * weights.outputs() + output) * samples;
                        let rows = first..first + samples;
                        this.errors[rows.clone()]
                            .copy_from_slice(&batch.errors(side, output)[..samples]);
                        batch.write_jacobian(weights, (side, output), &mut this.jacobian, rows);
                    }
                }
            },
        );
    }
}
