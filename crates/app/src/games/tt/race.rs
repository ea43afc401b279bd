//! The screen of a race: the player's well, a narrow panel, and the rival's well.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;

use super::column::TextColumn;
use super::contents::{Contents, Sight};
use super::cramped::{self, WELL_ROWS};
use super::palette::{ACCENT, QUIET};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::{Race, ViewState};

/// Between two wells of the widest kind there is room for only 12.
const WIDEST_PANEL: i32 = 24;
const NEXT_PIECE_ROW: i32 = 17;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, race: &Race<Tt>) {
    let contents = Contents::of(state);
    let (Some(game), Some(rival)) = (contents.game, &state.status.rival) else { return };
    let mut well =
        WellPainter { grid, look: state.look, set: game.settings().set(), left: 0, top: 0 };
    well.show(&contents);
    let left = well.inside() + 2 * WIDE;
    let has_rival = cramped::has_room_for_rival(well.grid, left);
    let width = (well.grid.columns() - left - if has_rival { left } else { 0 }).min(WIDEST_PANEL);
    well.left = left + width;
    // The rival's pieces are the player's own, so a pause hides them too.
    let sight = if contents.sight == Sight::Play { Sight::End } else { contents.sight };
    if has_rival {
        well.show(&Contents::new(Some(race.game()), sight, &rival.score.label));
    }

    let at = At { row: 0, column: left };
    let mut panel = TextColumn { grid: well.grid, at, width, end: WELL_ROWS, align: Align::Centre };
    panel.text("TETRIS FOR", ACCENT);
    panel.text("TERMINALS", ACCENT);
    panel.text("Mike Taylor", QUIET);
    panel.gap();
    panel.figure("You", &game.score().to_string());
    panel.labelled(&rival.score);
    if let Some(result) = &state.status.result {
        return panel.result(result);
    }
    panel.labelled(&rival.lead);
    if state.preferences.is_on(&NEXT) && contents.sight != Sight::Nothing {
        panel.text("Next:", Style::PLAIN);
        well.piece_at(game.next_piece(), At { row: NEXT_PIECE_ROW, column: left + width / 2 - 1 });
    }
}
