//! What each stage puts in the well and on its floor.

use xclassics_rules::tt::{Ending, Piece, Tt};

use super::prompt::TtPrompt;
use super::settings::GHOST;
use crate::base::text::lines;
use crate::base::theme::Layout;
use crate::records::Placing;
use crate::session::{Motion, Status, Subject, ViewState};

/// The narrowest well has so many columns for text.
const TEXT_WIDTH: usize = 20;

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Nothing,
    /// Only the squares at rest are seen.
    Stack,
    /// The stack is seen, and the piece where it was when the game ended.
    End,
    /// The game's end is seen only below this row, which a floor line has come down to.
    SweptTo(i32),
    /// Everything is seen, and the landing place may be too.
    Play,
}

pub(super) struct WellContents<'a> {
    pub(super) game: Option<&'a Tt>,
    pub(super) sight: Sight,
    /// The words on the floor.
    pub(super) message: String,
    /// The lines in the middle of the well.
    pub(super) text: Vec<String>,
    pub(super) hint: Option<Piece>,
    /// Where a piece went that should have gone elsewhere.
    pub(super) mistake: Option<Piece>,
    pub(super) shows_landing: bool,
    /// Whether the game stands, and the player is to think about its piece.
    pub(super) is_still: bool,
}

impl<'a> WellContents<'a> {
    pub(super) fn new(game: Option<&'a Tt>, sight: Sight, message: &str) -> Self {
        Self {
            game,
            sight,
            message: message.to_owned(),
            text: Vec::new(),
            hint: None,
            mistake: None,
            shows_landing: false,
            is_still: false,
        }
    }

    pub(super) fn of(state: &ViewState<'a, Tt>) -> Self {
        let (mistake, is_still) = match state.subject {
            Subject::Trial { mistake, motion, .. } => {
                (mistake.map(|mistake| mistake.piece), motion.is_poised())
            }
            Subject::Live { motion, .. } => (None, motion.is_poised()),
            Subject::Watching { .. } => (None, state.advice.is_some()),
            Subject::Between { .. } => (None, false),
        };
        let hint = state.advice.map(|advice| advice.hint.piece);
        // While the game stands, the landing place would only distract from what is marked.
        let has_marks = is_still && (hint.is_some() || mistake.is_some());
        let shows_landing = state.preferences.is_on(&GHOST) && !has_marks;
        Self { hint, mistake, shows_landing, is_still, ..Self::without_hint(state) }
    }

    /// What the rival's well holds beside this one.
    pub(super) fn for_rival(&self, game: &'a Tt, name: &str) -> Self {
        // The rival's pieces are the player's own, so a pause hides them too.
        let sight = if self.sight == Sight::Play { Sight::End } else { self.sight };
        Self::new(Some(game), sight, name)
    }

    /// The game, unless it is hidden.
    pub(super) fn visible_game(&self) -> Option<&'a Tt> {
        if self.sight == Sight::Nothing { None } else { self.game }
    }

    fn without_hint(state: &ViewState<'a, Tt>) -> Self {
        let status = &state.status;
        match state.subject {
            Subject::Between { offer: Some(save), .. } => Self {
                text: greeting(status),
                ..Self::new(Some(save), Sight::Nothing, "Press a key:")
            },
            Subject::Between { prompt, last: game, .. } => match *prompt {
                TtPrompt::First => Self {
                    text: greeting(status),
                    ..Self::new(None, Sight::Nothing, "Press a key:")
                },
                TtPrompt::Result => Self::new(game, Sight::End, &result(status)),
                TtPrompt::Again => Self::new(game, Sight::End, "Again?"),
                TtPrompt::Sweep { row, .. } => Self::new(game, Sight::SweptTo(row), ""),
            },
            // The try has ended, and the next piece is no part of it.
            Subject::Trial { game, motion: Motion::Paused, .. } => {
                Self::new(Some(game), Sight::Stack, "")
            }
            Subject::Live { game, motion: Motion::Waiting } => {
                Self::new(Some(game), Sight::Stack, "Continue")
            }
            Subject::Live { game, motion: Motion::Poised } => {
                Self::new(Some(game), Sight::Play, "Paused")
            }
            Subject::Live { game, motion: Motion::Counting(left, _) }
            | Subject::Trial { game, motion: Motion::Counting(left, _), .. } => {
                Self::new(Some(game), Sight::Play, &format!("Ready: {left}"))
            }
            Subject::Live { game, motion: Motion::Paused | Motion::Asking(_) } => {
                Self { text: pause_text(status), ..Self::new(Some(game), Sight::Nothing, "Paused") }
            }
            Subject::Live { game, .. }
            | Subject::Watching { game, .. }
            | Subject::Trial { game, .. } => {
                Self::new(Some(game), Sight::Play, &message_in_play(state, game))
            }
        }
    }
}

fn message_in_play(state: &ViewState<'_, Tt>, game: &Tt) -> String {
    // The modern layout has its clock beside the well, but a race leaves no room there.
    let has_clock = state.look.layout == Layout::Original || state.race.is_some();
    if game.ending() == Some(Ending::TimeUp) {
        "Time's up".to_owned()
    } else if game.cheated() {
        "CHEAT!".to_owned()
    } else {
        state.status.time_left.filter(|_| has_clock).map(|time| time.text()).unwrap_or_default()
    }
}

/// What became of the score, in the words of 1989.
fn result(status: &Status<'_>) -> String {
    let Some(result) = &status.result else { return String::new() };
    match result.placing {
        Some(Placing::Ranks(rank)) => format!("Score ranks #{rank}"),
        Some(Placing::Failed) => "Save-score failed!".to_owned(),
        Some(Placing::Beaten | Placing::TooLow | Placing::NoScore | Placing::Unranked) | None => {
            result.ending.to_owned()
        }
    }
}

fn greeting(status: &Status<'_>) -> Vec<String> {
    let mut text = Vec::new();

    if let Some(saved_game) = &status.greeting.saved_game {
        text.push(String::new());
        text.push(saved_game.label.clone());
        text.extend(lines(&saved_game.value, TEXT_WIDTH));
        text.push(String::new());
        if let Some(any_key) = &status.next_keys.any_key {
            text.push(any_key.to_string());
        }
    }
    text
}

fn pause_text(status: &Status<'_>) -> Vec<String> {
    let saving = status.saving.map_or("", |saving| saving.text());
    let mut text = vec![saving.to_owned(), String::new()];
    if let Some(any_key) = &status.next_keys.any_key {
        text.push(any_key.to_string());
    }
    text.push(String::new());
    text.extend(status.next_keys.others.iter().map(ToString::to_string));
    text
}
