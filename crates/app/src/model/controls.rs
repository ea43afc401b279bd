//! How a game is controlled.

use std::time::Duration;

use super::input::Moment;
use super::keys::Action;
use super::pacing::Pacing;
use super::pad::Control;
use super::settings::{Preferences, Section};
use crate::base::problem::Outcome;

pub(crate) trait Controls: Pacing {
    type Prompt: Prompt<Self>;

    /// Its settings and its actions.
    const SECTION: &'static Section;

    const GUIDE: Guide;
    /// What a pad does in play.
    const PAD: &'static [(Control, Action)];

    /// The rules that the settings choose for a new game.
    fn rules(preferences: &Preferences) -> Outcome<Self::Settings>;

    /// The rules of someone else's game, with what the player keeps of their `own` in it.
    fn borrow_rules(theirs: Self::Settings, _own: &Self::Settings) -> Self::Settings {
        theirs
    }

    fn key_for(action: Action) -> Option<Self::Key>;

    /// How a key repeats while it is held, if it does.
    fn repeat(key: Self::Key, preferences: &Preferences) -> Option<Repeat>;

    /// Whether a repeat that is due is pressed now. If not, it waits until it is.
    fn takes_repeat(&self, key: Self::Key) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub(crate) delay: Duration,
    pub(crate) interval: Duration,
    pub(crate) axis: Axis,
}

/// Of the held keys on one axis, only the latest repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Moving,
    Turning,
}

/// What "How to play" shows.
pub(crate) struct Guide {
    pub(crate) lessons: &'static [Lesson],
    /// The text of a short replay.
    pub(crate) demo: &'static str,
}

pub(crate) struct Lesson {
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
}

/// What a game asks and shows between games. The default is its first screen.
pub(crate) trait Prompt<G>: Default {
    fn after_game() -> Self;

    /// Takes "any key".
    fn answer(&mut self, now: Moment) -> Next;

    /// When its picture next changes, if it has been answered and is leading into a game.
    fn deadline(&self) -> Option<Moment> {
        None
    }

    fn advance(&mut self, _now: Moment) -> Next {
        Next::Stay
    }

    /// Whether a game that has just begun waits for one more key.
    fn holds(_game: &G) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Stay,
    BeginGame,
}
