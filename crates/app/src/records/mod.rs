//! Scores, past games, bests, challenges and races, as plain data. It knows no file and no game.
//!
//! A game's [`Conditions`] say how it came about, and [`Conditions::counts_for`] is the one place
//! that says what follows from that. Each game describes its rules as a [`Variant`], and its tables
//! as a [`Ranking`] and a [`Listing`].

mod best;
mod challenge;
mod conditions;
mod listing;
mod past;
mod race;
mod roster;
mod score_file;
mod scores;
mod stored;
#[cfg(test)]
mod tests;
mod ttscores;
mod variant;
mod verdict;

pub(crate) use best::Best;
pub(crate) use challenge::{DaysPlayed, Tries, ordinal};
pub(crate) use conditions::{Conditions, CountsFor, Reason};
pub(crate) use listing::{Column, Listing, SkillUnit, number_cell};
pub(crate) use past::{
    Accuracy, GameSummary, History, Holder, PastGame, PlayChecksum, ReplayFile, SaveSummary,
};
pub(crate) use race::{RaceResult, Rival, RivalSummary};
pub(crate) use roster::{Fate, Renaming, find_name};
pub(crate) use score_file::Unreadable;
pub(crate) use scores::{Entry, Ranking, Standings, Stats, Tables, Ties};
pub(crate) use stored::StoredGameId;
pub(crate) use ttscores::read as read_ttscores;
pub(crate) use variant::{Edition, TableId, Variant};
pub(crate) use verdict::{Placing, Verdict};
