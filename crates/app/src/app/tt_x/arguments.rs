//! tt-x's command line. The short options are spelled as in 1989.

use std::path::PathBuf;

use clap::{Parser, ValueHint, value_parser};
use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Settings, Tt};

use crate::app::common_arguments::{Common, set_by_a_contest, within};

const SETS: [&str; 4] = ["three", "four", "five", "seven"];

/// Tetris for Terminals by Mike Taylor, of 1989, in a window or a terminal
#[derive(Parser, Debug)]
#[command(name = Tt::NAME, version, args_override_self = true)]
#[command(after_help = "Left and Right move, Up rotates, Down drops, Space pauses, and Escape \
    opens the menu.\nTTKEYS lists the characters for left, right, rotate, drop, pause, quit and \
    cheat.\nTTNAME or NAME names the player.")]
#[command(group = set_by_a_contest(["file", "level", "mode", "three", "four", "five", "seven"]))]
pub(crate) struct Arguments {
    /// A replay to watch, as with --replay
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "replay")]
    pub(super) file: Option<PathBuf>,

    #[command(flatten)]
    pub(super) rules: Rules,

    /// Show where the piece would land
    #[arg(short, long)]
    pub(super) ghost: bool,

    /// Hide where it would land, whatever the settings file says
    #[arg(long, overrides_with = "ghost")]
    pub(super) no_ghost: bool,

    /// Show the next piece
    #[arg(short = 'N', long)]
    pub(super) next: bool,

    /// Hide the next piece, whatever the settings file says
    #[arg(long, overrides_with = "next")]
    pub(super) no_next: bool,

    /// Play in this terminal [default: only where there is no display]
    #[arg(long, conflicts_with = "display")]
    pub(super) terminal: bool,

    /// List the first N scores of the set, from 1 to 100, and open no window [default: 10]
    #[arg(short, long, value_name = "N", num_args = 0..=1, default_missing_value = "10")]
    #[arg(value_parser = value_parser!(u8).range(1..=100), conflicts_with = "replay", help_heading = "Scores and replays")]
    pub(super) scores: Option<u8>,

    /// Merge a ttscores file of the original into the table of the set, and open no window
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "replay", help_heading = "Scores and replays")]
    pub(super) import_scores: Option<PathBuf>,

    #[command(flatten)]
    pub(super) common: Common,
}

/// The options that change the game itself, and so are a replay's own.
#[derive(clap::Args, Debug)]
pub(super) struct Rules {
    /// Drop this many pieces first, from -10 to 20: scattered if positive, piled if negative
    #[arg(short, long, value_name = "N", value_parser = within(Settings::LEVELS), allow_negative_numbers = true)]
    pub(super) level: Option<i8>,

    /// Leave the last 2 x N pieces of the set out of play, from 0 to 8
    #[arg(short, long, value_name = "N", value_parser = within(Settings::MODES), allow_negative_numbers = true)]
    pub(super) mode: Option<u8>,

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
    pub(super) clockwise: bool,

    /// Rotate anticlockwise, whatever the settings file says
    #[arg(long, overrides_with = "clockwise")]
    pub(super) anticlockwise: bool,
}

impl Rules {
    pub(super) fn is_any_chosen(&self) -> bool {
        let has_number = self.set().is_some() || self.level.is_some() || self.mode.is_some();
        has_number || self.clockwise || self.anticlockwise
    }

    pub(super) fn set(&self) -> Option<PieceSet> {
        let chosen = PieceSet::ALL.into_iter().zip([self.three, self.four, self.five, self.seven]);
        chosen.into_iter().find_map(|(set, is_chosen)| is_chosen.then_some(set))
    }
}
