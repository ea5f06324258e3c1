//! The files that a run writes. None replaces an input, and none is touched until all else is done.

use std::path::{Path, PathBuf};

use dpnn::file::{Destination, Lock, Replace, Staged};
use same_file::Handle;

use crate::{common::Common, failure::Failure, input, messages, report};

pub(crate) struct Outputs {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The model that is to be saved. It is locked from before anything is read, so that another
    /// run that updates it waits its turn.
    model: Option<(PathBuf, Lock)>,
    force: bool,
}

impl Outputs {
    /// Refuses, before any work is done, a `model` or `others` that clash, have nowhere to go, or
    /// would replace what they should not.
    pub(crate) fn new(
        input: &Path,
        model: Option<&Path>,
        others: &[Option<&Path>],
        common: &Common,
    ) -> Result<Self, Failure> {
        let paths: Vec<&Path> = others.iter().flatten().copied().chain(model).collect();
        for (index, &path) in paths.iter().enumerate() {
            if input::is_stdin(path) {
                return Err(Failure::usage("an output needs a file name, and `-` is not one"));
            }
            keep_input(input, path)?;
            if paths[..index].iter().any(|other| is_same(other, path)) {
                return Err(Failure::usage(format!("{} is given for two outputs", path.display())));
            }
        }
        let model = model.map(lock).transpose()?;
        let outputs = Self { files: Vec::new(), model, force: common.force };
        paths.iter().try_for_each(|path| outputs.rule(path).check(path))?;
        Ok(outputs)
    }

    pub(crate) fn add(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.files.push((path.to_owned(), bytes.into()));
    }

    /// Writes the files beside their places, calls `print`, and moves them in only if that works.
    pub(crate) fn write_with(
        self,
        print: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        // Replacing the file behind standard output would lose what it holds, and what is printed.
        let (printed, mut files): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|(path, _)| is_stdout(path));
        // The model moves last: a run that fails can then be repeated.
        files.sort_by_key(|(path, _)| self.is_model(path));
        let mut staged = Staged::default();
        files.iter().try_for_each(|(path, bytes)| staged.add(path, bytes, self.rule(path)))?;
        printed.iter().try_for_each(|(_, bytes)| report::print(|out| out.write_all(bytes)))?;
        print()?;
        Ok(staged.commit()?)
    }

    fn is_model(&self, path: &Path) -> bool {
        self.model.as_ref().is_some_and(|(model, _)| model == path)
    }

    fn rule(&self, path: &Path) -> Replace {
        match (self.force, self.is_model(path)) {
            (true, _) => Replace::Any,
            (false, true) => Replace::Model,
            (false, false) => Replace::Writable,
        }
    }
}

/// Refuses an `output` that would replace `input`.
pub(crate) fn keep_input(input: &Path, output: &Path) -> Result<(), Failure> {
    if is_same(input, output) {
        let name = output.display();
        return Err(Failure::usage(format!("{name} is an input, so it cannot be an output")));
    }
    Ok(())
}

fn lock(path: &Path) -> Result<(PathBuf, Lock), Failure> {
    let tell = || messages::note(format!("waiting for another run that saves {}", path.display()));
    Ok((path.to_owned(), Lock::acquire_or_tell(path, tell)?))
}

/// Whether writing to `output` would replace `other`, under whatever name or link.
fn is_same(other: &Path, output: &Path) -> bool {
    if !output.exists() {
        let [other, output] = [other, output].map(|path| Destination::of(path).ok());
        return output.is_some() && output == other;
    }
    let other = if input::is_stdin(other) { Handle::stdin().ok() } else { handle(other) };
    other.is_some() && other == handle(output)
}

fn is_stdout(path: &Path) -> bool {
    handle(path).is_some_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}

/// Only a regular file has contents to lose, and opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
