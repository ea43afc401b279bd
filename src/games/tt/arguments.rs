//! tt-x's command line. The short options are spelled as in 1989.

use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueHint, value_parser};
use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Rotation, Settings, SettingsError, Tt};

use super::{Aids, Art, TtCabinet, ttkeys};
use crate::app::cli::{Common, Failure, switch, within};
use crate::app::launch::{self, Choices, Launch};
use crate::base::problem::Problem;
use crate::base::streams;
use crate::model::scores::TableId;
use crate::model::settings::TtPreferences;
use crate::store;

const SETS: [&str; 4] = ["three", "four", "five", "seven"];

/// Tetris for Terminals by Mike Taylor, of 1989, in a window
#[derive(Parser, Debug)]
#[command(name = Tt::NAME, version, args_override_self = true)]
#[command(after_help = "Left and Right move, Up rotates, Down drops, Space pauses, and F1 shows \
    all the keys.\nTTKEYS lists the characters for left, right, rotate, drop, pause, quit and \
    cheat.\nTTNAME or NAME names the player.")]
pub(crate) struct Arguments {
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
#[derive(clap::Args, Debug, Default, PartialEq)]
struct Rules {
    /// Drop this many pieces first, from -10 to 20: scattered if positive, piled if negative
    #[arg(short, long, value_name = "N", value_parser = within(Settings::LEVELS), allow_negative_numbers = true, conflicts_with = "replay")]
    level: Option<i8>,

    /// Leave the last 2 x N pieces of the set out of play, from 0 to 8
    #[arg(short, long, value_name = "N", value_parser = within(Settings::MODES), allow_negative_numbers = true, conflicts_with = "replay")]
    mode: Option<u8>,

    /// Play with six pieces of three squares
    #[arg(short = '3', long, overrides_with_all = SETS, conflicts_with = "replay")]
    three: bool,

    /// Play with the seven pieces of four squares (the default)
    #[arg(short = '4', long, overrides_with_all = SETS, conflicts_with = "replay")]
    four: bool,

    /// Play with eighteen pieces of five squares, in a wider well
    #[arg(short = '5', long, overrides_with_all = SETS, conflicts_with = "replay")]
    five: bool,

    /// Play with pieces of three squares and of four
    #[arg(short = '7', long, overrides_with_all = SETS, conflicts_with = "replay")]
    seven: bool,

    /// Rotate backwards, that is clockwise
    #[arg(short = 'b', long, visible_alias = "backwards", conflicts_with = "replay")]
    clockwise: bool,

    /// Rotate anticlockwise, whatever the settings file says
    #[arg(long, overrides_with = "clockwise", conflicts_with = "replay")]
    anticlockwise: bool,
}

impl Rules {
    fn set(&self, preferences: &TtPreferences) -> PieceSet {
        let chosen = PieceSet::ALL.into_iter().zip([self.three, self.four, self.five, self.seven]);
        chosen
            .filter_map(|(set, is_chosen)| is_chosen.then_some(set))
            .next()
            .unwrap_or(preferences.set)
    }

    fn settings(&self, preferences: &TtPreferences) -> Result<Settings, SettingsError> {
        let is_clockwise =
            switch(self.clockwise, self.anticlockwise).unwrap_or(preferences.clockwise);
        let settings = Settings::new(self.set(preferences), self.mode.unwrap_or(preferences.mode))?
            .with_level(self.level.unwrap_or(preferences.level))?;
        Ok(settings.with_rotation(if is_clockwise {
            Rotation::Clockwise
        } else {
            Rotation::Anticlockwise
        }))
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { rules, ghost, no_ghost, next, no_next, scores, import_scores, common } =
        arguments;
    if let (true, Some(path)) = (common.trace, &common.replay) {
        return launch::trace::<Tt>(path);
    }
    let launch = Launch::new(Tt::NAME, common);
    let preferences = &launch.preferences.tt;
    let table = TableId::Tt { set: rules.set(preferences).number() };
    if let Some(path) = &import_scores {
        import(&launch, table, path)?;
    }
    match scores {
        Some(count) => return launch.list_scores(table, count.into()),
        None if import_scores.is_some() => return Ok(()),
        None => {}
    }

    let settings =
        rules.settings(preferences).map_err(|error| Failure::Usage(Problem::new(error)))?;
    let mut keys = preferences.keys.clone();
    if let Some(characters) = std::env::var_os("TTKEYS").filter(|value| !value.is_empty()) {
        ttkeys::apply(&crate::base::encoding::utf8_or_latin1(characters.as_bytes()), &mut keys)
            .map_err(Failure::Usage)?;
    }
    let aids = Aids {
        ghost: switch(ghost, no_ghost).unwrap_or(preferences.ghost),
        next: switch(next, no_next).unwrap_or(preferences.next),
    };
    let choices = Choices { settings, are_explicit: rules != Rules::default(), keys };
    launch.play(choices, |sprites| TtCabinet { art: Art::new(sprites), aids })
}

fn import(launch: &Launch, table: TableId, path: &Path) -> Result<(), Failure> {
    let entries = store::read_old_scores(path)?;
    let tables = launch.with_scores(|book| {
        book.update(|tables| entries.iter().for_each(|entry| tables.enter(table, entry.clone())))
    })?;
    let kept = entries.iter().filter(|entry| tables.entries(table).contains(entry)).count();
    Ok(streams::print(|out| writeln!(out, "{kept} of {} scores are in the table", entries.len()))?)
}
