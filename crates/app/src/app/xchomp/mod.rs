//! What the program `xchomp` does with its arguments.

mod arguments;

pub(crate) use arguments::Arguments;

use std::io::Write;
use std::path::Path;

use xclassics_rules::chomp::{Chomp, Mazes};

use super::common_arguments::{number, switch};
use super::exit::Failure;
use super::launch::Launch;
use super::past;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::devices::window::GameWindow;
use crate::games::chomp::{ChompView, settings};
use crate::model::input::Device;
use crate::model::scores::TableId;
use crate::model::settings::Value;
use crate::store;
use arguments::Operand;

/// The variables that can name the player.
const NAME_VARIABLES: &[&str] = &["NAME"];

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { operand, level, mazes, check_mazes, scores, mut common, smooth, no_smooth } =
        arguments;
    let (microseconds, replay) = match operand {
        Some(Operand::Microseconds(number)) => (Some(number), None),
        Some(Operand::Replay(path)) => (None, Some(path)),
        None => (None, None),
    };
    common.watch(replay, level.is_some() || mazes.is_some() || check_mazes.is_some() || scores)?;
    if let Some(path) = check_mazes {
        return check(&path);
    }
    if let Some(outcome) = past::answer::<Chomp>(&common) {
        return outcome;
    }
    let mut launch = Launch::<Chomp>::new(common, NAME_VARIABLES);
    if scores {
        return launch.list_scores(TableId::Chomp, TableId::Chomp.capacity());
    }
    launch.preferences.overrule(&settings::SMOOTH, switch(smooth, no_smooth));
    launch.choose_rule(&settings::LEVEL, number(level));
    launch.choose_rule(&settings::FRAME_TIME, number(microseconds));
    launch.choose_rule(&settings::MAZES, mazes.as_deref().map(file).transpose()?);
    launch.play_on(Device::Window, |placement| {
        Ok(Box::new(GameWindow::<ChompView>::open(placement)?))
    })
}

fn file(path: &Path) -> Outcome<Value> {
    Ok(Value::File { name: path.display().to_string(), text: store::read_text(path)?.into() })
}

fn check(path: &Path) -> Result<(), Failure> {
    let mazes: Mazes = store::read_text(path)?.parse().map_err(|error| Problem::at(path, error))?;
    let count = mazes.as_slice().len();
    let mazes = if count == 1 { "maze" } else { "mazes" };
    Ok(streams::print(|out| writeln!(out, "{count} {mazes} that can be played and won"))?)
}
