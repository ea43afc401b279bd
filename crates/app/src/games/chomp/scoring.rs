//! How xchomp is scored.

use xclassics_rules::chomp::{Chomp, Settings};
use xclassics_rules::{Game, Replay, Seed};

use crate::base::dates::local_day;
use crate::base::text::padded;
use crate::game::Scoring;
use crate::records::{Column, Entry, Listing, Stats, TableId, Way, number_cell};

impl Scoring for Chomp {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+------------+",
        head: "| Rank | Name                |   Score | Level | Date       |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Level", value: |stats| stats.level.to_string() },
        ],
        reach: |stats| format!("level {}", stats.level),
        skill: "dots a life",
        table_name: |_| "",
    };

    fn way(rules: &Settings) -> Way {
        let usual = Settings::default();
        let mazes = || {
            let only_mazes =
                Replay::<Self>::new(usual.clone().with_mazes(rules.mazes().clone()), Seed::FIRST);
            crc32fast::hash(only_mazes.to_string().as_bytes())
        };
        Way {
            level: rules.level() as i32,
            mazes: (rules.mazes() != usual.mazes()).then(mazes),
            frame_time: (rules.frame_time() != usual.frame_time())
                .then(|| rules.frame_time().as_micros() as u32),
            ..Way::usual(TableId::Chomp)
        }
    }

    fn stats(&self) -> Stats {
        Stats { score: self.score(), level: self.level() as i32, ..Stats::default() }
    }

    fn skill(&self, _replay: &Replay<Self>) -> u32 {
        self.dots_eaten() / (self.lives_lost() + u32::from(!self.is_lost()))
    }
}

fn row(rank: usize, entry: &Entry) -> String {
    let (name, Stats { score, level, .. }) = (padded(&entry.name, 20), entry.stats);
    let (score, level) = (number_cell(score, 7), number_cell(level.unsigned_abs().into(), 5));
    format!("| {rank:4} | {name}|{score}|{level}| {:10} |", local_day(entry.date))
}
