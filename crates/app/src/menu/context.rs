//! All that a page may read.

use std::collections::BTreeSet;
use std::time::Duration;

use xclassics_rules::GameId;

use crate::base::dates::Day;
use crate::base::problem::Problem;
use crate::game::Guide;
use crate::records::{Conditions, History, Listing, SaveSummary, Standings};
use crate::settings::{Preferences, Value};
use crate::store::requests::{Disk, Download, Folder};

pub(crate) struct Context<'a> {
    pub(crate) preferences: &'a Preferences,
    pub(crate) records: &'a Records,
    pub(crate) backdrop: Backdrop,
    /// Whether "Again?" means a race or a challenge.
    pub(crate) has_special_seed: bool,
    /// The conditions of the game that is in play or has just ended, or else of the next.
    pub(crate) conditions: Conditions,
    /// The conditions under which the player would try today's challenge.
    pub(crate) todays_challenge: Conditions,
    /// The review of the replay that is open.
    pub(crate) review: Option<ReviewCard>,
    /// The line for a chat about the game that is being sent.
    pub(crate) line_to_send: Option<&'a ChatLine>,
    /// The game in play or on offer.
    pub(crate) open_game: Option<GameId>,
    pub(crate) disk: &'a Disk,
    /// Why nothing is heard, though sound is on.
    pub(crate) sound_problem: Option<&'a Problem>,
    /// Every notice so far, in full, the oldest first.
    pub(crate) notices: &'a [String],
    pub(crate) today: fn() -> Day,
    pub(crate) listing: &'a Listing,
    pub(crate) guide: &'a Guide,
}

/// What is sent of a game.
pub(crate) struct ChatLine {
    /// What the game came to, in words.
    pub(crate) words: String,
    /// The whole replay, in one word.
    pub(crate) code: String,
}

/// A review in words and numbers, whichever game it is of.
pub(crate) struct ReviewCard {
    /// Whose game it is, and what it came to.
    pub(crate) heading: String,
    pub(crate) state: Reviewed,
}

pub(crate) enum Reviewed {
    /// So many per cent of the game have been looked through.
    SoFar(u8),
    Whole(ReviewResult),
}

pub(crate) struct ReviewResult {
    pub(crate) findings: Vec<String>,
    pub(crate) plot_title: &'static str,
    /// The values lie evenly over the game's length.
    pub(crate) plot: Vec<u64>,
    pub(crate) length: Duration,
    pub(crate) deaths: Vec<Duration>,
    pub(crate) moments: Vec<MomentRow>,
    /// What the player is asked to do at a moment.
    pub(crate) task: &'static str,
}

pub(crate) struct MomentRow {
    pub(crate) clock: Duration,
    pub(crate) mistake: String,
    pub(crate) can_be_tried: bool,
    pub(crate) is_passed: bool,
}

/// What is behind the pages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Backdrop {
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
    /// Everyone who has a save, a score or a past game, in any of the games.
    pub(crate) names: BTreeSet<String>,
    pub(crate) files: Option<Folder<Value>>,
    pub(crate) downloads: Option<Folder<Download>>,
    /// How many requests for lists are still to be answered.
    pub(crate) pending_reads: usize,
    /// Whether the store has been asked for a game's accuracy, and has yet to answer.
    pub(crate) is_measuring: bool,
}

impl Records {
    pub(crate) fn new(standings: Standings) -> Self {
        Self {
            standings,
            history: History::default(),
            saves: Vec::new(),
            names: BTreeSet::new(),
            files: None,
            downloads: None,
            pending_reads: 0,
            is_measuring: false,
        }
    }

    /// The one list of players, which is the same in every game.
    pub(crate) fn players<'a>(&'a self, preferences: &'a Preferences) -> BTreeSet<&'a str> {
        let stored = self.names.iter().map(String::as_str);
        let all = stored.chain(preferences.players()).chain([preferences.player()]);
        all.filter(|name| !name.is_empty()).collect()
    }
}
