//! Writing a player's lines anew under headings, where each is sound but TOML refuses them
//! together.
//!
//! A rename can bring two headings of one name together, and 0.2.0 left some files so.

use std::collections::{BTreeMap, HashSet};

use toml_edit::{DocumentMut, Key};

use super::editor::Editor;
use super::faults::Fault;
use super::mending::is_toml;
use super::names::{FullName, PLAYER};
use super::statements::{Assignment, Meaning, Statement, Written, heading_line};

/// A player's settings as plain lines, under the names of each section below the player's own.
type LinesBySection = BTreeMap<Vec<String>, String>;

pub(super) fn regroup_clashing_players(editor: &mut Editor<'_>) -> Result<(), Fault> {
    editor.reread();
    let clashing = clashing_players(&editor.statements);
    if clashing.is_empty() {
        return Ok(());
    }
    let is_theirs =
        |name: &FullName| name.player.as_ref().is_some_and(|player| clashing.contains_key(player));
    let is_their_heading =
        |statement: &Statement| statement.is_heading() && is_theirs(&statement.section);
    editor.comment_out(|statement| is_their_heading(statement) && statement.bytes.contains(&b'#'));
    editor.statements.retain(|statement| !is_their_heading(statement));
    editor.remove(is_theirs)?;
    for (player, sections) in &clashing {
        for (inner_names, lines) in sections {
            let mut names = vec![PLAYER, player];
            names.extend(inner_names.iter().map(String::as_str));
            editor.append_section(&names, lines);
        }
    }
    Ok(())
}

fn clashing_players(statements: &[Statement]) -> BTreeMap<String, LinesBySection> {
    let mut players: BTreeMap<&str, PlayersLines<'_>> = BTreeMap::new();
    let mut heading: &[String] = &[];
    for statement in statements {
        if let Meaning::Heading(names) = &statement.meaning {
            heading = if statement.section.is_top() { &[] } else { names };
        }
        if let Some(player) = &statement.section.player {
            players.entry(player).or_default().add_headed(statement, heading);
        } else if let Some(player) = first_player_in(statement) {
            players.entry(player).or_default().add_dotted(statement, heading, player);
        }
    }
    let mut clashing = BTreeMap::new();
    for (player, lines) in players {
        if lines.clash() && !lines.must_stay {
            clashing.insert(player.to_owned(), lines.into_sections());
        }
    }
    clashing
}

fn first_player_in(statement: &Statement) -> Option<&str> {
    statement.assignments().iter().find_map(|assignment| assignment.full_name.player.as_deref())
}

/// All that one player has in the file.
#[derive(Default)]
struct PlayersLines<'a> {
    /// The lines that name the player with dots or braces, as they would stand above any heading.
    dotted: String,
    /// The player's headings, and what is under them.
    headed: String,
    sections: LinesBySection,
    /// The letters of every name that has been given a value.
    names_seen: HashSet<&'a str>,
    /// Whether writing the lines anew could lose something, such as one of two values for a
    /// setting.
    must_stay: bool,
}

impl<'a> PlayersLines<'a> {
    fn add_headed(&mut self, statement: &'a Statement, heading: &[String]) {
        match &statement.meaning {
            Meaning::Remark => {}
            Meaning::Stray => self.must_stay = true,
            Meaning::Heading(names) => self.headed += &format!("{}\n", heading_line(names)),
            Meaning::Assignments { toml, .. } => {
                self.headed += &format!("{toml}\n");
                self.add_assignments(statement, toml, heading);
            }
        }
    }

    fn add_dotted(&mut self, statement: &'a Statement, heading: &[String], player: &str) {
        let Meaning::Assignments { toml, assignments } = &statement.meaning else { return };
        let prefix = if heading.is_empty() { String::new() } else { format!("{PLAYER}.") };
        self.dotted += &format!("{prefix}{toml}\n");
        if assignments.iter().any(|assignment| !assignment.full_name.belongs_to(player)) {
            self.must_stay = true;
        }
        self.add_assignments(statement, toml, heading);
    }

    fn add_assignments(&mut self, statement: &'a Statement, toml: &str, heading: &[String]) {
        let document: DocumentMut = toml.parse().unwrap_or_default();
        if !statement.is_utf8() {
            self.must_stay = true;
        }
        for assignment in statement.assignments() {
            if assignment.written == Written::EmptyTable {
                continue;
            }
            let is_first = self.names_seen.insert(&assignment.full_name.letters);
            if is_first && let Some((section, line)) = line_of(assignment, &document, heading) {
                self.sections.entry(section).or_default().push_str(&line);
            } else {
                self.must_stay = true;
            }
        }
    }

    fn clash(&self) -> bool {
        !is_toml(&format!("{}{}", self.dotted, self.headed))
    }

    fn into_sections(mut self) -> LinesBySection {
        // A player with no setting stays known by a bare heading.
        if self.sections.is_empty() {
            self.sections.insert(Vec::new(), String::new());
        }
        self.sections
    }
}

/// The names of the sections between an assignment's player and itself, and its `name = value`.
fn line_of(
    assignment: &Assignment,
    document: &DocumentMut,
    heading: &[String],
) -> Option<(Vec<String>, String)> {
    if matches!(assignment.written, Written::Broken(_)) {
        return None;
    }
    let mut item = document.as_item();
    for name in &assignment.path {
        item = item.get(name)?;
    }
    let mut value = item.as_value()?.clone();
    value.decor_mut().clear();
    let whole_path = [heading, &assignment.path].concat();
    let [_player_section, _player, sections @ .., name] = &whole_path[..] else { return None };
    Some((sections.to_vec(), format!("{} = {value}\n", Key::new(name))))
}
