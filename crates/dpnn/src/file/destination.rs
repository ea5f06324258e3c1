//! Where a write to a path ends up.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, path};

/// A chain of more symbolic links than this is taken for a circle, as Linux does.
const MAX_LINKS: usize = 40;

/// What a path names, once its symbolic links are followed.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    /// A regular file, or the place for a new one. Its path is absolute and holds no link.
    File(PathBuf),
    /// A device, a pipe or an open descriptor such as `/dev/stdout`, which cannot be replaced.
    Stream,
}

impl Destination {
    /// Follows the links of `path`, whether or not the last one's target exists.
    ///
    /// # Errors
    /// If it names a folder, its folder does not exist, or its links form a circle.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut path = path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let Some((folder, name)) =
                path.parent().zip(path.file_name()).filter(|_| !is_folder(&path))
            else {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
            };
            let folder = folder.canonicalize().map_err(|error| match error.kind() {
                ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
                _ => error,
            })?;
            // A descriptor's link leads to the file that the shell opened, perhaps to append to it.
            if fs::canonicalize("/dev/fd").is_ok_and(|descriptors| descriptors == folder) {
                return Ok(Self::Stream);
            }
            let place = folder.join(name);
            match fs::read_link(&place) {
                Ok(target) => path = folder.join(target),
                Err(_) if place.exists() && !place.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(place)),
            }
        }
        Err(io::Error::other("its symbolic links form a circle"))
    }
}

/// Whether `path` is a folder, or is spelt as one.
fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}
