//! The flags that every command takes.

use std::{error::Error, str::FromStr};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use dpnn::table::{Decimal, Table};

use crate::report::Format;

/// The flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "General", next_display_order = 100)]
pub(crate) struct Common {
    /// How to print: `table` is for people and rounds; the other two lose no digit
    #[arg(long, global = true, value_enum, default_value_t = Format::Table)]
    pub(crate) format: Format,
    /// The sheet of a workbook, by name or number [default: the first that holds a table]
    #[arg(long, global = true)]
    pub(crate) sheet: Option<String>,
    /// The file's decimal mark, where its numbers do not show it
    #[arg(long, global = true, value_parser = choice::<Decimal>(&["point", "comma"]))]
    pub(crate) decimal: Option<Decimal>,
    /// The words or numbers that mean "missing", in place of those that are found; or none
    #[arg(long, global = true, value_name = "A,B|none", value_delimiter = ',')]
    #[arg(allow_hyphen_values = true)]
    missing: Option<Vec<String>>,
    /// Leave out the rows that are errors, and count them in a note
    #[arg(long, global = true)]
    skip_bad_rows: bool,
    /// Take rows that an update would refuse, and replace a file that would be kept
    #[arg(long, global = true)]
    pub(crate) force: bool,
    /// How many threads to use; results are the same with any [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

impl Common {
    /// `table`, with what the flags say of missing values and bad rows.
    pub(crate) fn with_rules(&self, mut table: Table) -> Table {
        if let Some(codes) = self.missing.clone() {
            table = table.with_missing(if codes == ["none"] { Vec::new() } else { codes });
        }
        if self.skip_bad_rows { table.skipping_bad_rows() } else { table }
    }
}

/// Parses one of `names`, which help and completions then list, as the library spells it.
pub(crate) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
