//! Which rules a game was played by, and which table is theirs.

use serde::{Deserialize, Serialize};

use crate::base::dates::Day;

/// The name of a table in the score file. The order of the variants is part of that format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TableId {
    Chomp,
    Tt { set: u8 },
}

/// A game's rules and mazes, as that game describes them to the records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub(crate) table: TableId,
    /// The tag tells this variant from the game's others. It ends the name of a best game's copy.
    pub(crate) tag: String,
    /// What sets this variant apart from the usual game, as in "from level 5".
    pub(crate) differences: Vec<String>,
    /// The part of the table that its games compete in. See [`Stats::mode`](super::Stats::mode).
    pub(crate) mode: u8,
    /// Whether the table takes games with these rules.
    pub(crate) is_ranked: bool,
    /// The daily challenges that have these rules, if any do.
    pub(crate) edition: Option<Edition>,
}

/// The rules of the daily challenge have changed once. Each day keeps those that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Edition {
    /// The challenge is the usual game.
    Until2026,
    /// The challenge has new mazes in xchomp, and lasts three minutes in tt.
    From2027,
}

impl Edition {
    pub(crate) const ALL: [Self; 2] = [Self::Until2026, Self::From2027];
    pub(crate) fn of(day: Day) -> Self {
        if day < Day::fixed(2027, 1, 1) { Self::Until2026 } else { Self::From2027 }
    }
}
