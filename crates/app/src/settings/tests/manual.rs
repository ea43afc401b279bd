//! The manual's table of settings and the example file follow from the descriptions.

use super::super::{Role, Setting, Value, Values, common};
use crate::games::SECTIONS;

const MANUAL: &str = include_str!("../../../../../docs/settings.md");
const EXAMPLE: &str = include_str!("../../../../../examples/config.toml");

fn all() -> impl Iterator<Item = (&'static str, &'static Setting)> {
    let own = SECTIONS.iter().flat_map(|it| it.settings.iter().map(|&setting| (it.name, setting)));
    common::ALL.iter().map(|&setting| ("", setting)).chain(own)
}

fn row(section: &str, setting: &Setting) -> String {
    let written = |value: Value| value.to_toml().to_string();
    let section = match section {
        "" if setting.is_for_each_game => "top, or a game's",
        "" => "top",
        game => game,
    };
    let folder = match setting.values {
        Values::File { folder } => format!(" `~/.local/share/xclassics/{folder}`."),
        _ if setting.role == Role::Practice => {
            " Any other value than the default is practice.".into()
        }
        _ => String::new(),
    };
    let modern = setting.modern_value().map(|it| format!(" Modern: {}.", written(it)));
    let cells = [
        format!("`{}`", setting.name),
        section.to_owned(),
        if setting.is_the_machines { "machine" } else { "player" }.to_owned(),
        setting.values.description(),
        setting.default_value().map(written).unwrap_or_default(),
        format!("{}{folder}{}", setting.help, modern.unwrap_or_default()),
    ];
    format!("| {} |\n", cells.join(" | "))
}

#[test]
fn the_manual_has_a_row_for_every_setting() {
    let table: String = all().map(|(section, setting)| row(section, setting)).collect();
    assert!(MANUAL.contains(&format!("---|\n{table}\n")), "docs/settings.md should have:\n{table}");
}

#[test]
fn the_example_has_a_line_for_every_setting() {
    for (_, Setting { name, .. }) in all() {
        assert!(
            [format!("\n{name} = "), format!("\n# {name} = ")]
                .iter()
                .any(|it| EXAMPLE.contains(it)),
            "{name}"
        );
    }
}
