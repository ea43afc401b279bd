//! All that a page may read.

use std::collections::BTreeSet;

use xclassics_rules::GameId;

use crate::base::dates::Day;
use crate::game::Lesson;
use crate::records::{
    Conditions, GameSummary, History, Listing, RaceResult, SaveSummary, Standings,
};
use crate::settings::{Preferences, Value};
use crate::store::requests::{Disk, Download, Folder};

pub(crate) struct Context<'a> {
    pub(crate) preferences: &'a Preferences,
    pub(crate) records: &'a Records,
    pub(crate) position: Position,
    /// Whether "Again?" means a race or a challenge.
    pub(crate) has_contest: bool,
    pub(crate) latest_game: Option<LatestGame<'a>>,
    pub(crate) next_game: Conditions,
    /// The game in play or on offer.
    pub(crate) open_game: Option<GameId>,
    pub(crate) disk: &'a Disk,
    /// Every notice so far, in full, the oldest first.
    pub(crate) notices: &'a [String],
    pub(crate) today: fn() -> Day,
    pub(crate) listing: &'a Listing,
    pub(crate) lessons: &'a [Lesson],
}

/// The game that is in play or has just ended.
pub(crate) struct LatestGame<'a> {
    pub(crate) id: GameId,
    pub(crate) summary: GameSummary,
    pub(crate) race: Option<RaceResult<'a>>,
    pub(crate) has_ended: bool,
}

/// What is behind the pages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    BetweenGames,
    SaveOnOffer,
    InGame,
    Watching,
}

/// What the store has last said.
pub(crate) struct Records {
    pub(crate) standings: Standings,
    pub(crate) history: History,
    pub(crate) saves: Vec<SaveSummary>,
    pub(crate) files: Option<Folder<Value>>,
    pub(crate) downloads: Option<Folder<Download>>,
    /// How many requests for lists are still to be answered.
    pub(crate) pending_reads: usize,
}

impl Records {
    pub(crate) fn new(standings: Standings) -> Self {
        Self {
            standings,
            history: History::default(),
            saves: Vec::new(),
            files: None,
            downloads: None,
            pending_reads: 0,
        }
    }

    /// Everyone who has a game, a save or settings here, and the present player.
    pub(crate) fn players<'a>(&'a self, preferences: &'a Preferences) -> BTreeSet<&'a str> {
        let saved = self.saves.iter().map(|save| save.summary.player.as_str());
        let past = self.history.games.iter().map(|game| game.summary.player.as_str());
        let all = saved.chain(past).chain(preferences.players()).chain([preferences.player()]);
        all.filter(|name| !name.is_empty()).collect()
    }
}
