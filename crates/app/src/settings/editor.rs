//! Setting and removing values in the text of the file, whatever is wrong with it. Only the
//! statements that have to change do, and one that cannot be changed without loss becomes a
//! comment.

use toml_edit::{DocumentMut, Key, TableLike, Value};

use super::faults::Fault;
use super::names::{FullName, PLAYER};
use super::schema::Schema;
use super::statements::{Assignment, Meaning, Statement, Written, heading_line, statements};
use super::toml_paths;

/// The file's text, as statements. A change to a statement's bytes shows in its meaning only after
/// [`reread`](Self::reread).
pub(super) struct Editor<'a> {
    pub(super) statements: Vec<Statement>,
    pub(super) schema: &'a Schema,
    /// New lines end as the file's own do.
    pub(super) line_end: &'static str,
}

impl<'a> Editor<'a> {
    pub(super) fn new(file: &[u8], schema: &'a Schema) -> Self {
        Self { statements: statements(file, schema), schema, line_end: line_end_in(file) }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.statements.iter().flat_map(|statement| &statement.bytes).copied().collect()
    }

    pub(super) fn reread(&mut self) {
        self.statements = statements(&self.bytes(), self.schema);
    }

    pub(super) fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        self.statements.iter().flat_map(Statement::assignments)
    }

    /// Gives a name a value, for one player or for everyone. With no value, the name is removed.
    pub(super) fn set(
        &mut self,
        player: Option<&str>,
        sections: &[&str],
        name: &str,
        value: Option<Value>,
    ) -> Result<(), Fault> {
        let slot =
            self.schema.slots.iter().find(|slot| slot.sections == sections && slot.name == name);
        let exact_name = FullName::of(sections).and(name);
        let is_target = |full_name: &FullName| {
            let has_the_name = match slot {
                Some(slot) => slot.is_named(full_name),
                // A pad has no slot.
                None => *full_name == exact_name,
            };
            has_the_name && full_name.player.as_deref() == player
        };
        let Some(value) = value else { return self.remove(is_target) };

        self.comment_out(|statement| {
            last_assignment(statement, is_target).is_some() && would_lose_text(statement)
        });
        let last = self.statements.iter().enumerate().rev().find_map(|(index, statement)| {
            let assignment = last_assignment(statement, is_target)?;
            Some((index, assignment.path.clone()))
        });
        match (last, player) {
            (Some((index, path)), _) => {
                self.rewrite(index, |table| toml_paths::put(table, &path, value))?;
            }
            (None, Some(player)) => {
                self.add(&[&[PLAYER, player], sections].concat(), name, value)?
            }
            (None, None) => self.add(sections, name, value)?,
        }
        self.reread();
        Ok(())
    }

    /// Adds a name at the end of its section, in the form that the section has.
    fn add(&mut self, sections: &[&str], name: &str, value: Value) -> Result<(), Fault> {
        let section = FullName::of(sections);
        let line = format!("{} = {value}\n", Key::new(name));
        let last_of_section = self
            .statements
            .iter()
            .rposition(|statement| statement.section == section && !statement.is_remark());
        if let Some(last) = last_of_section {
            self.insert(last + 1, &line);
        } else if sections.is_empty() {
            self.insert(self.after_opening_comment(), &line);
        } else if let Some((index, depth)) = self.last_to_begin_without_heading(sections) {
            // TOML allows no heading for a table that dots or braces have begun.
            let mut path: Vec<String> = sections[depth..].iter().map(ToString::to_string).collect();
            path.push(name.to_owned());
            self.rewrite(index, |table| toml_paths::put(table, &path, value))?;
        } else {
            self.append_section(sections, &line);
        }
        Ok(())
    }

    /// The index of the last statement that begins one of `sections` with dots or braces, and how
    /// many of `sections` its heading has.
    fn last_to_begin_without_heading(&self, sections: &[&str]) -> Option<(usize, usize)> {
        for (index, statement) in self.statements.iter().enumerate().rev() {
            let is_its_heading =
                |&depth: &usize| FullName::of(&sections[..depth]) == statement.section;
            let Some(depth) = (0..sections.len()).find(is_its_heading) else { continue };
            let next_section = FullName::of(&sections[..=depth]);
            for Assignment { path, written, .. } in statement.assignments() {
                let begins_a_table = path.len() > 1 || *written == Written::EmptyTable;
                if begins_a_table && statement.section.and(&path[0]) == next_section {
                    return Some((index, depth));
                }
            }
        }
        None
    }

    /// Where a first setting belongs: after any opening comment that a blank line sets apart.
    fn after_opening_comment(&self) -> usize {
        let mut remarks = self.statements.iter().take_while(|statement| statement.is_remark());
        match remarks.position(Statement::is_blank) {
            Some(blank) => blank + 1,
            None => 0,
        }
    }

    /// Adds a heading and its lines at the end of the file.
    pub(super) fn append_section(&mut self, sections: &[&str], lines: &str) {
        let is_set_apart = self.statements.last().is_none_or(Statement::is_blank);
        let gap = if is_set_apart { "" } else { "\n" };
        self.insert(self.statements.len(), &format!("{gap}{}\n{lines}", heading_line(sections)));
    }

    /// Removes every assignment whose name `goes`.
    pub(super) fn remove(&mut self, goes: impl Fn(&FullName) -> bool) -> Result<(), Fault> {
        let goes_whole = |statement: &Statement| {
            let assignments = statement.assignments();
            !assignments.is_empty() && assignments.iter().all(|each| goes(&each.full_name))
        };
        self.comment_out(|statement| {
            goes_whole(statement) && (would_lose_text(statement) || has_comment(statement))
        });
        self.statements.retain(|statement| !goes_whole(statement));

        // The assignments that are left to remove share their braces with others that stay.
        for index in 0..self.statements.len() {
            let assignments = self.statements[index].assignments();
            let going = assignments.iter().filter(|assignment| goes(&assignment.full_name));
            let paths: Vec<Vec<String>> = going.map(|assignment| assignment.path.clone()).collect();
            if !paths.is_empty() {
                self.rewrite(index, |table| {
                    for path in &paths {
                        toml_paths::remove(table, path);
                    }
                })?;
            }
        }
        self.reread();
        Ok(())
    }

    /// Changes one statement of assignments, as TOML.
    pub(super) fn rewrite(
        &mut self,
        index: usize,
        edit: impl FnOnce(&mut dyn TableLike),
    ) -> Result<(), Fault> {
        let statement = &mut self.statements[index];
        let toml = match statement.toml() {
            Some(toml) if statement.is_utf8() => toml,
            _ => return Err(Fault::not_utf8(statement.line)),
        };
        let mut document: DocumentMut = toml.parse().unwrap_or_default();
        edit(document.as_table_mut());
        statement.bytes = document.to_string().replace('\n', self.line_end).into_bytes();
        Ok(())
    }

    pub(super) fn comment_out(&mut self, is_chosen: impl Fn(&Statement) -> bool) {
        let last_of_a_line = if self.line_end == "\r" { b'\r' } else { b'\n' };
        for statement in &mut self.statements {
            if !is_chosen(statement) {
                continue;
            }
            let mut comment = Vec::new();
            for line in statement.bytes.split_inclusive(|&byte| byte == last_of_a_line) {
                comment.extend(b"# ");
                comment.extend(line);
            }
            statement.bytes = comment;
            statement.meaning = Meaning::Remark;
        }
    }

    /// The new lines pass for a remark until the file is read again.
    fn insert(&mut self, index: usize, lines: &str) {
        let previous = self.statements[..index].last();
        let last_byte = previous.and_then(|statement| statement.bytes.last());
        let is_at_line_start = matches!(last_byte, None | Some(b'\r' | b'\n'));
        let start = if is_at_line_start { "" } else { "\n" };
        let bytes = format!("{start}{lines}").replace('\n', self.line_end).into_bytes();
        let new =
            Statement { line: 0, bytes, section: FullName::default(), meaning: Meaning::Remark };
        self.statements.insert(index, new);
    }
}

fn line_end_in(file: &[u8]) -> &'static str {
    if file.windows(2).any(|pair| pair == b"\r\n") {
        "\r\n"
    } else if file.contains(&b'\r') && !file.contains(&b'\n') {
        "\r"
    } else {
        "\n"
    }
}

fn last_assignment(
    statement: &Statement,
    is_target: impl Fn(&FullName) -> bool,
) -> Option<&Assignment> {
    statement.assignments().iter().rfind(|assignment| is_target(&assignment.full_name))
}

fn has_comment(statement: &Statement) -> bool {
    statement.toml().is_some_and(|toml| toml.contains('#'))
}

/// Whether a new value for its one assignment would take a comment or undecoded bytes with it.
fn would_lose_text(statement: &Statement) -> bool {
    let [only] = statement.assignments() else { return false };
    let has_several_lines = statement.toml().is_some_and(|toml| toml.contains('\n'));
    matches!(only.written, Written::Broken(_))
        || !statement.is_utf8()
        || (has_several_lines && has_comment(statement))
}
