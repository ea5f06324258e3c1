//! The bytes around a record: magic number, format version, content, checksum.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{FileError, ensure};

/// The most bytes that a model file may have: 1 GiB.
pub const MAX_BYTES: usize = 1 << 30;

/// The first byte is not text, so no table starts like this.
pub(super) const MAGIC: &[u8; 8] = b"\x89DPNN\r\n\x1a";

/// With fixed-width integers, bincode's limit counts exactly the bytes that it reads.
fn encoding<const LIMIT: usize>() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<LIMIT>()
}

pub(super) fn check_size(bytes: u64) -> Result<(), FileError> {
    let limit = MAX_BYTES;
    if bytes > limit as u64 { Err(FileError::TooLarge { bytes, limit }) } else { Ok(()) }
}

pub(super) fn seal(version: u32, record: &impl Serialize) -> Result<Vec<u8>, FileError> {
    let mut bytes = [MAGIC.as_slice(), &version.to_le_bytes()].concat();
    bincode::serde::encode_into_std_write(record, &mut bytes, encoding::<MAX_BYTES>())
        .map_err(|_| FileError::Invalid { rule: "a model can be encoded" })?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The format version, and the content.
pub(super) fn open(bytes: &[u8]) -> Result<(u32, &[u8]), FileError> {
    check_size(bytes.len() as u64)?;
    let rest = bytes.strip_prefix(MAGIC).ok_or(FileError::NotAModel)?;
    let (version, rest) = rest.split_first_chunk().ok_or(FileError::Checksum)?;
    let (content, checksum) = rest.split_last_chunk().ok_or(FileError::Checksum)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(FileError::Checksum);
    }
    Ok((u32::from_le_bytes(*version), content))
}

/// bincode allocates what a stored length claims, up to a limit that is fixed at compile time. So
/// a small file gets a small limit.
pub(super) fn decode<T: DeserializeOwned>(content: &[u8]) -> Result<T, FileError> {
    const SMALL: usize = 1 << 24;
    let decoded = match content.len() {
        ..SMALL => bincode::serde::decode_from_slice(content, encoding::<SMALL>()),
        _ => bincode::serde::decode_from_slice(content, encoding::<MAX_BYTES>()),
    };
    let rule = "its content is one whole record";
    let (record, used) = decoded.map_err(|_| FileError::Invalid { rule })?;
    ensure(used == content.len(), rule)?;
    Ok(record)
}
