//! What tt asks between games, and the sweep that leads into the next.

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::tt::{Tt, Well};

use crate::game::{Next, Prompt};
use crate::input::Moment;

const SWEEP_ROW_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TtPrompt {
    /// The floor says "Press a key:".
    #[default]
    First,
    /// The floor says what became of the score.
    Result,
    /// The floor asks "Again?".
    Again,
    /// A floor line wipes the last game away, and has come to this row.
    Sweep { began: Moment, row: i32 },
}

impl Prompt<Tt> for TtPrompt {
    fn after_game() -> Self {
        Self::Result
    }

    fn answer(&mut self, now: Moment) -> Next {
        match self {
            Self::First | Self::Sweep { .. } => return Next::BeginGame,
            Self::Result => *self = Self::Again,
            Self::Again => *self = Self::Sweep { began: now, row: 0 },
        }
        Next::Stay
    }

    fn deadline(&self) -> Option<Moment> {
        let Self::Sweep { began, row } = *self else { return None };
        Some(began + SWEEP_ROW_TIME * (row as u32 + 1))
    }

    fn advance(&mut self, now: Moment) -> Next {
        let Self::Sweep { began, row } = self else { return Next::Stay };
        *row = (now.saturating_sub(*began).as_millis() / SWEEP_ROW_TIME.as_millis()) as i32;
        if *row >= Well::DEPTH { Next::BeginGame } else { Next::Stay }
    }

    /// The floor says "Continue" once the free pieces have fallen.
    fn holds(game: &Tt) -> bool {
        game.pieces() > 0 && game.pieces() == game.settings().free_pieces() && !game.is_lost()
    }
}
