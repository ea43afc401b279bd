//! What can be asked of the store, and what it answers. It is all that the session knows of it.

use std::collections::BTreeSet;

use xclassics_rules::{Game, GameId, Replay};

use crate::base::problem::Problem;
use crate::game::{OpenGame, Plan};
use crate::records::{
    Accuracy, History, Renaming, ReplayFile, SaveSummary, Standings, TableId, Verdict,
};
use crate::settings::{Edit, Stored, Value};

/// The store carries these out in order. One that fails is answered by a notice.
#[derive(Debug)]
pub(crate) enum Request<G: Game> {
    Save(Box<OpenGame<G>>),
    End(Box<OpenGame<G>>),
    /// Lets go of an open game. Its save stays on the disk.
    Release(GameId),
    /// Opens the save that the first screen should offer, if there is one.
    Offer(Box<Plan<G>>),
    OpenSave(ReplayFile),
    /// Ends a saved game as it stands.
    GiveUp(ReplayFile),
    WriteSetting(Edit),
    Rename(Renaming),
    Read(Vec<List>),
    Fetch(ReplayFile, Use),
    /// Reviews a past game, and keeps its accuracy for later lists.
    MeasureAccuracy(ReplayFile),
    /// Writes a copy where the player will find it.
    Export(Box<Replay<G>>),
    /// A replay from outside, which is kept if it is a try at a challenge.
    KeepFriends(Box<Replay<G>>),
    /// Tries again all that could not be written.
    Flush,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    Scores(TableId),
    History,
    Saves,
    Players,
    /// The files that a setting can name.
    Files,
    Downloads,
}

/// What a replay is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Watch,
    Review,
    Race,
    Export,
    Copy,
    /// A moving picture of its end.
    Gif,
    /// The page that offers all the ways to send it.
    Send,
}

#[derive(Debug)]
pub(crate) enum Report<G: Game> {
    Notice(Problem),
    /// The state of the disk, which is reported whenever it changes.
    Disk(Disk),
    Verdict(GameId, Verdict),
    Standings(Standings),
    History(History),
    Accuracy(ReplayFile, Accuracy),
    /// Every player's saves, the newest first.
    Saves(Vec<SaveSummary>),
    /// Everyone who has a save, a score or a past game, in any of the games.
    Players(BTreeSet<String>),
    /// The player has been renamed, and these are the settings now.
    Renamed(Renaming, Box<Stored>),
    /// The new name is that of this other player, so nothing has changed.
    NameTaken(String),
    NotRenamed(Problem),
    Files(Folder<Value>),
    Downloads(Folder<Download>),
    /// Every list of a [`Request::Read`] has been reported.
    Read,
    Replay(Box<Replay<G>>, Use),
    /// Where the copy is, as the player would type it.
    Exported(String),
    Opened(Box<OpenGame<G>>),
    Offered(Box<Plan<G>>, Box<OpenGame<G>>),
    /// All that was asked before [`Request::Flush`] has been tried and reported.
    Flushed,
}

/// Whether everything is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Disk {
    #[default]
    UpToDate,
    /// The player was told at the start that nothing can be saved, and nothing has been since.
    Unwritable,
    SaveFailed(Problem),
    OtherFailed(Problem),
}

impl Disk {
    /// What would be lost by leaving now, beyond what the player knew from the start.
    pub(crate) fn problem(&self) -> Option<&Problem> {
        match self {
            Self::SaveFailed(problem) | Self::OtherFailed(problem) => Some(problem),
            Self::UpToDate | Self::Unwritable => None,
        }
    }

    pub(crate) fn keeps_saves(&self) -> bool {
        matches!(self, Self::UpToDate | Self::OtherFailed(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Folder<File> {
    /// Its path as the player would type it.
    pub(crate) path: String,
    pub(crate) files: Vec<File>,
}

#[derive(Clone, Debug)]
pub(crate) struct Download {
    pub(crate) file: ReplayFile,
    pub(crate) name: String,
    /// When the file was last changed, in seconds since 1970.
    pub(crate) date: i64,
}
