//! What can be asked of the store, and what it answers.

use std::ffi::OsString;
use std::sync::Arc;

use xclassics_rules::{Game, Origin, Recording, Replay, Seed, Speed};

use super::contest::Rival;
use super::history::{PastGame, PastId};
use super::scores::{Entry, Stats, TableId};
use super::settings::Change;
use crate::base::dates::Day;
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
    /// In a race. The save holds it too.
    pub(crate) rival: Option<Rival<G>>,
}

impl<G: Game> GameInHand<G> {
    pub(crate) fn alone(save: SaveId, recording: Recording<G>) -> Self {
        Self { save, recording, rival: None }
    }
}

/// What a replay is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Watch,
    Race,
    Export,
    Copy,
}

/// Which saves are of a game that the player could begin now.
#[derive(Clone, Debug)]
pub(crate) struct Wanted<G: Game> {
    pub(crate) player: String,
    pub(crate) rules: G::Settings,
    pub(crate) speed: Speed,
    /// `None` unless the player chose one.
    pub(crate) seed: Option<Seed>,
    pub(crate) rival: Option<Rival<G>>,
}

impl<G: Game> Wanted<G> {
    /// Whether all but the rival is as wanted.
    pub(crate) fn matches(&self, save: &Replay<G>) -> bool {
        self.seed == (save.origin == Origin::ChosenSeed).then_some(save.seed)
            && (&self.rules, self.speed) == (&save.settings, save.speed())
            && save.player.as_ref() == Some(&self.player)
    }
}

/// Stands for a save on the disk, so that the store can find it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SaveName(pub(crate) OsString);

/// What a list needs to know of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SaveSummary {
    pub(crate) name: SaveName,
    /// The game in hand whose save it is. Such a one cannot be opened again.
    pub(crate) held_as: Option<SaveId>,
    pub(crate) player: String,
    /// When it was last written, in seconds since 1970.
    pub(crate) date: i64,
    pub(crate) stats: Stats,
    pub(crate) table: TableId,
    pub(crate) is_practice: bool,
    pub(crate) challenge: Option<Day>,
    /// The name of the rival, in a race.
    pub(crate) rival: Option<String>,
}

/// The store carries these out in order. One that fails is answered by a notice.
#[derive(Debug)]
pub(crate) enum Request<G: Game> {
    /// A game in progress.
    Save(SaveId, Replay<G>, Option<Box<Rival<G>>>),
    /// A game that has ended.
    Finish(Box<GameInHand<G>>),
    ReadScores(TableId),
    /// Writes one line of the settings file.
    Keep(Change),
    ReadHistory,
    OpenPast(PastId, Use),
    /// Writes a copy where the player will find it.
    Export(Box<Replay<G>>),
    ListSaves,
    /// Takes a save in hand, under an id that no game has had.
    OpenSave(SaveId, SaveName),
    /// Lets go of a game in hand. Its save stays on the disk.
    Release(SaveId),
    /// Takes in hand the save that the first screen should offer, if there is one.
    Offer(SaveId, Wanted<G>),
    /// The files in a folder of the data directory, which is made if it is missing.
    ListFiles(&'static str),
    ReadFile(&'static str, String),
    /// Tries again all that could not be written.
    Settle,
}

#[derive(Debug)]
pub(crate) enum Report<G: Game> {
    Notice(Problem),
    Verdict(SaveId, Verdict),
    Standings(Standings),
    /// Why something has not reached the disk yet, or `None` once it all has. It comes whenever
    /// that changes, but not about a home that was announced as unwritable at the start.
    Unwritten(Option<Problem>),
    /// A save has failed, or the home was found at the start to be unwritable.
    CannotSave,
    /// A save has reached the disk.
    Saved,
    /// All that was asked before [`Request::Settle`] has been tried and reported.
    Settled,
    /// The newest first.
    History(Vec<PastGame>),
    Replay(Box<Replay<G>>, Use),
    /// Where the copy is, as the player would type it.
    Exported(String),
    /// Every player's, the newest first, without those that other instances hold.
    Saves(Vec<SaveSummary>),
    Opened(Box<GameInHand<G>>),
    Offered(SaveId, Option<Box<GameInHand<G>>>),
    Files {
        folder: &'static str,
        /// Its path, as the player would type it.
        shown_as: String,
        names: Vec<String>,
    },
    File {
        folder: &'static str,
        name: String,
        text: Arc<str>,
    },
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

/// How a game compares with the same player's earlier ones of its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Best {
    /// It is the best so far.
    New,
    /// The score of the best, which it did not beat.
    Stands(u64),
    /// There is nothing to compare.
    None,
}

/// One table, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(crate) table: TableId,
    pub(crate) entries: Vec<Entry>,
    /// The index of the latest game, or of the better one that kept it out.
    pub(crate) marked: Option<usize>,
}
