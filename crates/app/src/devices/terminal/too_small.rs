//! What is shown in place of a picture that does not fit.

use super::size::Size;
use crate::base::text::wrap;
use crate::ui::grid::{At, Grid, Style};

pub(super) fn message(size: Size, needed: Size) -> Grid {
    let text = [
        format!("This needs {} columns and {} rows.", needed.columns, needed.rows),
        format!("The terminal has {} and {}.", size.columns, size.rows),
        "Enlarge it, or press Ctrl-C to save and quit.".to_owned(),
    ];
    let (columns, rows) = (size.columns.clamp(1, needed.columns), size.rows.min(needed.rows));
    let mut grid = Grid::new(columns as i32, rows as i32);
    let lines = text.into_iter().flat_map(|sentence| wrap(&[sentence], columns, needed.rows));
    lines.zip(0..).for_each(|(line, row)| grid.print(At { row, column: 0 }, &line, Style::PLAIN));
    grid
}
