#![doc = include_str!("../README.md")]
// Without the reader, the settings and the state are only carried.
#![cfg_attr(not(feature = "csv"), allow(dead_code))]

mod settings;

pub use settings::{
    conventions::{DateOrder, Decimal, ParseSettingError},
    period::Period,
    selection::{Absent, Dates, Last, Ranges, Selection},
    state::ReadState,
};

// Each of these modules uses only those above it.
#[cfg(feature = "csv")]
mod error;

#[cfg(feature = "csv")]
mod note;

#[cfg(feature = "csv")]
mod cells;

#[cfg(feature = "csv")]
mod layout;

#[cfg(feature = "csv")]
mod table;

#[cfg(feature = "csv")]
mod source;

#[cfg(feature = "csv")]
mod body;

#[cfg(feature = "csv")]
mod values;

#[cfg(feature = "csv")]
mod dates;

#[cfg(feature = "csv")]
mod columns;

#[cfg(feature = "csv")]
mod series;

#[cfg(feature = "csv")]
mod variables;

#[cfg(all(test, feature = "csv"))]
mod tests;

#[cfg(feature = "csv")]
pub use {
    cells::column::Column,
    error::TableError,
    note::Note,
    series::summary::{LongTable, Summary},
    source::options::Options,
    table::{MAX_BYTES, MAX_LINES, Table},
    variables::{Content, Numbers, Pair},
};
