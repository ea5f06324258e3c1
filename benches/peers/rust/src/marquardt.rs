//! The levenberg-marquardt crate on one tanh layer and linear outputs, with an analytic Jacobian.

use std::cell::RefCell;

use anyhow::{Result, bail};
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};

use crate::Outcome;
use crate::timing::least_seconds;

/// An epoch is one Jacobian, and the steps tried from it.
pub(crate) fn train(matrices: &[DMatrix<f64>]) -> Result<Outcome> {
    let [epochs, inputs, targets, first, second] = matrices else {
        bail!("expected five matrices")
    };
    let mut start = Problem {
        inputs: inputs.clone().insert_column(inputs.ncols(), 1.0),
        targets: targets.clone(),
        first: first.clone(),
        second: second.clone(),
        hidden: DMatrix::from_element(inputs.nrows(), second.nrows(), 1.0),
        errors: targets.clone(),
        epochs: epochs[0] as usize,
        history: RefCell::default(),
    };
    start.set_params(&start.params());
    let mut history = Vec::new();
    let seconds = least_seconds(|| {
        let solver = LevenbergMarquardt::new().with_tol(f64::EPSILON);
        history = solver.minimize(start.clone()).0.history.into_inner();
    });
    let jacobians = history.len().min(start.epochs);
    Ok((seconds / jacobians as f64, vec![DMatrix::from_vec(1, history.len(), history)]))
}

#[derive(Clone)]
struct Problem {
    /// With a column of ones, as has `hidden`.
    inputs: DMatrix<f64>,
    targets: DMatrix<f64>,
    first: DMatrix<f64>,
    second: DMatrix<f64>,
    hidden: DMatrix<f64>,
    errors: DMatrix<f64>,
    epochs: usize,
    history: RefCell<Vec<f64>>,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, weights: &DVector<f64>) {
        let (first, second) = weights.as_slice().split_at(self.first.len());
        self.first.copy_from_slice(first);
        self.second.copy_from_slice(second);
        let mut units = self.hidden.columns_mut(0, self.first.ncols());
        self.inputs.mul_to(&self.first, &mut units);
        units.apply(|sum| *sum = sum.tanh());
        self.hidden.mul_to(&self.second, &mut self.errors);
        self.errors -= &self.targets;
    }

    fn params(&self) -> DVector<f64> {
        DVector::from_vec([self.first.as_slice(), self.second.as_slice()].concat())
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        Some(DVector::from_column_slice(self.errors.as_slice()))
    }

    /// Declining to give one is how the run is ended after its epochs.
    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let mut history = self.history.borrow_mut();
        history.push(self.errors.norm_squared());
        if history.len() > self.epochs {
            return None;
        }
        let (samples, outputs) = self.errors.shape();
        let mut entries =
            Vec::with_capacity(self.errors.len() * (self.first.len() + self.second.len()));
        for (unit, values) in
            self.hidden.as_slice().chunks(samples).take(self.first.ncols()).enumerate()
        {
            for input in self.inputs.as_slice().chunks(samples) {
                for onward in &self.second.row(unit) {
                    entries
                        .extend(values.iter().zip(input).map(|(a, x)| onward * (1.0 - a * a) * x));
                }
            }
        }
        for output in 0..outputs {
            for values in self.hidden.as_slice().chunks(samples) {
                let top = entries.len();
                entries.resize(top + self.errors.len(), 0.0);
                entries[top + output * samples..][..samples].copy_from_slice(values);
            }
        }
        Some(DMatrix::from_vec(self.errors.len(), entries.len() / self.errors.len(), entries))
    }
}
