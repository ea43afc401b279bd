//! The size of a screen or of a picture, in characters.

use crate::ui::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Size {
    pub(super) fn of(grid: &Grid) -> Self {
        Self { columns: grid.rows().next().map_or(0, <[Cell]>::len), rows: grid.rows().count() }
    }
}
