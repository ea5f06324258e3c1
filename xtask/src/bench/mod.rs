//! Times dpnn beside its peers: the same inputs, one thread each, and answers checked to agree.

mod arithmetic;
mod bounds;
mod case;
mod duration;
mod forecast;
mod forecaster;
mod forward;
mod minimax;
mod peers;
mod table;
mod threads;
mod training;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use self::case::Case;
use self::peers::{Peers, finish};
use self::table::Row;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of date,low,high files for the forecast cases [default: the Seattle example]
    series: Option<PathBuf>,
    /// Run only these cases
    #[arg(long = "case", value_delimiter = ',')]
    cases: Vec<Case>,
    /// The Python that has the peers' packages
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// A folder of networks for crown and bounds, each named after its activation, as in
    /// relu.safetensors [default: two with random weights]
    #[arg(long)]
    networks: Option<PathBuf>,
    /// The program for forecast-process [default: a release build of this checkout]
    #[arg(long)]
    dpnn: Option<PathBuf>,
    /// Print only the memory that a panel's models hold, which takes a process of its own
    #[arg(long, hide = true)]
    panel_memory: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    if arguments.panel_memory {
        return threads::pool(1)?.install(forecaster::print_panel_memory);
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the xtask has no parent")?;
    let folder = root.join("target/bench");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    let mut peers = Peers::new(root.join("benches/peers"), &folder, &arguments.python);
    let series = arguments.series.clone().unwrap_or_else(|| root.join("crates/dpnn/examples"));
    let wanted = |case: &Case| arguments.cases.is_empty() || arguments.cases.contains(case);

    let mut rows = Vec::new();
    for case in Case::value_variants().iter().copied().filter(wanted) {
        eprintln!("{}", case.name());
        let measured = threads::pool(1)?.install(|| measure(case, arguments, &series, &mut peers));
        rows.extend(measured.with_context(|| format!("in case {}", case.name()))?);
    }
    table::print(&rows);
    table::write(&rows, &folder.join("ratios.csv"))?;
    if wanted(&Case::Bounds) {
        threads::pool(1)?.install(|| bounds::print_widths(arguments.networks.as_deref()))?;
    }
    if wanted(&Case::Forecaster) {
        threads::pool(1)?.install(forecaster::print)?;
    }
    if wanted(&Case::Threads) {
        threads::print()?;
    }
    Ok(())
}

fn measure(
    case: Case,
    arguments: &Arguments,
    series: &Path,
    peers: &mut Peers,
) -> Result<Vec<Row>> {
    Ok(match case {
        Case::Add | Case::Multiply | Case::Divide | Case::Dot | Case::Exp | Case::Tanh => {
            vec![arithmetic::measure(case, peers)?]
        }
        Case::ForwardBatch | Case::ForwardOne => forward::measure(case, peers)?,
        Case::LmSmall => vec![training::marquardt(case, [1, 5, 1], 100, peers)?],
        Case::LmMedium => vec![training::marquardt(case, [18, 3, 2], 30, peers)?],
        Case::LmLarge => vec![training::marquardt(case, [28, 8, 2], 2000, peers)?],
        Case::Minimax => minimax::measure(peers)?,
        Case::Forecast => vec![forecast::measure(series, peers)?],
        Case::ForecastProcess => {
            let dpnn = arguments.dpnn.clone().map_or_else(build_dpnn, Ok)?;
            forecast::measure_processes(series, &dpnn, peers)?
        }
        Case::Crown => bounds::measure(arguments.networks.as_deref(), peers)?,
        Case::Bounds | Case::Forecaster | Case::Threads => Vec::new(),
    })
}

/// Builds the program for release, which puts it beside the `xtask` that `cargo xtask` runs.
fn build_dpnn() -> Result<PathBuf> {
    let mut build = Command::new(env!("CARGO"));
    finish(build.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "build",
        "--release",
        "--package",
        "dpnn-cli",
    ]))?;
    let program = format!("../release/dpnn{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(program))
}
