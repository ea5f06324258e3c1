//! Replacing files whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::destination::Destination;
use super::envelope::MAGIC;
use super::error::FileError;

/// Writes `bytes` to a temporary file beside `path`, and then moves that into its place.
///
/// A symbolic link is followed, even if its target does not exist yet. A file that is replaced
/// keeps its permissions, and its owner and group as far as the system lets this user set them.
/// A device, a pipe or an open descriptor such as `/dev/stdout` is appended to.
///
/// # Errors
/// [`FileError::Write`] or [`FileError::ReadOnly`], which leave an existing file as it was.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
    write_all_atomically(&[(path.as_ref(), bytes)])
}

/// [`write_atomically`] for several files: none is moved into place before all are written.
///
/// # Errors
/// As [`write_atomically`].
pub fn write_all_atomically(files: &[(&Path, &[u8])]) -> Result<(), FileError> {
    let mut staged = Staged::default();
    files.iter().try_for_each(|(path, bytes)| staged.add(path, bytes, Replace::Writable))?;
    staged.commit()
}

/// Files that are written but not yet in their places. Dropping it discards them.
///
/// ```
/// use dpnn::file::{Replace, Staged};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("plot.svg");
/// let mut staged = Staged::default();
/// staged.add(&path, b"<svg/>", Replace::Writable)?;
/// assert!(!path.exists());
/// staged.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[must_use = "the files are discarded unless they are committed"]
pub struct Staged(Vec<(NamedTempFile, PathBuf)>);

/// Which existing files a write may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// A model file or an empty one, unless it is read-only.
    Model,
    /// Any file that is not read-only.
    Writable,
    /// Any file.
    Any,
}

impl Staged {
    /// Writes `bytes` beside `path`. What cannot be replaced, such as a pipe, gets them at once.
    ///
    /// # Errors
    /// As [`Replace::check`], or [`FileError::Write`].
    pub fn add(
        &mut self,
        path: impl AsRef<Path>,
        bytes: &[u8],
        replace: Replace,
    ) -> Result<(), FileError> {
        let path = path.as_ref();
        replace.check(path)?;
        let mut write = || match Destination::of(path)? {
            Destination::Stream => File::options().append(true).open(path)?.write_all(bytes),
            Destination::File(target) => {
                self.0.push((write_beside(&target, bytes)?, target));
                Ok(())
            }
        };
        write().map_err(|source| FileError::Write { path: path.to_owned(), source })
    }

    /// Moves each file into its place, in the order in which they were added.
    ///
    /// # Errors
    /// [`FileError::Write`]. That file and the later ones are then as they were.
    pub fn commit(self) -> Result<(), FileError> {
        for (file, path) in self.0 {
            if let Err(error) = file.persist(&path) {
                return Err(FileError::Write { path, source: error.error });
            }
            // The new name survives a power cut only once its folder is on the disk. Windows and
            // some file systems cannot sync a folder, and the file is in its place regardless.
            let _ = File::open(folder(&path)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Replace {
    /// Checks that a write to `path` has somewhere to go, and would replace nothing else than this.
    ///
    /// # Errors
    /// [`FileError::ReadOnly`], [`FileError::OtherFile`], or [`FileError::Write`] if `path` is a
    /// folder or lies in none.
    pub fn check(self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let failed = |source| FileError::Write { path: path.to_owned(), source };
        let target = match Destination::of(path).map_err(failed)? {
            Destination::File(target) if self != Self::Any && target.exists() => target,
            _ => return Ok(()),
        };
        if is_read_only(&target).map_err(failed)? {
            return Err(FileError::ReadOnly { path: path.to_owned() });
        }
        if self == Self::Model && !is_model_or_empty(&target).map_err(failed)? {
            return Err(FileError::OtherFile { path: path.to_owned() });
        }
        Ok(())
    }
}

/// A rename needs only the folder's permission, so the file's own is tested here. The superuser can
/// open any file, so its flags count too.
fn is_read_only(path: &Path) -> io::Result<bool> {
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    Ok(fs::metadata(path)?.permissions().readonly()
        || File::options().write(true).open(path).is_err_and(is_denied))
}

fn is_model_or_empty(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start.is_empty() || start == MAGIC)
}

/// A temporary file in the folder of `target` that holds `bytes`, and is on the disk.
fn write_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    let mut file =
        tempfile::Builder::new().make_in(folder(target), |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        inherit(file.as_file(), &existing)?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Gives `file` the owner and permissions of the one that it replaces.
fn inherit(file: &File, existing: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, but any member of its group may keep the group.
        let group = Some(existing.gid());
        let _ = fchown(file, Some(existing.uid()), group).or_else(|_| fchown(file, None, group));
    }
    file.set_permissions(existing.permissions())
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_replaces_only_what_it_names() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let allowed = || {
            [Replace::Model, Replace::Writable, Replace::Any].map(|rule| rule.check(&path).is_ok())
        };
        assert_eq!(allowed(), [true; 3]);
        for (contents, is_model) in [(&b""[..], true), (MAGIC, true), (b"date,low,high", false)] {
            fs::write(&path, contents).unwrap();
            assert_eq!(allowed(), [is_model, true, true]);
        }
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(allowed(), [false, false, true]);
    }

    #[cfg(unix)]
    #[test]
    fn a_dangling_link_stays_a_link_and_gains_its_target() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::os::unix::fs::symlink("second", path("first")).unwrap();
        std::os::unix::fs::symlink("target", path("second")).unwrap();
        write_atomically(path("first"), b"new").unwrap();
        assert!(path("first").is_symlink() && path("second").is_symlink());
        assert_eq!(fs::read(path("target")).unwrap(), b"new");

        std::os::unix::fs::symlink("circle", path("circle")).unwrap();
        assert!(write_atomically(path("circle"), b"new").is_err());
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_owner_and_permissions() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let file = NamedTempFile::new().unwrap();
        // Only the superuser can give the file away; for anyone else its owner is the writer.
        let _ = chown(&file, Some(4321), Some(4322));
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        let access = || fs::metadata(&file).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = access();
        write_atomically(&file, b"new").unwrap();
        assert_eq!((access(), fs::read(&file).unwrap()), (before, b"new".to_vec()));
    }

    #[cfg(unix)]
    #[test]
    fn an_open_descriptor_is_appended_to() {
        use std::os::fd::AsRawFd;
        let mut log = NamedTempFile::new().unwrap();
        log.write_all(b"old, ").unwrap();
        write_atomically(format!("/dev/fd/{}", log.as_raw_fd()), b"new").unwrap();
        assert_eq!(fs::read(&log).unwrap(), b"old, new");
    }
}
