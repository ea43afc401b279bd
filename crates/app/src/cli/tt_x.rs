//! tt-x's command line. The short options are spelled as in 1989.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueHint, value_parser};
use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Settings, Tt};

use super::arguments::{Common, number, switch, within};
use super::exit::Failure;
use super::launch::Launch;
use super::past;
use crate::base::problem::Problem;
use crate::base::streams;
use crate::devices::terminal::{self, Terminal};
use crate::devices::window::GameWindow;
use crate::game::Scoring;
use crate::games::tt::{self, TtView, settings, ttkeys};
use crate::input::Device;
use crate::records::TableId;
use crate::settings::KeyVariable;
use crate::store;

const SETS: [&str; 4] = ["three", "four", "five", "seven"];

/// Tetris for Terminals by Mike Taylor, of 1989, in a window or a terminal
#[derive(Parser, Debug)]
#[command(name = Tt::NAME, version, args_override_self = true)]
#[command(after_help = "Left and Right move, Up rotates, Down drops, Space pauses, and Escape \
    opens the menu.\nTTKEYS lists the characters for left, right, rotate, drop, pause, quit and \
    cheat.\nTTNAME or NAME names the player.")]
pub(crate) struct Arguments {
    /// A replay to watch, as with --replay
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    #[command(flatten)]
    rules: Rules,

    /// Show where the piece would land
    #[arg(short, long)]
    ghost: bool,

    /// Hide where it would land, whatever the settings file says
    #[arg(long, overrides_with = "ghost")]
    no_ghost: bool,

    /// Show the next piece
    #[arg(short = 'N', long)]
    next: bool,

    /// Hide the next piece, whatever the settings file says
    #[arg(long, overrides_with = "next")]
    no_next: bool,

    /// Play in this terminal [default: only where there is no display]
    #[arg(long, conflicts_with = "display")]
    terminal: bool,

    /// List the first N scores of the set, from 1 to 100, and open no window [default: 10]
    #[arg(short, long, value_name = "N", num_args = 0..=1, default_missing_value = "10")]
    #[arg(value_parser = value_parser!(u8).range(1..=100), conflicts_with = "replay", help_heading = "Scores and replays")]
    scores: Option<u8>,

    /// Merge a ttscores file of the original into the table of the set, and open no window
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "replay", help_heading = "Scores and replays")]
    import_scores: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

/// The options that change the game itself, and so are a replay's own.
#[derive(clap::Args, Debug)]
struct Rules {
    /// Drop this many pieces first, from -10 to 20: scattered if positive, piled if negative
    #[arg(short, long, value_name = "N", value_parser = within(Settings::LEVELS), allow_negative_numbers = true)]
    level: Option<i8>,

    /// Leave the last 2 x N pieces of the set out of play: up to 4, or 2 with -3, 8 with -5 and 6 with -7
    #[arg(short, long, value_name = "N", value_parser = within(Settings::MODES), allow_negative_numbers = true)]
    mode: Option<u8>,

    /// End the game after N minutes, up to 60, with a best of its own; 0 means no limit
    #[arg(long, value_name = "N", value_parser = within(0..=*Settings::MINUTES.end()), allow_negative_numbers = true)]
    minutes: Option<u8>,

    /// Play with six pieces of three squares
    #[arg(short = '3', long, overrides_with_all = SETS)]
    three: bool,

    /// Play with the seven pieces of four squares (the default)
    #[arg(short = '4', long, overrides_with_all = SETS)]
    four: bool,

    /// Play with eighteen pieces of five squares, in a wider well
    #[arg(short = '5', long, overrides_with_all = SETS)]
    five: bool,

    /// Play with pieces of three squares and of four
    #[arg(short = '7', long, overrides_with_all = SETS)]
    seven: bool,

    /// Rotate backwards, that is clockwise
    #[arg(short = 'b', long, visible_alias = "backwards")]
    clockwise: bool,

    /// Rotate anticlockwise, whatever the settings file says
    #[arg(long, overrides_with = "clockwise")]
    anticlockwise: bool,
}

impl Rules {
    fn change_the_game(&self) -> bool {
        self.set().is_some()
            || self.level.is_some()
            || self.mode.is_some()
            || self.minutes.is_some()
    }
    fn set(&self) -> Option<PieceSet> {
        let chosen = PieceSet::ALL.into_iter().zip([self.three, self.four, self.five, self.seven]);
        chosen.into_iter().find_map(|(set, is_chosen)| is_chosen.then_some(set))
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments {
        file,
        rules,
        ghost,
        no_ghost,
        next,
        no_next,
        terminal,
        scores,
        import_scores,
        mut common,
    } = arguments;
    common.watch(file, scores.is_some() || import_scores.is_some())?;
    // The direction of rotation stays the player's own in a contest.
    let has_rotation = (rules.clockwise || rules.anticlockwise) && common.replay.is_some();
    common.check_rules(rules.change_the_game() || has_rotation)?;
    if let Some(outcome) = past::answer::<Tt>(&common) {
        return outcome;
    }
    let mut launch = Launch::<Tt>::new(common, Some("TTNAME"));
    launch.choose_rule(&settings::SET, number(rules.set().map(PieceSet::number)));
    launch.choose_rule(&settings::LEVEL, number(rules.level));
    launch.choose_rule(&settings::MODE, number(rules.mode));
    launch.choose_rule(&settings::MINUTES, number(rules.minutes));
    launch.choose_rule(&settings::CLOCKWISE, switch(rules.clockwise, rules.anticlockwise));
    launch.preferences.overrule(&settings::GHOST, switch(ghost, no_ghost));
    launch.preferences.overrule(&settings::NEXT, switch(next, no_next));

    let table = TableId::Tt {
        set: settings::piece_set(launch.preferences.number(&settings::SET)).number(),
    };
    if let Some(path) = &import_scores {
        import(&launch, table, path)?;
    }
    match scores {
        Some(count) => return launch.list_scores(table, count.into()),
        None if import_scores.is_some() => return Ok(()),
        None => {}
    }

    settings::rules(&launch.preferences).map_err(|error| Failure::Usage(Problem::new(error)))?;
    if let Some(characters) = std::env::var_os("TTKEYS").filter(|value| !value.is_empty()) {
        let not_utf8 = |_| Failure::Usage(Problem::new("TTKEYS is not UTF-8"));
        let text = characters.into_string().map_err(not_utf8)?;
        let apply = ttkeys::apply;
        launch
            .preferences
            .overrule_keys(KeyVariable { name: "TTKEYS", text, apply })
            .map_err(Failure::Usage)?;
    }
    if terminal || !launch.has_display() && terminal::is_at_hand() {
        return launch.play_on::<TtView>(Device::Terminal, |_| {
            Ok(Box::new(Terminal::open(tt::grid_within)?))
        });
    }
    launch.play_on::<TtView>(Device::Window, |placement| {
        let window = GameWindow::<TtView>::open(placement);
        Ok(Box::new(window.map_err(|problem| problem.so("--terminal plays without a display"))?))
    })
}

fn import(launch: &Launch<Tt>, table: TableId, path: &Path) -> Result<(), Failure> {
    let entries = store::read_old_scores(path)?;
    let tables = launch.with_scores(|book| {
        book.update(|tables| {
            for entry in &entries {
                tables.enter(Tt::RANKING, table, entry.clone());
            }
        })
    })?;
    let kept = entries.iter().filter(|entry| tables.entries(table).contains(entry)).count();
    Ok(streams::print(|out| writeln!(out, "{kept} of {} scores are in the table", entries.len()))?)
}
