//! `cargo xtask accuracy DIR`: the default forecaster's backtest beside the peers' scores.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dpnn::Forecaster;
use dpnn::table::{Selection, Table};
use rayon::prelude::*;

/// The forecaster that ratios are taken to, if the peers' file has it.
const REFERENCE: &str = "chronos-2";
const OURS: &str = "dpnn";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder with `peers.csv` (series,peer,score,error,enclosed) and SERIES.csv for each series in it
    folder: PathBuf,
}

/// One forecaster's result on one series.
#[derive(serde::Deserialize)]
struct Outcome {
    series: String,
    peer: String,
    score: f64,
    error: f64,
    enclosed: f64,
}

pub(crate) fn run(Arguments { folder }: &Arguments) -> anyhow::Result<()> {
    let path = folder.join("peers.csv");
    let read = || csv::Reader::from_path(&path)?.deserialize().collect::<Result<Vec<Outcome>, _>>();
    let peers = read().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!peers.is_empty(), "{} names no series", path.display());
    let backtest = |name: &&str| backtest(folder, name).with_context(|| format!("series {name}"));
    let names = distinct(peers.iter().map(|outcome| &outcome.series));
    let ours: Vec<_> = names.par_iter().map(backtest).collect::<Result<_, _>>()?;

    let forecasters = distinct(peers.iter().chain(&ours).map(|outcome| &outcome.peer));
    let reference = forecasters.iter().find(|&&peer| peer == REFERENCE).unwrap_or(&forecasters[0]);
    let base = |outcome: &Outcome| {
        peers.iter().find(|base| base.peer == *reference && base.series == outcome.series)
    };

    println!(
        "| series | enclosure score | to {reference} | bound error | to {reference} | rate | best score |"
    );
    println!("| --- | --: | --: | --: | --: | --: | --- |");
    for outcome in &ours {
        let Outcome { series, score, error, enclosed, .. } = outcome;
        let (to_score, to_error) = base(outcome)
            .map_or((f64::NAN, f64::NAN), |base| (score / base.score, error / base.error));
        let rivals = peers.iter().filter(|rival| rival.series == *series);
        let best =
            rivals.fold(outcome, |best, rival| if rival.score < best.score { rival } else { best });
        let (score, error) = (four_digits(*score), four_digits(*error));
        println!(
            "| {series} | {score} | {to_score:.3} | {error} | {to_error:.3} | {enclosed:.3} | {} |",
            best.peer
        );
    }

    println!("\nGeometric means of the ratios to {reference}:\n");
    println!("| forecaster | enclosure score | bound error | mean rate | worst rate |");
    println!("| --- | --: | --: | --: | --: |");
    for forecaster in &forecasters {
        let own = peers.iter().chain(&ours).filter(|outcome| outcome.peer == *forecaster);
        let ratio = |measure: fn(&Outcome) -> f64| {
            mean(
                own.clone()
                    .filter_map(|outcome| Some((measure(outcome) / measure(base(outcome)?)).ln())),
            )
            .exp()
        };
        let (score, error) = (ratio(|outcome| outcome.score), ratio(|outcome| outcome.error));
        let rates = own.clone().map(|outcome| outcome.enclosed);
        let (rate, worst) = (mean(rates.clone()), rates.fold(1.0, f64::min));
        println!("| {forecaster} | {score:.3} | {error:.3} | {rate:.3} | {worst:.3} |");
    }
    Ok(())
}

fn backtest(folder: &Path, name: &str) -> anyhow::Result<Outcome> {
    let (series, _) =
        Table::open(folder.join(format!("{name}.csv")))?.series(&Selection::default())?;
    let dpnn::Scores { score, error, enclosed, .. } =
        Forecaster::default().backtest(&series, None)?.overall;
    Ok(Outcome { series: name.to_owned(), peer: OURS.to_owned(), score, error, enclosed })
}

/// Each name once, in the order of first mention.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.map(String::as_str).filter(|&name| seen.insert(name)).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn four_digits(value: f64) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{value:.decimals$}")
}
