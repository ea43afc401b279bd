//! How tt is scored.

use xclassics_rules::Game;
use xclassics_rules::tt::{Settings, Tt};

use crate::base::text::printable;
use crate::model::scores::{Entry, Listing, Stats, TableId};
use crate::model::scoring::Scoring;

impl Scoring for Tt {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+--------+--------+-----------+",
        head: "| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |",
        row,
    };

    fn table(rules: &Settings) -> TableId {
        TableId::Tt { set: rules.set().number() }
    }

    fn variant(rules: &Settings) -> String {
        format!("-set{}-level{}-mode{}", rules.set().number(), rules.level(), rules.mode())
    }

    fn stats(&self) -> Stats {
        let (level, mode) = (self.settings().level().into(), self.settings().mode());
        Stats { score: self.score(), pieces: self.pieces(), lines: self.lines(), level, mode }
    }

    fn practice_reason(&self, _rules: &Settings) -> Option<&'static str> {
        self.cheated().then_some("with the cheat")
    }
}

fn row(rank: usize, entry: &Entry) -> String {
    let (name, code) = (printable(&entry.name), printable(&entry.account));
    let Stats { score, pieces, lines, level, mode } = entry.stats;
    format!(
        "| {rank:4} | {name:20.20}| {code:8.8}| {score:5} | {pieces:6} | {lines:6} | {level:3} / {mode:3} |"
    )
}
