//! How tt is viewed: what each stage puts on a terminal of 80 columns and 24 rows.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;
use xclassics_screen::{Identity, Point, Size, Sprites};

use super::contents::{Contents, Sight};
use super::settings::{GHOST, NEXT};
use super::well::{WIDE, WellPainter};
use super::{footer, modern, pages, palette, panel, race, side};
use crate::base::theme::Layout;
use crate::draw::View;
use crate::draw::canvas::Canvas;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, Style};
use crate::draw::sheet::{self, bitmap};
use crate::session::ViewState;

const ROWS: i32 = 24;
/// From the panel's first column to "Next:".
const NEXT_INDENT: i32 = 22;
const NEXT_ROW: i32 = 8;
/// The next piece's origin is so far beyond twice the width of the well.
const NEXT_PIECE_INDENT: i32 = 14;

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
    let mut grid = Grid::new(panel::COLUMNS, ROWS);
    match (state.page, state.race) {
        (Some(page), _) => pages::draw(&mut grid, state, page),
        (None, _) if state.look.layout == Layout::Modern => modern::draw(&mut grid, state),
        (None, Some(race)) => race::draw(&mut grid, state, race),
        (None, None) => well_and_panel(&mut grid, state),
    }
    footer::draw(&mut grid, state);
    grid
}

fn well_and_panel(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let contents = Contents::of(state);
    let rules = contents.game.map_or(state.rules, Tt::settings);
    let mut well = WellPainter { grid, look: state.look, set: rules.set(), left: 0, top: 0 };
    let (inside, column) = (well.inside(), well.inside() + 3 * WIDE);
    well.show(&contents, state.preferences.is_on(&GHOST));
    panel::panel(well.grid, column, rules, contents.game);
    if !side::draw(well.grid, state, column) {
        panel::keys(well.grid, state, column);
    }
    if state.preferences.is_on(&NEXT) {
        well.grid.print(At { row: NEXT_ROW, column: column + NEXT_INDENT }, "Next:", Style::PLAIN);
        if let Some(game) = contents.game.filter(|_| contents.sight != Sight::Nothing) {
            let origin = At { row: NEXT_ROW + 1, column: 2 * inside + NEXT_PIECE_INDENT };
            well.piece_at(game.next_piece(), origin);
        }
    }
}
