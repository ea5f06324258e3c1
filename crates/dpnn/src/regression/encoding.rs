//! From a user's variables to a network's columns, and back.
//!
//! With [`InputForm::CentreAndRadius`] a network sees the centres of all numeric variables, followed
//! by the radii of those that had a width in training, and then each category's columns. A target's
//! radius keeps the scale of its centre, so that the squared errors add up to the loss (2.1).

use inn_model::{Scale, Scaler};
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::category::Category;
use super::error::{Place, RegressionError};
use super::ranges::{Ranges, append_columns, select_columns, side_by_side};
use super::settings::InputForm;
use super::variables::Variables;
use super::wild;

/// The inputs or the targets of a model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// Empty if the variables have none.
    pub(crate) names: Vec<String>,
    /// Whether each variable had a width in training.
    pub(crate) ranged: Vec<bool>,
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

    /// The variables whose radius is a column of its own.
    pub(crate) fn with_radii(&self, form: InputForm) -> Vec<usize> {
        let has_column = |&index: &usize| form == InputForm::CentreAndRadius && self.ranged[index];
        (0..self.ranged.len()).filter(has_column).collect()
    }

    /// The columns for the `numeric` variables among `values`.
    fn arrange(
        &self,
        values: &IntervalMatrix,
        numeric: &[usize],
        form: InputForm,
    ) -> Result<IntervalMatrix, RegressionError> {
        let with_radii = self.with_radii(form);
        if with_radii.is_empty() {
            let all = numeric.len() == values.ncols();
            return Ok(if all { values.clone() } else { select_columns(values, numeric) });
        }
        let parts =
            [&values.mid().select_columns(numeric), &values.rad().select_columns(&with_radii)];
        Ok(IntervalMatrix::from_points(side_by_side(&parts))?)
    }
}

/// All that stands between a user's units and the networks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Encoding {
    pub(crate) form: InputForm,
    pub(crate) inputs: Layout,
    pub(crate) targets: Layout,
    pub(crate) categories: Vec<Category>,
    /// For each of the networks' numeric inputs.
    pub(crate) input_scaler: Scaler,
    /// For each target.
    pub(crate) target_scaler: Scaler,
}

/// The networks' inputs for some rows.
pub(super) struct Features {
    pub(super) values: IntervalMatrix,
    /// For each category, the rows whose label training never saw.
    pub(super) unseen: Vec<Vec<usize>>,
}

/// What the numeric inputs showed in training.
pub(super) struct Seen {
    /// The scaled range of each of the networks' numeric inputs, without its wild values.
    pub(super) ranges: Vec<Interval>,
    /// The row and the input of each wild value.
    pub(super) wild: Vec<(usize, usize)>,
}

impl Encoding {
    pub(super) fn fit(
        inputs: &Variables,
        targets: &Variables,
        form: InputForm,
    ) -> Result<(Self, Seen), RegressionError> {
        let mut encoding = Self {
            form,
            inputs: Layout::of(inputs),
            targets: Layout::of(targets),
            categories: Category::all(inputs),
            input_scaler: Scaler::new(Vec::new()),
            target_scaler: Scaler::fit(targets.values())?,
        };
        let numeric = encoding.numeric_inputs();
        let columns = encoding.inputs.arrange(inputs.values(), &numeric, form)?;
        let (mut scales, mut seen) = (Vec::new(), Seen { ranges: Vec::new(), wild: Vec::new() });
        for (column, input) in encoding.sources().into_iter().enumerate() {
            let usual = wild::usual_range(columns.column(column).map(Interval::mid).collect());
            let mut range = Interval::EMPTY;
            for (row, value) in columns.column(column).enumerate() {
                if usual.contains(&value.mid()) {
                    range = range.hull(value);
                } else {
                    seen.wild.push((row, input));
                }
            }
            let scale = Scale::covering(range)?;
            let [lower, upper] = [range.lower(), range.upper()].map(|end| scale.scale_nearest(end));
            seen.ranges.push(Interval::new(lower, upper)?);
            scales.push(scale);
        }
        encoding.input_scaler = Scaler::new(scales);
        Ok((encoding, seen))
    }

    pub(super) fn is_category(&self, input: usize) -> bool {
        self.categories.binary_search_by_key(&input, |category| category.input).is_ok()
    }

    fn numeric_inputs(&self) -> Vec<usize> {
        (0..self.inputs.ranged.len()).filter(|&input| !self.is_category(input)).collect()
    }

    /// The variable behind each of the networks' numeric inputs.
    pub(crate) fn sources(&self) -> Vec<usize> {
        [self.numeric_inputs(), self.inputs.with_radii(self.form)].concat()
    }

    /// The networks' inputs.
    pub(super) fn features(&self, inputs: &Variables) -> Result<Features, RegressionError> {
        let inputs = inputs.ordered(&self.inputs.names)?;
        self.check(&inputs)?;
        let values = inputs.values();
        let numbers = self.inputs.arrange(values, &self.numeric_inputs(), self.form)?;
        let numbers = self.input_scaler.scale_nearest(&numbers).map_err(|error| match error {
            inn_model::Error::Interval(interval_core::Error::Entry { row, .. }) => {
                RegressionError::Overflow { place: Place::Row(row + 1) }
            }
            other => other.into(),
        })?;
        if self.categories.is_empty() {
            return Ok(Features { values: numbers, unseen: Vec::new() });
        }
        let columns = |category: &Category| {
            let labels = inputs.labels(category.input).unwrap_or_default();
            category.columns(values.lower().column(category.input).as_slice(), labels)
        };
        let (columns, unseen): (Vec<_>, _) = self.categories.iter().map(columns).unzip();
        let columns = side_by_side(&columns.iter().collect::<Vec<_>>());
        Ok(Features { values: append_columns(&numbers, &columns)?, unseen })
    }

    /// Checks that each input is of the kind that it was in training.
    fn check(&self, inputs: &Variables) -> Result<(), RegressionError> {
        let values = inputs.values();
        RegressionError::check_size("inputs", self.inputs.ranged.len(), values.ncols())?;
        for input in 0..values.ncols() {
            let (name, labels) = (|| self.inputs.name(input, "input"), self.is_category(input));
            if labels != inputs.labels(input).is_some() {
                return Err(RegressionError::Kind { name: name(), labels });
            } else if self.form == InputForm::CentreAndRadius
                && !self.inputs.ranged[input]
                && let Some((row, value)) =
                    (1..).zip(values.column(input)).find(|(_, x)| !x.is_point())
            {
                return Err(RegressionError::RangeForPoint {
                    place: Place::Row(row),
                    name: name(),
                    value,
                });
            }
        }
        Ok(())
    }

    /// What the networks should put out for these scaled targets.
    pub(super) fn outputs(
        &self,
        scaled: &IntervalMatrix,
    ) -> Result<IntervalMatrix, RegressionError> {
        self.targets.arrange(scaled, &Vec::from_iter(0..scaled.ncols()), self.form)
    }

    /// The scaled range of each target that the networks' outputs stand for.
    pub(super) fn ranges(&self, outputs: Ranges) -> Ranges {
        if self.form == InputForm::Interval {
            return outputs;
        }
        let (rows, targets) = (outputs.centres.nrows(), self.targets.ranged.len());
        let mut radii = DMatrix::zeros(rows, targets);
        for (column, target) in (targets..).zip(self.targets.with_radii(self.form)) {
            radii.set_column(target, &outputs.centres.column(column).map(|radius| radius.max(0.0)));
        }
        Ranges { centres: outputs.centres.columns(0, targets).into_owned(), radii }
    }
}
