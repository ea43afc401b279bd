//! Scores, past games, bests and contests, as plain data. It knows no file.

mod contest;
mod listing;
mod past;
mod score_file;
mod scores;
mod terms;
#[cfg(test)]
mod tests;
mod ttscores;

pub(crate) use contest::{Contest, Rival};
pub(crate) use listing::{Column, Listing, number_cell};
pub(crate) use past::{
    Best, Facts, GameId, History, Holder, PastGame, Placing, RaceResult, ReplayFile, SaveSummary,
    Verdict,
};
pub(crate) use score_file::Unreadable;
pub(crate) use scores::{Entry, Standings, Stats, TableId, Tables};
pub(crate) use terms::{Terms, Way, head_start};
pub(crate) use ttscores::read as read_ttscores;
