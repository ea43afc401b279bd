//! The modern layout: the well in the middle, with the score and the next piece beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Tt, Well};

use super::column::TextColumn;
use super::contents::{Contents, Sight};
use super::cramped;
use super::palette::{self, FRAME, QUIET};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};

use crate::draw::card::{self, Card};
use crate::draw::grid::{At, Grid};

use crate::input::{Action, When};
use crate::menu::Align;
use crate::session::{GameResult, Race, Status, Subject, ViewState};

/// Of each column beside the well. Two of the widest wells leave just so much between them.
const SIDE: i32 = 12;
const BOX_ROWS: i32 = 7;
const NAME: &str = "TETRIS";
const KEYS: [(&str, &[Action]); 4] = [
    ("Move", &[Action::Left, Action::Right]),
    ("Rotate", &[Action::Rotate]),
    ("Drop", &[Action::Drop]),
    ("Pause", &[Action::Pause]),
];

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let mut contents = Contents::of(state);
    let rules = contents.game.map_or(state.rules, Tt::settings);
    let status = &state.status;
    if let Some(result) = &status.result {
        return draw_card(grid, state, result);
    }
    if contents.game.is_none() {
        let credit = if cramped::is_short(grid) { cramped::SHORT_CREDIT } else { "" };
        let turn = status.greeting.turn.clone().unwrap_or_default();
        contents.text = ["FOR TERMINALS", credit, "", &turn, ""].map(str::to_owned).into();
        contents.text.extend(status.next_keys.any_key.as_ref().map(ToString::to_string));
    }

    if matches!(state.subject, Subject::Between { .. }) {
        contents.message.clear();
    }
    let top = (grid.row_count() - Well::DEPTH - 3).clamp(0, 1);
    let mut well = WellPainter { grid, look: state.look, set: rules.set(), left: 0, top };
    let width = well.inside() + 2 * WIDE;
    well.left = left_of_well(well.grid, state, width);
    well.show(&contents);
    if contents.game.is_none() {
        draw_name(well.grid, At { row: top + 3, column: well.left + width / 2 });
    }
    let (left, right) = (well.left - SIDE - 1, well.left + width);
    match (state.race, contents.game) {
        (Some(race), Some(game)) => {
            draw_race(&mut well, state, &contents, (game, race), At { row: top, column: right });
        }
        (_, None) => {
            draw_keys(&mut side(well.grid, top + 1, left), state);
            let mut side = side(well.grid, top + 1, right + 1);
            for best in &status.greeting.bests {
                side.text(best, QUIET);
                side.gap();
            }
            draw_notes(&mut side, status);
        }
        (None, Some(game)) => {
            draw_figures(&mut side(well.grid, top + 1, left), status, game);
            let row = draw_next(&mut well, state, &contents, At { row: top, column: right + 1 });
            draw_notes(&mut side(well.grid, row, right + 1), status);
        }
    }
}

/// In the colours of the pieces, around the column of `middle`.
fn draw_name(grid: &mut Grid, middle: At) {
    const TIMES: u8 = 3;
    let columns =
        (middle.column - NAME.len() as i32 * i32::from(TIMES) / 2..).step_by(TIMES.into());
    let colours = PieceSet::Four.kinds().map(|kind| palette::of_piece(PieceSet::Four, kind));
    for ((letter, column), style) in NAME.chars().zip(columns).zip(colours) {
        grid.print_large(At { column, ..middle }, &letter.to_string(), TIMES, style);
    }
}

/// `width` is that of a well, with its sides.
pub(super) fn left_of_well(grid: &Grid, state: &ViewState<'_, Tt>, width: i32) -> i32 {
    let has_rival = state.race.is_some() && cramped::has_room_for_rival(grid, width);
    (grid.columns() - width - if has_rival { width + SIDE } else { 0 }) / 2
}

fn side(grid: &mut Grid, row: i32, column: i32) -> TextColumn<'_> {
    let end = cramped::WELL_ROWS;
    TextColumn { grid, at: At { row, column }, width: SIDE, end, align: Align::Centre }
}

fn draw_figures(side: &mut TextColumn<'_>, status: &Status<'_>, game: &Tt) {
    side.score("Score", game.score());
    side.figure("Lines", &game.lines().to_string());
    side.figure("Pieces", &game.pieces().to_string());
    if let Some(to_beat) = &status.to_beat {
        side.labelled(to_beat);
    }
    if status.timeline.is_some() {
        // The timeline has taken the credit's line, and a GIF goes to people who know nothing else.
        side.figure("A game by", "Mike Taylor");
    }
}

/// Returns the first row under it.
fn draw_next(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    contents: &Contents<'_>,
    at: At,
) -> i32 {
    if !state.preferences.is_on(&NEXT) {
        return at.row + 1;
    }
    well.grid.frame(at, SIDE, BOX_ROWS, FRAME);
    well.grid.print_centred(at, SIDE, " Next ", QUIET);
    if let Some(game) = contents.game.filter(|_| contents.sight != Sight::Nothing) {
        well.piece_within(
            game.next_piece(),
            At { row: at.row + 1, column: at.column + 1 },
            SIDE - 2,
            BOX_ROWS - 2,
        );
    }
    at.row + BOX_ROWS + 1
}

fn draw_keys(side: &mut TextColumn<'_>, state: &ViewState<'_, Tt>) {
    for (what, actions) in KEYS {
        side.figure(
            what,
            &Vec::from_iter(actions.iter().map(|&it| state.keys.label(it, When::Playing)))
                .join(", "),
        );
    }
}

/// Who plays, and whatever is unusual about the rules.
fn draw_notes(side: &mut TextColumn<'_>, status: &Status<'_>) {
    if !status.player.is_empty() {
        side.figure("Player", status.player);
    }
    side.text(&status.kind.join(", "), QUIET);
}

fn draw_race(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    own: &Contents<'_>,
    (game, race): (&Tt, &Race<Tt>),
    at: At,
) {
    let Some(rival) = &state.status.rival else { return };
    well.left = at.column + SIDE;
    // The rival's pieces are the player's own, so a pause hides them too.
    let sight = if own.sight == Sight::Play { Sight::End } else { own.sight };
    if cramped::has_room_for_rival(well.grid, well.inside() + 2 * WIDE) {
        well.show(&Contents::new(Some(race.game()), sight, &rival.score.label));
    }
    let row = draw_next(well, state, own, at);
    let mut side = side(well.grid, row, at.column);
    side.score("You", game.score());
    side.labelled(&rival.score);
    side.labelled(&rival.lead);
}

fn draw_card(grid: &mut Grid, state: &ViewState<'_, Tt>, result: &GameResult<'_>) {
    let corner = At {
        row: (grid.row_count() - 2 - card::ROWS) / 2,
        column: (grid.columns() - card::COLUMNS) / 2,
    };
    Card { corner, style: palette::for_pages(state.look.layout) }.draw(grid, result, state.keys);
}
