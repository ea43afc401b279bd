//! How tt is scored.

use std::time::Duration;

use xclassics_rules::tt::{PieceSet, Settings, Tt};
use xclassics_rules::{Game, Recording, Replay};

use super::settings::{head_start, piece_set};
use crate::base::text::{count_of, padded};
use crate::game::{Scoring, Statistic};
use crate::records::{
    Column, Edition, Entry, Listing, Ranking, SkillUnit, Stats, TableId, Ties, Variant, number_cell,
};

const MINUTE: Duration = Duration::from_secs(60);
const CHALLENGE_MINUTES: u8 = 3;

impl Scoring for Tt {
    const RANKING: &'static Ranking = &Ranking {
        program: Self::NAME,
        tables: &[
            TableId::Tt { set: 3 },
            TableId::Tt { set: 4 },
            TableId::Tt { set: 5 },
            TableId::Tt { set: 7 },
        ],
        capacity: 100,
        share_a_place: |one, other| {
            one.stats.level == other.stats.level && one.stats.mode == other.stats.mode
        },
        ties: Ties::NewerFirst,
        variant_of: |table, entry| variant(set_of(table), entry.stats.level, entry.stats.mode),
    };

    const LISTING: &'static Listing = &Listing {
        rule: "+------+---------------------+---------+-------+--------+--------+-----------+",
        head: "| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |",
        row,
        figures: &[
            Column { heading: "Score", value: |stats| stats.score.to_string() },
            Column { heading: "Lines", value: |stats| stats.lines.to_string() },
            Column { heading: "Pieces", value: |stats| stats.pieces.to_string() },
            Column { heading: "Rules", value: rules_in_words },
        ],
        reach: |stats| count_of(stats.lines as usize, "line"),
        skill: SkillUnit { thing: "piece", per: "minute" },
        table_name: |table| name_of(set_of(table)),
    };

    fn variant(rules: &Settings) -> Variant {
        let endless = variant(rules.set(), rules.level().into(), rules.mode());
        match rules.minutes() {
            Some(minutes) => with_time_limit(endless, minutes),
            None => endless,
        }
    }

    fn challenge_rules(edition: Edition) -> Settings {
        let usual = Settings::default();
        match edition {
            Edition::Until2026 => usual,
            Edition::From2027 => usual.with_minutes(CHALLENGE_MINUTES).unwrap_or(usual),
        }
    }

    fn stats(&self) -> Stats {
        Stats {
            score: self.score(),
            pieces: self.pieces(),
            lines: self.lines(),
            level: self.settings().level().into(),
            mode: self.settings().mode(),
        }
    }

    /// The pieces in a minute of the player's own time. Free pieces take none, and are left out.
    fn skill(&self, replay: &Replay<Self>) -> u32 {
        let pieces = self.pieces().saturating_sub(self.settings().free_pieces());
        let clock = self.lost_at().unwrap_or(Duration::from_millis(replay.end().0.into()));
        let real_time = clock * 100 / replay.speed().percent().into();
        (MINUTE * pieces).as_micros().checked_div(real_time.as_micros()).unwrap_or(0) as u32
    }

    fn statistics(ended: &Recording<Self>) -> Vec<Statistic> {
        let game = ended.game();
        let skill = game.skill(ended.replay());
        vec![
            Statistic::count(game.lines(), "line"),
            Statistic::count(game.fours(), "four"),
            Statistic::new(skill, &Self::LISTING.skill.after(skill.into())),
        ]
    }

    fn has_cheated(&self) -> bool {
        self.cheated()
    }
}

/// The set is left out, since each set has a table of its own.
fn rules_in_words(stats: Stats) -> String {
    let differences = variant(PieceSet::default(), stats.level, stats.mode).differences;
    if differences.is_empty() { "usual".to_owned() } else { differences.join(", ") }
}

fn set_of(table: TableId) -> PieceSet {
    match table {
        TableId::Tt { set } => piece_set(Some(set.into())),
        TableId::Chomp => PieceSet::default(),
    }
}

fn name_of(set: PieceSet) -> &'static str {
    match set {
        PieceSet::Three => "Three squares",
        PieceSet::Four => "Four squares",
        PieceSet::Five => "Five squares",
        PieceSet::Seven => "Three and four squares",
    }
}

/// The direction of rotation is no part of a variant: it is the same game either way.
fn variant(set: PieceSet, level: i32, mode: u8) -> Variant {
    let mut differences = Vec::new();
    if set != PieceSet::default() {
        differences.push(name_of(set).to_lowercase());
    }
    if level != 0 {
        differences.push(head_start(level.into()));
    }
    if mode != 0 {
        differences.push(format!("{} shapes left out", 2 * u32::from(mode)));
    }
    Variant {
        table: TableId::Tt { set: set.number() },
        tag: format!("-set{}-level{level}-mode{mode}", set.number()),
        mode,
        is_ranked: true,
        edition: differences.is_empty().then_some(Edition::Until2026),
        differences,
    }
}

/// The tables are those of 1989, and take no game against the clock.
fn with_time_limit(endless: Variant, minutes: u8) -> Variant {
    let is_daily = endless.differences.is_empty() && minutes == CHALLENGE_MINUTES;
    Variant {
        tag: format!("{}-minutes{minutes}", endless.tag),
        differences: [endless.differences, vec![count_of(minutes.into(), "minute")]].concat(),
        is_ranked: false,
        edition: is_daily.then_some(Edition::From2027),
        ..endless
    }
}

fn row(rank: usize, entry: &Entry) -> String {
    let name = padded(&entry.name, 20);
    let code = padded(&entry.account, 8);
    let Stats { score, pieces, lines, level, mode } = entry.stats;
    let score = number_cell(score, 5);
    let pieces = number_cell(pieces.into(), 6);
    let lines = number_cell(lines.into(), 6);
    format!("| {rank:4} | {name}| {code}|{score}|{pieces}|{lines}| {level:3} / {mode:3} |")
}
