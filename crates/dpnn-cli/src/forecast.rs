//! `dpnn forecast`: fit or load, and print the ranges ahead.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use dpnn::{Forecast, Forecaster, ModelFile, Panel, Series, plot::Chart};
use rayon::prelude::*;

use crate::{
    common::Common,
    data::Data,
    failure::Failure,
    files::{self, Outputs},
    input::{self, Input},
    messages,
    progress::Bar,
    report::{self, Cell},
    settings::{self, Settings},
};

const EXAMPLES: &str = "\
Examples:
  dpnn forecast prices.csv
  dpnn forecast weather.xlsx --horizon 14 --level 0.8 --plot weather.svg
  dpnn forecast meter.csv --value kW --per day --floor 0
  dpnn forecast sales.csv --id store --known holiday --save sales.model
  dpnn forecast today.csv --id store --model sales.model --save sales.model --format csv";

pub(crate) const COLUMNS: [&str; 6] =
    ["date", "step", "low", "high", "enclosure_low", "enclosure_high"];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// Load this model instead of fitting, and take in the newer rows
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    model: Option<PathBuf>,
    /// Keep the model in this file, which may be the one of --model
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// Draw the recent rows and the forecast
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    input: Input,
}

/// The forecasts from the end of a file. A single series has the empty id.
struct Ready {
    data: Data,
    results: Vec<(String, Result<Vec<Forecast>, dpnn::Error>)>,
    /// Many fitted models are kept only to be saved, as they take far more memory than their series.
    models: Panel,
    forecaster: Forecaster,
    /// Where the models come from, such as "fitted".
    origin: String,
}

impl Run {
    pub(crate) fn run(mut self, common: &Common) -> Result<(), Failure> {
        // A model may be brought up to date in place, but nothing else may replace it.
        if let Some((model, plot)) = self.model.as_deref().zip(self.plot.as_deref()) {
            files::keep_input(model, plot)?;
        }
        let mut outputs =
            Outputs::new(&self.input.file, self.save.as_deref(), &[self.plot.as_deref()], common)?;
        let Ready { mut data, results, models, forecaster, origin } = match self.model.take() {
            None => self.fit(common)?,
            Some(path) => self.load(&path, common)?,
        };
        let mut forecasts = Vec::new();
        for (id, result) in results {
            match result {
                Ok(rows) => forecasts.push((id, rows)),
                Err(error) => data.fail(id, error.into())?,
            }
        }
        let Some(steps) = forecasts.first().map(|(_, rows)| rows.len()) else {
            return data.outcome();
        };

        let single = models.get("").filter(|_| !data.has_ids);
        if let Some(path) = &self.save {
            outputs.add(path, single.map_or_else(|| models.to_bytes(), |model| model.to_bytes())?);
        }
        let promise = settings::promise(&forecaster);
        if let Some(path) = &self.plot {
            let empty = Series::numbered(Vec::new())?;
            let svg = data.plot(&forecasts, |title, history, rows| {
                let subtitle = format!("{} ahead; {promise}", messages::count(steps, "step"));
                vec![Chart::forecast(title, history.unwrap_or(&empty), rows).subtitle(subtitle)]
            })?;
            outputs.add(path, svg);
        }

        let mut report = data.report(COLUMNS);
        report.heading(data.line());
        report.heading(match single {
            None => format!("{origin}: one model for each series; {promise}"),
            Some(model) => format!("{origin}: {model}; {promise}"),
        });
        for (id, rows) in &forecasts {
            report.rows(rows.iter().map(|forecast| data.row(id, cells(forecast))));
        }
        outputs.write_with(|| report.print(common.format))?;
        data.outcome()
    }

    fn fit(&self, common: &Common) -> Result<Ready, Failure> {
        let forecaster = self.settings.forecaster(&self.input)?;
        let data = self.input.read(input::table(&self.input.file, common)?)?;
        let bar = Bar::new("fitting", data.has_ids.then_some(data.series.len()));
        let keep = self.save.is_some() || !data.has_ids;
        let fit = |(id, series): &(String, Series)| match forecaster.fit(series) {
            Ok(model) => ((id.clone(), model.forecast()), keep.then(|| (id.clone(), model))),
            Err(error) => ((id.clone(), Err(error)), None),
        };
        let (results, models): (_, Vec<_>) =
            data.series.par_iter().map(fit).inspect(|_| bar.step()).unzip();
        let models = models.into_iter().flatten().collect();
        Ok(Ready { data, results, models, forecaster, origin: "fitted".to_owned() })
    }

    fn load(&mut self, path: &Path, common: &Common) -> Result<Ready, Failure> {
        let mut models = forecasters(path, self.input.columns.id.is_some())?;
        let empty = || Failure::input("the model file holds no series").within(path.display());
        let (_, first) = models.iter().next().ok_or_else(empty)?;
        let forecaster = *first.settings();
        let steps = self.settings.steps_of(&forecaster)?;
        let columns = &mut self.input.columns;
        adopt("past", &mut columns.past, first.past_names())?;
        adopt("known", &mut columns.known, first.known_names())?;

        let mut data = self.input.read(input::table(&self.input.file, common)?)?;
        let (mut new_rows, mut failures) = (0, Vec::new());
        let bar = Bar::new("updating", data.has_ids.then_some(data.series.len()));
        for (id, series) in &data.series {
            match models.get_mut(id).map(|model| model.update(series)) {
                Some(Ok(rows)) => new_rows += rows,
                Some(Err(error)) => failures.push((id.clone(), error.into())),
                None => failures.push((id.clone(), Failure::input("the model has no such series"))),
            }
            bar.step();
        }
        drop(bar);
        for (id, failure) in failures {
            data.fail(id, failure)?;
        }
        if new_rows == 0 {
            messages::note("the file has no row that is newer than the model");
        }
        let origin = format!("loaded, with {}", messages::count(new_rows, "new row"));
        let usable = models.iter().filter(|(id, _)| !data.failed.contains(*id));
        let results =
            usable.map(|(id, model)| (id.to_owned(), model.forecast_steps(steps))).collect();
        Ok(Ready { data, results, models, forecaster, origin })
    }
}

/// The models in a file, which must be of many series if and only if the table has ids.
fn forecasters(path: &Path, has_ids: bool) -> Result<Panel, Failure> {
    let name = path.display();
    match input::model(path)? {
        ModelFile::Forecast(model) if !has_ids => {
            Ok([(String::new(), model)].into_iter().collect())
        }
        ModelFile::Panel(panel) if has_ids => Ok(panel),
        ModelFile::Regression(_) => {
            Err(Failure::input(format!("{name} holds a regression, which `dpnn predict` applies")))
        }
        ModelFile::Forecast(_) => {
            Err(Failure::usage(format!("--id contradicts {name}, the model of a single series")))
        }
        ModelFile::Panel(_) => Err(Failure::usage(format!(
            "{name} holds many series; say with --id which column tells them apart"
        ))),
    }
}

/// Takes the model's covariates for a flag that is left out. One that is given must agree.
fn adopt(flag: &str, given: &mut Vec<String>, fitted: &[String]) -> Result<(), Failure> {
    // A column's number can be checked only against the file, which the update then does.
    let agrees = |name: &String| {
        name.parse::<usize>().is_ok()
            || fitted.iter().any(|fitted| fitted.to_lowercase().starts_with(&name.to_lowercase()))
    };
    if given.is_empty() {
        fitted.clone_into(given);
    } else if given.len() != fitted.len() || !given.iter().all(agrees) {
        let fitted = if fitted.is_empty() { "none".to_owned() } else { fitted.join(",") };
        return Err(settings::contradiction(flag, given.join(","), fitted));
    }
    Ok(())
}

/// The cells under [`COLUMNS`].
pub(crate) fn cells(forecast: &Forecast) -> impl Iterator<Item = Cell> + use<> {
    let ranges = [forecast.expected, forecast.enclosure].into_iter().flat_map(report::bounds);
    [Cell::Time(forecast.time), Cell::Count(forecast.step)].into_iter().chain(ranges)
}
