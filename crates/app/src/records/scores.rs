//! High scores: what an entry is, and how entries rank.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One table. The order of variants and fields here and below is the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TableId {
    Chomp,
    Tt { set: u8 },
}

/// What was achieved. xchomp has only a score and the level reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stats {
    pub(crate) score: u64,
    pub(crate) pieces: u32,
    pub(crate) lines: u32,
    pub(crate) level: i32,
    pub(crate) mode: u8,
}

impl Stats {
    /// The better stats has the lesser key.
    pub(crate) fn rank_key(self) -> impl Ord {
        (self.mode, Reverse((self.score, self.pieces, self.lines, self.level)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) account: String,
    pub(crate) stats: Stats,
    /// Seconds since 1970, or 0 if it was imported.
    pub(crate) date: i64,
    /// 0 if it was imported.
    pub(crate) seed: u32,
}

impl Entry {
    pub(crate) fn is_imported(&self) -> bool {
        self.seed == 0
    }
}

impl TableId {
    pub(crate) const USUAL_TT: Self = Self::Tt { set: 4 };

    pub(crate) fn capacity(self) -> usize {
        match self {
            Self::Chomp => 10,
            Self::Tt { .. } => 100,
        }
    }

    /// Whether a table holds only the better of the two. In xchomp that is so only for one game
    /// entered twice, as after a crash between entering it and removing its save.
    fn same_slot(self, one: &Entry, other: &Entry) -> bool {
        (&one.name, &one.account) == (&other.name, &other.account)
            && match self {
                Self::Chomp => one.seed == other.seed,
                Self::Tt { .. } => {
                    (one.stats.level, one.stats.mode) == (other.stats.level, other.stats.mode)
                }
            }
    }
}

/// All the tables of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tables(BTreeMap<TableId, Vec<Entry>>);

impl Tables {
    /// The best first.
    pub(crate) fn entries(&self, table: TableId) -> &[Entry] {
        self.0.get(&table).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn enter(&mut self, table: TableId, entry: Entry) {
        // As in the original, a new game of tt goes ahead of an equal one.
        let wins_ties = table != TableId::Chomp && !entry.is_imported();
        let beats = |other: &Entry| {
            let order = entry.stats.rank_key().cmp(&other.stats.rank_key());
            order.is_lt() || (order.is_eq() && wins_ties)
        };
        let entries = self.0.entry(table).or_default();
        if entries.iter().any(|old| table.same_slot(old, &entry) && !beats(old)) {
            return;
        }
        entries.retain(|old| !table.same_slot(old, &entry));
        let place = entries.iter().position(beats).unwrap_or(entries.len());
        entries.insert(place, entry);
        entries.truncate(table.capacity());
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for (table, entries) in other.0 {
            entries.into_iter().for_each(|entry| self.enter(table, entry));
        }
    }

    /// Gives a player's entries to another name or, with none, removes them.
    pub(crate) fn rename(&mut self, old: &str, account: &str, new: Option<&str>) {
        for (table, entries) in std::mem::take(&mut self.0) {
            for mut entry in entries {
                if entry.name == old && entry.account == account {
                    let Some(new) = new else { continue };
                    entry.name = new.to_owned();
                }
                // They are in order already, so the first in a slot is the better.
                let kept = self.0.entry(table).or_default();
                if !kept.iter().any(|better| table.same_slot(better, &entry)) {
                    kept.push(entry);
                }
            }
        }
    }

    /// The rank of this very entry, from 1.
    pub(crate) fn rank_of(&self, table: TableId, entry: &Entry) -> Option<usize> {
        self.entries(table).iter().position(|known| known == entry).map(|index| index + 1)
    }

    /// The index of an entry, or of the same player's better one that kept it out.
    pub(crate) fn place_of(&self, table: TableId, entry: &Entry) -> Option<usize> {
        self.entries(table).iter().position(|known| table.same_slot(known, entry))
    }
}

/// One table, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(crate) table: TableId,
    pub(crate) entries: Vec<Entry>,
    /// The one that is playing. In a shared table, a name can be in several.
    pub(crate) account: String,
    /// The index of the latest game, or of the better one that kept it out.
    pub(crate) marked: Option<usize>,
}

impl Standings {
    pub(crate) fn empty(table: TableId) -> Self {
        Self { table, entries: Vec::new(), account: String::new(), marked: None }
    }
}
