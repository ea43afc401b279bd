//! The screen of a race: the player's well, a narrow panel, and the rival's well.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;

use super::column::TextColumn;
use super::contents::{Sight, WellContents};
use super::cramped::{self, WELL_ROWS};
use super::palette::{ACCENT, QUIET};
use super::settings::NEXT;
use super::well::WellPainter;
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::{Race, ViewState};

/// The panel has at most so many columns. Two of the widest wells leave it only 12.
const WIDEST_PANEL: i32 = 24;
const NEXT_PIECE_ROW: i32 = 17;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, race: &Race<Tt>) {
    let contents = WellContents::of(state);
    let Some(game) = contents.game else { return };
    let Some(rival) = &state.status.rival else { return };
    let mut well =
        WellPainter { grid, look: state.look, set: game.settings().set(), left: 0, top: 0 };
    well.show(&contents);
    let well_width = well.width();
    let has_rival = cramped::has_room_for_rival(well.grid, well_width);
    let wells = if has_rival { 2 } else { 1 };
    let width = (well.grid.columns() - wells * well_width).min(WIDEST_PANEL);
    if has_rival {
        well.left = well_width + width;
        well.show(&contents.for_rival(race.game(), &rival.score.label));
    }

    let at = At { row: 0, column: well_width };
    let mut panel = TextColumn { grid: well.grid, at, width, end: WELL_ROWS, align: Align::Centre };
    panel.text("TETRIS FOR", ACCENT);
    panel.text("TERMINALS", ACCENT);
    panel.text("Mike Taylor", QUIET);
    panel.gap();
    panel.figure("You", &game.score().to_string());
    panel.labelled(&rival.score);
    if let Some(result) = &state.status.result {
        panel.result(result);
        return;
    }
    panel.labelled(&rival.lead);
    if state.preferences.is_on(&NEXT) && contents.sight != Sight::Nothing {
        panel.text("Next:", Style::PLAIN);
        let origin = At { row: NEXT_PIECE_ROW, column: at.column + width / 2 - 1 };
        well.piece_at(game.next_piece(), origin);
    }
}
