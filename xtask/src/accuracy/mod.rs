//! `cargo xtask accuracy DIR`: the default forecaster beside Chronos-2, on the same forecasts.

mod calibration;
mod inputs;
mod measures;
mod once;
mod rolling;

use std::path::PathBuf;

use clap::ValueEnum;

use measures::Comparison;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The benchmark: `series/`, `last/`, and Chronos-2's scores in `pairs.csv` and `once.csv`
    folder: PathBuf,
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Print only the summary, and no row for each series
    #[arg(long)]
    brief: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Steps 1 to 5 of long series
    Near,
    /// Steps 7 to 60 of the same series
    Far,
    /// One forecast from the end of each of many short series
    Once,
    /// Step 1 of series that have each period's last reading
    Last,
    /// The rate of enclosures of whole periods
    Whole,
    /// How often events happen that were given a chance
    Chances,
}

pub(crate) fn run(Arguments { folder, parts, brief }: &Arguments) -> anyhow::Result<()> {
    let parts = if parts.is_empty() { Part::value_variants() } else { parts };
    let mut summary = Vec::new();
    for part in parts {
        let rows = match part {
            Part::Near => rolling::compare(folder, "series", |step| step.part == "near"),
            Part::Far => rolling::compare(folder, "series", |step| step.part == "far"),
            Part::Last => rolling::compare(folder, "last", |step| step.step == 1),
            Part::Once => once::compare(folder),
            Part::Whole => {
                calibration::whole(folder)?;
                continue;
            }
            Part::Chances => {
                calibration::chances(folder)?;
                continue;
            }
        }?;
        let name = format!("{part:?}").to_lowercase();
        if !brief {
            print_part(&name, &rows);
        }
        summary.push((name, rows));
    }
    if !summary.is_empty() {
        print_summary(&summary);
    }
    Ok(())
}

const MEASURES: &str = "enclosure score | bound error |  rate | answered";

fn print_part(part: &str, rows: &[(String, Comparison)]) {
    println!("| {part:28} | {MEASURES} |\n| --- | --: | --: | --: | --: |");
    for (name, comparison) in rows {
        println!("| {name:28} | {} |", cells(comparison));
    }
    println!();
}

fn print_summary(parts: &[(String, Vec<(String, Comparison)>)]) {
    println!("Geometric means of the ratios to Chronos-2, where below 1 is better:\n");
    println!("| part | {MEASURES} | worst score |\n| --- | --: | --: | --: | --: | --- |");
    for (part, rows) in parts {
        let overall = Comparison::overall(rows.iter().map(|(_, comparison)| comparison));
        let answered = rows.iter().filter(|(_, comparison)| comparison.answered > 0.0);
        let worst = answered.max_by(|a, b| a.1.score.total_cmp(&b.1.score));
        let worst = worst.map(|(name, worst)| format!("{:.3}, {name}", worst.score));
        println!("| {part:4} | {} | {} |", cells(&overall), worst.unwrap_or_default());
    }
}

fn cells(Comparison { score, error, rate, answered }: &Comparison) -> String {
    format!("{score:15.3} | {error:11.3} | {rate:.3} | {:7.0}%", 100.0 * answered)
}
