//! The regression.

use std::{collections::HashSet, path::PathBuf, sync::Arc};

use dpnn::regression::{InputForm, Regression};
use dpnn::table::Table;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::errors::{raise, setting};
use crate::remarks::{Remarked, Remarks};
use crate::source::{Reading, Source};
use crate::{columns::Columns, keywords::Keywords, work};

/// The two columns of a prediction whose mean stands for one column of the targets.
type Bounds = (String, String);
type Sides = [&'static str; 2];
const CENTRE: Sides = ["low", "high"];

/// A fitted regression.
#[pyclass(frozen, module = "dpnn._native")]
pub(crate) struct Regressor(Arc<dpnn::Regressor>);

#[pymethods]
impl Regressor {
    /// Reads the bytes of a model file.
    #[new]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(dpnn::Regressor::from_bytes(bytes).map_err(raise)?.into()))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Ok(Self(dpnn::Regressor::load(path).map_err(raise)?.into()))
    }

    /// Fits the columns that `names` lists to the others, and says which results stand for each.
    #[staticmethod]
    fn fit(
        source: Source,
        names: Vec<String>,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<(Self, Vec<Bounds>, Remarks)> {
        let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
        let (settings, inputs) =
            (settings(&keywords)?, keywords.list("inputs")?.unwrap_or_default());
        work::run(py, keywords.finish()?, move |interrupt| {
            let table = source.table(&Reading::default())?;
            let roles =
                names.iter().map(|name| role(&table, name)).collect::<PyResult<Vec<_>>>()?;
            let mut targets: Vec<_> = roles.iter().map(|(target, _)| target.clone()).collect();
            let mut seen = HashSet::new();
            targets.retain(|target| seen.insert(target.clone()));
            let fit = settings.fit_table(&table, &targets, &inputs, |_| interrupt.check());
            let fit = fit.map_err(raise)?;
            let model = Self(fit.model.into());
            let bounds =
                roles.iter().map(|(target, sides)| model.columns(target, *sides)).collect();
            Ok((model, bounds, Remarks::from_notes(&fit.notes)))
        })
    }

    fn predict(&self, source: Source, keywords: &Bound<'_, PyDict>) -> Remarked<Columns> {
        let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
        let model = match &keywords.list("level")?.unwrap_or_default()[..] {
            [] => Arc::clone(&self.0),
            levels => (*self.0).clone().with_levels(levels).map_err(setting)?.into(),
        };
        work::run(py, keywords.finish()?, move |_| {
            let table = source.table(&Reading::default())?;
            let (report, notes) = model.predict_table(&table, &[]).map_err(raise)?;
            Ok((Columns(report), Remarks::from_notes(&notes)))
        })
    }

    fn bounds(&self) -> Vec<Bounds> {
        self.0.target_names().iter().map(|target| self.columns(target, CENTRE)).collect()
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.0.to_bytes().map_err(raise)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((this.get_type(), (this.get().to_bytes()?,)))
    }
}

impl Regressor {
    /// The names that a prediction gives to these `sides` of `target`.
    fn columns(&self, target: &str, sides: Sides) -> Bounds {
        let is_alone = self.0.target_names().len() == 1;
        sides.map(|side| if is_alone { side.to_owned() } else { format!("{target}_{side}") }).into()
    }
}

/// The target that the column `name` belongs to, and which part of that it is.
fn role(table: &Table, name: &str) -> PyResult<(String, Sides)> {
    let column = table.column(name).map_err(raise)?;
    Ok(match table.pairs().into_iter().find(|pair| [pair.low, pair.high].contains(&column)) {
        Some(pair) => (pair.name, [if column == pair.low { "low" } else { "high" }; 2]),
        None => (table.names()[column].clone(), CENTRE),
    })
}

fn settings(keywords: &Keywords<'_>) -> PyResult<Regression> {
    let as_intervals = keywords.flag("interval_network")?;
    let settings = Regression {
        hidden: keywords.list("hidden")?.map(|units| if units == [0] { vec![] } else { units }),
        activation: keywords.parsed("activation")?.unwrap_or_default(),
        trainer: keywords.parsed("trainer")?.unwrap_or_default(),
        enclose: keywords.parsed("enclose")?.unwrap_or_default(),
        input_form: if as_intervals { InputForm::Interval } else { InputForm::default() },
        floor: keywords.value("floor")?,
        cap: keywords.value("cap")?,
        seed: keywords.value("seed")?.unwrap_or_default(),
    };
    settings.validate().map_err(setting)?;
    Ok(settings)
}
