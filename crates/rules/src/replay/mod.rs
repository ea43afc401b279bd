//! A game written down as its settings and its keys.

mod code;
mod origin;
mod playback;
mod recording;
mod text_format;

pub use code::Code;
pub use origin::{GameId, Help, Origin};
pub use playback::Playback;
pub use recording::Recording;

use std::io;
use std::ops::RangeInclusive;

use crate::{Game, Press, Seed, Time};

/// The pace of a game's clock, in per cent of real time.
///
/// It is for whoever drives the game to apply. No rule, time or trace depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u8);

impl Speed {
    /// The speeds that there are.
    pub const PERCENTS: RangeInclusive<u8> = 10..=100;
    /// Real time.
    pub const FULL: Self = Self(100);

    /// The speed of so many per cent, if that is within [`Speed::PERCENTS`].
    pub fn new(percent: u8) -> Option<Self> {
        Self::PERCENTS.contains(&percent).then_some(Self(percent))
    }

    /// The share of real time, in per cent.
    pub fn percent(self) -> u8 {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::FULL
    }
}

/// A game from its beginning. It reads from its text with [`str::parse`] and writes it with `Display`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay<G: Game> {
    /// The seed of the game.
    pub seed: Seed,
    /// The settings of the game.
    pub settings: G::Settings,
    /// Who played it.
    pub player: Option<String>,
    /// Where its seed came from.
    pub origin: Origin,
    /// The help that the player had.
    pub help: Help,
    /// Its identity. A replay that was written by hand or by a bot has none.
    pub id: Option<GameId>,
    speed: Speed,
    presses: Vec<Press<G::Key>>,
    end: Time,
    is_whole: bool,
}

impl<G: Game> Replay<G> {
    /// A game of which nothing has been played yet.
    pub fn new(settings: G::Settings, seed: Seed) -> Self {
        Self {
            seed,
            settings,
            player: None,
            origin: Origin::Fresh,
            help: Help::default(),
            id: None,
            speed: Speed::FULL,
            presses: Vec::new(),
            end: Time::default(),
            is_whole: true,
        }
    }

    /// How fast the clock ran for the player. A game below [`Speed::FULL`] is practice.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Says how fast the clock runs for the player.
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// The keys, in time order.
    pub fn presses(&self) -> &[Press<G::Key>] {
        &self.presses
    }

    /// When the player stopped, unless the game was lost before.
    pub fn end(&self) -> Time {
        self.end
    }

    /// Whether its text had an `end` line. One without may have been cut off.
    ///
    /// It is written without one again, and is whole once a [`Recording`] goes on with it.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether the two have the same seed, rules and keys, whoever played them and however.
    pub fn has_same_play(&self, other: &Self) -> bool {
        self.seed == other.seed && self.settings == other.settings && self.presses == other.presses
    }

    /// Plays the game, and writes a line for each event and then the result.
    pub fn trace(self, out: &mut impl io::Write) -> io::Result<()> {
        let mut playback = Playback::new(self);
        while playback.next_change().is_some() {
            if let Some(event) = playback.change() {
                playback.game().trace_event(event, out)?;
            }
        }
        playback.game().trace_end(playback.replay().end, out)
    }
}
