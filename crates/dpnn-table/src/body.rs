//! The rows of a table, with the cells of the columns that are wanted.

use std::{borrow::Cow, collections::BTreeMap};

use crate::{
    cells::column::Column,
    error::TableError,
    layout::{rows, schema::Layout},
    note::Log,
    table::{Source, Table},
};

pub(crate) struct Body<'a> {
    pub(crate) table: &'a Table,
    /// The table's own, but for the names that it may have from an earlier file.
    pub(crate) layout: &'a Layout,
    /// The line of each row.
    pub(crate) lines: Cow<'a, [usize]>,
    columns: BTreeMap<usize, Cow<'a, Column>>,
}

impl<'a> Body<'a> {
    pub(crate) fn read(
        table: &'a Table,
        layout: &'a Layout,
        wanted: &[usize],
        log: &mut Log,
    ) -> Result<Self, TableError> {
        if let Some(index) = wanted.iter().find(|&&index| index >= layout.names.len()) {
            let name = index.saturating_add(1).to_string();
            return Err(TableError::NoColumn { name, columns: layout.names.clone() });
        }
        let (lines, columns) = match &table.source {
            Source::Text(text) => {
                // In a sheet no cell can slip into another column.
                let width = table.sheet.is_none().then_some(layout.names.len());
                let (lines, cells) = rows::read(text, wanted, width, log)?;
                (
                    lines.into(),
                    cells.into_iter().map(|(c, cells)| (c, Cow::Owned(cells.into()))).collect(),
                )
            }
            Source::Columns(columns, lines) => {
                (lines.into(), wanted.iter().map(|&c| (c, Cow::Borrowed(&columns[c]))).collect())
            }
        };
        let body = Self { table, layout, lines, columns };
        body.check_calculated(|column| body.columns.contains_key(&column))?;
        Ok(body)
    }

    /// A column that was asked for.
    pub(crate) fn column(&self, column: usize) -> &Column {
        &self.columns[&column]
    }

    pub(crate) fn name(&self, column: usize) -> String {
        self.layout.names[column].clone()
    }

    /// Refuses a formula with no computed value in a row, if its column `matters`.
    pub(crate) fn check_calculated(
        &self,
        matters: impl Fn(usize) -> bool,
    ) -> Result<(), TableError> {
        let mut formulas = self.table.sheet.iter().flat_map(|sheet| &sheet.uncalculated);
        let found = formulas
            .find(|(line, column)| matters(*column) && self.lines.binary_search(line).is_ok());
        found.map_or(Ok(()), |&(line, _)| Err(TableError::Uncalculated { line }))
    }
}
