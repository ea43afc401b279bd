//! A table as text.

use std::io::{self, Write};

use super::Entry;

/// How a game lays its table out.
pub(crate) struct Listing {
    pub(crate) rule: &'static str,
    pub(crate) head: &'static str,
    /// The row for a rank and its entry.
    pub(crate) row: fn(usize, &Entry) -> String,
}

impl Listing {
    pub(crate) const EMPTY: &str = "There are no high-scores (yet!)";

    pub(crate) fn write(&self, entries: &[Entry], out: &mut impl Write) -> io::Result<()> {
        let Self { rule, head, row } = self;
        if entries.is_empty() {
            return writeln!(out, "{}", Self::EMPTY);
        }
        writeln!(out, "{rule}\n{head}\n{rule}")?;
        (1..).zip(entries).try_for_each(|(rank, entry)| writeln!(out, "{}", row(rank, entry)))?;
        writeln!(out, "{rule}")
    }
}
