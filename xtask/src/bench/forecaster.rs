//! What the default forecaster's typical jobs cost in time, on disk and in memory.

use std::ops::ControlFlow;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dpnn::{Forecaster, Panel, Query, Series, Time};
use jiff::ToSpan;
use xtask::inputs::Inputs;
use xtask::timing::least_seconds;

use super::duration::duration;

const PANEL_SERIES: usize = 1000;
const PANEL_ROWS: usize = 400;
/// Four years of days.
const ROWS: usize = 1461;
/// The rows that are pushed one at a time.
const NEW_ROWS: usize = 200;

pub(super) fn print() -> Result<()> {
    println!("\n| job | cost |\n| --- | ---: |");
    let panel = panel()?;
    fit_and_forecast(&panel[..1])?;
    let seconds = least_seconds(|| fit_and_forecast(&panel));
    println!("| fit and forecast 1,000 daily series of 400 rows | {} |", duration(seconds));

    let series = daily(&mut Inputs::default(), ROWS + NEW_ROWS)?;
    let (history, year) = (series.head(ROWS), Forecaster { horizon: 365, ..Default::default() });
    year.fit(&history)?.forecast()?;
    let seconds = least_seconds(|| year.fit(&history)?.forecast());
    println!("| fit 1,461 rows and forecast 365 | {} |", duration(seconds));

    let mut model = Forecaster::default().fit(&history.head(ROWS - 1))?;
    model.update(&history)?;
    model.forecast()?;
    let rows: Vec<_> = (ROWS..series.len()).filter_map(|row| series.row(row)).collect();
    let follow = || {
        let mut model = model.clone();
        rows.iter().try_for_each(|row| model.push(row).and_then(|()| model.forecast().map(drop)))
    };
    follow()?;
    let seconds = least_seconds(follow) / NEW_ROWS as f64;
    println!("| one new row and a forecast, in memory | {} |", duration(seconds));

    let bytes = model.to_bytes()?.len();
    println!("| a saved model of 1,461 rows | {:.1} kB |", bytes as f64 / 1e3);
    // Memory that earlier cases freed would hide the models' own.
    let probe =
        Command::new(std::env::current_exe()?).args(["bench", "--panel-memory"]).output()?;
    print!("{}", String::from_utf8_lossy(&probe.stdout));
    eprint!("{}", String::from_utf8_lossy(&probe.stderr));
    Ok(())
}

/// Prints by how much the panel's models make this process grow.
pub(super) fn print_panel_memory() -> Result<()> {
    let (panel, before) = (panel()?, resident_kilobytes()?);
    let grown = || anyhow::Ok((resident_kilobytes()? - before) * 1024.0 / 1e6);
    let mut models = fit_and_forecast(&panel)?;
    println!("| a panel of 1,000 models of 400 rows in memory | {:.0} MB |", grown()?);
    for ((_, model), (_, series)) in models.iter_mut().zip(&panel) {
        model.update(series)?;
        model.forecast()?;
    }
    println!(
        "| the same once each model is updated alone, and keeps its sums | {:.0} MB |",
        grown()?
    );
    Ok(())
}

fn resident_kilobytes() -> Result<f64> {
    let status =
        std::fs::read_to_string("/proc/self/status").context("memory is measured only on Linux")?;
    let value = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    Ok(value.context("no resident size")?.trim().parse()?)
}

fn fit_and_forecast(series: &[(String, Series)]) -> Result<Panel> {
    let (panel, failures) = Forecaster::default().fit_many(series, || ());
    ensure!(failures.is_empty(), "{failures:?}");
    let failures = panel.answer(&Query::default(), || ControlFlow::Continue(())).failed;
    ensure!(failures.is_empty(), "{failures:?}");
    Ok(panel)
}

fn panel() -> Result<Vec<(String, Series)>> {
    let mut inputs = Inputs::default();
    (0..PANEL_SERIES).map(|id| Ok((id.to_string(), daily(&mut inputs, PANEL_ROWS)?))).collect()
}

fn daily(inputs: &mut Inputs, rows: usize) -> Result<Series> {
    let days = jiff::civil::date(2020, 1, 1).series(1.day()).take(rows);
    Ok(Series::new(days.map(Time::date).collect::<Result<_, _>>()?, inputs.ranges(rows))?)
}
