//! xchomp's command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Parser, ValueHint};
use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Settings};

use crate::app::common_arguments::{Common, set_by_a_contest, within};

/// The maze chase by Jerry J. Shekhel, of 1990
#[derive(Parser, Debug)]
#[command(name = Chomp::NAME, version, args_override_self = true)]
#[command(after_help = "Arrows steer, Space pauses, and Escape opens the menu.")]
#[command(group = set_by_a_contest(["operand", "level", "mazes"]))]
pub(crate) struct Arguments {
    /// The time of one frame, where any other than 25000 is practice; or a replay to watch
    #[arg(value_name = "MICROSECONDS|FILE", value_parser = OsStringValueParser::new().try_map(Operand::read), value_hint = ValueHint::FilePath, conflicts_with = "replay", allow_negative_numbers = true)]
    pub(super) operand: Option<Operand>,

    /// Start on this level, as practice [default: 1]
    #[arg(long, value_name = "N", value_parser = within(Settings::LEVELS), conflicts_with = "replay", allow_negative_numbers = true)]
    pub(super) level: Option<u32>,

    /// Play the mazes in this file, as practice
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "replay")]
    pub(super) mazes: Option<PathBuf>,

    /// Check that every maze in this file can be played and won, and open no window
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["replay", "scores"])]
    pub(super) check_mazes: Option<PathBuf>,

    /// List the ten best games, and open no window
    #[arg(long, conflicts_with = "replay", help_heading = "Scores and replays")]
    pub(super) scores: bool,

    #[command(flatten)]
    pub(super) common: Common,

    /// Move the figures at every refresh of the monitor
    #[arg(long, help_heading = "Window")]
    pub(super) smooth: bool,

    /// Move them once a frame, whatever the settings file says
    #[arg(long, overrides_with = "smooth", help_heading = "Window")]
    pub(super) no_smooth: bool,
}

/// What is given with no option before it.
#[derive(Clone, Debug)]
pub(super) enum Operand {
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
