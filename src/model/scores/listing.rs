//! Tables as text.

use std::io::{self, Write};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Entry, Stats, TableId};
use crate::base::text::printable;

pub(crate) const TT_RULE: &str =
    "+------+---------------------+---------+-------+--------+--------+-----------+";
pub(crate) const TT_HEAD: &str =
    "| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |";
const CHOMP_RULE: &str = "+------+---------------------+---------+-------+------------+";
const CHOMP_HEAD: &str = "| Rank | Name                |   Score | Level | Date       |";

pub(crate) fn tt_row(rank: usize, entry: &Entry) -> String {
    let (name, code) = (printable(&entry.name), printable(&entry.account));
    let Stats { score, pieces, lines, level, mode } = entry.stats;
    format!(
        "| {rank:4} | {name:20.20}| {code:8.8}| {score:5} | {pieces:6} | {lines:6} | {level:3} / {mode:3} |"
    )
}

fn chomp_row(rank: usize, entry: &Entry) -> String {
    let (name, Stats { score, level, .. }) = (printable(&entry.name), entry.stats);
    let local_date = |time: Timestamp| TimeZone::system().to_datetime(time).date().to_string();
    let date = Timestamp::from_second(entry.date).map(local_date).unwrap_or_default();
    format!("| {rank:4} | {name:20.20}| {score:7} | {level:5} | {date:10} |")
}

impl TableId {
    pub(crate) const EMPTY: &str = "There are no high-scores (yet!)";

    pub(crate) fn list(self, entries: &[Entry], out: &mut impl Write) -> io::Result<()> {
        if entries.is_empty() {
            return writeln!(out, "{}", Self::EMPTY);
        }
        let (rule, head, row): (&str, &str, fn(usize, &Entry) -> String) = match self {
            Self::Chomp => (CHOMP_RULE, CHOMP_HEAD, chomp_row),
            Self::Tt { .. } => (TT_RULE, TT_HEAD, tt_row),
        };
        writeln!(out, "{rule}\n{head}\n{rule}")?;
        (1..).zip(entries).try_for_each(|(rank, entry)| writeln!(out, "{}", row(rank, entry)))?;
        writeln!(out, "{rule}")
    }
}
