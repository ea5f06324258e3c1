//! Saving and loading each kind of model.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::atomic::{Replace, Staged};
use super::envelope::{self, MAX_BYTES};
use super::error::FileError;
use super::{v1, v2};
use crate::forecast::{Model, Panel};
use crate::regression::Regressor;

const FORECAST: &str = "the forecaster of one series";
const PANEL: &str = "the forecasters of many series";
const REGRESSION: &str = "a regression";

/// What a model file holds.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for a file, and callers match on it")]
pub enum ModelFile {
    /// The forecaster of one series.
    Forecast(Model),
    /// The forecasters of many series.
    Panel(Panel),
    /// A regression.
    Regression(Regressor),
}

impl ModelFile {
    /// Reads a model of any kind.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(&read(path.as_ref())?)
    }

    /// Reads a model from the bytes of its file.
    ///
    /// # Errors
    /// If they are not a model's, are damaged, are too many, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        match envelope::open(bytes)? {
            (v1::VERSION, content) => Self::from_format_1(envelope::decode(content)?),
            (v2::VERSION, content) => Self::from_format_2(envelope::decode(content)?),
            (found, _) => Err(FileError::Version { found, newest: v2::VERSION }),
        }
    }

    fn from_format_1(record: v1::Record) -> Result<Self, FileError> {
        Ok(match record {
            v1::Record::Forecast(record) => Self::Forecast((*record).try_into()?),
            v1::Record::Panel(records) => Self::Panel(panel(records)?),
            v1::Record::Regression(record) => Self::Regression((*record).try_into()?),
        })
    }

    fn from_format_2(record: v2::Record) -> Result<Self, FileError> {
        Ok(match record {
            v2::Record::Forecast(record, reading) => {
                let mut model = Model::try_from(*record)?;
                model.reading = reading;
                Self::Forecast(model)
            }
            v2::Record::Panel(records, reading) => {
                let mut panel = panel(records)?;
                panel.reading = reading;
                Self::Panel(panel)
            }
            v2::Record::Regression(record) => Self::Regression((*record).try_into()?),
        })
    }

    /// Its forecasters. That of one series becomes the [`Panel`] that stands for it.
    ///
    /// # Errors
    /// [`FileError::Kind`] for a regression.
    pub fn into_panel(self) -> Result<Panel, FileError> {
        match self {
            Self::Forecast(model) => Ok(model.into()),
            Self::Panel(panel) => Ok(panel),
            Self::Regression(_) => Err(self.is_not("a forecaster")),
        }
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
        match v2::ModelRecord::new(self)? {
            v2::ModelRecord::Format1(record) => {
                envelope::seal(v1::VERSION, &v1::Record::Forecast(record))
            }
            record => envelope::seal(
                v2::VERSION,
                &v2::Record::Forecast(record.into(), self.reading.clone()),
            ),
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`ModelFile::from_bytes`], or if they hold another kind of model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        match ModelFile::from_bytes(bytes)? {
            ModelFile::Forecast(model) => Ok(model),
            other => Err(other.is_not(FORECAST)),
        }
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written, or would replace one that is read-only
    /// or no model.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write(path.as_ref(), &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(&read(path.as_ref())?)
    }
}

impl Panel {
    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        if let Some(model) = self.single() {
            return model.to_bytes();
        }
        let old = |(id, model): (&str, _)| Some((id.to_owned(), v1::ModelRecord::new(model)?));
        if !self.is_empty()
            && let Some(records) = self.iter().map(old).collect()
        {
            return envelope::seal(v1::VERSION, &v1::Record::Panel(records));
        }
        let record = |(id, model): (&str, _)| Ok((id.to_owned(), v2::ModelRecord::new(model)?));
        let records = self.iter().map(record).collect::<Result<_, FileError>>()?;
        envelope::seal(v2::VERSION, &v2::Record::Panel(records, self.reading.clone()))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`ModelFile::from_bytes`], or if they hold another kind of model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        ModelFile::from_bytes(bytes)?.into_panel()
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written, or would replace one that is read-only
    /// or no model.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write(path.as_ref(), &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(&read(path.as_ref())?)
    }
}

impl Regressor {
    /// The bytes of its file.
    ///
    /// # Errors
    /// [`FileError::TooLarge`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        envelope::seal(v2::VERSION, &v2::Record::Regression(Box::new(self.into())))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`ModelFile::from_bytes`], or if they hold another kind of model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        match ModelFile::from_bytes(bytes)? {
            ModelFile::Regression(model) => Ok(model),
            other => Err(other.is_not(REGRESSION)),
        }
    }

    /// Writes its file, atomically.
    ///
    /// # Errors
    /// If the file would be too large or cannot be written, or would replace one that is read-only
    /// or no model.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write(path.as_ref(), &self.to_bytes()?)
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(&read(path.as_ref())?)
    }
}

fn panel<R>(records: Vec<(String, R)>) -> Result<Panel, FileError>
where
    Model: TryFrom<R, Error = FileError>,
{
    records.into_iter().map(|(id, record)| Ok((id, record.try_into()?))).collect()
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut staged = Staged::default();
    staged.add(path, bytes, Replace::Model)?;
    staged.commit()
}

/// A file that is too large is refused before it is read.
fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |source| FileError::Read { path: path.to_owned(), source };
    let file = File::open(path).map_err(failed)?;
    envelope::check_size(file.metadata().map_err(failed)?.len())?;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}
