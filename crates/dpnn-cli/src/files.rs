//! The files that a run writes. None replaces an input, and none is touched until all are ready.

use std::{
    fs,
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::{failure::Failure, input};

pub(crate) struct Outputs(Vec<(PathBuf, Vec<u8>)>);

impl Outputs {
    /// Refuses, before any work is done, `outputs` that clash or have nowhere to go.
    pub(crate) fn new(inputs: &[&Path], outputs: &[Option<&Path>]) -> Result<Self, Failure> {
        let outputs: Vec<&Path> = outputs.iter().flatten().copied().collect();
        for (index, &output) in outputs.iter().enumerate() {
            let name = output.display();
            if input::is_stdin(output) {
                return Err(Failure::usage("an output needs a file name, and `-` is not one"));
            }
            if inputs.iter().any(|input| is_same(input, output)) {
                return Err(Failure::usage(format!(
                    "{name} is an input, so it cannot be an output"
                )));
            }
            if outputs[..index].iter().any(|other| is_same(other, output)) {
                return Err(Failure::usage(format!("{name} is given for two outputs")));
            }
            if output.is_dir() {
                return Err(Failure::input(format!("cannot write {name}: it is a folder")));
            }
            if place(output).is_none() {
                return Err(Failure::input(format!(
                    "cannot write {name}: its folder does not exist"
                )));
            }
        }
        Ok(Self(Vec::new()))
    }

    pub(crate) fn add(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.0.push((path.to_owned(), bytes.into()));
    }

    pub(crate) fn write(self) -> Result<(), Failure> {
        let files: Vec<(&Path, &[u8])> =
            self.0.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        Ok(dpnn::file::write_all_atomically(&files)?)
    }
}

/// Whether writing to `output` would replace `other`, under whatever name or link.
fn is_same(other: &Path, output: &Path) -> bool {
    // Only a regular file has contents to lose, and opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    if !output.exists() {
        return place(output).is_some() && place(output) == place(other);
    }
    let other = if input::is_stdin(other) { Handle::stdin().ok() } else { handle(other) };
    other.is_some() && other == handle(output)
}

/// Where a new file of this name would be, if its folder exists.
fn place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
}
