//! A table of figures, for the terminal and for a page.

use std::fmt;

/// The first column is aligned left and the others right.
pub struct Table {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<const N: usize>(header: [&'static str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { header: header.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }
}

/// Ends in an empty line. A table without rows shows nothing.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let header: Vec<_> = self.header.iter().map(ToString::to_string).collect();
        let rows = || [&header].into_iter().chain(&self.rows);
        let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..header.len()).map(width).collect();
        for row in rows() {
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if column == 0 { write!(f, "{cell:width$}") } else { write!(f, "  {cell:>width$}") }?;
            }
            writeln!(f)?;
        }
        writeln!(f)
    }
}
