//! Aligned columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::words::{WIDTH, lines_of};
use crate::error::printable;

/// The spaces before each cell.
const GAP: usize = 2;

#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Vec<String>>,
    /// The columns that hold numbers, and so are aligned to the right.
    numeric: Vec<bool>,
}

impl Table {
    /// A table with a heading for each column, and whether it holds numbers.
    pub fn with_headings<T: Into<String>>(columns: impl IntoIterator<Item = (T, bool)>) -> Self {
        let (headings, numeric): (Vec<T>, _) = columns.into_iter().unzip();
        let mut table = Self { rows: Vec::new(), numeric };
        table.row(headings);
        table
    }

    /// A table without headings.
    pub fn with_numeric(numeric: impl IntoIterator<Item = bool>) -> Self {
        Self { rows: Vec::new(), numeric: numeric.into_iter().collect() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: Into<String>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell.into())).collect());
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = Vec::new();
        for row in &self.rows {
            widths.resize(widths.len().max(row.len()), 0);
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        widths
    }

    pub fn fits(&self) -> bool {
        self.widths().iter().map(|width| width + GAP).sum::<usize>() <= WIDTH
    }

    /// Continues the last column on further rows, as far as that makes the table fit.
    pub fn wrapped(mut self) -> Self {
        const NARROWEST: usize = 24;
        let widths = self.widths();
        let Some((_, others)) = widths.split_last() else { return self };
        let room = WIDTH.saturating_sub(others.iter().sum::<usize>() + GAP * widths.len());
        for mut row in std::mem::take(&mut self.rows) {
            let last = if row.len() == widths.len() { row.pop() } else { None };
            let Some(last) = last else {
                self.rows.push(row);
                continue;
            };
            for line in lines_of(&last, room.max(NARROWEST), false) {
                row.push(line);
                self.rows.push(std::mem::replace(&mut row, vec![String::new(); others.len()]));
            }
        }
        self
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let widths = self.widths();
        for row in &self.rows {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                let is_numeric = self.numeric.get(column).is_some_and(|&numeric| numeric);
                line.extend(if is_numeric {
                    ["  ", &padding, cell]
                } else {
                    ["  ", cell, &padding]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
