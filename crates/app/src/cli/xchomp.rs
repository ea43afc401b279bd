//! xchomp's command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Parser, ValueHint};
use xclassics_rules::chomp::{Chomp, Mazes, Settings};
use xclassics_rules::{Game, Seed};

use super::arguments::{Common, number, switch, within};
use super::exit::Failure;
use super::launch::{Launch, fresh_seed};
use super::past;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::base::text::count_of;
use crate::devices::window::GameWindow;
use crate::game::Scoring;
use crate::games::chomp::{ChompView, settings};
use crate::input::Device;
use crate::records::TableId;
use crate::settings::Value;
use crate::store;

/// The maze chase by Jerry J. Shekhel, of 1990
#[derive(Parser, Debug)]
#[command(name = Chomp::NAME, version, args_override_self = true)]
#[command(after_help = "Arrows steer, Space pauses, and Escape opens the menu.")]
pub(crate) struct Arguments {
    /// The time of one frame, where any other than 25000 is practice; or a replay to watch
    #[arg(value_name = "MICROSECONDS|FILE", value_parser = OsStringValueParser::new().try_map(Operand::read), value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    operand: Option<Operand>,

    /// Start on this level, as practice [default: 1]
    #[arg(long, value_name = "N", value_parser = within(Settings::LEVELS), allow_negative_numbers = true)]
    level: Option<u32>,

    /// Play the mazes in this file, or with "always-new" a new one for each level, as practice
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    mazes: Option<PathBuf>,

    /// Check that every maze in this file can be played and won, and open no window
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["replay", "scores"])]
    check_mazes: Option<PathBuf>,

    /// Print the first N new mazes of the seed, from 1 to 1000, and open no window
    #[arg(long, value_name = "N", value_parser = within(1..=Mazes::MOST), allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["operand", "level", "mazes", "check_mazes", "scores", "daily", "race", "resume", "record", "history", "replay"])]
    make_mazes: Option<u32>,

    /// List the ten best games, and open no window
    #[arg(long, conflicts_with = "replay", help_heading = "Scores and replays")]
    scores: bool,

    #[command(flatten)]
    common: Common,

    /// Move the figures at every refresh of the monitor
    #[arg(long, help_heading = "Window")]
    smooth: bool,

    /// Move them once a frame, whatever the settings file says
    #[arg(long, overrides_with = "smooth", help_heading = "Window")]
    no_smooth: bool,

    /// This option is tt-x's, and is here only to be refused with a reason.
    #[arg(long, hide = true)]
    terminal: bool,
}

/// What is given with no option before it.
#[derive(Clone, Debug)]
enum Operand {
    Microseconds(u32),
    Replay(PathBuf),
}

impl Operand {
    /// A number is a time, as in 1990, even where a file has that name.
    fn read(argument: OsString) -> Result<Self, String> {
        let is_number = |text: &&str| text.chars().all(|it| "+-.0123456789".contains(it));
        let Some(text) = argument.to_str().filter(is_number) else {
            return Ok(Self::Replay(argument.into()));
        };
        let (least, most) = Settings::FRAME_MICROS.into_inner();
        let number = text.parse().ok().filter(|it| Settings::FRAME_MICROS.contains(it));
        number.map(Self::Microseconds).ok_or(format!("{text} is not in {least}..={most}"))
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    if arguments.terminal {
        return Err(Failure::Usage(Problem::new(
            "only tt-x plays in a terminal; xchomp needs a display",
        )));
    }
    let Arguments {
        operand,
        level,
        mazes,
        check_mazes,
        make_mazes,
        scores,
        mut common,
        smooth,
        no_smooth,
        ..
    } = arguments;
    let (microseconds, replay) = match operand {
        Some(Operand::Microseconds(number)) => (Some(number), None),
        Some(Operand::Replay(path)) => (None, Some(path)),
        None => (None, None),
    };
    common.watch(replay, check_mazes.is_some() || scores)?;
    common.check_rules(level.is_some() || mazes.is_some() || microseconds.is_some())?;
    if let Some(path) = check_mazes {
        return check(&path);
    }
    if let Some(count) = make_mazes {
        return make(count, common.seed.unwrap_or_else(fresh_seed));
    }
    if let Some(outcome) = past::answer::<Chomp>(&common) {
        return outcome;
    }
    let mut launch = Launch::<Chomp>::new(common, None);
    if scores {
        return launch.list_scores(TableId::Chomp, Chomp::RANKING.capacity);
    }
    launch.preferences.overrule(&settings::SMOOTH, switch(smooth, no_smooth));
    launch.choose_rule(&settings::LEVEL, number(level));
    launch.choose_rule(&settings::FRAME_TIME, number(microseconds));
    launch.choose_rule(&settings::MAZES, mazes.as_deref().map(mazes_named).transpose()?);
    launch.play_on::<ChompView>(Device::Window, |placement| {
        Ok(Box::new(GameWindow::<ChompView>::open(placement)?))
    })
}

/// A file comes before the word that has its name.
fn mazes_named(path: &Path) -> Outcome<Value> {
    let is_file = path.exists() && !path.is_dir();
    if path.as_os_str() == Mazes::ALWAYS_NEW_WORD && !is_file {
        return Ok(Value::Text(Mazes::ALWAYS_NEW_WORD.to_owned()));
    }
    Ok(Value::File { name: path.display().to_string(), text: store::read_mazes(path)?.into() })
}

fn check(path: &Path) -> Result<(), Failure> {
    let mazes: Mazes =
        store::read_mazes(path)?.parse().map_err(|error| Problem::at(path, error))?;
    let count = count_of(mazes.as_slice().len(), "maze");
    Ok(streams::print(|out| writeln!(out, "{count} that can be played and won"))?)
}

fn make(count: u32, seed: Seed) -> Result<(), Failure> {
    Ok(streams::print(|out| {
        for level in 1..=count {
            if level > 1 {
                writeln!(out)?;
            }
            let maze = Mazes::always_new().for_level(level, seed);
            write!(out, "; seed {seed}, level {level}\n{maze}")?;
        }
        Ok(())
    })?)
}
