//! From a user's variables to a network's columns, and back.
//!
//! With [`InputForm::CentreAndRadius`] a network sees the centres of all variables, followed by the
//! radii of those that had a width in training. A target's radius keeps the scale of its centre,
//! so that the squared errors add up to the loss (2.1).

use inn_model::Scaler;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::{InputForm, Place, RegressionError, Variables};

/// The inputs or the targets of a model.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    /// Empty if the variables have none.
    pub(super) names: Vec<String>,
    /// Whether each variable had a width in training.
    pub(super) ranged: Vec<bool>,
}

impl Layout {
    fn of(variables: &Variables) -> Self {
        let values = variables.values();
        let has_width = |column| !values.column(column).all(Interval::is_point);
        Self {
            names: variables.names().to_vec(),
            ranged: (0..values.ncols()).map(has_width).collect(),
        }
    }

    /// The variable's name, or else `stem` and its number.
    pub(super) fn name(&self, index: usize, stem: &str) -> String {
        self.names.get(index).cloned().unwrap_or_else(|| format!("{stem} {}", index + 1))
    }

    /// The number of columns that a network has for these variables.
    pub(super) fn columns(&self, form: InputForm) -> usize {
        match form {
            InputForm::CentreAndRadius => self.ranged.len() + self.with_radii().count(),
            InputForm::Interval => self.ranged.len(),
        }
    }

    fn with_radii(&self) -> impl Iterator<Item = usize> {
        (0..self.ranged.len()).filter(|&index| self.ranged[index])
    }

    fn arrange(
        &self,
        values: &IntervalMatrix,
        form: InputForm,
    ) -> Result<IntervalMatrix, RegressionError> {
        if form == InputForm::Interval || !self.ranged.contains(&true) {
            return Ok(values.clone());
        }
        let radii = values.rad().select_columns(&self.with_radii().collect::<Vec<_>>());
        Ok(IntervalMatrix::from_points(side_by_side(&[&values.mid(), &radii]))?)
    }
}

/// The columns of matrices that have the same rows, one matrix after another.
pub(super) fn side_by_side(parts: &[&DMatrix<f64>]) -> DMatrix<f64> {
    let values: Vec<_> = parts.iter().map(|part| part.as_slice()).collect();
    let columns = parts.iter().map(|part| part.ncols()).sum();
    DMatrix::from_vec(parts[0].nrows(), columns, values.concat())
}

/// Intervals as their centres and radii.
#[derive(Clone)]
pub(super) struct Ranges {
    pub(super) centres: DMatrix<f64>,
    pub(super) radii: DMatrix<f64>,
}

impl Ranges {
    pub(super) fn of(values: &IntervalMatrix) -> Self {
        Self { centres: values.mid(), radii: values.rad() }
    }

    /// By how much the lower and the upper bound of each entry fall short of enclosing `actual`'s.
    pub(super) fn shortfalls(&self, actual: &Self) -> [DMatrix<f64>; 2] {
        let (shift, growth) = (&actual.centres - &self.centres, &actual.radii - &self.radii);
        [&growth - &shift, growth + shift]
    }

    /// The mean absolute error of the two bounds of each entry.
    pub(super) fn bound_errors(&self, actual: &Self) -> DMatrix<f64> {
        let [lower, upper] = self.shortfalls(actual);
        (lower.abs() + upper.abs()) / 2.0
    }
}

/// All that stands between a user's units and the networks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Encoding {
    pub(super) form: InputForm,
    pub(super) inputs: Layout,
    pub(super) targets: Layout,
    /// For each of the networks' inputs.
    pub(super) input_scaler: Scaler,
    /// For each target.
    pub(super) target_scaler: Scaler,
}

impl Encoding {
    pub(super) fn fit(
        inputs: &Variables,
        targets: &Variables,
        form: InputForm,
    ) -> Result<Self, RegressionError> {
        let layout = Layout::of(inputs);
        Ok(Self {
            form,
            input_scaler: Scaler::fit(&layout.arrange(inputs.values(), form)?)?,
            target_scaler: Scaler::fit(targets.values())?,
            inputs: layout,
            targets: Layout::of(targets),
        })
    }

    /// The networks' inputs.
    pub(super) fn features(&self, inputs: &Variables) -> Result<IntervalMatrix, RegressionError> {
        let values = inputs.values_for(&self.inputs.names)?;
        RegressionError::check_size("inputs", self.inputs.ranged.len(), values.ncols())?;
        if self.form == InputForm::CentreAndRadius {
            for column in (0..values.ncols()).filter(|&column| !self.inputs.ranged[column]) {
                if let Some((row, value)) =
                    (1..).zip(values.column(column)).find(|(_, x)| !x.is_point())
                {
                    let name = self.inputs.name(column, "input");
                    return Err(RegressionError::RangeForPoint {
                        place: Place::Row(row),
                        name,
                        value,
                    });
                }
            }
        }
        self.input_scaler.scale_nearest(&self.inputs.arrange(&values, self.form)?).map_err(
            |error| match error {
                inn_model::Error::Interval(interval_core::Error::Entry { row, .. }) => {
                    RegressionError::Overflow { place: Place::Row(row + 1) }
                }
                other => other.into(),
            },
        )
    }

    /// What the networks should put out for these scaled targets.
    pub(super) fn outputs(
        &self,
        scaled: &IntervalMatrix,
    ) -> Result<IntervalMatrix, RegressionError> {
        self.targets.arrange(scaled, self.form)
    }

    /// The scaled range of each target that the networks' outputs stand for.
    pub(super) fn ranges(&self, outputs: Ranges) -> Ranges {
        if self.form == InputForm::Interval {
            return outputs;
        }
        let (rows, targets) = (outputs.centres.nrows(), self.targets.ranged.len());
        let mut radii = DMatrix::zeros(rows, targets);
        for (column, target) in (targets..).zip(self.targets.with_radii()) {
            radii.set_column(target, &outputs.centres.column(column).map(|radius| radius.max(0.0)));
        }
        Ranges { centres: outputs.centres.columns(0, targets).into_owned(), radii }
    }
}
