//! The devices: what shows the picture, and where inputs come from. None knows the rules.

pub(crate) mod pads;
pub(crate) mod sound;
pub(crate) mod terminal;
pub(crate) mod window;

use std::time::Duration;

use rustix::event::PollFd;
use xclassics_screen::Pasted;

use crate::base::problem::{Outcome, Problem};
use crate::game::Playable;
use crate::input::{Input, Lag};
use crate::session::{Effect, ViewState};

/// What shows the game and gives the player's keys. It never sleeps: the loop does that for it.
pub(crate) trait FrontEnd<G: Playable> {
    /// Carries out an effect on the picture, or ignores one that means nothing here.
    fn carry_out(&mut self, effect: Effect<G>) -> Outcome;

    fn show(&mut self, state: &ViewState<'_, G>) -> Outcome;

    /// Says whether the picture is to be shown at each refresh of the monitor, and returns whether
    /// it will be.
    fn follow_refreshes(&mut self, _is_wanted: bool) -> bool {
        false
    }

    /// What the loop sleeps on.
    fn sources(&self) -> Vec<PollFd<'_>>;

    /// Sends what is due, and takes what has arrived. It reads only if a source `is_ready`.
    fn inputs(&mut self, is_ready: bool) -> Outcome<Vec<Input>>;

    /// Whether the picture must be shown again, though nothing in it has changed.
    fn needs_showing(&self) -> bool;

    /// How soon its inputs must be taken, even if nothing arrives.
    fn timeout(&self) -> Option<Duration>;

    fn lag(&self) -> Lag;

    /// Whether the player is at another machine, away from this one's speaker and pads.
    fn is_remote(&self) -> bool;

    /// Whether keys come here, as far as can be known.
    fn has_focus(&self) -> bool;

    /// Holds the screen saver off for a moment, if that can be done.
    fn keep_awake(&mut self) -> Outcome {
        Ok(())
    }

    /// Takes the picture away, given what it would have shown next.
    fn close(self: Box<Self>, _last: &ViewState<'_, G>) {}
}

/// What the session is told of a paste, in a window or in a terminal.
fn pasted(pasted: Pasted) -> Input {
    const MEBIBYTE: usize = 1024 * 1024;
    let text = match pasted {
        Pasted::Text(text) => Ok(text),
        Pasted::TooLarge => {
            let limit = Pasted::MOST_BYTES / MEBIBYTE;
            Err(Problem::new(format!("the clipboard: larger than the limit of {limit} MiB")))
        }
        Pasted::Nothing => Err(Problem::new("the clipboard has no text: copy a replay first")),
    };
    Input::Pasted(text)
}
