//! How tt is scored.

use xclassics_rules::tt::{Settings, Tt};
use xclassics_rules::{Game, Replay};

use crate::base::text::{count_of, padded};
use crate::game::Scoring;
use crate::records::{Column, Entry, Listing, Stats, TableId, Way, number_cell};

impl Scoring for Tt {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+--------+--------+-----------+",
        head: "| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Lines", value: |stats| stats.lines.to_string() },
            Column { heading: "Pieces", value: |stats| stats.pieces.to_string() },
            Column {
                heading: "Rules",
                value: |Stats { level, mode, .. }| {
                    let differences =
                        Way { level, mode, ..Way::usual(TableId::USUAL_TT) }.differences();
                    if differences.is_empty() { "usual".to_owned() } else { differences.join(", ") }
                },
            },
        ],
        reach: |stats| count_of(stats.lines as usize, "line"),
        skill: "pieces a minute",
        table_name: |table| match table {
            TableId::Tt { set: 3 } => "Three squares",
            TableId::Tt { set: 4 } => "Four squares",
            TableId::Tt { set: 5 } => "Five squares",
            _ => "Three and four squares",
        },
    };

    fn way(rules: &Settings) -> Way {
        let usual = Way::usual(TableId::Tt { set: rules.set().number() });
        Way { level: rules.level().into(), mode: rules.mode(), ..usual }
    }

    fn stats(&self) -> Stats {
        let (level, mode) = (self.settings().level().into(), self.settings().mode());
        Stats { score: self.score(), pieces: self.pieces(), lines: self.lines(), level, mode }
    }

    /// Free pieces take no time, and are left out.
    fn skill(&self, replay: &Replay<Self>) -> u32 {
        let played = self.pieces().saturating_sub(self.settings().free_pieces());
        (u64::from(played) * 60_000).checked_div(replay.end().0.into()).unwrap_or(0) as u32
    }

    fn has_cheated(&self) -> bool {
        self.cheated()
    }
}

fn row(rank: usize, entry: &Entry) -> String {
    let (name, code) = (padded(&entry.name, 20), padded(&entry.account, 8));
    let Stats { score, pieces, lines, level, mode } = entry.stats;
    let [pieces, lines] = [pieces, lines].map(|count| number_cell(count.into(), 6));
    let score = number_cell(score, 5);
    format!("| {rank:4} | {name}| {code}|{score}|{pieces}|{lines}| {level:3} / {mode:3} |")
}
