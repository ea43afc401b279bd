//! What the two games have in common.

use std::fmt::{self, Debug};
use std::io;
use std::time::Duration;

use crate::cue::Cueing;
use crate::header::{Header, SettingName};
use crate::{ParseError, Seed, text};

/// A moment in a replay: a frame number in xchomp, a millisecond of play in tt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

/// One key of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press<Key> {
    /// When it was pressed.
    pub time: Time,
    /// Which key it was.
    pub key: Key,
}

/// A game that moves by timed steps and by keys.
///
/// A game's *clock* is the [`Duration`] since it began, with interludes and without pauses.
/// The trait is sealed: only this crate's games implement it.
pub trait Game: Notation + Cueing + TypeAhead + Clone + Debug + PartialEq + Send + 'static {
    /// Everything but the seed that is chosen before a game.
    type Settings: Clone + Debug + Default + PartialEq + Send;
    /// What the player can press.
    type Key: Copy + Debug + PartialEq + Send + 'static;
    /// What a trace has a line for.
    type Event: Copy + Debug;

    /// The program's name, which begins its replays.
    const NAME: &'static str;
    /// The latest time that a replay may hold.
    const TIME_LIMIT: Time;

    /// A game at its very beginning.
    fn new(settings: &Self::Settings, seed: Seed) -> Self;

    /// The clock at which the next step is due, or `None` when all is over.
    fn next_step(&self) -> Option<Duration>;

    /// Takes the next step, whatever the time.
    fn step(&mut self) -> Option<Self::Event>;

    /// Presses a key. Every step due at or before `time` must have been taken.
    fn press(&mut self, key: Self::Key, time: Time) -> Option<Self::Event>;

    /// The time of a key pressed at `clock`, once the steps due by then are taken.
    fn time_at(&self, clock: Duration) -> Time;

    /// The clock at which `time` comes, or `None` if only more steps can tell.
    fn clock_at(&self, time: Time) -> Option<Duration>;

    /// The word for a key in a replay.
    fn key_word(key: Self::Key) -> &'static str {
        text::word_for(Self::key_names(), key)
    }

    /// The points so far.
    fn score(&self) -> u64;

    /// Whether the game is lost. The steps that remain only show it.
    fn is_lost(&self) -> bool;

    /// Whether all consequences of the last event have been applied, so that play can stop here.
    fn is_settled(&self) -> bool;
}

/// A game in which a key can wait for its turn. Users cannot name the trait.
pub trait TypeAhead {
    /// Takes the keys that have had no effect yet out of the game, and out of `presses`, which are
    /// all that it was given. The rest of them lead to the game as this leaves it.
    fn forget_waiting_keys(&mut self, presses: &mut Vec<Press<Self::Key>>)
    where
        Self: Game;
}

/// A game's own part of its replays and traces. Users cannot name it, which seals [`Game`].
pub trait Notation: Sized {
    /// The settings that it has beside the common ones.
    const SETTINGS: &'static [SettingName];

    fn key_names() -> &'static [(&'static str, Self::Key)]
    where
        Self: Game;

    fn read_settings(header: &Header<'_>) -> Result<Self::Settings, ParseError>
    where
        Self: Game;

    fn write_settings(settings: &Self::Settings, out: &mut fmt::Formatter<'_>) -> fmt::Result
    where
        Self: Game;

    /// Whether a reader of versions 1 and 2 would not know these settings.
    fn needs_version_3(_settings: &Self::Settings) -> bool
    where
        Self: Game,
    {
        false
    }

    fn trace_event(&self, event: Self::Event, out: &mut impl io::Write) -> io::Result<()>
    where
        Self: Game;

    fn trace_end(&self, end: Time, out: &mut impl io::Write) -> io::Result<()>;
}
