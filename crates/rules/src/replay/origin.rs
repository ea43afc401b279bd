//! How a game came about. These are facts: what follows from them is for the programs to say.

use std::fmt;
use std::time::Duration;

/// Where a game's seed came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// It was drawn by chance, and the player did not know it.
    #[default]
    Fresh,
    /// The player chose it.
    ChosenSeed,
    /// It is that of a day's challenge.
    Challenge,
    /// It is that of a replay which the player raced.
    Rival,
    /// It is that of a replay which the player took over.
    ///
    /// Replays of versions 1 and 2 say this of a rewound game too, and give no [`Help`].
    Takeover,
}

/// The help that a player had in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    /// The clock from which the keys are the player's own, in a game that was taken over.
    pub taken_over: Option<Duration>,
    /// How often the game was rewound.
    pub rewinds: u32,
    /// How many hints it showed.
    pub hints: u32,
}

/// A game's identity, from its first key on. Every copy of its replay carries the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
