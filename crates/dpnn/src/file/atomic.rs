//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::FileError;

/// Writes `bytes` to a temporary file beside `path`, and then moves that into its place.
///
/// A symbolic link is followed, and a file that is replaced keeps its permissions.
///
/// # Errors
/// [`FileError::Write`], which leaves an existing file as it was.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
    write_all_atomically(&[(path.as_ref(), bytes)])
}

/// [`write_atomically`] for several files: none is moved into place before all are written.
///
/// # Errors
/// [`FileError::Write`].
pub fn write_all_atomically(files: &[(&Path, &[u8])]) -> Result<(), FileError> {
    let failed = |path: &Path, source| FileError::Write { path: path.to_owned(), source };
    let mut staged = Vec::new();
    for &(path, bytes) in files {
        staged.push((path, stage(path, bytes).map_err(|source| failed(path, source))?));
    }
    for (path, staged) in staged {
        if let Some((file, target)) = staged {
            file.persist(target).map_err(|error| failed(path, error.error))?;
        }
    }
    Ok(())
}

/// The written temporary file and where it belongs, if anything is left to move.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe has no content to lose, and must not be replaced by a file.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes).map(|()| None);
    }
    let path = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(Some((file, path)))
}
