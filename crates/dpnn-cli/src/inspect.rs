//! `dpnn inspect`: how a file is read, or what a model holds.

use clap::Args;
use dpnn::{Calendar, Model, ModelFile, Series, table::Summary};

use crate::{
    common::Common,
    data::Data,
    failure::Failure,
    input::{self, Contents, Input},
    messages, regression,
    report::{self, Cell, Format, Report},
    settings,
};

const EXAMPLES: &str = "\
Examples:
  dpnn inspect export.xlsx
  dpnn inspect etmgeg_260.txt --low TN --high TX --format csv > clean.csv
  dpnn inspect prices.model";

/// A table shows this many rows at each end of a series.
const ENDS: usize = 3;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    #[command(flatten)]
    input: Input,
}

impl Run {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let data = match input::contents(&self.input.file, common)? {
            Contents::Table(table) => self.input.read(*table)?,
            Contents::Model(file) => return describe_model(&file, common.format),
        };
        match (common.format, &data.series[..]) {
            (Format::Table, [(_, series)]) if !data.has_ids => describe_one(&data, series),
            (Format::Table, _) => describe_many(&data),
            (format, all) => {
                let mut report = data.report(["date", "low", "high"]);
                for (id, series) in all {
                    report.rows((0..series.len()).map(|index| data.row(id, cells(series, index))));
                }
                report.print(format)
            }
        }?;
        data.outcome()
    }
}

fn describe_one(data: &Data, series: &Series) -> Result<(), Failure> {
    let mut report = data.report(["date", "low", "high"]);
    let calendar = Calendar::infer(series.times());
    let mut facts = facts(data);
    facts.push((
        "spacing",
        format!("{calendar}, {} absent", messages::count(absent(series, &calendar), "row")),
    ));
    facts.push(("seasons", dpnn::seasons(series).to_string()));
    for (label, covariates) in [("past", series.past()), ("known", series.known())] {
        if let Some(first) = covariates.first() {
            let names: Vec<&str> = covariates.iter().map(|covariate| &*covariate.name).collect();
            let ahead = messages::count(first.values.len() - series.len(), "step");
            let ahead =
                if label == "known" { format!(", for {ahead} ahead") } else { String::new() };
            facts.push((label, names.join(", ") + &ahead));
        }
    }
    for (label, text) in facts {
        report.heading(format!("{label:9}{text}"));
    }
    for index in 0..series.len() {
        if index < ENDS || index + ENDS >= series.len() {
            report.row(cells(series, index));
        } else if index == ENDS {
            report.row([Cell::Text("...".to_owned())]);
        }
    }
    report.print(Format::Table)
}

fn describe_many(data: &Data) -> Result<(), Failure> {
    let mut report = data.report(["rows", "absent", "first", "last", "spacing", "seasons"]);
    for (label, text) in facts(data) {
        report.heading(format!("{label:9}{text}"));
    }
    for (id, series) in &data.series {
        let calendar = Calendar::infer(series.times());
        let counts = [series.len(), absent(series, &calendar)].map(Cell::Count);
        let ends = [series.times().first(), series.times().last()];
        let ends = ends.map(|time| time.map_or(Cell::Missing, |time| Cell::Time(*time)));
        let words = [calendar.to_string(), dpnn::seasons(series).to_string()].map(Cell::Text);
        report.row(data.row(id, counts.into_iter().chain(ends).chain(words)));
    }
    report.print(Format::Table)
}

fn describe_model(file: &ModelFile, format: Format) -> Result<(), Failure> {
    let mut report = Report::new(["property", "value"]);
    let mut add = |name: &str, value: String| report.row([name.to_owned(), value].map(Cell::Text));
    let first = match file {
        ModelFile::Forecast(model) => {
            add("kind", "the forecaster of one series".to_owned());
            add("fitted", model.to_string());
            add("seen", seen(model));
            Some(model)
        }
        ModelFile::Panel(panel) => {
            add("kind", format!("the forecasters of {} series", panel.len()));
            panel.iter().next().map(|(_, model)| model)
        }
        ModelFile::Regression(regressor) => return regression::describe(regressor).print(format),
    };
    if let Some(model) = first {
        settings::flags(model.settings()).into_iter().for_each(|(flag, value)| add(flag, value));
        for (flag, names) in [("past", model.past_names()), ("known", model.known_names())] {
            add(flag, if names.is_empty() { "none".to_owned() } else { names.join(", ") });
        }
    }
    if let ModelFile::Panel(panel) = file {
        panel.iter().for_each(|(id, model)| {
            add(&format!("series {id}"), format!("{}; {model}", seen(model)))
        });
    }
    report.print(format)
}

fn seen(model: &Model) -> String {
    format!(
        "{}, {}, up to {}",
        messages::count(model.rows(), "row"),
        model.calendar(),
        model.last_time()
    )
}

/// What holds for the whole file.
fn facts(data: &Data) -> Vec<(&'static str, String)> {
    let Summary { sheet, separator, header_line, dates, ranges, used, skipped, .. } = &data.summary;
    let layout = match (sheet, separator) {
        (Some(sheet), _) => format!("sheet {sheet:?}"),
        (None, '\t') => "separated by tabs".to_owned(),
        (None, ' ') => "separated by spaces".to_owned(),
        (None, separator) => format!("separated by {separator:?}"),
    };
    let header =
        header_line.map_or("no header".to_owned(), |line| format!("header on line {line}"));
    let mut facts = vec![
        ("file", format!("{}, {layout}, {header}", data.name)),
        ("date", if dates.is_empty() { "none".to_owned() } else { dates.join(", ") }),
    ];
    let labels: &[&str] = if ranges.len() == 1 { &["value"] } else { &["low", "high"] };
    facts.extend(labels.iter().copied().zip(ranges.iter().cloned()));
    facts.push(("rows", format!("{used} used, {skipped} skipped")));
    facts
}

fn cells(series: &Series, index: usize) -> impl Iterator<Item = Cell> + use<> {
    [Cell::Time(series.times()[index])].into_iter().chain(report::bounds(series.ranges()[index]))
}

/// How many of the calendar's slots between the first row and the last have none.
fn absent(series: &Series, calendar: &Calendar) -> usize {
    let holes = series
        .times()
        .windows(2)
        .map(|pair| calendar.position(pair[1]) - calendar.position(pair[0]) - 1);
    holes.map(|holes| holes.max(0) as usize).sum()
}
