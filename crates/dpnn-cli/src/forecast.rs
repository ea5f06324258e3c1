//! `dpnn forecast`: fit or load, and print the ranges ahead.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use dpnn::report::Report as Columns;
use dpnn::{Answer, Guard, ModelFile, Panel, Query};

use crate::{
    common::Common,
    data::Data,
    failure::Failure,
    files::{self, Outputs},
    input::{self, Input},
    messages,
    question::{self, Question},
    report::{Format, Report},
    settings::Settings,
};

const EXAMPLES: &str = "\
Examples:
  dpnn forecast prices.csv
  dpnn forecast weather.xlsx --horizon 14 --level 0.5,0.8,0.95 --plot weather.svg
  dpnn forecast meter.csv --value kW --per day --horizon 7 --whole --above 400
  dpnn forecast sales.csv --id store --known holiday --absent zero --save sales.model
  dpnn forecast today.csv --model sales.model --save sales.model --format csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// Load this model instead of fitting, and take in the new and the revised rows
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    model: Option<PathBuf>,
    /// Keep the model in this file, which may be the one of --model
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// Draw the recent rows and the forecast
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    input: Input,
}

/// The models, up to date with the file.
struct Ready {
    data: Data,
    models: Panel,
    /// Where the models come from, such as "fitted".
    origin: String,
}

impl Run {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        // A model may be brought up to date in place, but nothing else may replace it.
        if let Some((model, plot)) = self.model.as_deref().zip(self.plot.as_deref()) {
            files::keep_input(model, plot)?;
        }
        let mut outputs =
            Outputs::new(&self.input.file, self.save.as_deref(), &[self.plot.as_deref()], common)?;
        let query = self.question.query();
        let Ready { mut data, models, origin } = match &self.model {
            None => self.fit(&query, common)?,
            Some(path) => self.load(path, &query, common)?,
        };
        let bar = data.bar("forecasting", models.len());
        let answers = models.answer(&query, || bar.go_on());
        drop(bar);
        let answers = data.take(answers, |answer| &answer.notes)?;
        let Some((_, first)) = answers.first() else { return data.outcome() };

        if let Some(path) = &self.save {
            outputs.add(path, models.to_bytes()?);
        }
        if let Some(path) = &self.plot {
            // A model of format 1 keeps no rows, so the file's stand in.
            let read = |id: &str| data.table.series.iter().find(|(other, _)| other == id);
            let history = |id: &str| models.get(id)?.history().or(read(id).map(|(_, rows)| rows));
            outputs
                .add(path, data.plot(answers.len(), |figure| figure.forecasts(&answers, history))?);
        }
        let report = if common.format == Format::Table {
            let mut report = Report::from(for_people(&answers));
            let model =
                models.single().map_or("one model for each series".into(), ToString::to_string);
            let levels: Vec<_> = first.bands.iter().filter_map(|band| band.level).collect();
            report.heading(data.line());
            report.heading(format!(
                "{origin}: {model}; {}",
                question::promise(&levels, first.single)
            ));
            question::legend(&query).into_iter().for_each(|line| report.heading(line));
            report
        } else {
            Columns::forecasts(&answers).into()
        };
        outputs.write_with(|| report.print(common.format))?;
        data.outcome()
    }

    fn fit(&self, query: &Query, common: &Common) -> Result<Ready, Failure> {
        let forecaster = self.settings.forecaster(query, &self.input)?;
        let mut data = self.input.read(&input::table(&self.input.file, common)?)?;
        let bar = data.bar("fitting", data.table.series.len());
        let (models, failed) = forecaster.fit_table(&data.table, || bar.step());
        drop(bar);
        data.fail(failed)?;
        Ok(Ready { data, models, origin: "fitted".to_owned() })
    }

    fn load(&self, path: &Path, query: &Query, common: &Common) -> Result<Ready, Failure> {
        let mut models = match input::model(path)? {
            ModelFile::Regression(_) => {
                let message = "it holds a regression, which `dpnn predict` applies";
                return Err(Failure::input(message).within(path.display()));
            }
            file => file.into_panel()?,
        };
        let empty = || Failure::input("the model file holds no series").within(path.display());
        let (_, first) = models.iter().next().ok_or_else(empty)?;
        self.settings.agree_with(first, query, &self.input)?;

        let mut data = self.input.read_for(&models, &input::table(&self.input.file, common)?)?;
        let guard = if common.force { Guard::Off } else { Guard::On };
        let updates = models.update_table(&data.table, guard);
        let updates = data.take(updates, |update| &update.notes)?;
        let added = updates.iter().map(|(_, update)| update.added).sum();
        let revised = updates.iter().map(|(_, update)| update.revised).sum::<usize>();
        if added + revised == 0 && data.failed.is_empty() {
            messages::note("the file has no row that is newer than the model");
        }
        let revised = if revised > 0 { format!(" and {revised} revised") } else { String::new() };
        let origin = format!("loaded, with {}{revised}", messages::count(added, "new row"));
        Ok(Ready { data, models, origin })
    }
}

/// The columns of the forecasts, where single values have one in place of a low and a high.
fn for_people(answers: &[(String, Answer)]) -> Columns {
    let mut report = Columns::forecasts(answers);
    let [low, high] = ["low", "high"].map(|name| report.get(name));
    if answers.iter().all(|(_, answer)| answer.single) && low == high {
        report.columns.retain(|column| column.name != "high");
        let lows = report.columns.iter_mut().filter(|column| column.name == "low");
        lows.for_each(|column| column.name = "value".to_owned());
    }
    report
}
