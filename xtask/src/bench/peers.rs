//! Building and running the programs in `benches/peers`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nalgebra::DMatrix;
use xtask::exchange;

use super::case::Case;
use super::duration::duration;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Peer {
    Boost,
    Inari,
    LevenbergMarquardt,
    NumPy,
    PyTorch,
    Highs,
    Augurs,
}

/// The program that runs a peer.
enum Program {
    Boost,
    Rust,
    /// With the modules that it imports, which are also the packages to install.
    Python(&'static str),
}

impl Peer {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Boost => "Boost.Interval",
            Self::Inari => "inari",
            Self::LevenbergMarquardt => "levenberg-marquardt",
            Self::NumPy => "NumPy",
            Self::PyTorch => "PyTorch",
            Self::Highs => "HiGHS",
            Self::Augurs => "augurs",
        }
    }

    fn program(self) -> Program {
        match self {
            Self::Boost => Program::Boost,
            Self::Inari | Self::LevenbergMarquardt | Self::Augurs => Program::Rust,
            Self::NumPy => Program::Python("numpy scipy"),
            Self::PyTorch => Program::Python("numpy torch"),
            Self::Highs => Program::Python("numpy highspy"),
        }
    }
}

/// A peer's time on one case.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) peer: Peer,
    pub(super) seconds: f64,
}

pub(super) struct Peers {
    sources: PathBuf,
    folder: PathBuf,
    python: PathBuf,
    /// Whether each peer asked for so far can run.
    ready: HashMap<Peer, bool>,
}

impl Peers {
    pub(super) fn new(sources: PathBuf, folder: &Path, python: &Path) -> Self {
        Self { sources, folder: folder.into(), python: python.into(), ready: HashMap::new() }
    }

    /// The fastest of those `peers` that are installed, each of whose answers passed `check`.
    pub(super) fn fastest(
        &mut self,
        case: Case,
        peers: &[Peer],
        input: &[DMatrix<f64>],
        check: impl Fn(Peer, &[DMatrix<f64>]) -> Result<()>,
    ) -> Result<Option<Timing>> {
        let path = self.folder.join("input.f64");
        exchange::write(&path, input)?;
        let mut timings = Vec::new();
        for &peer in peers {
            timings.extend(self.time(case, peer, &path, |answer| check(peer, answer))?);
        }
        Ok(timings.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
    }

    /// Runs one peer on the file `input`, unless it is missing.
    pub(super) fn time(
        &mut self,
        case: Case,
        peer: Peer,
        input: &Path,
        check: impl Fn(&[DMatrix<f64>]) -> Result<()>,
    ) -> Result<Option<Timing>> {
        let Some(mut command) = self.invocation(case, peer, input) else { return Ok(None) };
        finish(&mut command)?;
        let matrices = exchange::read(&self.folder.join("output.f64"))?;
        let (seconds, answer) = matrices.split_first().context("the peer wrote nothing")?;
        check(answer).with_context(|| format!("{} disagrees", peer.name()))?;
        eprintln!("  {} {}", peer.name(), duration(seconds.sum()));
        Ok(Some(Timing { peer, seconds: seconds.sum() }))
    }

    /// The command that runs a peer on the file `input`, unless it is missing.
    pub(super) fn invocation(&mut self, case: Case, peer: Peer, input: &Path) -> Option<Command> {
        let mut command = self.command(peer);
        command.args([peer.name().to_lowercase(), case.name()]).arg(input);
        command.arg(self.folder.join("output.f64"));
        self.is_ready(peer).then_some(command)
    }

    fn command(&self, peer: Peer) -> Command {
        match peer.program() {
            Program::Boost => Command::new(self.folder.join("boost")),
            Program::Rust => Command::new(self.folder.join("peers/release/peer")),
            Program::Python(_) => {
                let mut command = Command::new(&self.python);
                command.arg("-B").arg(self.sources.join("python/peer.py"));
                command
            }
        }
    }

    /// Builds or looks for the peer the first time, and says how to install it if that fails.
    fn is_ready(&mut self, peer: Peer) -> bool {
        if let Some(&known) = self.ready.get(&peer) {
            return known;
        }
        let (mut command, remedy) = self.preparation(peer);
        let prepared = finish(&mut command);
        if let Err(cause) = &prepared {
            eprintln!("  going on without {}: {remedy}\n  ({cause:#})", peer.name());
        }
        self.ready.insert(peer, prepared.is_ok());
        prepared.is_ok()
    }

    /// The command that must succeed before a peer can run, and what to do if it does not.
    fn preparation(&self, peer: Peer) -> (Command, String) {
        match peer.program() {
            Program::Boost => {
                let mut command = Command::new("c++");
                command.args(["-std=c++17", "-O3", "-march=native", "-frounding-math", "-DNDEBUG"]);
                command.arg(self.sources.join("boost/peer.cpp"));
                command.arg("-o").arg(self.folder.join("boost"));
                (command, "install a C++ compiler and Boost (apt install g++ libboost-dev)".into())
            }
            Program::Rust => {
                let mut command = Command::new(env!("CARGO"));
                command.env("RUSTFLAGS", "-Ctarget-cpu=native");
                command.args(["build", "--quiet", "--release", "--manifest-path"]);
                command.arg(self.sources.join("rust/Cargo.toml"));
                command.arg("--target-dir").arg(self.folder.join("peers"));
                (command, "cargo must be able to fetch and build benches/peers/rust".into())
            }
            Program::Python(packages) => {
                let mut command = Command::new(&self.python);
                command.arg("-c").arg(format!("import {}", packages.replace(' ', ", ")));
                (command, format!("run `pip install {packages}`, or name a Python with --python"))
            }
        }
    }
}

/// Checks that a peer's matrices are ours, each entry to within `tolerance` × (1 + its size).
pub(super) fn agree(ours: &[&DMatrix<f64>], theirs: &[DMatrix<f64>], tolerance: f64) -> Result<()> {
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

/// Runs a command to its end. If it fails, the error holds the last line that it said.
pub(super) fn finish(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        said.lines().last().unwrap_or_default()
    );
    Ok(())
}
