//! The figures and plots of all experiments, as files and as tables for the terminal.

use std::fmt;
use std::path::Path;

use anyhow::Context;
use dpnn::file::write_atomically;

/// The most measures in one printed table.
const TABLE_WIDTH: usize = 6;

/// Displays as Markdown: a table for each experiment, and then its remarks.
#[derive(Default)]
pub(super) struct Results {
    rows: Vec<Row>,
    /// An experiment, and a sentence about it.
    remarks: Vec<(String, String)>,
    /// A file's stem, and its SVG.
    plots: Vec<(String, String)>,
}

struct Row {
    experiment: String,
    method: String,
    measure: String,
    paper: Option<f64>,
    ours: f64,
}

impl Results {
    /// Adds a row of results.csv. `paper` is the printed figure, where there is one.
    pub(super) fn add(
        &mut self,
        experiment: &str,
        method: &str,
        measure: &str,
        paper: Option<f64>,
        ours: f64,
    ) {
        let [experiment, method, measure] = [experiment, method, measure].map(str::to_owned);
        self.rows.push(Row { experiment, method, measure, paper, ours });
    }

    /// Adds a sentence to print under an experiment's table.
    pub(super) fn remark(&mut self, experiment: &str, sentence: impl Into<String>) {
        self.remarks.push((experiment.to_owned(), sentence.into()));
    }

    /// Adds the file `name`.svg.
    pub(super) fn plot(&mut self, name: &str, svg: String) {
        self.plots.push((name.to_owned(), svg));
    }

    pub(super) fn write(&self, folder: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        for (name, svg) in &self.plots {
            write_atomically(folder.join(format!("{name}.svg")), svg.as_bytes())?;
        }
        Ok(write_atomically(folder.join("results.csv"), &self.csv()?)?)
    }

    fn csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["experiment", "method", "measure", "paper", "ours"])?;
        for row in &self.rows {
            writer.serialize((&row.experiment, &row.method, &row.measure, row.paper, row.ours))?;
        }
        Ok(writer.into_inner()?)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for experiment in distinct(self.rows.iter().map(|row| &row.experiment)) {
            writeln!(f, "## {experiment}: ours (the paper's)\n")?;
            let rows: Vec<&Row> =
                self.rows.iter().filter(|row| row.experiment == experiment).collect();
            for measures in distinct(rows.iter().map(|row| &row.measure)).chunks(TABLE_WIDTH) {
                writeln!(f, "{}", table(&rows, measures))?;
            }
            for (_, sentence) in self.remarks.iter().filter(|(about, _)| about == experiment) {
                writeln!(f, "{sentence}\n")?;
            }
        }
        Ok(())
    }
}

/// One line for each method that has any of the measures.
fn table(rows: &[&Row], measures: &[&str]) -> String {
    let cell = |method: &str, measure: &str| match rows
        .iter()
        .find(|row| row.method == method && row.measure == measure)
    {
        Some(&&Row { paper: Some(paper), ours, .. }) => {
            format!("{} ({})", rounded(ours), rounded(paper))
        }
        Some(row) => rounded(row.ours),
        None => String::new(),
    };
    let line = |first: &str, cell: &dyn Fn(&str) -> String| -> Vec<String> {
        std::iter::once(first.to_owned())
            .chain(measures.iter().map(|measure| cell(measure)))
            .collect()
    };
    let shown = rows.iter().filter(|row| measures.contains(&row.measure.as_str()));
    let mut lines = vec![line("method", &str::to_owned), line("---", &|_| "---".to_owned())];
    for method in distinct(shown.map(|row| &row.method)) {
        lines.push(line(method, &|measure| cell(method, measure)));
    }

    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let padded = |(column, cell): (usize, &String)| format!("| {cell:0$} ", width(column));
    lines
        .iter()
        .map(|line| line.iter().enumerate().map(padded).collect::<String>() + "|\n")
        .collect()
}

/// A whole number as it is, and any other to three digits.
fn rounded(value: f64) -> String {
    let exponent = value.abs().log10().floor();
    if value.fract() == 0.0 || !value.is_finite() {
        value.to_string()
    } else if exponent < -4.0 {
        format!("{value:.2e}")
    } else {
        let digits = format!("{value:.0$}", (2.0 - exponent).max(1.0) as usize);
        digits.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

/// The names in the order of their first use.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name.as_str()) {
            distinct.push(name);
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_keeps_every_digit_and_the_table_rounds() {
        let mut results = Results::default();
        results.add("forecast", "bp", "deviation", Some(0.15), 0.0412345);
        results.add("forecast", "exact", "enclosed", None, 2.0);
        assert_eq!(
            String::from_utf8(results.csv().unwrap()).unwrap(),
            "experiment,method,measure,paper,ours\n\
             forecast,bp,deviation,0.15,0.0412345\n\
             forecast,exact,enclosed,,2.0\n"
        );
        assert!(results.to_string().contains("| bp     | 0.0412 (0.15) |          |\n"));
    }
}
