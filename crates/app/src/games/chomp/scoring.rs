//! How xchomp is scored.

use xclassics_rules::chomp::{Chomp, Mazes, Settings};
use xclassics_rules::{Game, Recording, Replay, Seed};

use crate::base::dates::{local_day, minutes};
use crate::base::text::padded;
use crate::game::{Scoring, Statistic, played};
use crate::records::{
    Column, Edition, Entry, Listing, Ranking, SkillUnit, Stats, TableId, Ties, Variant, number_cell,
};

impl Scoring for Chomp {
    const RANKING: &'static Ranking = &Ranking {
        program: Self::NAME,
        tables: &[TableId::Chomp],
        capacity: 10,
        // A crash between entering a game and removing its save lets one game be entered twice.
        share_a_place: |one, other| one.seed == other.seed,
        ties: Ties::OlderFirst,
        variant_of: |_, _| Self::variant(&Settings::default()),
    };

    const LISTING: &'static Listing = &Listing {
        rule: "+------+---------------------+---------+-------+------------+",
        head: "| Rank | Name                |   Score | Level | Date       |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Level", value: |stats| stats.level.to_string() },
        ],
        reach: |stats| format!("level {}", stats.level),
        skill: SkillUnit { thing: "dot", per: "life" },
        table_name: |_| "",
    };

    fn variant(rules: &Settings) -> Variant {
        let usual = Settings::default();
        let mut differences = Vec::new();
        if rules.level() != usual.level() {
            differences.push(format!("from level {}", rules.level()));
        }
        if rules.mazes().is_always_new() {
            differences.push("new mazes".to_owned());
        } else if rules.mazes() != usual.mazes() {
            differences.push("other mazes".to_owned());
        }
        if rules.frame_time() != usual.frame_time() {
            differences.push(format!("frame time {}", rules.frame_time().as_micros()));
        }
        let is_usual = differences.is_empty();
        let tag = if is_usual { String::new() } else { tag_of(rules) };
        Variant {
            table: TableId::Chomp,
            tag,
            differences,
            mode: 0,
            is_ranked: is_usual,
            edition: Edition::ALL.into_iter().find(|&it| Self::challenge_rules(it) == *rules),
        }
    }

    fn challenge_rules(edition: Edition) -> Settings {
        match edition {
            Edition::Until2026 => Settings::default(),
            Edition::From2027 => Settings::default().with_mazes(Mazes::always_new()),
        }
    }

    fn stats(&self) -> Stats {
        Stats { score: self.score(), level: self.level() as i32, ..Stats::default() }
    }

    fn skill(&self, _replay: &Replay<Self>) -> u32 {
        let lives_begun = if self.is_lost() { self.lives_lost() } else { self.lives_lost() + 1 };
        self.dots_eaten() / lives_begun
    }

    fn statistics(ended: &Recording<Self>) -> Vec<Statistic> {
        let game = ended.game();
        // A game can end in an interlude. Its length is the one that the viewer will show.
        let length = played(ended.replay().clone()).clock();
        vec![
            Statistic::new(game.level(), "last level"),
            Statistic::count(game.dots_eaten(), "dot"),
            Statistic::count(game.ghosts_eaten(), "ghost"),
            Statistic::new(minutes(length), "played"),
        ]
    }
}

/// A checksum of the heading that a replay with these rules has.
fn tag_of(rules: &Settings) -> String {
    let heading = Replay::<Chomp>::new(rules.clone(), Seed::FIRST).to_string();
    format!("-{:08x}", crc32fast::hash(heading.as_bytes()))
}

fn row(rank: usize, entry: &Entry) -> String {
    let name = padded(&entry.name, 20);
    let score = number_cell(entry.stats.score, 7);
    let level = number_cell(entry.stats.level.unsigned_abs().into(), 5);
    format!("| {rank:4} | {name}|{score}|{level}| {:10} |", local_day(entry.date))
}
