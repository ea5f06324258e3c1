//! What can go wrong with a model file.

use std::path::PathBuf;

/// Why a model file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum FileError {
    /// The system could not read the file.
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    /// The system could not write the file. What was there before is still there.
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    /// The file is marked read-only, or this user may not write to it.
    #[error("cannot write {}: it is read-only", path.display())]
    ReadOnly { path: PathBuf },
    /// Saving a model would replace a file that holds something else.
    #[error("cannot save to {}: the file exists, and is not a dpnn model", path.display())]
    OtherFile { path: PathBuf },
    /// The file does not start with the magic number.
    #[error("this is not a dpnn model file")]
    NotAModel,
    /// A later release wrote the file.
    #[error(
        "the model has format version {found}, but this release reads up to {newest}; upgrade dpnn"
    )]
    Version { found: u32, newest: u32 },
    /// The file is, or would be, larger than [`MAX_BYTES`](super::MAX_BYTES).
    #[error("the model takes {bytes} bytes, but a model file may have at most {limit}")]
    TooLarge { bytes: u64, limit: usize },
    /// Bytes were changed, lost or added since the file was written.
    #[error("the model file is damaged: its checksum does not match")]
    Checksum,
    /// The checksum matches, but the content breaks a rule of the format.
    #[error("the model file is damaged: it breaks the rule that {rule}")]
    Invalid { rule: &'static str },
    /// The file holds another kind of model than was asked for.
    #[error("the file holds {found}, not {wanted}")]
    Kind { found: &'static str, wanted: &'static str },
}

/// Checks one rule of the format. `rule` completes "it breaks the rule that".
pub(crate) fn ensure(holds: bool, rule: &'static str) -> Result<(), FileError> {
    if holds { Ok(()) } else { Err(FileError::Invalid { rule }) }
}
