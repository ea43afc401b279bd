//! A player's best, and how a game compares with it.

use std::cmp::Reverse;

use super::conditions::Conditions;
use super::past::{History, PastGame};
use super::scores::{Standings, Stats};

#[derive(Clone, Copy, Debug)]
pub(crate) struct PersonalBest<'a> {
    pub(crate) stats: Stats,
    /// The table can know of a better game than any replay does, such as an imported one.
    pub(crate) game: Option<&'a PastGame>,
}

impl History {
    /// A player's best with the rules and the speed of `conditions`. The earliest of equals wins.
    pub(crate) fn best(
        &self,
        player: &str,
        conditions: &Conditions,
        table: &Standings,
    ) -> Option<PersonalBest<'_>> {
        let past = self
            .of(player)
            .filter(|game| game.summary.conditions.is_like(conditions))
            .filter(|game| game.summary.conditions.counts_for().can_be_best())
            .map(|game| PersonalBest { stats: game.summary.stats, game: Some(game) });
        let is_comparable_with_table = conditions.is_at_full_speed();
        let entered = table
            .entries_of(player, &conditions.variant)
            .filter(|_| is_comparable_with_table)
            .map(|entry| PersonalBest { stats: entry.stats, game: None });
        let all = entered.chain(past).filter(|best| best.stats.score > 0);
        // Among equals `max_by_key` takes the last, and the past games end with the earliest.
        all.max_by_key(|best| Reverse(best.stats.rank_key()))
    }
}

/// How a game compares with the same player's earlier ones that are like it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Best {
    /// The game is the best so far.
    New,
    /// The game has not beaten the best, which has this score.
    Stands(u64),
    /// The game cannot be a best, or has no score and nothing to be compared with.
    None,
}

impl Best {
    /// `stats` are those of a game in play or just ended, and `earlier` the best before it.
    pub(crate) fn of(conditions: &Conditions, stats: Stats, earlier: Option<Stats>) -> Self {
        if !conditions.counts_for().can_be_best() {
            return Self::None;
        }
        match earlier {
            Some(best) if best.rank_key() <= stats.rank_key() => Self::Stands(best.score),
            Some(_) => Self::New,
            None if stats.score > 0 => Self::New,
            None => Self::None,
        }
    }
}
