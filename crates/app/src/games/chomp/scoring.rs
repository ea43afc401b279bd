//! How xchomp is scored.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Settings};

use crate::base::dates::local_day;
use crate::base::text::padded;
use crate::model::scores::{Column, Entry, Listing, Stats, TableId, number_cell};
use crate::model::scoring::Scoring;

impl Scoring for Chomp {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+------------+",
        head: "| Rank | Name                |   Score | Level | Date       |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Level", value: |stats| stats.level.to_string() },
        ],
        table_name: |_| "",
    };

    fn table(_rules: &Settings) -> TableId {
        TableId::Chomp
    }

    fn variant(_rules: &Settings) -> String {
        String::new()
    }

    fn stats(&self) -> Stats {
        Stats { score: self.score(), level: self.level() as i32, ..Stats::default() }
    }

    fn practice_reason(&self, rules: &Settings) -> Option<&'static str> {
        let usual = Settings::default();
        let differences = [
            (rules.mazes() != usual.mazes(), "on other mazes"),
            (rules.frame_time() != usual.frame_time(), "at another speed"),
            (rules.level() != usual.level(), "from another start level"),
        ];
        differences.into_iter().find_map(|(differs, how)| differs.then_some(how))
    }
}

fn row(rank: usize, entry: &Entry) -> String {
    let (name, Stats { score, level, .. }) = (padded(&entry.name, 20), entry.stats);
    let (score, level) = (number_cell(score, 7), number_cell(level.unsigned_abs().into(), 5));
    format!("| {rank:4} | {name}|{score}|{level}| {:10} |", local_day(entry.date))
}
