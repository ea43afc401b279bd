//! What the modern layout shows after a game: the score, how it compares, and what to do next.

use std::cmp::Ordering;

use super::grid::{At, Grid, Style};
use super::page::PageStyle;
use crate::base::text::{fit, with_commas};
use crate::game::Playable;
use crate::input::{Action, Move, Target, When};
use crate::records::{Best, Placing};
use crate::session::{Ended, ViewState};

pub(crate) const COLUMNS: i32 = 52;
pub(crate) const ROWS: i32 = 16;
/// How many times its usual size the score is.
const TIMES: u8 = 3;
const LONGEST_NAME: usize = 20;
const BUTTONS: [(&str, Option<Action>); 4] = [
    ("Again", None),
    ("Rewind", Some(Action::Rewind)),
    ("Watch", Some(Action::Watch)),
    ("Send", Some(Action::Send)),
];

pub(crate) struct Card<'a> {
    pub(crate) corner: At,
    pub(crate) style: PageStyle,
    /// Each with what it counts.
    pub(crate) figures: &'a [(String, &'static str)],
}

impl Card<'_> {
    pub(crate) fn draw<G: Playable>(
        &self,
        grid: &mut Grid,
        state: &ViewState<'_, G>,
        ended: Ended<'_, G>,
    ) {
        let Self { corner, style, figures } = *self;
        let at =
            |row: i32, column: i32| At { row: corner.row + row, column: corner.column + column };
        let inside = COLUMNS - 4;
        grid.frame(corner, COLUMNS, ROWS, style.rule);
        grid.print_centred(
            at(1, 2),
            inside,
            &format!("Game over, {}", fit(state.player, LONGEST_NAME)),
            style.quiet,
        );
        let score = ended.recording.game().score().to_string();
        let indent = (COLUMNS - score.len() as i32 * i32::from(TIMES)) / 2;
        grid.print_large(at(2, indent.max(1)), &score, TIMES, style.accent);
        let (first, second) = comparison(state, ended);
        grid.print_centred(at(5, 2), inside, &first, Style::PLAIN);
        grid.print_centred(at(6, 2), inside, &second, style.quiet);

        let pitch = inside / figures.len() as i32;
        for ((value, what), column) in figures.iter().zip((2..).step_by(pitch as usize)) {
            grid.print_centred(at(8, column), pitch, value, Style::PLAIN);
            grid.print_centred(at(9, column), pitch, what, style.quiet);
        }

        let pitch = inside / BUTTONS.len() as i32;
        for ((name, action), column) in BUTTONS.into_iter().zip((2..).step_by(pitch as usize)) {
            let key = action.map_or("Enter".to_owned(), |it| state.keys.label(it, When::Between));
            let look = if action.is_none() { style.accent } else { Style::PLAIN };
            grid.frame(
                at(11, column),
                pitch,
                3,
                if action.is_none() { style.accent } else { style.rule },
            );
            grid.print_centred(at(12, column), pitch, name, look);
            grid.print_centred(at(14, column), pitch, &key, style.quiet);
            let target = Target { row: None, step: Move::Button(action) };
            (11..=14).for_each(|row| grid.add_target(at(row, column), pitch, target));
        }
    }
}

/// What matters most, and the rest.
fn comparison<G: Playable>(
    state: &ViewState<'_, G>,
    Ended { recording, verdict }: Ended<'_, G>,
) -> (String, String) {
    let place = match verdict.map(|it| it.placing) {
        _ if let Some(day) = state.challenge => format!("The challenge of {day}"),
        Some(Placing::Ranks(rank)) => format!("Number {rank} in the table"),
        Some(Placing::Practice) if state.race.is_none() => "Practice".to_owned(),
        Some(Placing::Failed) => "The score could not be entered".to_owned(),
        _ => String::new(),
    };
    let best = match verdict.map(|it| it.best) {
        _ if state.race.is_some() => race_result(state, recording.game()),
        Some(Best::New) => "Your best yet!".to_owned(),
        Some(Best::Stands(score)) => format!("Your best is {}", with_commas(score)),
        _ => return (place, String::new()),
    };
    (best, place)
}

/// As in "You lost to Ann by 240". Against the player's own game it names nobody.
pub(crate) fn race_result<G: Playable>(state: &ViewState<'_, G>, game: &G) -> String {
    let Some(race) = state.race else { return String::new() };
    let (lead, name) = (race.lead_of(game), fit(race.name(), LONGEST_NAME));
    let (margin, is_own) = (with_commas(lead.unsigned_abs() as u64), race.name() == state.player);
    match (lead.cmp(&0), is_own) {
        (Ordering::Greater, true) => format!("You won by {margin}"),
        (Ordering::Less, true) => format!("You lost by {margin}"),
        (Ordering::Equal, true) => "A dead heat".to_owned(),
        (Ordering::Greater, false) => format!("You beat {name} by {margin}"),
        (Ordering::Less, false) => format!("You lost to {name} by {margin}"),
        (Ordering::Equal, false) => format!("A dead heat with {name}"),
    }
}
