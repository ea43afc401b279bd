//! How tt is scored.

use xclassics_rules::Game;
use xclassics_rules::tt::{Settings, Tt};

use crate::base::text::padded;
use crate::model::scores::{Column, Entry, Listing, Stats, TableId, number_cell};
use crate::model::scoring::Scoring;

impl Scoring for Tt {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+--------+--------+-----------+",
        head: "| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Lines", value: |stats| stats.lines.to_string() },
            Column { heading: "Pieces", value: |stats| stats.pieces.to_string() },
            Column { heading: "Level", value: |stats| stats.level.to_string() },
            Column { heading: "Mode", value: |stats| stats.mode.to_string() },
        ],
        table_name: |table| match table {
            TableId::Tt { set: 3 } => "Three squares",
            TableId::Tt { set: 4 } => "Four squares",
            TableId::Tt { set: 5 } => "Five squares",
            _ => "Three and four squares",
        },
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
    let (name, code) = (padded(&entry.name, 20), padded(&entry.account, 8));
    let Stats { score, pieces, lines, level, mode } = entry.stats;
    let [pieces, lines] = [pieces, lines].map(|count| number_cell(count.into(), 6));
    let score = number_cell(score, 5);
    format!("| {rank:4} | {name}| {code}|{score}|{pieces}|{lines}| {level:3} / {mode:3} |")
}
