//! How tt is viewed: what each stage puts on a terminal of up to 80 columns and 24 rows.

use xclassics_rules::Game;
use xclassics_rules::tt::{Tt, Well};
use xclassics_screen::{Identity, Point, Size, Sprites};

use super::contents::{Contents, Sight};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use super::{cramped, footer, modern, pages, palette, panel, race, side};
use crate::base::theme::Layout;
use crate::draw::View;
use crate::draw::canvas::Canvas;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, Style};
use crate::draw::sheet::{self, bitmap};
use crate::session::ViewState;

const ROWS: i32 = 24;
/// As in 1989.
const FEWEST_COLUMNS: usize = 64;
/// From the panel's first column to "Next:".
const NEXT_INDENT: i32 = 22;
const NEXT_ROW: i32 = 8;
/// The next piece's origin is so far beyond twice the width of the well.
const NEXT_PIECE_INDENT: i32 = 14;
/// No piece reaches further to the left of its origin, or to the right.
const NEXT_PIECE_REACH: (i32, i32) = (2 * WIDE, 3 * WIDE);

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

/// The same for a terminal of some size. It is larger than one that is too small.
pub(crate) fn grid_within(state: &ViewState<'_, Tt>, columns: usize, rows: usize) -> Grid {
    let mut grid = Grid::new(
        columns.clamp(FEWEST_COLUMNS, panel::COLUMNS as usize) as i32,
        rows.clamp(cramped::WELL_ROWS as usize, ROWS as usize) as i32,
    );
    match (state.page, state.race) {
        (Some(page), _) => pages::draw(&mut grid, state, page),
        (None, _) if state.look.layout == Layout::Modern => modern::draw(&mut grid, state),
        (None, Some(race)) => race::draw(&mut grid, state, race),
        (None, None) => well_and_panel(&mut grid, state),
    }
    let beside_well = beside_well(&grid, state);
    footer::draw(&mut grid, state, beside_well);
    grid
}

/// The first column that is clear of the player's well.
fn beside_well(grid: &Grid, state: &ViewState<'_, Tt>) -> i32 {
    let set = Contents::of(state).game.map_or(state.rules, Tt::settings).set();
    let width = WIDE * (Well::new(set).width() + 2);
    match state.look.layout {
        Layout::Original => width + WIDE,
        Layout::Modern => modern::left_of_well(grid, state, width) + width,
    }
}

fn well_and_panel(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let contents = Contents::of(state);
    let rules = contents.game.map_or(state.rules, Tt::settings);
    let mut well = WellPainter { grid, look: state.look, set: rules.set(), left: 0, top: 0 };
    let (inside, column) = (well.inside(), well.inside() + 3 * WIDE);
    well.show(&contents);
    panel::panel(well.grid, column, rules, contents.game);
    if !side::draw(well.grid, state, column) {
        panel::keys(well.grid, state, column);
    }
    if state.preferences.is_on(&NEXT) {
        let (label, (left, right)) = ("Next:", NEXT_PIECE_REACH);
        let usual = 2 * inside + NEXT_PIECE_INDENT;
        let origin = At { row: NEXT_ROW + 1, column: usual.min(well.grid.columns() - right) };
        if origin.column == usual
            || origin.column - left >= column + NEXT_INDENT + label.len() as i32
        {
            well.grid.print(
                At { row: NEXT_ROW, column: column + NEXT_INDENT },
                label,
                Style::PLAIN,
            );
        }
        if let Some(game) = contents.game.filter(|_| contents.sight != Sight::Nothing) {
            well.piece_at(game.next_piece(), origin);
        }
    }
}
