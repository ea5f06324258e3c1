//! From a file to its forecast with default settings, as a geometric mean over a folder of series.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dpnn::table::{Selection, Table};
use dpnn::{Forecast, Forecaster, Series};
use interval_core::Interval;
use xtask::timing::least_seconds;

use super::case::Case;
use super::duration::duration;
use super::peers::{Peer, Peers, Timing, finish};
use super::table::Row;
use crate::folder::files;

/// The layout that the peer reads. Other files in the folder are not series.
const HEADER: &str = "date,low,high";
/// The lengths of the short series that the whole processes are also timed on.
const SHORT: [usize; 2] = [30, 100];

pub(super) fn measure(folder: &Path, peers: &mut Peers) -> Result<Row> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for path in series_files(folder)? {
        let (series, forecasts) = from_file(&path).with_context(|| path.display().to_string())?;
        let seconds = least_seconds(|| from_file(&path));
        eprintln!("  {}: {}", path.file_name().unwrap_or_default().display(), duration(seconds));
        ours.push(seconds);

        // Two methods cannot give the same numbers. They must give as many, on the series' scale.
        let seen = series.ranges().iter().copied().fold(Interval::EMPTY, Interval::hull);
        let plausible = seen.hull(seen - seen.rad()).hull(seen + seen.rad());
        let timing = peers.time(Case::Forecast, Peer::Augurs, &path, |answer| {
            let expected = forecasts.iter().flat_map(|f| [f.expected.lower(), f.expected.upper()]);
            let values: Vec<f64> = answer.iter().flatten().copied().chain(expected).collect();
            ensure!(values.len() == 4 * forecasts.len(), "it forecasts another number of steps");
            ensure!(
                values.iter().all(|&value| plausible.contains(value)),
                "out of range: {values:?}"
            );
            Ok(())
        })?;
        theirs.extend(timing.map(|timing| timing.seconds));
    }
    Ok(mean_row(Case::Forecast, &ours, &theirs))
}

/// Times the program `dpnn` beside the peer's program, on each series and on the start of the first.
/// The rows are the mean, and the series on which we do worst.
pub(super) fn measure_processes(folder: &Path, dpnn: &Path, peers: &mut Peers) -> Result<Vec<Row>> {
    let (mut paths, scratch) = (series_files(folder)?, tempfile::tempdir()?);
    let first = fs::read_to_string(&paths[0])?;
    for rows in SHORT {
        let path = scratch.path().join(format!("first {rows} rows.csv"));
        fs::write(&path, first.split_inclusive('\n').take(1 + rows).collect::<String>())?;
        paths.push(path);
    }
    let time = |mut command: Command| -> Result<f64> {
        finish(&mut command)?;
        Ok(least_seconds(|| finish(&mut command)))
    };
    let (case, mut rows) = (Case::ForecastProcess, Vec::new());
    for path in paths {
        let mut command = Command::new(dpnn);
        command.arg("forecast").arg(&path).args(["--format", "csv", "--threads", "1"]);
        let (seconds, name) = (time(command)?, path.file_stem().unwrap_or_default().display());
        let theirs = peers.invocation(case, Peer::Augurs, &path).map(time).transpose()?;
        eprintln!(
            "  {name}: {}, augurs {}",
            duration(seconds),
            theirs.map_or("-".into(), duration)
        );
        let peer = theirs.map(|seconds| Timing { peer: Peer::Augurs, seconds });
        rows.push(Row { case, shape: format!("worst: {name}"), seconds, peer });
    }
    let ours: Vec<f64> = rows.iter().map(|row| row.seconds).collect();
    let theirs: Vec<f64> = rows.iter().filter_map(|row| Some(row.peer?.seconds)).collect();
    let ratio = |row: &Row| row.peer.map_or(1.0, |peer| peer.seconds) / row.seconds;
    let worst = rows.into_iter().min_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok([mean_row(case, &ours, &theirs)].into_iter().chain(worst).collect())
}

fn mean_row(case: Case, ours: &[f64], theirs: &[f64]) -> Row {
    let peer = (!theirs.is_empty())
        .then(|| Timing { peer: Peer::Augurs, seconds: geometric_mean(theirs) });
    Row { case, shape: format!("{} series", ours.len()), seconds: geometric_mean(ours), peer }
}

fn from_file(path: &Path) -> Result<(Series, Vec<Forecast>)> {
    let (series, _) = Table::open(path)?.series(&Selection::default())?;
    let forecasts = Forecaster::default().fit(&series)?.forecast()?;
    Ok((series, forecasts))
}

fn series_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut series = Vec::new();
    for path in files(folder, "csv")? {
        let bytes = fs::read(&path).with_context(|| format!("reading {}", path.display()))?;
        if bytes.starts_with(HEADER.as_bytes()) {
            series.push(path);
        }
    }
    ensure!(!series.is_empty(), "no file in {} starts with {HEADER}", folder.display());
    Ok(series)
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().copied().map(f64::ln).sum::<f64>() / values.len() as f64).exp()
}
