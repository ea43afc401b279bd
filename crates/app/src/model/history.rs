//! Games that have ended.

use std::path::Path;
use std::sync::Arc;

use xclassics_rules::Origin;

use super::scores::{Stats, TableId};

/// Stands for a past game, so that the store can find its replay again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PastId(pub(crate) Arc<Path>);

/// What a list needs to know of a past game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastGame {
    pub(crate) id: PastId,
    pub(crate) player: String,
    /// When it ended, in seconds since 1970. Its entry in a table has the same date.
    pub(crate) date: i64,
    pub(crate) seed: u32,
    pub(crate) table: TableId,
    /// As [`Scoring::variant`](super::scoring::Scoring::variant) gives it.
    pub(crate) variant: String,
    pub(crate) stats: Stats,
    pub(crate) is_practice: bool,
    pub(crate) origin: Origin,
    /// Whether nothing makes it practice, unless its origin does.
    pub(crate) is_usual: bool,
}

/// A word that stands for one of a player's past games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Last,
    Best,
}

impl Pick {
    pub(crate) fn named(word: &str) -> Option<Self> {
        match word {
            "last" => Some(Self::Last),
            "best" => Some(Self::Best),
            _ => None,
        }
    }

    /// Chooses among games that are given newest first. Practice is nobody's best.
    pub(crate) fn among(self, mut games: impl Iterator<Item = PastGame>) -> Option<PastGame> {
        match self {
            Self::Last => games.next(),
            Self::Best => games.filter(|it| !it.is_practice).min_by_key(|it| it.stats.rank_key()),
        }
    }
}
