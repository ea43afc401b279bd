//! Games that have ended or are saved, and a player's best among them.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::scores::{Standings, Stats};
use super::terms::{Terms, Way};

/// A game's identity, from its first key to its row in the past games. Its save and its replay both
/// carry it, so a game that ends twice is stored once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct GameId(pub(crate) u64);

impl GameId {
    pub(crate) fn new() -> Self {
        Self(rand::random())
    }
}

/// Stands for a replay on the disk, so that the store can find it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReplayFile(pub(crate) Arc<Path>);

/// What a list needs to know of a game, and only playing it can tell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Facts {
    pub(crate) player: String,
    pub(crate) terms: Terms,
    pub(crate) stats: Stats,
    /// One telling figure beside the score.
    pub(crate) skill: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RaceResult {
    pub(crate) rival: String,
    pub(crate) rival_score: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastGame {
    pub(crate) file: ReplayFile,
    pub(crate) id: Option<GameId>,
    /// When it ended, in seconds since 1970. Its entry in a table has the same date.
    pub(crate) date: i64,
    pub(crate) facts: Facts,
    pub(crate) race: Option<RaceResult>,
}

/// The newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History {
    pub(crate) games: Vec<PastGame>,
    /// Friends' tries at a challenge, which count for nothing else.
    pub(crate) friends: Vec<PastGame>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PersonalBest<'a> {
    pub(crate) stats: Stats,
    /// The table can know of a better game than any replay does, such as an imported one.
    pub(crate) game: Option<&'a PastGame>,
}

impl History {
    pub(crate) fn of<'a>(&'a self, player: &str) -> impl Iterator<Item = &'a PastGame> {
        self.games.iter().filter(move |game| game.facts.player == player)
    }

    /// A player's whole games of one way of playing.
    pub(crate) fn alike<'a>(
        &'a self,
        player: &str,
        way: Way,
    ) -> impl Iterator<Item = &'a PastGame> {
        self.of(player)
            .filter(move |it| it.facts.terms.is_whole_game() && it.facts.terms.way == way)
    }

    /// A player's best at one way of playing. Of equal games it is the earliest.
    pub(crate) fn best(
        &self,
        player: &str,
        way: Way,
        table: &Standings,
    ) -> Option<PersonalBest<'_>> {
        let past = self
            .alike(player, way)
            .map(|it| PersonalBest { stats: it.facts.stats, game: Some(it) });
        let entries = table.entries.iter().filter(|entry| {
            table.table == way.table
                && way.has(entry)
                && entry.name == player
                && entry.account == table.account
        });
        let entered = entries.map(|entry| PersonalBest { stats: entry.stats, game: None });
        let all = entered.chain(past).filter(|best| best.stats.score > 0);
        all.max_by_key(|best| std::cmp::Reverse(best.stats.rank_key()))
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
    pub(crate) holder: Holder,
    /// When it was last written, in seconds since 1970.
    pub(crate) date: i64,
    pub(crate) facts: Facts,
    /// The name of the rival, in a race.
    pub(crate) rival: Option<String>,
}

/// What became of a game's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) placing: Placing,
    pub(crate) best: Best,
}

/// Whether a game entered the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// From 1.
    Ranks(usize),
    /// The table holds one game of each player's, and has a better one.
    Beaten,
    /// The table is full of better games.
    TooLow,
    /// A score of zero is not entered.
    NoScore,
    Practice,
    /// No table could be written.
    Failed,
}

/// How a game compares with the same player's earlier ones of its way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Best {
    /// It is the best so far.
    New,
    /// The score of the best, which it did not beat.
    Stands(u64),
    /// There is nothing to compare.
    None,
}
