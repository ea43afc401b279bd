//! All that a page may read.

use std::collections::BTreeSet;

use crate::base::dates::Day;
use crate::game::Lesson;
use crate::records::{Facts, GameId, History, Listing, SaveSummary, Standings, TableId};
use crate::settings::{Preferences, Value};
use crate::store::requests::{Disk, Download, Folder};

pub(crate) struct Context<'a> {
    pub(crate) preferences: &'a Preferences,
    pub(crate) records: &'a Records,
    pub(crate) position: Position,
    /// Whether "Again?" means a race or a challenge.
    pub(crate) has_contest: bool,
    /// The game that has just ended.
    pub(crate) last_game: Option<Facts>,
    /// The game in play or on offer.
    pub(crate) open_game: Option<GameId>,
    pub(crate) disk: &'a Disk,
    /// Every notice so far, in full, the oldest first.
    pub(crate) notices: &'a [String],
    pub(crate) today: fn() -> Day,
    pub(crate) listing: &'a Listing,
    pub(crate) lessons: &'a [Lesson],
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
    pub(crate) fn new(table: TableId) -> Self {
        let (standings, history) = (Standings::empty(table), History::default());
        Self {
            standings,
            history,
            saves: Vec::new(),
            files: None,
            downloads: None,
            pending_reads: 0,
        }
    }

    /// Everyone who has a game, a save or settings here, and the present player.
    pub(crate) fn players<'a>(&'a self, preferences: &'a Preferences) -> BTreeSet<&'a str> {
        let saved = self.saves.iter().map(|save| save.facts.player.as_str());
        let past = self.history.games.iter().map(|game| game.facts.player.as_str());
        let all = saved.chain(past).chain(preferences.players()).chain([preferences.player()]);
        all.filter(|name| !name.is_empty()).collect()
    }
}
