//! The modern layout: the well in the middle, with the score and the next piece beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Settings, Tt, Well};

use super::contents::{Contents, Sight, turn};
use super::cramped;
use super::palette::{self, ACCENT, FRAME, QUIET};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use crate::base::text::{lines, sentence, with_commas};
use crate::draw::card::{self, Card};
use crate::draw::grid::{At, Grid, Style};
use crate::game::Scoring;
use crate::input::{Action, When};
use crate::session::{Ended, Race, Subject, ViewState};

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
    let last = if let Subject::Between { last, .. } = state.subject { last } else { None };
    if let Some(ended) = last {
        return draw_card(grid, state, ended);
    }
    if contents.game.is_none() {
        let credit = if cramped::is_short(grid) { cramped::SHORT_CREDIT } else { "" };
        let turn = if state.bests.has_other_players { turn(state.player) } else { String::new() };
        contents.text =
            ["FOR TERMINALS", credit, "", &turn, "", "Any key begins"].map(str::to_owned).into();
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
            draw_keys(&mut Side { grid: well.grid, at: At { row: top, column: left } }, state);
            let mut side = Side { grid: well.grid, at: At { row: top + 1, column: right + 1 } };
            state
                .bests
                .to_beat
                .iter()
                .for_each(|best| side.figure("To beat", &with_commas(best.score)));
            draw_notes(&mut side, state, rules);
        }
        (None, Some(game)) => {
            draw_figures(
                &mut Side { grid: well.grid, at: At { row: top, column: left } },
                state,
                game,
            );
            let row = draw_next(&mut well, state, &contents, At { row: top, column: right + 1 });
            draw_notes(
                &mut Side { grid: well.grid, at: At { row, column: right + 1 } },
                state,
                rules,
            );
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

/// A column that is filled from the top.
struct Side<'a> {
    grid: &'a mut Grid,
    at: At,
}

impl Side<'_> {
    fn line(&mut self, text: &str, style: Style) {
        self.grid.print_centred(self.at, SIDE, text, style);
        self.at.row += 1;
    }

    fn figure(&mut self, label: &str, value: &str) {
        self.line(label, QUIET);
        self.line(value, Style::PLAIN);
        self.at.row += 1;
    }

    fn score(&mut self, label: &str, score: u64) {
        let digits = score.to_string();
        self.line(label, QUIET);
        self.grid.print_large(
            At { column: self.at.column + SIDE / 2 - digits.len() as i32, ..self.at },
            &digits,
            2,
            ACCENT,
        );
        self.at.row += 3;
    }
}

fn draw_figures(side: &mut Side<'_>, state: &ViewState<'_, Tt>, game: &Tt) {
    let score = game.score();
    side.at.row += 1;
    side.score("Score", score);
    side.figure("Lines", &game.lines().to_string());
    side.figure("Pieces", &game.pieces().to_string());
    match (&state.subject, state.challenge, &state.bests.to_beat) {
        // The timeline has taken the credit's line, and a GIF goes to people who know nothing else.
        (Subject::Watching { .. }, ..) => side.figure("A game by", "Mike Taylor"),
        (_, None, None) => {}
        (_, Some(day), _) => side.figure("Challenge", &day.to_string()),
        (.., Some(best)) if score > best.score => side.line("New best!", ACCENT),
        (.., Some(best)) => side.figure("To beat", &with_commas(best.score)),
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

fn draw_keys(side: &mut Side<'_>, state: &ViewState<'_, Tt>) {
    side.at.row += 1;
    for (what, actions) in KEYS {
        side.figure(
            what,
            &Vec::from_iter(actions.iter().map(|&it| state.keys.label(it, When::Playing)))
                .join(", "),
        );
    }
}

/// Who plays, and whatever is unusual about the rules.
fn draw_notes(side: &mut Side<'_>, state: &ViewState<'_, Tt>, rules: &Settings) {
    side.figure("Player", state.player);
    for difference in Tt::way(rules).differences() {
        lines(&sentence(&difference), SIDE as usize).iter().for_each(|line| side.line(line, QUIET));
    }
}

fn draw_race(
    well: &mut WellPainter<'_>,
    state: &ViewState<'_, Tt>,
    own: &Contents<'_>,
    (game, race): (&Tt, &Race<Tt>),
    at: At,
) {
    well.left = at.column + SIDE;
    // The rival's pieces are the player's own, so a pause hides them too.
    let sight = if own.sight == Sight::Play { Sight::End } else { own.sight };
    if cramped::has_room_for_rival(well.grid, well.inside() + 2 * WIDE) {
        well.show(&Contents::new(Some(race.game()), sight, race.name()));
    }
    let row = draw_next(well, state, own, at);
    let mut side = Side { grid: well.grid, at: At { row, ..at } };
    side.score("You", game.score());
    side.figure(
        race.name(),
        &format!(
            "{}{}",
            with_commas(race.game().score()),
            if race.has_ended() { ", ended" } else { "" }
        ),
    );
    side.figure("Your lead", &format!("{:+}", race.lead_of(game)));
}

fn draw_card(grid: &mut Grid, state: &ViewState<'_, Tt>, ended: Ended<'_, Tt>) {
    let game = ended.recording.game();
    let figures = [
        (game.lines().to_string(), "lines"),
        (game.fours().to_string(), "fours"),
        (game.skill(ended.recording.replay()).to_string(), "pieces a minute"),
    ];
    let corner = At {
        row: (grid.row_count() - 2 - card::ROWS) / 2,
        column: (grid.columns() - card::COLUMNS) / 2,
    };
    Card { corner, style: palette::for_pages(state.look.layout), figures: &figures }
        .draw(grid, state, ended);
}
