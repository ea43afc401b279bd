//! The modern layout: the well in the middle, with the score and the next piece beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Tt, Well};

use super::column::TextColumn;
use super::contents::WellContents;
use super::palette::{self, ALERT, FRAME, QUIET};
use super::settings::NEXT;
use super::well::WellPainter;
use super::{cramped, footer};
use crate::draw::card::{self, Card};
use crate::draw::grid::{At, Grid, Style};
use crate::input::{Action, When};
use crate::menu::Align;
use crate::session::{GameResult, Race, Status, Subject, ViewState};

/// The width of each column of text beside the well. Two of the widest wells leave just so much
/// between them.
const SIDE_WIDTH: i32 = 12;
const NEXT_BOX_ROWS: i32 = 7;
const NAME: &str = "TETRIS";
const NAME_ROW: i32 = 3;
const CREDIT_ROWS: i32 = 4;
const KEYS: [(&str, &[Action]); 4] = [
    ("Move", &[Action::Left, Action::Right]),
    ("Rotate", &[Action::Rotate]),
    ("Drop", &[Action::Drop]),
    ("Pause", &[Action::Pause]),
];

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    if let Some(result) = &state.status.result {
        draw_card(grid, state, result);
        return;
    }
    let contents = contents_of(grid, state);
    let rules = contents.game.map_or(state.rules, Tt::settings);
    // The well moves down a row if that leaves room for its floor and the footer.
    let top = (grid.row_count() - Well::DEPTH - 3).clamp(0, 1);
    let mut well = WellPainter { grid, look: state.look, set: rules.set(), left: 0, top };
    well.left = left_of_well(well.grid, state, well.width());
    well.show(&contents);
    match (contents.game, state.race) {
        (None, _) => draw_title(&mut well, state),
        (Some(game), None) => draw_beside_game(&mut well, state, &contents, game),
        (Some(game), Some(race)) => draw_race(&mut well, state, &contents, game, race),
    }
}

/// The modern well holds the title until there is a game, and asks nothing on its floor.
fn contents_of<'a>(grid: &Grid, state: &ViewState<'a, Tt>) -> WellContents<'a> {
    let mut contents = WellContents::of(state);
    if contents.game.is_none() {
        let credit = if cramped::is_short(grid) { cramped::SHORT_CREDIT } else { "" };
        let turn = state.status.greeting.turn.as_deref().unwrap_or_default();
        contents.text = ["FOR TERMINALS", credit, "", turn, ""].map(str::to_owned).into();
        if let Some(any_key) = &state.status.next_keys.any_key {
            contents.text.push(any_key.to_string());
        }
    }
    if matches!(state.subject, Subject::Between { .. }) {
        contents.message.clear();
    }
    contents
}

fn draw_title(well: &mut WellPainter<'_>, state: &ViewState<'_, Tt>) {
    let middle = At { row: well.top + NAME_ROW, column: well.left + well.width() / 2 };
    draw_name(well.grid, middle);
    let row = well.top + 1;
    let left = left_side_column(well);
    let right = right_side_column(well);
    draw_keys(&mut side(well.grid, row, left), state);
    let mut right_side = side(well.grid, row, right);
    for best in &state.status.greeting.bests {
        right_side.text(best, QUIET);
        right_side.gap();
    }
    draw_notes(&mut right_side, &state.status);
}

fn draw_beside_game(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    contents: &WellContents<'_>,
    game: &Tt,
) {
    let left = left_side_column(well);
    let right = right_side_column(well);
    draw_figures(&mut side(well.grid, well.top + 1, left), &state.status, game);
    let row = draw_next(well, state, contents, At { row: well.top, column: right });
    draw_notes(&mut side(well.grid, row, right), &state.status);
}

fn left_side_column(well: &WellPainter<'_>) -> i32 {
    well.left - SIDE_WIDTH - 1
}

fn right_side_column(well: &WellPainter<'_>) -> i32 {
    well.left + well.width() + 1
}

/// Draws the game's name in the colours of the pieces, around the column of `middle`.
fn draw_name(grid: &mut Grid, middle: At) {
    const TIMES: u8 = 3;
    let letter_width = i32::from(TIMES);
    let mut at = At { column: middle.column - NAME.len() as i32 * letter_width / 2, ..middle };
    for (letter, kind) in NAME.chars().zip(PieceSet::Four.kinds()) {
        grid.print_large(at, &letter.to_string(), TIMES, palette::of_piece(PieceSet::Four, kind));
        at.column += letter_width;
    }
}

/// The first column of the player's well. `width` is that of a well, with its sides.
pub(super) fn left_of_well(grid: &Grid, state: &ViewState<'_, Tt>, width: i32) -> i32 {
    let has_rival = state.race.is_some() && cramped::has_room_for_rival(grid, width);
    let centred_width = if has_rival { width + SIDE_WIDTH + width } else { width };
    (grid.columns() - centred_width) / 2
}

fn side(grid: &mut Grid, row: i32, column: i32) -> TextColumn<'_> {
    let end = cramped::WELL_ROWS;
    TextColumn { grid, at: At { row, column }, width: SIDE_WIDTH, end, align: Align::Centre }
}

fn draw_figures(side: &mut TextColumn<'_>, status: &Status<'_>, game: &Tt) {
    side.score("Score", game.score());
    if let Some(time_left) = status.time_left {
        let style = if time_left.is_short() { ALERT } else { Style::PLAIN };
        side.large_figure("Time", &time_left.text(), style);
    }
    side.figure("Lines", &game.lines().to_string());
    side.figure("Pieces", &game.pieces().to_string());
    if let Some(to_beat) = &status.to_beat {
        side.labelled(to_beat);
    }
    if status.timeline.is_some() {
        // The timeline has taken the credit's line.
        side.at.row = side.end - CREDIT_ROWS;
        side.text(footer::CREDIT, FRAME);
    }
}

/// Draws the box with the next piece, if that is shown, and returns the first row under it.
fn draw_next(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    contents: &WellContents<'_>,
    at: At,
) -> i32 {
    if !state.preferences.is_on(&NEXT) {
        return at.row + 1;
    }
    well.grid.frame(at, SIDE_WIDTH, NEXT_BOX_ROWS, FRAME);
    well.grid.print_centred(at, SIDE_WIDTH, " Next ", QUIET);
    if let Some(game) = contents.visible_game() {
        let inside = At { row: at.row + 1, column: at.column + 1 };
        well.piece_within(game.next_piece(), inside, SIDE_WIDTH - 2, NEXT_BOX_ROWS - 2);
    }
    at.row + NEXT_BOX_ROWS + 1
}

fn draw_keys(side: &mut TextColumn<'_>, state: &ViewState<'_, Tt>) {
    for (what, actions) in KEYS {
        let labels = actions.iter().map(|&action| state.keys.label(action, When::Playing));
        side.figure(what, &Vec::from_iter(labels).join(", "));
    }
}

/// Says who plays, and whatever is unusual about the rules.
fn draw_notes(side: &mut TextColumn<'_>, status: &Status<'_>) {
    if !status.player.is_empty() {
        side.figure("Player", status.player);
    }
    side.text(&status.kind.join(", "), QUIET);
}

fn draw_race(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    own: &WellContents<'_>,
    game: &Tt,
    race: &Race<Tt>,
) {
    let Some(rival) = &state.status.rival else { return };
    let at = At { row: well.top, column: well.left + well.width() };
    if cramped::has_room_for_rival(well.grid, well.width()) {
        well.left = at.column + SIDE_WIDTH;
        well.show(&own.for_rival(race.game(), &rival.score.label));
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
    Card { corner, style: palette::for_pages(state) }.draw(grid, result, state.keys);
}
