//! Taking turns to update a file.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::destination::Destination;
use super::error::FileError;

/// The sole right to update a file, among all threads and processes that ask for it.
///
/// Hold it from before a model is loaded until it is saved, and no other update is lost between
/// the two. Readers need none, as files are replaced whole. It ends when it is dropped, or with
/// its process.
///
/// Saving replaces the file and would end a lock on the file itself. So the lock is on a hidden
/// file beside it, which is removed afterwards.
///
/// ```no_run
/// # let today = dpnn::Series::numbered(Vec::new())?;
/// let _lock = dpnn::file::Lock::acquire("load.model")?;
/// let mut model = dpnn::Model::load("load.model")?;
/// model.update(&today)?;
/// model.save("load.model")?;
/// # Ok::<(), dpnn::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the lock ends when it is dropped"]
pub struct Lock(Option<(Handle, PathBuf)>);

impl Lock {
    /// Locks `path`, which need not exist yet, and waits for as long as another holds it.
    ///
    /// # Errors
    /// [`FileError::Write`], if no file can be made beside it.
    pub fn acquire(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::acquire_or_tell(path, || {})
    }

    /// As [`acquire`](Self::acquire), but calls `on_wait` first if it has to wait.
    ///
    /// # Errors
    /// As [`acquire`](Self::acquire).
    pub fn acquire_or_tell(
        path: impl AsRef<Path>,
        on_wait: impl FnOnce(),
    ) -> Result<Self, FileError> {
        let path = path.as_ref();
        let lock = || match Destination::of(path)? {
            Destination::Stream => Ok(Self(None)),
            Destination::File(target) => {
                let mut name = OsString::from(".");
                name.extend([target.file_name().unwrap_or_default(), ".dpnn-lock".as_ref()]);
                let marker = target.with_file_name(name);
                Ok(Self(Some((lock(&marker, on_wait)?, marker))))
            }
        };
        lock().map_err(|source| FileError::Write { path: path.to_owned(), source })
    }
}

fn lock(marker: &Path, on_wait: impl FnOnce()) -> io::Result<Handle> {
    let mut on_wait = Some(on_wait);
    loop {
        let file = match File::options().append(true).create(true).open(marker) {
            // Another user's marker can still be read, which is enough to lock it.
            Err(denied) if denied.kind() == ErrorKind::PermissionDenied => {
                File::open(marker).map_err(|_| denied)?
            }
            opened => opened?,
        };
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                on_wait.take().into_iter().for_each(|tell| tell());
                file.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // The last holder removes the marker, and a lock on a removed file excludes nobody.
        let held = Handle::from_file(file)?;
        if Handle::from_path(marker).is_ok_and(|named| named == held) {
            return Ok(held);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((_held, marker)) = &self.0 {
            // A marker that stays behind does no harm: the next holder takes it over.
            let _ = fs::remove_file(marker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::atomic::write_atomically;
    use super::*;

    #[test]
    fn no_update_is_lost_and_no_marker_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        fs::write(&path, "0").unwrap();
        let add_one = || {
            let _lock = Lock::acquire(&path).unwrap();
            let count: u32 = fs::read_to_string(&path).unwrap().parse().unwrap();
            write_atomically(&path, (count + 1).to_string().as_bytes()).unwrap();
        };
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| (0..10).for_each(|_| add_one()));
            }
        });
        assert_eq!(fs::read_to_string(&path).unwrap(), "60");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
