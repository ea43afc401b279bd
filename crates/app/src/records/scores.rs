//! High scores: what an entry is, and how entries rank.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::variant::{TableId, Variant};

/// How a game ranks its scores.
#[derive(Debug)]
pub(crate) struct Ranking {
    pub(crate) program: &'static str,
    pub(crate) tables: &'static [TableId],
    /// How many entries each table holds.
    pub(crate) capacity: usize,
    /// Whether a table holds only the better of these two entries of one player.
    pub(crate) share_a_place: fn(&Entry, &Entry) -> bool,
    pub(crate) ties: Ties,
    /// The rules with which an entry of a table was played.
    pub(crate) variant_of: fn(TableId, &Entry) -> Variant,
}

/// Which of two equal games ranks higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    OlderFirst,
    NewerFirst,
}

impl Ranking {
    fn compete_for_one_place(&self, one: &Entry, other: &Entry) -> bool {
        one.name == other.name && one.account == other.account && (self.share_a_place)(one, other)
    }
}

/// What was achieved. The order of the fields, here and in [`Entry`], is the stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stats {
    pub(crate) score: u64,
    pub(crate) pieces: u32,
    pub(crate) lines: u32,
    pub(crate) level: i32,
    /// A game of a higher mode was easier, and ranks below every game of a lower one.
    pub(crate) mode: u8,
}

impl Stats {
    /// The better of two games has the lesser key.
    pub(crate) fn rank_key(self) -> impl Ord {
        (self.mode, Reverse((self.score, self.pieces, self.lines, self.level)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) account: String,
    pub(crate) stats: Stats,
    /// When the game ended, in seconds since 1970, or 0 if the entry was imported.
    pub(crate) date: i64,
    /// The game's seed, or 0 if the entry was imported.
    pub(crate) seed: u32,
}

impl Entry {
    pub(crate) fn is_imported(&self) -> bool {
        self.seed == 0
    }
}

/// All the tables of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tables(BTreeMap<TableId, Vec<Entry>>);

impl Tables {
    /// The best entry comes first.
    pub(crate) fn entries(&self, table: TableId) -> &[Entry] {
        self.0.get(&table).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn enter(&mut self, ranking: &Ranking, table: TableId, entry: Entry) {
        let wins_ties = ranking.ties == Ties::NewerFirst && !entry.is_imported();
        let beats = |other: &Entry| {
            let order = entry.stats.rank_key().cmp(&other.stats.rank_key());
            order.is_lt() || (order.is_eq() && wins_ties)
        };
        let entries = self.0.entry(table).or_default();
        if entries.iter().any(|old| ranking.compete_for_one_place(old, &entry) && !beats(old)) {
            return;
        }
        entries.retain(|old| !ranking.compete_for_one_place(old, &entry));
        let place = entries.iter().position(beats).unwrap_or(entries.len());
        entries.insert(place, entry);
        entries.truncate(ranking.capacity);
    }

    pub(crate) fn merge(&mut self, ranking: &Ranking, other: Self) {
        for (table, entries) in other.0 {
            for entry in entries {
                self.enter(ranking, table, entry);
            }
        }
    }

    /// Gives a player's entries in one game's tables to another name or, with none, removes them.
    pub(crate) fn rename(
        &mut self,
        ranking: &Ranking,
        old: &str,
        account: &str,
        new: Option<&str>,
    ) {
        for table in ranking.tables {
            let Some(kept) = self.0.get_mut(table) else { continue };
            for mut entry in std::mem::take(kept) {
                if entry.name == old && entry.account == account {
                    let Some(new) = new else { continue };
                    entry.name = new.to_owned();
                }
                // The entries are in order already, so the first to take a place is the better.
                if !kept.iter().any(|better| ranking.compete_for_one_place(better, &entry)) {
                    kept.push(entry);
                }
            }
        }
    }

    /// The names under which an account has played, in any table.
    pub(crate) fn names_of<'a>(&'a self, account: &'a str) -> impl Iterator<Item = &'a str> {
        let entries = self.0.values().flatten();
        entries.filter(move |entry| entry.account == account).map(|entry| entry.name.as_str())
    }

    /// The rank of this very entry, from 1.
    pub(crate) fn rank_of(&self, table: TableId, entry: &Entry) -> Option<usize> {
        self.entries(table).iter().position(|known| known == entry).map(|index| index + 1)
    }

    /// The index of an entry, or of the same player's better one that kept it out.
    pub(crate) fn place_of(
        &self,
        ranking: &Ranking,
        table: TableId,
        entry: &Entry,
    ) -> Option<usize> {
        self.entries(table).iter().position(|known| ranking.compete_for_one_place(known, entry))
    }
}

/// One table, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(crate) ranking: &'static Ranking,
    pub(crate) table: TableId,
    pub(crate) entries: Vec<Entry>,
    /// The account that is playing. In a shared table, several accounts can have the same name.
    pub(crate) account: String,
    /// The index of the latest game, or of the better one that kept it out.
    pub(crate) marked: Option<usize>,
}

impl Standings {
    pub(crate) fn empty(ranking: &'static Ranking, table: TableId) -> Self {
        Self { ranking, table, entries: Vec::new(), account: String::new(), marked: None }
    }

    /// The entries that a player of this account has made with some rules.
    pub(super) fn entries_of(
        &self,
        player: &str,
        variant: &Variant,
    ) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| {
            entry.name == player
                && entry.account == self.account
                && (self.ranking.variant_of)(self.table, entry) == *variant
        })
    }

    /// The best entry that a game with some rules competes with.
    pub(crate) fn top(&self, variant: &Variant) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.stats.mode == variant.mode)
    }
}
