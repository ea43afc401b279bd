//! What each stage puts in the well and on its floor.

use xclassics_rules::tt::{Piece, Tt};

use super::prompt::TtPrompt;
use super::settings::GHOST;
use crate::base::text::fit;
use crate::input::{Action, When};
use crate::records::{Placing, Verdict};
use crate::session::{Motion, Saving, Subject, ViewState};

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Nothing,
    /// The squares at rest.
    Stack,
    /// Those, and the piece where it was when the game ended.
    End,
    /// The same below this row, which a floor line has come down to.
    SweptTo(i32),
    Play,
}

pub(super) struct Contents<'a> {
    pub(super) game: Option<&'a Tt>,
    pub(super) sight: Sight,
    pub(super) message: String,
    pub(super) text: Vec<String>,
    pub(super) hint: Option<Piece>,
    pub(super) shows_landing: bool,
}

impl<'a> Contents<'a> {
    pub(super) fn new(game: Option<&'a Tt>, sight: Sight, message: &str) -> Self {
        Self {
            game,
            sight,
            message: message.to_owned(),
            text: Vec::new(),
            hint: None,
            shows_landing: false,
        }
    }

    pub(super) fn of(state: &ViewState<'a, Tt>) -> Self {
        Self {
            hint: state.advice.map(|advice| advice.hint.piece),
            shows_landing: shows_landing(state),
            ..Self::without_hint(state)
        }
    }

    fn without_hint(state: &ViewState<'a, Tt>) -> Self {
        let key = |action: Action| state.keys.label(action, When::Paused);
        match state.subject {
            Subject::Between { offer: Some(save), .. } => Self {
                text: [state.player, "has a saved game.", "", "Any key resumes it."]
                    .map(str::to_owned)
                    .into(),
                ..Self::new(Some(save), Sight::Nothing, "Press a key:")
            },
            Subject::Between { prompt, last, .. } => {
                let game = last.map(|last| last.recording.game());
                match *prompt {
                    TtPrompt::First if state.bests.has_other_players => Self {
                        text: vec![turn(state.player)],
                        ..Self::new(None, Sight::Nothing, "Press a key:")
                    },
                    TtPrompt::First => Self::new(None, Sight::Nothing, "Press a key:"),
                    TtPrompt::Result => {
                        Self::new(game, Sight::End, &result(last.and_then(|it| it.verdict)))
                    }
                    TtPrompt::Again => Self::new(game, Sight::End, "Again?"),
                    TtPrompt::Sweep { row, .. } => Self::new(game, Sight::SweptTo(row), ""),
                }
            }
            Subject::Live { game, motion: Motion::Waiting } => {
                Self::new(Some(game), Sight::Stack, "Continue")
            }
            Subject::Live { game, motion: Motion::Poised } => {
                Self::new(Some(game), Sight::Play, "Paused")
            }
            Subject::Live { game, motion: Motion::Counting(left, _) } => {
                Self::new(Some(game), Sight::Play, &format!("Ready: {left}"))
            }
            Subject::Live { game, motion: Motion::Paused | Motion::Asking(_) } => Self {
                text: vec![
                    match state.saving {
                        Saving::Failed => "NOT SAVED",
                        Saving::NothingToSave => "Nothing to save yet",
                        Saving::Saved | Saving::Resumable => "The game is saved",
                    }
                    .to_owned(),
                    String::new(),
                    "Any key resumes".to_owned(),
                    String::new(),
                    format!("{} saves and quits", key(Action::Quit)),
                    format!("{} ends the game", key(Action::End)),
                ],
                ..Self::new(Some(game), Sight::Nothing, "Paused")
            },
            Subject::Live { game, .. } | Subject::Watching { game, .. } => {
                Self::new(Some(game), Sight::Play, if game.cheated() { "CHEAT!" } else { "" })
            }
        }
    }
}

fn result(verdict: Option<Verdict>) -> String {
    match verdict.map(|verdict| verdict.placing) {
        Some(Placing::Ranks(rank)) => format!("Score ranks #{rank}"),
        Some(Placing::Failed) => "Save-score failed!".to_owned(),
        _ => "Game over".to_owned(),
    }
}

/// It fits the narrowest well.
pub(super) fn turn(player: &str) -> String {
    format!("{}'s turn", fit(player, 13))
}

/// After a rewind the piece is still above the well, and only its landing place shows what it is.
fn shows_landing(state: &ViewState<'_, Tt>) -> bool {
    let is_poised = matches!(state.subject, Subject::Live { motion: Motion::Poised, .. });
    state.preferences.is_on(&GHOST) || is_poised && state.advice.is_none()
}
