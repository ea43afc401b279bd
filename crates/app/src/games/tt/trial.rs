//! The screen of a review's moment: the well, and beside it what the marks mean and what to do.

use xclassics_rules::tt::Tt;

use super::column::TextColumn;
use super::contents::WellContents;
use super::cramped::{self, WELL_ROWS};
use super::footer::CREDIT;
use super::palette::{ACCENT, ALERT, HINT, QUIET};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use crate::base::theme::Layout;
use crate::draw::grid::{At, Grid, Style, Tile};
use crate::menu::Align;
use crate::session::{TrialStatus, ViewState};

const TEXT_WIDTH: i32 = 28;
const NEXT_PIECE_ROWS: i32 = 5;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, trial: &TrialStatus) {
    let contents = WellContents::of(state);
    let Some(game) = contents.game else { return };
    let mut well =
        WellPainter { grid, look: state.look, set: game.settings().set(), left: 0, top: 0 };
    if state.look.layout == Layout::Modern {
        well.left = (well.grid.columns() - well.width() - WIDE - TEXT_WIDTH) / 2;
        well.top = i32::from(!cramped::is_short(well.grid));
    }
    well.show(&contents);

    let at = At { row: well.top + 1, column: well.left + well.width() + WIDE };
    let mut side =
        TextColumn { grid: well.grid, at, width: TEXT_WIDTH, end: WELL_ROWS, align: Align::Left };
    side.text(&trial.title, QUIET);
    side.gap();
    side.text(&trial.headline, ACCENT);
    side.text(&trial.detail, Style::PLAIN);
    side.gap();
    if contents.mistake.is_some() {
        legend(&mut side, Tile::Mistake, ALERT, "where the piece went");
    }
    if contents.hint.is_some() {
        legend(&mut side, Tile::Hint, HINT, "where it should go");
    }
    let keys = &state.status.next_keys;
    for key in keys.any_key.iter().chain(&keys.others) {
        side.text(&key.to_string(), QUIET);
    }

    if state.preferences.is_on(&NEXT) {
        let label = At { row: WELL_ROWS - NEXT_PIECE_ROWS / 2 - 2, ..at };
        well.grid.print(label, "Next", QUIET);
        let corner = At { row: WELL_ROWS - NEXT_PIECE_ROWS - 1, column: at.column + 3 * WIDE };
        well.piece_within(game.next_piece(), corner, 5 * WIDE, NEXT_PIECE_ROWS);
    }
    let last_row = At { row: grid.row_count() - 1, column: 0 };
    if cramped::is_short(grid) {
        grid.print(At { column: at.column, ..last_row }, cramped::SHORT_CREDIT, QUIET);
    } else {
        grid.print_centred(last_row, grid.columns(), CREDIT, QUIET);
    }
}

fn legend(side: &mut TextColumn<'_>, tile: Tile, style: Style, meaning: &str) {
    side.grid.tile(side.at, tile, style);
    side.grid.print(At { column: side.at.column + WIDE + 1, ..side.at }, meaning, Style::PLAIN);
    side.gap();
    side.gap();
}
