//! Tries at the daily challenge.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use xclassics_rules::GameId;

use super::conditions::CountsFor;
use super::past::{History, PastGame};
use crate::base::dates::Day;

/// What one player made of one day.
pub(crate) struct Tries<'a> {
    pub(crate) day: Day,
    pub(crate) best: &'a PastGame,
    /// The number of tries is `None` for a friend, of whom only what they sent is known.
    pub(crate) count: Option<usize>,
}

impl History {
    /// Everyone's tries: the latest day first, and in each day the best player first.
    pub(crate) fn tries(&self) -> Vec<Tries<'_>> {
        let mut all = tries_among(&self.games);
        for tries in tries_among(&self.friends) {
            all.push(Tries { count: None, ..tries });
        }
        all.sort_by_key(|tries| (Reverse(tries.day), tries.best.summary.stats.rank_key()));
        all
    }

    /// Which of a player's tries at a day a game is, from 1. One that is not listed yet comes last.
    pub(crate) fn try_number(&self, player: &str, day: Day, id: Option<GameId>) -> usize {
        let is_try = |game: &&PastGame| game.summary.conditions.counts_for() == CountsFor::Try(day);
        let newest_first = Vec::from_iter(self.of(player).filter(is_try));
        let is_this_game = |game: &&PastGame| id.is_some() && game.id == id;
        let earlier =
            newest_first.iter().rev().position(is_this_game).unwrap_or(newest_first.len());
        earlier + 1
    }
}

fn tries_among(games: &[PastGame]) -> Vec<Tries<'_>> {
    let mut all: BTreeMap<(Day, &str), Tries<'_>> = BTreeMap::new();
    for game in games {
        let CountsFor::Try(day) = game.summary.conditions.counts_for() else { continue };
        let first = Tries { day, best: game, count: Some(0) };
        let tries = all.entry((day, &game.summary.player)).or_insert(first);
        if let Some(count) = &mut tries.count {
            *count += 1;
        }
        if game.summary.stats.rank_key() < tries.best.summary.stats.rank_key() {
            tries.best = game;
        }
    }
    all.into_values().collect()
}

/// A number as in "1st" and "22nd".
pub(crate) fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
