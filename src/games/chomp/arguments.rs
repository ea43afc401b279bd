//! xchomp's command line.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueHint};
use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Settings};

use super::{Art, ChompCabinet};
use crate::app::cli::{Common, Failure, within};
use crate::app::launch::{self, Choices, Launch};
use crate::base::streams;
use crate::model::scores::TableId;
use crate::store;

/// The maze chase by Jerry J. Shekhel, of 1990
#[derive(Parser, Debug)]
#[command(name = Chomp::NAME, version, args_override_self = true)]
#[command(after_help = "Arrows steer, Space pauses, and F1 shows all the keys.")]
pub(crate) struct Arguments {
    /// The time of one frame; any other than 25000 is practice [default: 25000]
    #[arg(value_parser = within(Settings::FRAME_MICROS), conflicts_with = "replay", allow_negative_numbers = true)]
    microseconds: Option<u32>,

    /// Start on this level, as practice [default: 1]
    #[arg(long, value_name = "N", value_parser = within(Settings::LEVELS), conflicts_with = "replay", allow_negative_numbers = true)]
    level: Option<u32>,

    /// Play the mazes in this file, as practice
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "replay")]
    mazes: Option<PathBuf>,

    /// Check that every maze in this file can be played and won, and open no window
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["replay", "scores"])]
    check_mazes: Option<PathBuf>,

    /// List the ten best games, and open no window
    #[arg(long, conflicts_with = "replay", help_heading = "Scores and replays")]
    scores: bool,

    #[command(flatten)]
    common: Common,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { microseconds, level, mazes, check_mazes, scores, common } = arguments;
    if let Some(path) = check_mazes {
        return check(&path);
    }
    if let (true, Some(path)) = (common.trace, &common.replay) {
        return launch::trace::<Chomp>(path);
    }
    let launch = Launch::new(Chomp::NAME, common);
    if scores {
        return launch.list_scores(TableId::Chomp, TableId::Chomp.capacity());
    }
    let settings = Settings::default()
        .with_level(level.unwrap_or(1))
        .with_frame_micros(microseconds.unwrap_or(Settings::USUAL_FRAME_MICROS))
        .with_mazes(mazes.as_deref().map(store::read_mazes).transpose()?.unwrap_or_default());
    let are_explicit = microseconds.is_some() || level.is_some() || mazes.is_some();
    let choices = Choices { settings, are_explicit, keys: launch.preferences.chomp_keys.clone() };
    launch.play(choices, |sprites| ChompCabinet { art: Art::new(sprites) })
}

fn check(path: &Path) -> Result<(), Failure> {
    let count = store::read_mazes(path)?.as_slice().len();
    let mazes = if count == 1 { "maze" } else { "mazes" };
    Ok(streams::print(|out| writeln!(out, "{count} {mazes} that can be played and won"))?)
}
