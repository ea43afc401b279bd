//! How xchomp is scored.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Settings};

use crate::base::text::printable;
use crate::model::scores::{Entry, Listing, Stats, TableId};
use crate::model::scoring::Scoring;

impl Scoring for Chomp {
    const LISTING: Listing = Listing {
        rule: "+------+---------------------+---------+-------+------------+",
        head: "| Rank | Name                |   Score | Level | Date       |",
        row,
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
    let (name, Stats { score, level, .. }) = (printable(&entry.name), entry.stats);
    let local_date = |time: Timestamp| TimeZone::system().to_datetime(time).date().to_string();
    let date = Timestamp::from_second(entry.date).map(local_date).unwrap_or_default();
    format!("| {rank:4} | {name:20.20}| {score:7} | {level:5} | {date:10} |")
}
