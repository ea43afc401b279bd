//! Tries at the daily challenge.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use xclassics_rules::GameId;

use super::conditions::{Conditions, CountsFor};
use super::past::{History, PastGame};
use crate::base::dates::Day;

/// What one player made of one day, at one speed.
pub(crate) struct Tries<'a> {
    pub(crate) day: Day,
    pub(crate) best: &'a PastGame,
    /// The number of tries is `None` for a friend, of whom only what they sent is known.
    pub(crate) count: Option<usize>,
}

/// The days on whose challenges a player has finished a try.
#[derive(Clone, Debug, Default)]
pub(crate) struct DaysPlayed(BTreeSet<Day>);

impl DaysPlayed {
    pub(crate) fn includes(&self, day: Day) -> bool {
        self.0.contains(&day)
    }

    /// How many days in a row end with this one, once it is played.
    pub(crate) fn run_up_to(&self, day: Day) -> usize {
        let earlier = std::iter::successors(day.day_before(), |day| day.day_before());
        1 + earlier.take_while(|&day| self.includes(day)).count()
    }
}

impl History {
    /// Everyone's tries: the latest day first, and in each day the best player first. Tries at a
    /// slower speed or with old rules come after the others.
    pub(crate) fn tries(&self) -> Vec<Tries<'_>> {
        let mut all = tries_among(&self.games);
        for tries in tries_among(&self.friends) {
            all.push(Tries { count: None, ..tries });
        }
        all.sort_by_cached_key(|tries| {
            let summary = &tries.best.summary;
            (Reverse(tries.day), summary.conditions.rules_and_speed(), summary.stats.rank_key())
        });
        all
    }

    /// The best of anyone's tries, friends' too, that can be compared with a try of these conditions.
    pub(crate) fn days_best(&self, conditions: &Conditions) -> Option<&PastGame> {
        let is_comparable = |game: &&PastGame| {
            let other = &game.summary.conditions;
            other.seed == conditions.seed && other.is_like(conditions) && day_of(game).is_some()
        };
        let tries = self.games.iter().chain(&self.friends).filter(is_comparable);
        // Among equals `max_by_key` takes the last, and the games end with the earliest.
        tries.max_by_key(|game| game.summary.stats.score)
    }

    pub(crate) fn days_played(&self, player: &str) -> DaysPlayed {
        DaysPlayed(self.of(player).filter_map(day_of).collect())
    }

    /// Which of a player's tries at a day a game is, from 1. One that is not listed yet comes last.
    pub(crate) fn try_number(&self, player: &str, day: Day, id: Option<GameId>) -> usize {
        let newest_first = Vec::from_iter(self.of(player).filter(|game| day_of(game) == Some(day)));
        let is_this_game = |game: &&PastGame| id.is_some() && game.id == id;
        let earlier =
            newest_first.iter().rev().position(is_this_game).unwrap_or(newest_first.len());
        earlier + 1
    }
}

/// The day at whose challenge a game is a try, if it is one.
fn day_of(game: &PastGame) -> Option<Day> {
    if let CountsFor::Try(day) = game.summary.conditions.counts_for() { Some(day) } else { None }
}

fn tries_among(games: &[PastGame]) -> Vec<Tries<'_>> {
    let mut all: BTreeMap<(Day, &str, Vec<String>), Tries<'_>> = BTreeMap::new();
    for game in games {
        let Some(day) = day_of(game) else { continue };
        let key = (day, game.summary.player.as_str(), game.summary.conditions.rules_and_speed());
        let tries = all.entry(key).or_insert(Tries { day, best: game, count: Some(0) });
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
