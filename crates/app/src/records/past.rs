//! Games that have ended or are saved.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xclassics_rules::{Game, GameId, Replay};

use super::conditions::Conditions;
use super::race::RivalSummary;
use super::scores::Stats;

/// A handle on a replay on the disk, so that the store can find it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReplayFile(pub(crate) Arc<Path>);

/// What a list needs to know of a game. Only playing its replay can tell all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameSummary {
    pub(crate) player: String,
    pub(crate) conditions: Conditions,
    pub(crate) stats: Stats,
    /// One telling figure beside the score, which [`Listing::skill`](super::Listing::skill) names.
    pub(crate) skill: u32,
}

/// A checksum of a game's seed and keys. It stands in for the identity of a replay that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PlayChecksum(u32);

impl PlayChecksum {
    pub(crate) fn of<G: Game>(replay: &Replay<G>) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&replay.seed.number().to_le_bytes());
        for press in replay.presses() {
            hasher.update(&press.time.0.to_le_bytes());
            hasher.update(G::key_word(press.key).as_bytes());
        }
        Self(hasher.finalize())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastGame {
    pub(crate) file: ReplayFile,
    pub(crate) id: Option<GameId>,
    pub(crate) play: PlayChecksum,
    /// When the game ended, in seconds since 1970. Its entry in a table has the same date.
    pub(crate) date: i64,
    pub(crate) summary: GameSummary,
    /// The rival, if the game was a race.
    pub(crate) rival: Option<Box<RivalSummary>>,
    pub(crate) accuracy: Accuracy,
}

/// What a game's review makes of it. That takes too long to find for every game of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Accuracy {
    NotMeasured,
    /// The review gives this game no accuracy.
    None,
    Percent(u8),
}

/// Each list has the newest game first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History {
    pub(crate) games: Vec<PastGame>,
    /// Friends' tries at a challenge, which count for nothing else.
    pub(crate) friends: Vec<PastGame>,
}

impl History {
    pub(crate) fn of<'a>(&'a self, player: &str) -> impl Iterator<Item = &'a PastGame> {
        self.games.iter().filter(move |game| game.summary.player == player)
    }

    pub(crate) fn game(&self, id: GameId) -> Option<&PastGame> {
        self.games.iter().find(|game| game.id == Some(id))
    }

    /// Whether a rival is one of the player's own games, and not that of a friend of the same name.
    pub(crate) fn is_own(&self, rival: &RivalSummary, player: &str) -> bool {
        match rival.id {
            Some(id) => self.game(id).is_some_and(|game| game.summary.player == player),
            None => rival.name == player,
        }
    }

    /// Whether a replay from outside is a copy of a game that was played here.
    pub(crate) fn has_original_of(&self, id: Option<GameId>, play: PlayChecksum) -> bool {
        match id {
            Some(id) => self.game(id).is_some(),
            None => self.games.iter().any(|game| game.play == play),
        }
    }
}

/// Who has a save open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Nobody,
    ThisCopy(GameId),
    AnotherCopy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SaveSummary {
    pub(crate) file: ReplayFile,
    pub(crate) id: GameId,
    pub(crate) holder: Holder,
    /// When the save was last written, in seconds since 1970.
    pub(crate) date: i64,
    pub(crate) summary: GameSummary,
    /// The name of the rival, if the game is a race.
    pub(crate) rival: Option<String>,
}
