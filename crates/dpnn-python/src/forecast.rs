//! Reading, fitting, forecasting, updating and testing.

use std::{path::PathBuf, sync::Arc};

use dpnn::plot::Figure;
use dpnn::report::Report;
use dpnn::table::LongTable;
use dpnn::{Answer, Evaluation, Guard, ModelFile};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::errors::{raise, setting};
use crate::{
    columns::Columns,
    keywords::Keywords,
    remarks::{Remarked, Remarks},
    source::Source,
    work,
};

/// The forecasters of one series or of many. An update makes a new one, so threads can share it.
#[pyclass(frozen, module = "dpnn._native")]
pub(crate) struct Panel(Arc<dpnn::Panel>);

#[pymethods]
impl Panel {
    /// Reads the bytes of a model file.
    #[new]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(py.detach(|| dpnn::Panel::from_bytes(bytes)).map_err(raise)?.into()))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Ok(Self(py.detach(|| ModelFile::load(path)?.into_panel()).map_err(raise)?.into()))
    }

    #[staticmethod]
    fn fit(py: Python<'_>, source: Source, keywords: &Bound<'_, PyDict>) -> Remarked<Self> {
        let keywords = Keywords::new(keywords)?;
        let (reading, (forecaster, _)) = (keywords.reading()?, keywords.forecaster()?);
        work::run(py, keywords.finish()?, move |_| {
            let (table, mut remarks) = source.series(&reading, None)?;
            let (models, failed) = forecaster.fit_table(&table, || {});
            remarks.fail(failed, models.len())?;
            Ok((Self(models.into()), remarks))
        })
    }

    fn update(&self, source: Source, force: bool, keywords: &Bound<'_, PyDict>) -> Remarked<Self> {
        let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
        let (reading, models) = (keywords.reading()?, Arc::clone(&self.0));
        work::run(py, keywords.finish()?, move |_| {
            let (table, mut remarks) = source.series(&reading, Some(&models))?;
            let mut models = Arc::unwrap_or_clone(models);
            let updates = models.update_table(&table, if force { Guard::Off } else { Guard::On });
            remarks.take(updates, |update| &update.notes)?;
            Ok((Self(models.into()), remarks))
        })
    }

    fn forecast(&self, keywords: &Bound<'_, PyDict>) -> Remarked<Columns> {
        self.answer(keywords, |_, answers| Ok(Columns(Report::forecasts(answers))))
    }

    fn plot(&self, title: String, keywords: &Bound<'_, PyDict>) -> Remarked<String> {
        self.answer(keywords, move |models, answers| {
            let figure = Figure { title: &title, y_label: "" };
            figure.forecasts(answers, |id| models.get(id)?.history()).map_err(raise)
        })
    }

    fn ids(&self) -> Vec<&str> {
        self.0.iter().map(|(id, _)| id).filter(|id| !id.is_empty()).collect()
    }

    fn describe(&self) -> String {
        self.0.single().map_or(format!("{} series", self.0.len()), |model| {
            format!("{} rows, {}, up to {}", model.rows(), model.calendar(), model.last_time())
        })
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_bytes()).map_err(raise)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((this.get_type(), (this.get().to_bytes(this.py())?,)))
    }
}

impl Panel {
    /// What `show` makes of the answers to the question in `keywords`.
    fn answer<T: Send + 'static>(
        &self,
        keywords: &Bound<'_, PyDict>,
        show: impl FnOnce(&dpnn::Panel, &[(String, Answer)]) -> PyResult<T> + Send + 'static,
    ) -> Remarked<T> {
        let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
        let (query, models) = (keywords.query()?, Arc::clone(&self.0));
        models.settings().map_or(Ok(()), |settings| query.validate(settings)).map_err(setting)?;
        work::run(py, keywords.finish()?, move |interrupt| {
            let mut remarks = Remarks::default();
            let answers = models.answer(&query, || interrupt.check());
            Ok((show(&models, &remarks.take(answers, |answer| &answer.notes)?)?, remarks))
        })
    }
}

#[pyfunction]
pub(crate) fn read(source: Source, keywords: &Bound<'_, PyDict>) -> Remarked<Columns> {
    let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
    let reading = keywords.reading()?;
    work::run(py, keywords.finish()?, move |_| {
        let (table, remarks) = source.series(&reading, None)?;
        Ok((Columns(Report::rows(&table.series)), remarks))
    })
}

/// The scores of a backtest, or its `forecasts`.
#[pyfunction]
pub(crate) fn backtest(
    source: Source,
    forecasts: bool,
    keywords: &Bound<'_, PyDict>,
) -> Remarked<Columns> {
    let report = if forecasts { Report::trials } else { Report::scores };
    evaluate(source, keywords, move |_, tests| Ok(Columns(report(tests))))
}

#[pyfunction]
pub(crate) fn plot_backtest(
    source: Source,
    title: String,
    keywords: &Bound<'_, PyDict>,
) -> Remarked<String> {
    evaluate(source, keywords, move |table, tests| {
        Figure { title: &title, y_label: "" }.backtests(tests, &table.series).map_err(raise)
    })
}

/// What `show` makes of the backtests that `keywords` describe.
fn evaluate<T: Send + 'static>(
    source: Source,
    keywords: &Bound<'_, PyDict>,
    show: impl FnOnce(&LongTable, &[(String, Evaluation)]) -> PyResult<T> + Send + 'static,
) -> Remarked<T> {
    let (py, keywords) = (keywords.py(), Keywords::new(keywords)?);
    let (reading, test) = (keywords.reading()?, keywords.value("test")?);
    let (forecaster, query) = keywords.forecaster()?;
    work::run(py, keywords.finish()?, move |interrupt| {
        let (table, mut remarks) = source.series(&reading, None)?;
        let tests = forecaster.evaluate_many(&table.series, test, &query, || interrupt.check());
        Ok((show(&table, &remarks.take(tests, |test| &test.notes)?)?, remarks))
    })
}
