//! From a file to its forecast with default settings, as a geometric mean over a folder of series.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dpnn::table::{Selection, Table};
use dpnn::{Forecast, Forecaster, Series};
use interval_core::Interval;
use xtask::timing::least_seconds;

use super::peers::{Peer, Peers, Timing};
use super::table::duration;
use super::{Case, Row, files};

/// The layout that the peer reads. Other files in the folder are not series.
const HEADER: &str = "date,low,high";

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
    let peer = (!theirs.is_empty())
        .then(|| Timing { peer: Peer::Augurs, seconds: geometric_mean(&theirs) });
    Ok(Row {
        case: Case::Forecast,
        shape: format!("{} series", ours.len()),
        seconds: geometric_mean(&ours),
        peer,
    })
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
