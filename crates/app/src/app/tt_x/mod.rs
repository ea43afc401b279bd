//! What the program `tt-x` does with its arguments.

mod arguments;

pub(crate) use arguments::Arguments;

use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use xclassics_rules::tt::{PieceSet, Tt};

use super::common_arguments::{number, switch};
use super::exit::Failure;
use super::launch::Launch;
use super::past;
use crate::base::encoding::utf8_or_latin1;
use crate::base::problem::Problem;
use crate::base::streams;
use crate::devices::terminal::{self, Terminal};
use crate::devices::window::GameWindow;
use crate::games::tt::{self, TtView, settings, ttkeys};
use crate::model::input::Device;
use crate::model::scores::TableId;
use crate::store;

/// The variables that can name the player, the strongest first.
const NAME_VARIABLES: &[&str] = &["TTNAME", "NAME"];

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
    if let (true, Some(path)) = (rules.is_any_chosen(), common.replay_file()) {
        let cause = "a replay has its own rules, and cannot be used with others (see --help)";
        return Err(Failure::Usage(Problem::at(path, cause)));
    }
    if let Some(outcome) = past::answer::<Tt>(&common) {
        return outcome;
    }
    let mut launch = Launch::<Tt>::new(common, NAME_VARIABLES);
    launch.choose_rule(&settings::SET, number(rules.set().map(PieceSet::number)));
    launch.choose_rule(&settings::LEVEL, number(rules.level));
    launch.choose_rule(&settings::MODE, number(rules.mode));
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
        ttkeys::apply(&utf8_or_latin1(characters.as_bytes()), &mut launch.preferences.keys)
            .map_err(Failure::Usage)?;
        launch.preferences.keys_overruled_by = Some("TTKEYS");
    }
    if terminal || !launch.has_display() && terminal::is_at_hand() {
        return launch.play_on(Device::Terminal, |_| Ok(Box::new(Terminal::open(tt::grid)?)));
    }
    launch.play_on(Device::Window, |placement| {
        let window = GameWindow::<TtView>::open(placement);
        Ok(Box::new(window.map_err(|problem| problem.so("--terminal plays without a display"))?))
    })
}

fn import(launch: &Launch<Tt>, table: TableId, path: &Path) -> Result<(), Failure> {
    let entries = store::read_old_scores(path)?;
    let tables = launch.with_scores(|book| {
        book.update(|tables| entries.iter().for_each(|entry| tables.enter(table, entry.clone())))
    })?;
    let kept = entries.iter().filter(|entry| tables.entries(table).contains(entry)).count();
    Ok(streams::print(|out| writeln!(out, "{kept} of {} scores are in the table", entries.len()))?)
}
