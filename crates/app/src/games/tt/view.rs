//! How tt is viewed: what each stage puts on a terminal of up to 80 columns and 24 rows.

use xclassics_rules::Game;
use xclassics_rules::tt::{Tt, Well};
use xclassics_screen::{Identity, Point, Size, Sprites};

use super::contents::WellContents;
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use super::{cramped, footer, modern, pages, palette, panel, race, side, trial};
use crate::base::theme::Layout;
use crate::draw::View;
use crate::draw::canvas::Canvas;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, Style};
use crate::draw::sheet::{self, bitmap};
use crate::session::ViewState;

const ROWS: i32 = 24;
/// The original of 1989 needed so many columns too.
const FEWEST_COLUMNS: usize = 64;
const NEXT_LABEL: &str = "Next:";
/// How far the next piece's label is from the panel's first column.
const NEXT_INDENT: i32 = 22;
const NEXT_ROW: i32 = 8;
/// The next piece's origin is so far beyond twice the width of the well.
const NEXT_PIECE_INDENT: i32 = 14;
/// No piece reaches more columns to the left of its origin.
const PIECE_REACH_LEFT: i32 = 2 * WIDE;
/// No piece reaches more columns to the right of its origin.
const PIECE_REACH_RIGHT: i32 = 3 * WIDE;

pub(crate) struct TtView;

impl View for TtView {
    type Game = Tt;

    const SIZE: Size = Size::new(
        panel::COLUMNS * Font::Terminal.cell().width,
        ROWS * Font::Terminal.cell().height,
    );

    fn identity() -> Identity {
        Identity {
            name: Tt::NAME,
            class: "Tt-x",
            title: "tt-x: Tetris for Terminals",
            icon: sheet::icon(bitmap!("icon-tt-x"), palette::ICON),
        }
    }

    fn new(_sprites: &mut Sprites) -> Self {
        Self
    }

    fn paint(&mut self, state: &ViewState<'_, Tt>, canvas: &mut Canvas<'_>) {
        canvas.grid(Font::Terminal, &grid(state), Point::default());
    }
}

/// The whole screen.
pub(crate) fn grid(state: &ViewState<'_, Tt>) -> Grid {
    grid_within(state, panel::COLUMNS as usize, ROWS as usize)
}

/// The screen for a terminal of some size. If the terminal is too small, the screen is larger.
pub(crate) fn grid_within(state: &ViewState<'_, Tt>, columns: usize, rows: usize) -> Grid {
    let mut grid = Grid::new(
        columns.clamp(FEWEST_COLUMNS, panel::COLUMNS as usize) as i32,
        rows.clamp(cramped::WELL_ROWS as usize, ROWS as usize) as i32,
    );
    if let Some(page) = state.page {
        pages::draw(&mut grid, state, page);
    } else if let Some(status) = &state.status.trial {
        trial::draw(&mut grid, state, status);
        return grid;
    } else if state.look.layout == Layout::Modern {
        modern::draw(&mut grid, state);
    } else if let Some(race) = state.race {
        race::draw(&mut grid, state, race);
    } else {
        well_and_panel(&mut grid, state);
    }
    let beside_well = beside_well(&grid, state);
    footer::draw(&mut grid, state, beside_well);
    grid
}

/// The first column that is clear of the player's well.
fn beside_well(grid: &Grid, state: &ViewState<'_, Tt>) -> i32 {
    let set = WellContents::of(state).game.map_or(state.rules, Tt::settings).set();
    let width = WIDE * (Well::new(set).width() + 2);
    match state.look.layout {
        Layout::Original => width + WIDE,
        Layout::Modern => modern::left_of_well(grid, state, width) + width,
    }
}

fn well_and_panel(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let contents = WellContents::of(state);
    let rules = contents.game.map_or(state.rules, Tt::settings);
    let mut well = WellPainter { grid, look: state.look, set: rules.set(), left: 0, top: 0 };
    let column = well.width() + WIDE;
    well.show(&contents);
    panel::draw(well.grid, column, rules, contents.game);
    if let Some(result) = &state.status.result {
        side::draw(well.grid, result, column);
    }
    if state.status.result.is_none() || !side::hides_keys(well.grid, column) {
        panel::draw_keys(well.grid, state, column);
    }
    if state.preferences.is_on(&NEXT) {
        draw_next(&mut well, &contents, column);
    }
}

/// On a narrow terminal the piece moves left, and its label gives way if the two could touch.
fn draw_next(well: &mut WellPainter<'_>, contents: &WellContents<'_>, panel: i32) {
    let usual_column = 2 * well.inside() + NEXT_PIECE_INDENT;
    let column = usual_column.min(well.grid.columns() - PIECE_REACH_RIGHT);
    let label = At { row: NEXT_ROW, column: panel + NEXT_INDENT };
    let is_clear_of_label = column - PIECE_REACH_LEFT >= label.column + NEXT_LABEL.len() as i32;
    if column == usual_column || is_clear_of_label {
        well.grid.print(label, NEXT_LABEL, Style::PLAIN);
    }
    if let Some(game) = contents.visible_game() {
        well.piece_at(game.next_piece(), At { row: NEXT_ROW + 1, column });
    }
}
