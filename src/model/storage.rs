//! What can be asked of the store, and what it answers.

use xclassics_rules::{Game, Recording, Replay};

use super::scores::{Entry, TableId};
use super::settings::Change;
use crate::base::problem::Problem;

/// Stands for the save of one game in hand, for as long as the program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SaveId(u64);

impl SaveId {
    /// That of the save with which the program opens, if there is one.
    pub(crate) const OPENING: Self = Self(0);

    /// Moves on to one that no game has had, and returns it.
    pub(crate) fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// A game that has not ended, and the save that only it may write or remove.
#[derive(Clone, Debug)]
pub(crate) struct GameInHand<G: Game> {
    pub(crate) save: SaveId,
    pub(crate) recording: Recording<G>,
}

#[derive(Debug)]
pub(crate) enum Request<G: Game> {
    /// A game in progress.
    Save(SaveId, Replay<G>),
    /// A game that has ended.
    Finish(Box<GameInHand<G>>),
    ReadScores(TableId),
    /// Writes one line of the settings file.
    Keep(Change),
}

#[derive(Debug)]
pub(crate) enum Report {
    Notice(Problem),
    Verdict(Verdict),
    Standings(Standings),
}

/// What became of a game's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// From 1.
    Ranks(usize),
    TooLow,
    NotEntered,
    Failed,
}

/// One table, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(crate) table: TableId,
    pub(crate) entries: Vec<Entry>,
    /// The index of the latest game, or of the better one that kept it out.
    pub(crate) marked: Option<usize>,
}
