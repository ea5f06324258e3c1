//! Regressions on tables: their columns as variables, and predictions as columns.

mod choice;
mod columns;
mod fit;
mod identifiers;
mod predict;
mod reading;
#[cfg(test)]
mod tests;

pub use columns::TableVariables;
pub use fit::TableFit;
pub use reading::Reading;
