//! Changing the text of the file, whatever is wrong with it. Only the statements that have to change
//! do, and one that cannot be changed without loss becomes a comment.

use std::collections::HashSet;

use toml_edit::{DocumentMut, InlineTable, Item, Key, TableLike};

use super::common;
use super::layers::Change;
use super::layout::{Layout, Subject};
use super::names::{Address, KEYS, PLAYER, TAUGHT_PADS, letters};
use super::reading::{Fault, NOT_UTF8, Reader, as_utf8};
use super::regrouping;
use super::setting::Section;
use super::statements::{Body, Entry, Statement, Written, heading_line, statements};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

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
            Self::Change { change: Change::Pad(..), .. } => "pad",
            Self::Change { .. } => "choice of keys",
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
    let (file, true) = as_utf8(file) else { return Err(Fault { line: 1, cause: NOT_UTF8.into() }) };
    let body = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&file);
    let has = |ending: &&str| body.windows(ending.len()).any(|it| it == ending.as_bytes());
    let ending = ["\r\n", "\n", "\r"].into_iter().find(has).unwrap_or("\n");
    let layout = Layout::new(games);
    let mut text = Text { statements: statements(body, &layout), layout: &layout, ending };
    match edit {
        Edit::Change { player, change } => text.change(own, player, change)?,
        Edit::Rename { old, new } => text.rename(old, new.as_deref())?,
    }
    text.regroup_clashing_players()?;
    Ok([&file[..file.len() - body.len()], &text.bytes()].concat())
}

struct Text<'a> {
    statements: Vec<Statement>,
    layout: &'a Layout,
    ending: &'static str,
}

impl Text<'_> {
    fn bytes(&self) -> Vec<u8> {
        self.statements.iter().flat_map(|statement| &statement.bytes).copied().collect()
    }

    fn reread(&mut self) {
        self.statements = statements(&self.bytes(), self.layout);
    }

    fn change(
        &mut self,
        game: &'static Section,
        player: &str,
        change: &Change,
    ) -> Result<(), Fault> {
        if let Change::Pad(pad, map) = change {
            let items = map.as_ref().map(|map| map.items().collect());
            return self.set(None, &[TAUGHT_PADS], &pad.to_string(), items);
        }
        let mut reader = Reader::new(self.layout, &self.statements);
        // What does not go with the file as it is now holds only for this run.
        let lines = reader.stored(game).apply(player, change).unwrap_or_default();
        if let Change::DefaultKeys = change {
            let (shared, own) =
                (Address::of(&[game.name, KEYS]), Address::of(&[PLAYER, player, game.name, KEYS]));
            let faulty: HashSet<usize> = reader.faults.lines.into_iter().collect();
            let is_of_keys = |it: &Address| it.is_within(&shared) || it.is_within(&own);
            self.comment_out(|it| {
                let has_keys = is_of_keys(&it.section)
                    || matches!(it.entries(), [only] if is_of_keys(&only.address));
                has_keys
                    && faulty.contains(&it.line)
                    && matches!(it.body, Body::Entries { .. } | Body::Stray)
            });
            self.remove(|address| address.is_within(&own))?;
        }
        for (subject, value) in lines {
            let (owner, sections, name) = match subject {
                Subject::Action(spec) => (Some(player), vec![game.name, KEYS], spec.name),
                Subject::Setting(it) => {
                    let is_the_games =
                        it.is_for_each_game || game.settings.iter().any(|own| own.name == it.name);
                    let owner = Some(player).filter(|_| !it.is_the_machines);
                    (owner, Vec::from_iter(is_the_games.then_some(game.name)), it.name)
                }
            };
            self.set(owner, &sections, name, value)?;
        }
        let is_known = |it: &Statement| {
            it.section
                .player
                .iter()
                .chain(it.entries().iter().flat_map(|it| &it.address.player))
                .any(|it| it == player)
        };
        if matches!(change, Change::Set(it, _) if it.name == common::NAME.name)
            && !self.statements.iter().any(is_known)
        {
            self.add_player(player)?;
        }
        Ok(())
    }

    fn set(
        &mut self,
        player: Option<&str>,
        sections: &[&str],
        name: &str,
        value: Option<toml_edit::Value>,
    ) -> Result<(), Fault> {
        let place = self.layout.places.iter().find(|it| it.sections == sections && it.name == name);
        let exact = Address::of(sections).and(name);
        let is_it = |address: &Address| {
            address.player.as_deref() == player
                && place.map_or(*address == exact, |place| place.holds(address))
        };
        let Some(value) = value else { return self.remove(is_it) };
        let has_it =
            |statement: &Statement| statement.entries().iter().any(|it| is_it(&it.address));
        self.comment_out(|it| has_it(it) && would_lose_text(it));
        let entries = self.statements.iter().enumerate();
        let mut entries =
            entries.flat_map(|(index, it)| it.entries().iter().map(move |entry| (index, entry)));
        if let Some((index, Entry { path, .. })) = entries.rfind(|(_, entry)| is_it(&entry.address))
        {
            let path = path.clone();
            self.rewrite(index, |table| put(table, &path, value))?;
        } else {
            let owner = player.into_iter().flat_map(|name| [PLAYER, name]);
            self.add(&Vec::from_iter(owner.chain(sections.iter().copied())), name, value)?;
        }
        self.reread();
        Ok(())
    }

    /// Makes a player known who has no line yet.
    fn add_player(&mut self, player: &str) -> Result<(), Fault> {
        // TOML allows no heading inside a table that is in braces.
        let has_players_in_braces = |statement: &Statement| {
            let Body::Entries { toml, .. } = &statement.body else { return false };
            let document: DocumentMut = toml.parse().unwrap_or_default();
            statement.section == Address::default()
                && document.get(PLAYER).is_some_and(Item::is_inline_table)
        };
        match self.statements.iter().position(has_players_in_braces) {
            Some(index) => {
                let path = [PLAYER.to_owned(), player.to_owned()];
                self.rewrite(index, |table| put(table, &path, InlineTable::new().into()))
            }
            None => {
                self.append(&[PLAYER, player], "");
                Ok(())
            }
        }
    }

    /// Writes a player's lines anew under headings, where TOML would refuse them together. A rename
    /// can bring two headings of one name together, and 0.2.0 left some files so.
    fn regroup_clashing_players(&mut self) -> Result<(), Fault> {
        self.reread();
        let clashing = regrouping::clashing_players(&self.statements);
        if clashing.is_empty() {
            return Ok(());
        }
        let is_theirs = |address: &Address| {
            address.player.as_ref().is_some_and(|name| clashing.contains_key(name))
        };
        let is_their_heading =
            |it: &Statement| matches!(it.body, Body::Heading(_)) && is_theirs(&it.section);
        self.comment_out(|it| is_their_heading(it) && it.bytes.contains(&b'#'));
        self.statements.retain(|it| !is_their_heading(it));
        self.remove(is_theirs)?;
        for (player, sections) in &clashing {
            for (names, lines) in sections {
                let inner = names.iter().map(String::as_str);
                self.append(&Vec::from_iter([PLAYER, player].into_iter().chain(inner)), lines);
            }
        }
        Ok(())
    }

    /// At the end of its section, in the form that the section has.
    fn add(&mut self, sections: &[&str], name: &str, value: toml_edit::Value) -> Result<(), Fault> {
        let (section, line) = (Address::of(sections), format!("{} = {value}\n", Key::new(name)));
        let is_under = |it: &Statement| it.section == section && !matches!(it.body, Body::Remark);
        // TOML allows no heading for a table that dots or braces have begun.
        let begins_it = |it: &Statement| {
            let depth =
                (0..sections.len()).find(|&depth| Address::of(&sections[..depth]) == it.section)?;
            let is_next = |entry: &Entry| {
                it.section.and(&entry.path[0]) == Address::of(&sections[..=depth])
                    && (entry.path.len() > 1 || entry.written == Written::EmptyTable)
            };
            it.entries().iter().any(is_next).then_some(depth)
        };
        let mut indexed = self.statements.iter().enumerate().rev();
        if let Some(last) = self.statements.iter().rposition(is_under) {
            self.insert(last + 1, &line);
        } else if sections.is_empty() {
            self.insert(self.after_opening_comment(), &line);
        } else if let Some((index, depth)) =
            indexed.find_map(|(index, it)| Some((index, begins_it(it)?)))
        {
            let path =
                Vec::from_iter(sections[depth..].iter().chain([&name]).map(|it| it.to_string()));
            self.rewrite(index, |table| put(table, &path, value))?;
        } else {
            self.append(sections, &line);
        }
        Ok(())
    }

    fn append(&mut self, sections: &[&str], lines: &str) {
        let is_apart = self.statements.last().is_none_or(|it| it.bytes.trim_ascii().is_empty());
        let gap = if is_apart { "" } else { "\n" };
        self.insert(self.statements.len(), &format!("{gap}{}\n{lines}", heading_line(sections)));
    }

    /// Where a first setting belongs: after any opening comment that a blank line sets apart.
    fn after_opening_comment(&self) -> usize {
        let mut remarks = self.statements.iter().take_while(|it| matches!(it.body, Body::Remark));
        remarks.position(|it| it.bytes.trim_ascii().is_empty()).map_or(0, |blank| blank + 1)
    }

    fn remove(&mut self, goes: impl Fn(&Address) -> bool) -> Result<(), Fault> {
        let goes_whole = |it: &Statement| {
            !it.entries().is_empty() && it.entries().iter().all(|entry| goes(&entry.address))
        };
        self.comment_out(|it| goes_whole(it) && (would_lose_text(it) || has_comment(it)));
        self.statements.retain(|it| !goes_whole(it));
        for index in 0..self.statements.len() {
            let entries = self.statements[index].entries().iter().filter(|it| goes(&it.address));
            let paths = Vec::from_iter(entries.map(|entry| entry.path.clone()));
            if !paths.is_empty() {
                self.rewrite(index, |table| paths.iter().for_each(|path| drop(take(table, path))))?;
            }
        }
        self.reread();
        Ok(())
    }

    /// A player who has lines of their own keeps them, when another is given their name.
    fn rename(&mut self, old: &str, new: Option<&str>) -> Result<(), Fault> {
        let addresses = self.statements.iter().flat_map(Statement::entries).map(|it| &it.address);
        let is_taken = { addresses }.any(|it| it.player.is_some() && it.player.as_deref() == new);
        let is_theirs = |address: &Address| address.player.as_deref() == Some(old);
        let is_named = |it: &Entry| {
            it.address == Address::of(&[common::NAME.name])
                && it.written == Written::One(old.into())
        };
        if self.statements.iter().flat_map(Statement::entries).any(is_named) {
            self.set(None, &[], common::NAME.name, new.map(Into::into))?;
        }
        let Some(new) = new.filter(|_| !is_taken) else {
            self.comment_out(|it| is_theirs(&it.section) && !matches!(it.body, Body::Remark));
            return self.remove(is_theirs);
        };
        for index in 0..self.statements.len() {
            let statement = &mut self.statements[index];
            if let (Body::Heading(names), true) = (&statement.body, is_theirs(&statement.section)) {
                let names =
                    [PLAYER, new].into_iter().chain(names.iter().skip(2).map(String::as_str));
                // The name and the comment can both have brackets in them.
                let mut closings =
                    (0..statement.bytes.len()).filter(|&at| statement.bytes[at] == b']');
                let close = closings.nth(old.matches(']').count());
                let rest = close.map_or(self.ending.as_bytes(), |at| &statement.bytes[at + 1..]);
                statement.bytes = [heading_line(&Vec::from_iter(names)).as_bytes(), rest].concat();
            } else if statement.section.player.is_none()
                && let Some(entry) = statement.entries().iter().find(|it| is_theirs(&it.address))
            {
                // The name is a dotted key, after `player` or under it.
                let depth = usize::from(statement.section == Address::default());
                let from = Vec::from_iter(entry.path.iter().take(depth + 1).cloned());
                self.rewrite(index, |table| rename_key(table, &from, new))?;
            }
        }
        Ok(())
    }

    fn rewrite(
        &mut self,
        index: usize,
        edit: impl FnOnce(&mut dyn TableLike),
    ) -> Result<(), Fault> {
        let statement = &mut self.statements[index];
        let (Body::Entries { toml, .. }, true) = (&statement.body, statement.is_utf8()) else {
            return Err(Fault { line: statement.line, cause: NOT_UTF8.to_owned() });
        };
        let mut document: DocumentMut = toml.parse().unwrap_or_default();
        edit(document.as_table_mut());
        statement.bytes = document.to_string().replace('\n', self.ending).into_bytes();
        Ok(())
    }

    fn comment_out(&mut self, which: impl Fn(&Statement) -> bool) {
        for statement in self.statements.iter_mut().filter(|it| which(it)) {
            let last = self.ending.as_bytes()[self.ending.len() - 1];
            let lines = statement.bytes.split_inclusive(|&byte| byte == last);
            statement.bytes = lines.flat_map(|line| [b"# ", line].concat()).collect();
            statement.body = Body::Remark;
        }
    }

    fn insert(&mut self, index: usize, lines: &str) {
        let before = self.statements[..index].last().and_then(|it| it.bytes.last());
        let start = if before.is_none_or(|last| b"\r\n".contains(last)) { "" } else { "\n" };
        let bytes = format!("{start}{lines}").replace('\n', self.ending).into_bytes();
        let new = Statement { line: 0, bytes, section: Address::default(), body: Body::Remark };
        self.statements.insert(index, new);
    }
}

fn has_comment(statement: &Statement) -> bool {
    matches!(&statement.body, Body::Entries { toml, .. } if toml.contains('#'))
}

/// Whether a new value for its one entry would take a comment or undecoded bytes with it.
fn would_lose_text(statement: &Statement) -> bool {
    let (Body::Entries { toml, .. }, [only]) = (&statement.body, statement.entries()) else {
        return false;
    };
    matches!(only.written, Written::Broken(_))
        || !statement.is_utf8()
        || toml.contains('\n') && has_comment(statement)
}

/// A value that is there already keeps its spaces and its comment.
fn put(table: &mut dyn TableLike, path: &[String], mut value: toml_edit::Value) {
    let [name, inner @ ..] = path else { return };
    let is_same = |key: &&str| key == name || !inner.is_empty() && letters(key) == letters(name);
    let key = table.iter().map(|(key, _)| key).find(is_same).unwrap_or(name).to_owned();
    let item = table.entry(&key).or_insert_with(|| {
        let mut dotted = InlineTable::new();
        dotted.set_dotted(true);
        dotted.into()
    });
    match item.as_table_like_mut() {
        Some(table) if !inner.is_empty() => put(table, inner, value),
        _ => {
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(value);
        }
    }
}

fn take(table: &mut dyn TableLike, path: &[String]) -> Option<Item> {
    match path {
        [name] => table.remove(name),
        _ => take(table.get_mut(path.first()?)?.as_table_like_mut()?, &path[1..]),
    }
}

/// The item keeps its form, so that dotted keys stay dotted.
fn rename_key(table: &mut dyn TableLike, path: &[String], new: &str) {
    match path {
        [] => {}
        [name] => {
            if let Some(item) = table.remove(name) {
                table.insert(new, item);
            }
        }
        [name, inner @ ..] => {
            if let Some(table) = table.get_mut(name).and_then(Item::as_table_like_mut) {
                rename_key(table, inner, new);
            }
        }
    }
}
