//! A table as text.

use std::io::{self, Write};

use super::past::GameSummary;
use super::scores::{Entry, Stats};
use super::variant::TableId;
use crate::base::text::{noun_for, with_commas};

/// How a game lays its table out.
pub(crate) struct Listing {
    pub(crate) rule: &'static str,
    pub(crate) head: &'static str,
    /// The row for a rank and its entry.
    pub(crate) row: fn(usize, &Entry) -> String,
    /// The columns on the pages, with the score first. A short list has only the first two.
    pub(crate) figures: &'static [Column],
    /// How far a game got, as in "41 lines".
    pub(crate) reach: fn(Stats) -> String,
    /// What [`GameSummary::skill`](super::GameSummary::skill) counts.
    pub(crate) skill: SkillUnit,
    /// What sets a table apart from the game's others, or nothing.
    pub(crate) table_name: fn(TableId) -> &'static str,
}

pub(crate) struct Column {
    pub(crate) heading: &'static str,
    pub(crate) value: fn(Stats) -> String,
}

const BRIEF_COLUMNS: usize = 2;

impl Listing {
    pub(crate) const EMPTY: &str = "There are no high-scores (yet!)";

    /// A game in a few words, as in "3,012 points, 41 lines".
    pub(crate) fn score_and_reach(&self, stats: Stats) -> String {
        let points = noun_for(stats.score, "point");
        format!("{} {points}, {}", with_commas(stats.score), (self.reach)(stats))
    }

    /// A game with all that sets it apart, as in "3,012 points, 41 lines, 70% speed".
    pub(crate) fn describe(&self, game: &GameSummary) -> String {
        [vec![self.score_and_reach(game.stats)], game.conditions.labels()].concat().join(", ")
    }

    pub(crate) fn headings(&self) -> impl Iterator<Item = &'static str> {
        self.figures.iter().map(|column| column.heading)
    }

    pub(crate) fn figures(&self, stats: Stats) -> impl Iterator<Item = String> {
        self.figures.iter().map(move |column| (column.value)(stats))
    }

    pub(crate) fn brief_headings(&self) -> impl Iterator<Item = &'static str> {
        self.headings().take(BRIEF_COLUMNS)
    }

    pub(crate) fn brief(&self, stats: Stats) -> impl Iterator<Item = String> {
        self.figures(stats).take(BRIEF_COLUMNS)
    }

    pub(crate) fn write(&self, entries: &[Entry], out: &mut impl Write) -> io::Result<()> {
        let Self { rule, head, row, .. } = self;
        if entries.is_empty() {
            return writeln!(out, "{}", Self::EMPTY);
        }
        writeln!(out, "{rule}\n{head}\n{rule}")?;
        for (rank, entry) in (1..).zip(entries) {
            writeln!(out, "{}", row(rank, entry))?;
        }
        writeln!(out, "{rule}")
    }
}

/// A number at the right of a cell of so many columns, with a space on each side. One that is too
/// long takes the spaces, and then counts in thousands, so that its row stays in line.
pub(crate) fn number_cell(number: u64, columns: usize) -> String {
    let with_left_space = columns + 1;
    let with_both_spaces = columns + 2;
    let text = shortened(number, with_both_spaces);
    let text = format!("{text:>with_left_space$}");
    format!("{text:<with_both_spaces$}")
}

/// A number in the smallest unit in which it fits so many columns, as in "16777k".
fn shortened(mut number: u64, columns: usize) -> String {
    for unit in ["", "k", "M", "G", "T", "P", "E"] {
        let text = format!("{number}{unit}");
        if text.len() <= columns {
            return text;
        }
        number /= 1000;
    }
    String::new()
}

/// A unit such as "dots a life".
#[derive(Clone, Copy)]
pub(crate) struct SkillUnit {
    /// One of what is counted, as in "dot".
    pub(crate) thing: &'static str,
    pub(crate) per: &'static str,
}

impl SkillUnit {
    /// The words that follow a number.
    pub(crate) fn after(self, number: u64) -> String {
        format!("{} a {}", noun_for(number, self.thing), self.per)
    }
}
