//! Times dpnn beside its peers: the same inputs, one thread each, and answers checked to agree.

mod arithmetic;
mod forecast;
mod forward;
mod minimax;
mod peers;
mod table;
mod threads;
mod training;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nalgebra::DMatrix;

use self::peers::Peers;
use self::table::Row;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of date,low,high files for the forecast case [default: the Seattle example]
    series: Option<PathBuf>,
    /// Run only these cases
    #[arg(long = "case", value_delimiter = ',')]
    cases: Vec<Case>,
    /// The Python that has the peers' packages
    #[arg(long, default_value = "python3")]
    python: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Case {
    Add,
    Multiply,
    Divide,
    Dot,
    Exp,
    Tanh,
    ForwardBatch,
    ForwardOne,
    LmSmall,
    LmMedium,
    LmLarge,
    Minimax,
    Forecast,
    /// Two threads against one, instead of against a peer
    Threads,
}

impl Case {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the xtask has no parent")?;
    let folder = root.join("target/bench");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    let mut peers = Peers::new(root.join("benches/peers"), &folder, &arguments.python);
    let series = arguments.series.clone().unwrap_or_else(|| root.join("crates/dpnn/examples"));
    let wanted = |case: &Case| arguments.cases.is_empty() || arguments.cases.contains(case);

    let mut rows = Vec::new();
    for case in Case::value_variants().iter().copied().filter(wanted) {
        eprintln!("{}", case.name());
        let measured = threads::pool(1)?.install(|| measure(case, &series, &mut peers));
        rows.extend(measured.with_context(|| format!("in case {}", case.name()))?);
    }
    table::print(&rows);
    table::write(&rows, &folder.join("ratios.csv"))?;
    if wanted(&Case::Threads) {
        threads::print()?;
    }
    Ok(())
}

fn measure(case: Case, series: &Path, peers: &mut Peers) -> Result<Vec<Row>> {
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
        Case::Threads => Vec::new(),
    })
}

/// Checks that a peer's matrices are ours, each entry to within `tolerance` × (1 + its size).
fn agree(ours: &[&DMatrix<f64>], theirs: &[DMatrix<f64>], tolerance: f64) -> Result<()> {
    let shapes = ours.iter().map(|matrix| matrix.shape());
    ensure!(shapes.eq(theirs.iter().map(DMatrix::shape)), "the answers differ in shape");
    for (our, their) in ours.iter().copied().flatten().zip(theirs.iter().flatten()) {
        ensure!(
            (our - their).abs() <= tolerance * (1.0 + our.abs()),
            "we get {our}, it gets {their}"
        );
    }
    Ok(())
}

/// The files in `folder` with this extension, by name; at least one.
pub(crate) fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    ensure!(!paths.is_empty(), "{} holds no .{extension} file", folder.display());
    paths.sort();
    Ok(paths)
}
