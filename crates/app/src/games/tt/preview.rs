//! The sample that Options shows: the bottom of a well with a piece falling into it, and the next piece.

use std::time::Duration;

use xclassics_rules::tt::{Settings, Tt, Well};
use xclassics_rules::{Coach, Game, Recording, Replay, Seed};

use super::contents::{Sight, WellContents};
use super::palette::QUIET;
use super::settings::{GHOST, NEXT};
use super::well::{WIDE, WellPainter};
use crate::base::dates::minutes;
use crate::draw::grid::{At, Grid};
use crate::game::Sample;
use crate::session::ViewState;

const PIECES_AT_REST: u32 = 4;
/// The first row of the well that is in view.
const TOP_ROW: i32 = 11;
const NEXT_PIECE_ROWS: i32 = 4;
/// The piece falls for four rows.
const LENGTH: Duration = Duration::from_millis(800);

pub(super) fn sample(rules: &Settings) -> Sample<Tt> {
    let mut start = Recording::<Tt>::at(Replay::new(*rules, Seed::FIRST), Duration::ZERO);
    for _ in 0..PIECES_AT_REST {
        place_piece_well(&mut start);
    }
    let can_fall = |game: &Tt| !game.is_lost() && game.well().fits(game.piece().lowered());
    let is_above_view = |game: &Tt| game.piece().squares().any(|square| square.row < TOP_ROW);
    while is_above_view(start.game()) && can_fall(start.game()) {
        start.step();
    }
    Sample { start, length: LENGTH }
}

fn place_piece_well(recording: &mut Recording<Tt>) {
    let pieces = recording.game().pieces();
    for press in recording.game().hint(false).into_iter().flat_map(|hint| hint.keys) {
        recording.advance_to(Duration::from_millis(press.time.0.into()));
        recording.press(press.key);
    }
    while recording.game().pieces() == pieces && !recording.game().is_lost() {
        recording.step();
    }
}

pub(super) fn width(game: &Tt) -> i32 {
    WIDE * (game.well().width() + 2)
}

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, game: &Tt, corner: At) {
    let set = game.settings().set();
    let clock = game.settings().time_limit().map(minutes).unwrap_or_default();
    let contents = WellContents {
        shows_landing: state.preferences.is_on(&GHOST),
        ..WellContents::new(Some(game), Sight::Play, &clock)
    };
    // The well is drawn apart, so that its upper rows are cut off.
    let mut bottom = Grid::new(width(game), Well::DEPTH + 1 - TOP_ROW);
    WellPainter { grid: &mut bottom, look: state.look, set, left: 0, top: -TOP_ROW }
        .show(&contents);
    grid.paste(At { row: corner.row + NEXT_PIECE_ROWS, ..corner }, &bottom);

    if state.preferences.is_on(&NEXT) {
        grid.print(At { row: corner.row + 1, column: corner.column + WIDE }, "Next", QUIET);
        let mut painter = WellPainter { grid, look: state.look, set, left: 0, top: 0 };
        let above = At { row: corner.row - 1, ..corner };
        painter.piece_within(game.next_piece(), above, width(game) + 2 * WIDE, NEXT_PIECE_ROWS);
    }
}
