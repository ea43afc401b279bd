//! Finding the players whose lines are each sound, but which TOML refuses together.

use std::collections::{BTreeMap, HashSet};

use toml_edit::{DocumentMut, Item, Key};

use super::names::{Address, PLAYER};
use super::statements::{Body, Entry, Statement, Written, heading_line};

/// A player's settings as plain lines, under the names of each section below the player's own.
pub(super) type Sections = BTreeMap<Vec<String>, String>;

/// All that one player has in the file.
#[derive(Default)]
struct Lines<'a> {
    /// The lines that name the player with dots or braces, as they would stand above any heading.
    dotted: String,
    /// The player's headings, and what is under them.
    headed: String,
    sections: Sections,
    addresses: HashSet<&'a str>,
    /// Whether writing the lines anew could lose something, such as one of two values for a setting.
    must_stay: bool,
}

pub(super) fn clashing_players(statements: &[Statement]) -> BTreeMap<String, Sections> {
    let mut players: BTreeMap<&str, Lines<'_>> = BTreeMap::new();
    let mut heading: &[String] = &[];
    for statement in statements {
        if let Body::Heading(names) = &statement.body {
            heading = if statement.section == Address::default() { &[] } else { names };
        }
        if let Some(player) = &statement.section.player {
            players.entry(player).or_default().add_headed(statement, heading);
        } else if let Some(player) =
            statement.entries().iter().find_map(|it| it.address.player.as_ref())
        {
            players.entry(player).or_default().add_dotted(statement, heading, player);
        }
    }
    let clashing = players.into_iter().filter(|(_, lines)| lines.clash() && !lines.must_stay);
    clashing.map(|(player, lines)| (player.to_owned(), lines.into_sections())).collect()
}

impl<'a> Lines<'a> {
    fn add_headed(&mut self, statement: &'a Statement, heading: &[String]) {
        match &statement.body {
            Body::Remark => {}
            Body::Stray => self.must_stay = true,
            Body::Heading(names) => self.headed += &format!("{}\n", heading_line(names)),
            Body::Entries { toml, .. } => {
                self.headed += &format!("{toml}\n");
                self.add_entries(statement, toml, heading);
            }
        }
    }

    fn add_dotted(&mut self, statement: &'a Statement, heading: &[String], player: &str) {
        let Body::Entries { toml, entries } = &statement.body else { return };
        let prefix = if heading.is_empty() { String::new() } else { format!("{PLAYER}.") };
        self.dotted += &format!("{prefix}{toml}\n");
        self.must_stay |=
            entries.iter().any(|entry| entry.address.player.as_deref() != Some(player));
        self.add_entries(statement, toml, heading);
    }

    fn add_entries(&mut self, statement: &'a Statement, toml: &str, heading: &[String]) {
        let document: DocumentMut = toml.parse().unwrap_or_default();
        self.must_stay |= !statement.is_utf8();
        for entry in statement.entries().iter().filter(|entry| entry.written != Written::EmptyTable)
        {
            let is_first = self.addresses.insert(&entry.address.letters);
            match line_of(entry, &document, heading).filter(|_| is_first) {
                Some((section, line)) => *self.sections.entry(section).or_default() += &line,
                None => self.must_stay = true,
            }
        }
    }

    fn clash(&self) -> bool {
        format!("{}{}", self.dotted, self.headed).parse::<DocumentMut>().is_err()
    }

    fn into_sections(mut self) -> Sections {
        // A player with no setting stays known by a bare heading.
        if self.sections.is_empty() {
            self.sections.insert(Vec::new(), String::new());
        }
        self.sections
    }
}

/// An entry as `name = value`, with the names of the sections between its player and itself.
fn line_of(
    entry: &Entry,
    document: &DocumentMut,
    heading: &[String],
) -> Option<(Vec<String>, String)> {
    if matches!(entry.written, Written::Broken(_)) {
        return None;
    }
    let item =
        entry.path.iter().try_fold(document.as_item(), |item: &Item, name| item.get(name))?;
    let mut value = item.as_value()?.clone();
    value.decor_mut().clear();
    let whole_path = [heading, &entry.path].concat();
    let [_, _player, sections @ .., name] = &whole_path[..] else { return None };
    Some((sections.to_vec(), format!("{} = {value}\n", Key::new(name))))
}
