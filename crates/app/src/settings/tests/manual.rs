//! The manual's table of settings and the example file follow from the descriptions.

use super::super::{Role, Setting, Value, common};
use crate::games::SECTIONS;

const MANUAL: &str = include_str!("../../../../../docs/settings.md");
const EXAMPLE: &str = include_str!("../../../../../examples/config.toml");

/// Every setting, with the name of its game or, for a common one, an empty name.
fn all() -> Vec<(&'static str, &'static Setting)> {
    let mut all = Vec::new();
    for &setting in common::ALL {
        all.push(("", setting));
    }
    for game in SECTIONS {
        for &setting in game.settings {
            all.push((game.name, setting));
        }
    }
    all
}

fn row(section: &str, setting: &Setting) -> String {
    let written = |value: Value| value.to_toml().to_string();
    let section = match section {
        "" if setting.is_for_each_game => "top, or a game's",
        "" => "top",
        game => game,
    };
    let note = if let Some(folder) = setting.folder() {
        format!(" `~/.local/share/xclassics/{folder}`. Both are practice.")
    } else if setting.role == Role::Practice {
        " Any other value than the default is practice.".to_owned()
    } else {
        String::new()
    };
    let modern = setting.modern_value().map(|value| format!(" Modern: {}.", written(value)));
    let cells = [
        format!("`{}`", setting.name),
        section.to_owned(),
        if setting.is_the_machines { "machine" } else { "player" }.to_owned(),
        setting.values.description(),
        setting.default_value().map(written).unwrap_or_default(),
        format!("{}{note}{}", setting.help, modern.unwrap_or_default()),
    ];
    format!("| {} |\n", cells.join(" | "))
}

#[test]
fn the_manual_has_a_row_for_every_setting() {
    let table: String = all().into_iter().map(|(section, setting)| row(section, setting)).collect();
    assert!(MANUAL.contains(&format!("---|\n{table}\n")), "docs/settings.md should have:\n{table}");
}

#[test]
fn the_example_has_a_line_for_every_setting() {
    for (_, Setting { name, .. }) in all() {
        let is_set = EXAMPLE.contains(&format!("\n{name} = "));
        let is_in_comment = EXAMPLE.contains(&format!("\n# {name} = "));
        assert!(is_set || is_in_comment, "{name}");
    }
}
