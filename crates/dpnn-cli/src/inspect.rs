//! `dpnn inspect`: how a file is read, or what a model holds.

use clap::Args;
use dpnn::{Calendar, Model, ModelFile, Series, table::Summary};
use rayon::prelude::*;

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

const COLUMNS: [&str; 3] = ["date", "low", "high"];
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
            Contents::Table(table) => self.input.read(&table)?,
            Contents::Model(file) => return describe_model(*file, common.format),
        };
        match (common.format, data.single()) {
            (Format::Table, Some(series)) => describe_one(&data, series),
            (Format::Table, None) => describe_many(&data),
            (format, single) => {
                let has_ids = single.is_none();
                let mut report = Report::new(has_ids.then_some("id").into_iter().chain(COLUMNS));
                for (id, series) in &data.table.series {
                    report.rows((0..series.len()).map(move |index| {
                        let id = has_ids.then(|| Cell::Text(id.clone()));
                        id.into_iter().chain(cells(series, index)).collect()
                    }));
                }
                report.print(format)
            }
        }?;
        data.outcome()
    }
}

fn describe_one(data: &Data, series: &Series) -> Result<(), Failure> {
    let mut report = Report::new(COLUMNS);
    let calendar = Calendar::infer(series.times());
    let mut facts = facts(data);
    facts.push((
        "spacing",
        format!("{calendar}, {} absent", messages::count(absent(series, &calendar), "row")),
    ));
    facts.push(("seasons", dpnn::seasons(series).to_string()));
    if let [first, .., last] | [first @ last] = series.ahead() {
        let dates = messages::count(series.ahead().len(), "date");
        facts.push(("ahead", format!("{dates} to forecast, from {first} to {last}")));
    }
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
    let mut report = Report::new(["id", "rows", "absent", "first", "last", "spacing", "seasons"]);
    for (label, text) in facts(data) {
        report.heading(format!("{label:9}{text}"));
    }
    let row = |(id, series): &(String, Series)| {
        let calendar = Calendar::infer(series.times());
        let counts = [series.len(), absent(series, &calendar)].map(Cell::Count);
        let ends = [series.times().first(), series.times().last()];
        let ends = ends.map(|time| time.map_or(Cell::Missing, |time| Cell::Time(*time)));
        let words = [calendar.to_string(), dpnn::seasons(series).to_string()].map(Cell::Text);
        [Cell::Text(id.clone())].into_iter().chain(counts).chain(ends).chain(words).collect()
    };
    report.rows(data.table.series.par_iter().map(row).collect::<Vec<_>>());
    report.print(Format::Table)
}

fn describe_model(file: ModelFile, format: Format) -> Result<(), Failure> {
    let models = match file {
        ModelFile::Regression(regressor) => return regression::describe(&regressor).print(format),
        file => file.into_panel()?,
    };
    let mut report = Report::new(["property", "value"]);
    let mut add = |name: &str, value: String| report.row([name.to_owned(), value].map(Cell::Text));
    if let Some(model) = models.single() {
        add("kind", "the forecaster of one series".to_owned());
        add("fitted", model.to_string());
        add("seen", seen(model));
    } else {
        add("kind", format!("the forecasters of {} series", models.len()));
    }
    if let Some((_, model)) = models.iter().next() {
        settings::flags(model.settings()).into_iter().for_each(|(flag, value)| add(flag, value));
        for (flag, names) in [("past", model.past_names()), ("known", model.known_names())] {
            add(flag, if names.is_empty() { "none".to_owned() } else { names.join(", ") });
        }
        add("format", model.format().to_string());
    }
    let many: Vec<_> = models.iter().filter(|_| models.single().is_none()).collect();
    let line = |(id, model): &(&str, &Model)| {
        (format!("series {id}"), format!("{}; {model}", seen(model)))
    };
    let lines: Vec<_> = many.par_iter().map(line).collect();
    lines.into_iter().for_each(|(name, value)| add(&name, value));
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
    let Summary { sheet, separator, header_line, id, dates, ranges, per, used, skipped, .. } =
        &data.table.summary;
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
    facts.extend(per.map(|period| ("per", period.to_string())));
    facts.extend(data.last_reading().map(|column| ("last", column)));
    facts.extend(id.clone().map(|column| ("id", column)));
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
