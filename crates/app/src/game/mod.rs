//! What a game adds to its rules, so that the session can run it and the store can keep it.

mod open_game;
mod plan;
mod reviewing;
mod scoring;
pub(crate) mod sound;

pub(crate) use open_game::OpenGame;
pub(crate) use plan::{Plan, SaveFilter, SeedChoice};
pub(crate) use reviewing::Reviewing;
pub(crate) use scoring::{Scoring, Statistic, conditions_of, played, summary_of, summary_of_rival};

use std::time::Duration;

use xclassics_rules::{Coach, Game, Recording};

use crate::base::problem::Outcome;
use crate::input::{Action, Control, Moment, When};
use crate::settings::{Preferences, Section};
use sound::Audible;

pub(crate) trait Playable: Controls + Scoring + Reviewing + Audible {}

impl<G: Controls + Scoring + Reviewing + Audible> Playable for G {}

/// How a game is controlled, and how its clock is run.
pub(crate) trait Controls: Coach {
    type Prompt: Prompt<Self>;

    /// The game's settings and actions.
    const SECTION: &'static Section;

    const GUIDE: Guide;
    /// Whether a pause hides the board, so that play goes on with the player unprepared.
    const PAUSE_HIDES_BOARD: bool;
    /// Whether the notices share one line with the score, and so take turns with it.
    const NOTICES_TAKE_TURNS: bool;
    /// What a pad does in play.
    const PAD: &'static [(Control, Action)];

    /// The rules that the settings choose for a new game.
    fn rules(preferences: &Preferences) -> Outcome<Self::Settings>;

    /// A moment of play that shows what a game with these rules is like.
    fn sample(rules: &Self::Settings) -> Sample<Self>;

    /// The rules of someone else's game, with what the player keeps of their `own` in it.
    fn borrow_rules(theirs: Self::Settings, _own: &Self::Settings) -> Self::Settings {
        theirs
    }

    fn key_for(action: Action) -> Option<Self::Key>;

    /// What a pad's control does in play.
    fn action_of(control: Control) -> Option<Action> {
        Self::PAD.iter().find(|(its, _)| *its == control).map(|&(_, action)| action)
    }

    /// Whether an action is a key of the game that acts even while the clock stands.
    fn steers(action: Action) -> bool {
        let spec = Self::SECTION.actions.iter().find(|spec| spec.action == action);
        Self::key_for(action).is_some()
            && spec.is_some_and(|spec| spec.times.contains(&When::Paused))
    }

    /// How a key repeats while it is held, if it does.
    fn repeat(key: Self::Key, preferences: &Preferences) -> Option<Repeat>;

    /// Whether a repeat that is due is pressed now. If not, it waits until it is.
    fn takes_repeat(&self, key: Self::Key) -> bool;

    /// Whether the player sees what comes next, and so a hint may use it.
    fn sees_next(_preferences: &Preferences) -> bool {
        false
    }

    /// Whether a hint is still of use, now that the game has gone on from `then`.
    fn keeps_hint(&self, hint: &Self::Hint, then: &Self) -> bool;

    /// Whether a key pressed now would show nothing until the next step, which is near.
    fn do_keys_wait_for_step(&self) -> bool;

    /// How long the present step lasts, if things are to be drawn on their way to the next.
    fn glide_time(&self, _rules: &Self::Settings, _preferences: &Preferences) -> Option<Duration> {
        None
    }

    /// The clock at which a game with these rules ends, if it has a time limit.
    fn time_limit(_rules: &Self::Settings) -> Option<Duration> {
        None
    }

    /// Whether the player can come to harm now, and so must be able to see.
    fn can_die(&self) -> bool;

    /// Whether the steps that are running only show that a life or the game has been lost.
    fn has_just_failed(&self) -> bool;

    /// How much lost time is made up after a hitch. The rest is let go.
    fn catch_up(rules: &Self::Settings) -> Duration;

    /// How many times faster the clock runs while the player cannot die.
    fn haste(_preferences: &Preferences) -> u32 {
        1
    }

    /// A number that changes whenever the game should be saved.
    fn milestone(&self) -> u64;
}

pub(crate) struct Sample<G: Game> {
    pub(crate) start: Recording<G>,
    /// For how long the game goes on by itself in a way that is worth showing.
    pub(crate) length: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub(crate) delay: Duration,
    pub(crate) interval: Duration,
    pub(crate) axis: Axis,
}

/// What a held key does. Among the held keys that do the same, only the latest repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Moving,
    Turning,
}

/// What "How to play" shows.
pub(crate) struct Guide {
    pub(crate) lessons: &'static [Lesson],
    /// The name of the way to play that the challenge has, and a line about it.
    pub(crate) like_challenge: Lesson,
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

    /// Answers the prompt, as any key does.
    fn answer(&mut self, now: Moment) -> Next;

    /// When the prompt's picture next changes, if it has been answered and is leading into a game.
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

/// What follows a prompt's answer, or the passing of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Stay,
    BeginGame,
}
