//! A game written down as its settings and its keys.

mod header;
mod notation;
mod playback;
mod recording;
mod speed;

pub(crate) use header::{Header, SettingName};
pub(crate) use notation::Notation;
pub use playback::Playback;
pub use recording::Recording;
pub use speed::Speed;

use std::io;

use crate::{Game, Seed, Time};

/// One key of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press<Key> {
    /// When it was pressed.
    pub time: Time,
    /// Which key it was.
    pub key: Key,
}

/// How a game came to be played, which decides whether its score compares with others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// From the beginning, on a seed that the player did not know.
    #[default]
    Fresh,
    /// On a seed that the player chose.
    ChosenSeed,
    /// From the middle of a replay.
    Takeover,
}

/// A whole game. It reads from its text with [`str::parse`] and writes it with `Display`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay<G: Game> {
    /// The seed of the game.
    pub seed: Seed,
    /// The settings of the game.
    pub settings: G::Settings,
    /// Who played it.
    pub player: Option<String>,
    /// How it came to be played.
    pub origin: Origin,
    speed: Speed,
    presses: Vec<Press<G::Key>>,
    end: Time,
    is_whole: bool,
}

impl<G: Game> Replay<G> {
    /// A game of which nothing has been played yet.
    pub fn new(settings: G::Settings, seed: Seed) -> Self {
        let (presses, end) = (Vec::new(), Time::default());
        Self {
            seed,
            settings,
            player: None,
            origin: Origin::Fresh,
            speed: Speed::FULL,
            presses,
            end,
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
