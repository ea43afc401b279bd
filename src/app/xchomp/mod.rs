//! What the program `xchomp` does with its arguments.

mod arguments;

pub(crate) use arguments::Arguments;

use std::io::Write;
use std::path::Path;

use xclassics_rules::chomp::{Chomp, Mazes};

use super::common_arguments::{number, switch};
use super::exit::Failure;
use super::launch::{self, Launch};
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::games::chomp::{ChompView, settings};
use crate::model::scores::TableId;
use crate::model::settings::Value;
use crate::store;

/// The variables that can name the player.
const NAME_VARIABLES: &[&str] = &["NAME"];

pub(crate) fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { microseconds, level, mazes, check_mazes, scores, common, smooth, no_smooth } =
        arguments;
    if let Some(path) = check_mazes {
        return check(&path);
    }
    if let (true, Some(path)) = (common.trace, &common.replay) {
        return launch::trace::<Chomp>(path);
    }
    let mut launch = Launch::<Chomp>::new(common, NAME_VARIABLES);
    if scores {
        return launch.list_scores(TableId::Chomp, TableId::Chomp.capacity());
    }
    launch.preferences.overrule(&settings::SMOOTH, switch(smooth, no_smooth));
    launch.choose_rule(&settings::LEVEL, number(level));
    launch.choose_rule(&settings::FRAME_TIME, number(microseconds));
    launch.choose_rule(&settings::MAZES, mazes.as_deref().map(file).transpose()?);
    launch.play::<ChompView>()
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
