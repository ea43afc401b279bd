//! What a change of a setting, or of a player's name, does to the text of the file.

use std::collections::HashSet;

use toml_edit::{DocumentMut, InlineTable, Item};

use super::editor::Editor;
use super::faults::Fault;
use super::layers::{Change, ValueToWrite};
use super::names::{FullName, KEYS, PLAYER, TAUGHT_PADS};
use super::reading::{SettingsReader, as_utf8};
use super::schema::{Schema, SettingOrAction};
use super::set_up::SetUp;
use super::setting::Section;
use super::statements::{Meaning, Statement, Written, heading_line};
use super::{common, regrouping, toml_paths};
use crate::base::text::BYTE_ORDER_MARK;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Change {
        player: String,
        change: Change,
    },
    /// With no new name, the player's lines become comments.
    Rename {
        old: String,
        new: Option<String>,
    },
}

impl Edit {
    /// What it is about, as in "the theme".
    pub(crate) fn subject(&self) -> &'static str {
        match self {
            Self::Change { change: Change::Set(setting, _), .. } => setting.name,
            Self::Change { change: Change::InEveryGame(SetUp::Speed(_)), .. } => "speed",
            Self::Change {
                change: Change::InEveryGame(SetUp::Original | SetUp::Modern), ..
            } => "style",
            Self::Change { change: Change::Pad(..), .. } => "pad",
            Self::Change { change: Change::Key(_) | Change::DefaultKeys, .. } => "choice of keys",
            Self::Rename { .. } => "change of players",
        }
    }
}

/// The file with an edit that was made in the game of the section `own`. It fails only where text
/// that did not decode would have to be written back.
pub(crate) fn edited(
    file: &[u8],
    edit: &Edit,
    own: &'static Section,
    games: &[&'static Section],
) -> Result<Vec<u8>, Fault> {
    let file = as_utf8(file);
    if file.has_lost_text {
        return Err(Fault::not_utf8(1));
    }
    let (mark, text) = match file.bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()) {
        Some(text) => (BYTE_ORDER_MARK, text),
        None => ("", file.bytes.as_slice()),
    };
    let schema = Schema::new(games);
    let mut editor = Editor::new(text, &schema);
    match edit {
        Edit::Change { player, change: change @ Change::InEveryGame(_) } => {
            for game in games {
                write_change(&mut editor, game, player, change)?;
            }
        }
        Edit::Change { player, change } => write_change(&mut editor, own, player, change)?,
        Edit::Rename { old, new } => rename_player(&mut editor, old, new.as_deref())?,
    }
    regrouping::regroup_clashing_players(&mut editor)?;
    Ok([mark.as_bytes(), &editor.bytes()].concat())
}

fn write_change(
    editor: &mut Editor<'_>,
    game: &'static Section,
    player: &str,
    change: &Change,
) -> Result<(), Fault> {
    if let Change::Pad(pad, map) = change {
        let items = map.as_ref().map(|map| map.items().collect());
        return editor.set(None, &[TAUGHT_PADS], &pad.to_string(), items);
    }
    let mut reader = SettingsReader::new(editor.schema, &editor.statements);
    // A change that does not go with the file as it is now holds only for this run.
    let values = reader.settings_of(game).apply(player, change).unwrap_or_default();
    if let Change::DefaultKeys = change {
        let faulty_lines: HashSet<usize> = reader.faults.lines().collect();
        clear_keys(editor, game, player, &faulty_lines)?;
    }
    for value in values {
        write_value(editor, game, player, value)?;
    }
    if let Change::Set(setting, _) = change
        && setting.name == common::NAME.name
        && !has_player(editor, player)
    {
        add_player(editor, player)?;
    }
    Ok(())
}

fn write_value(
    editor: &mut Editor<'_>,
    game: &'static Section,
    player: &str,
    ValueToWrite { subject, value }: ValueToWrite,
) -> Result<(), Fault> {
    match subject {
        SettingOrAction::Action(spec) => {
            editor.set(Some(player), &[game.name, KEYS], spec.name, value)
        }
        SettingOrAction::Setting(setting) => {
            let is_under_the_game = setting.is_for_each_game
                || game.settings.iter().any(|own| own.name == setting.name);
            let sections: &[&str] = if is_under_the_game { &[game.name] } else { &[] };
            editor.set(setting.owner(player), sections, setting.name, value)
        }
    }
}

/// Removes a player's own keys for a game. Each faulty line among theirs or everyone's becomes a
/// comment, so that no fault of the keys is left.
fn clear_keys(
    editor: &mut Editor<'_>,
    game: &Section,
    player: &str,
    faulty_lines: &HashSet<usize>,
) -> Result<(), Fault> {
    let shared_keys = FullName::of(&[game.name, KEYS]);
    let own_keys = FullName::of(&[PLAYER, player, game.name, KEYS]);
    let is_of_keys = |name: &FullName| name.is_within(&shared_keys) || name.is_within(&own_keys);
    editor.comment_out(|statement| {
        let is_about_keys = is_of_keys(&statement.section)
            || matches!(statement.assignments(), [only] if is_of_keys(&only.full_name));
        is_about_keys
            && faulty_lines.contains(&statement.line)
            && !statement.is_heading()
            && !statement.is_remark()
    });
    editor.remove(|name| name.is_within(&own_keys))
}

fn has_player(editor: &Editor<'_>, player: &str) -> bool {
    editor.statements.iter().any(|statement| statement.section.belongs_to(player))
        || has_assignments_of(editor, player)
}

fn has_assignments_of(editor: &Editor<'_>, player: &str) -> bool {
    editor.assignments().any(|assignment| assignment.full_name.belongs_to(player))
}

/// Makes a player known who has no line yet.
fn add_player(editor: &mut Editor<'_>, player: &str) -> Result<(), Fault> {
    // TOML allows no heading inside a table that is in braces.
    if let Some(index) = editor.statements.iter().position(has_players_in_braces) {
        let path = [PLAYER.to_owned(), player.to_owned()];
        return editor
            .rewrite(index, |table| toml_paths::put(table, &path, InlineTable::new().into()));
    }
    editor.append_section(&[PLAYER, player], "");
    Ok(())
}

fn has_players_in_braces(statement: &Statement) -> bool {
    let Some(toml) = statement.toml() else { return false };
    let document: DocumentMut = toml.parse().unwrap_or_default();
    statement.section.is_top() && document.get(PLAYER).is_some_and(Item::is_inline_table)
}

/// A player who has lines of their own keeps them, when another is given their name.
fn rename_player(editor: &mut Editor<'_>, old: &str, new: Option<&str>) -> Result<(), Fault> {
    let has_new_name_lines = new.is_some_and(|new| has_assignments_of(editor, new));
    if plays_first(editor, old) {
        editor.set(None, &[], common::NAME.name, new.map(toml_edit::Value::from))?;
    }
    match new {
        Some(new) if !has_new_name_lines => move_lines(editor, old, new),
        Some(_) | None => {
            editor.comment_out(|statement| {
                statement.section.belongs_to(old) && !statement.is_remark()
            });
            editor.remove(|name| name.belongs_to(old))
        }
    }
}

/// Whether the setting `name` names this player.
fn plays_first(editor: &Editor<'_>, player: &str) -> bool {
    let setting = FullName::of(&[common::NAME.name]);
    let value = Written::One(player.to_owned());
    editor
        .assignments()
        .any(|assignment| assignment.full_name == setting && assignment.written == value)
}

/// Puts the new name wherever the old one stands in a heading or a dotted key.
fn move_lines(editor: &mut Editor<'_>, old: &str, new: &str) -> Result<(), Fault> {
    for index in 0..editor.statements.len() {
        let statement = &mut editor.statements[index];
        if let Meaning::Heading(names) = &statement.meaning
            && statement.section.belongs_to(old)
        {
            let after = after_heading(&statement.bytes, old).unwrap_or(editor.line_end.as_bytes());
            statement.bytes = [heading_of_player(new, names).as_bytes(), after].concat();
        } else if let Some(path) = path_to_player(statement, old) {
            editor.rewrite(index, |table| toml_paths::rename(table, &path, new))?;
        }
    }
    Ok(())
}

/// A heading such as `[player.Ann.tt-x]`, with another player in it.
fn heading_of_player(player: &str, old_names: &[String]) -> String {
    let mut names = vec![PLAYER, player];
    if let [_player_section, _old_player, inner_sections @ ..] = old_names {
        names.extend(inner_sections.iter().map(String::as_str));
    }
    heading_line(&names)
}

/// What follows a player's heading on its line. The name and a comment can both have brackets.
fn after_heading<'a>(line: &'a [u8], player: &str) -> Option<&'a [u8]> {
    let brackets_in_name = player.matches(']').count();
    let mut brackets = (0..line.len()).filter(|&index| line[index] == b']');
    let closing_bracket = brackets.nth(brackets_in_name)?;
    Some(&line[closing_bracket + 1..])
}

/// The names that lead to a player in a statement that is under no player's heading.
fn path_to_player(statement: &Statement, player: &str) -> Option<Vec<String>> {
    if statement.section.player.is_some() {
        return None;
    }
    let assignments = statement.assignments();
    let theirs = assignments.iter().find(|assignment| assignment.full_name.belongs_to(player))?;
    // The path is `player.NAME` at the top of the file, and only `NAME` under `[player]`.
    let length = if statement.section.is_top() { 2 } else { 1 };
    Some(theirs.path.iter().take(length).cloned().collect())
}
