//! Model files.
//!
//! A file is a magic number of 8 bytes, a format version of 4, one record in bincode's encoding
//! with fixed-width little-endian integers, and the CRC-32 of all that. Every later release opens
//! it. Loading checks each rule of the model, so a damaged file gives an error and nothing worse.

mod atomic;
mod envelope;
mod error;
mod network;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::forecast::ModelRecord;
use crate::regression::{Regressor, RegressorRecord};
use crate::{Model, Panel};
pub use atomic::{write_all_atomically, write_atomically};
pub use error::FileError;
pub(crate) use error::ensure;
pub(crate) use network::NetworkRecord;

/// The most bytes that a model file may have: 1 GiB.
pub const MAX_BYTES: usize = 1 << 30;

/// What a model file holds.
#[derive(Clone, Debug)]
pub enum ModelFile {
    /// The forecaster of one series.
    Forecast(Model),
    /// The forecasters of many series.
    Panel(Panel),
    /// A regression.
    Regression(Regressor),
}

#[derive(Serialize, Deserialize)]
enum Record {
    Forecast(Box<ModelRecord>),
    Panel(Vec<(String, ModelRecord)>),
    Regression(Box<RegressorRecord>),
}

const FORECAST: &str = "the forecaster of one series";
const PANEL: &str = "the forecasters of many series";
const REGRESSION: &str = "a regression";

impl ModelFile {
    /// Reads a model of any kind.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let failed = |source| FileError::Read { path: path.to_owned(), source };
        let file = File::open(path).map_err(failed)?;
        envelope::check_size(file.metadata().map_err(failed)?.len())?;
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Self::from_bytes(&bytes)
    }

    /// Reads a model from the bytes of its file.
    ///
    /// # Errors
    /// If they are not a model's, are damaged, are too many, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Ok(match envelope::open(bytes)? {
            Record::Forecast(record) => Self::Forecast((*record).try_into()?),
            Record::Panel(records) => {
                let open = |(id, record)| Ok((id, Model::try_from(record)?));
                Self::Panel(records.into_iter().map(open).collect::<Result<_, FileError>>()?)
            }
            Record::Regression(record) => Self::Regression((*record).try_into()?),
        })
    }

    /// Whether `bytes` start as a model file does.
    pub fn is_model(bytes: &[u8]) -> bool {
        bytes.starts_with(envelope::MAGIC)
    }

    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        match self {
            Self::Forecast(model) => model.to_bytes(),
            Self::Panel(panel) => panel.to_bytes(),
            Self::Regression(regressor) => regressor.to_bytes(),
        }
    }

    /// The error for a caller that `wanted` another kind.
    fn is_not(&self, wanted: &'static str) -> FileError {
        let found = match self {
            Self::Forecast(_) => FORECAST,
            Self::Panel(_) => PANEL,
            Self::Regression(_) => REGRESSION,
        };
        FileError::Kind { found, wanted }
    }
}

impl Model {
    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        envelope::seal(&Record::Forecast(Box::new(self.into())))
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// As [`ModelFile::load`], or if the file holds another kind of model.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        match ModelFile::load(path)? {
            ModelFile::Forecast(model) => Ok(model),
            other => Err(other.is_not(FORECAST)),
        }
    }
}

impl Panel {
    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        envelope::seal(&Record::Panel(
            self.iter().map(|(id, model)| (id.to_owned(), model.into())).collect(),
        ))
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// As [`ModelFile::load`], or if the file holds another kind of model.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        match ModelFile::load(path)? {
            ModelFile::Panel(panel) => Ok(panel),
            other => Err(other.is_not(PANEL)),
        }
    }
}

impl Regressor {
    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        envelope::seal(&Record::Regression(Box::new(self.into())))
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// As [`ModelFile::load`], or if the file holds another kind of model.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        match ModelFile::load(path)? {
            ModelFile::Regression(model) => Ok(model),
            other => Err(other.is_not(REGRESSION)),
        }
    }
}
