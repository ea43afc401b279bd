//! What became of a game's score.

use super::best::Best;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) placing: Placing,
    pub(crate) best: Best,
}

/// Whether a game entered the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// The game has this rank, counted from 1.
    Ranks(usize),
    /// The table holds one game of each player's, and has a better one.
    Beaten,
    /// The table is full of better games.
    TooLow,
    /// A score of zero is not entered.
    NoScore,
    /// The game does not count for the table.
    Unranked,
    /// No table could be written.
    Failed,
}
