//! Cutting the file into statements: remarks, headings and assignments.
//!
//! `toml_edit` gets one statement at a time, so a fault in one leaves the others as they were
//! meant.

use toml_edit::{DocumentMut, Item, Key, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::mending::{is_gap, is_quote, is_toml, mend_value, split_assignment, without_comment};
use super::names::{FullName, KEYS, PLAYER, letters, nearest};
use super::schema::Schema;

/// How a line that means nothing begins, in the formats that people know.
const REMARK_MARKS: [&str; 7] = ["#", ";", "//", "--", "!", "%", "```"];
/// Headings that people give to the settings of no section.
const TOP_HEADINGS: [&str; 4] = ["general", "common", "settings", "xclassics"];
/// How a value begins that may go on over several lines.
const LONG_VALUE_OPENINGS: [&str; 4] = ["[", "{", "\"\"\"", "'''"];
const MOST_LINES_IN_A_VALUE: usize = 50;

/// A line, or the lines of one value.
pub(super) struct Statement {
    pub(super) line: usize,
    /// Its bytes as they are in the file, with the end of the line.
    pub(super) bytes: Vec<u8>,
    /// The heading that it is, or is under.
    pub(super) section: FullName,
    pub(super) meaning: Meaning,
}

pub(super) enum Meaning {
    /// A comment or a blank line.
    Remark,
    /// A heading, with the names between its dots.
    Heading(Vec<String>),
    /// One `name = value`, or several in braces.
    Assignments {
        /// The statement, mended into TOML.
        toml: String,
        assignments: Vec<Assignment>,
    },
    /// A line that is not understood.
    Stray,
}

pub(super) struct Assignment {
    /// The names that lead to the value in its statement.
    pub(super) path: Vec<String>,
    pub(super) full_name: FullName,
    pub(super) written: Written,
}

/// A value as it stands in the file, before it is known what it should be.
#[derive(Debug, PartialEq)]
pub(super) enum Written {
    One(String),
    List(Vec<String>),
    EmptyTable,
    /// What is wrong with a value that cannot be mended, as in "lacks its closing quote".
    Broken(&'static str),
}

impl Statement {
    pub(super) fn assignments(&self) -> &[Assignment] {
        match &self.meaning {
            Meaning::Assignments { assignments, .. } => assignments,
            Meaning::Remark | Meaning::Heading(_) | Meaning::Stray => &[],
        }
    }

    /// The statement as TOML, if it is one of assignments.
    pub(super) fn toml(&self) -> Option<&str> {
        match &self.meaning {
            Meaning::Assignments { toml, .. } => Some(toml),
            Meaning::Remark | Meaning::Heading(_) | Meaning::Stray => None,
        }
    }

    pub(super) fn is_remark(&self) -> bool {
        matches!(self.meaning, Meaning::Remark)
    }

    pub(super) fn is_heading(&self) -> bool {
        matches!(self.meaning, Meaning::Heading(_))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    pub(super) fn is_utf8(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }
}

impl Assignment {
    fn new(section: &FullName, path: Vec<String>, written: Written) -> Self {
        Self { full_name: section.and_all(&path), path, written }
    }

    /// Whether its player or its value has U+FFFD, which stands for a byte that is not UTF-8.
    pub(super) fn has_undecoded_text(&self) -> bool {
        let is_undecoded = |text: &String| text.contains(char::REPLACEMENT_CHARACTER);
        let is_in_value = match &self.written {
            Written::One(text) => is_undecoded(text),
            Written::List(items) => items.iter().any(is_undecoded),
            Written::EmptyTable | Written::Broken(_) => false,
        };
        is_in_value || self.full_name.player.as_ref().is_some_and(is_undecoded)
    }
}

/// A heading as TOML has it, without the end of its line.
pub(super) fn heading_line(names: &[impl AsRef<str>]) -> String {
    let keys: Vec<String> = names.iter().map(|name| Key::new(name.as_ref()).to_string()).collect();
    format!("[{}]", keys.join("."))
}

/// The statements' bytes, one after another, are the file again.
pub(super) fn statements(file: &[u8], schema: &Schema) -> Vec<Statement> {
    let lines = numbered_lines(file);
    let mut statements = Vec::new();
    let mut section = FullName::default();
    let mut rest = lines.as_slice();
    while let [first, following @ ..] = rest {
        let text = String::from_utf8_lossy(first.bytes);
        let text = unquoted(&text);
        let mut line_count = 1;
        let meaning = if is_remark(text) {
            Meaning::Remark
        } else if let Some(names) = heading_names(text, schema) {
            section = section_under(&names);
            Meaning::Heading(names)
        } else if let Some(whole) = with_all_its_lines(text, following)
            && let Some(meaning) = read_assignments(&whole, &section)
        {
            line_count = whole.split('\n').count();
            meaning
        } else {
            read_assignments(text, &section).unwrap_or(Meaning::Stray)
        };
        let (own_lines, later_lines) = rest.split_at(line_count);
        let bytes = own_lines.iter().flat_map(|line| line.bytes).copied().collect();
        statements.push(Statement { line: first.number, bytes, section: section.clone(), meaning });
        rest = later_lines;
    }
    statements
}

struct NumberedLine<'a> {
    number: usize,
    /// These include its LF, CRLF or CR.
    bytes: &'a [u8],
}

/// Text that follows a heading on its line counts as another line, with the same number.
fn numbered_lines(file: &[u8]) -> Vec<NumberedLine<'_>> {
    let ends_line = |byte: u8, next: u8| byte == b'\n' || (byte == b'\r' && next != b'\n');
    let mut lines = Vec::new();
    for (bytes, number) in file.chunk_by(|&byte, &next| !ends_line(byte, next)).zip(1..) {
        match split_after_heading(bytes) {
            Some((heading, rest)) => {
                lines.push(NumberedLine { number, bytes: heading });
                lines.push(NumberedLine { number, bytes: rest });
            }
            None => lines.push(NumberedLine { number, bytes }),
        }
    }
    lines
}

/// Splits a line such as `[tt-x] level = 3`.
fn split_after_heading(line: &[u8]) -> Option<(&[u8], &[u8])> {
    if !line.starts_with(b"[") {
        return None;
    }
    let closing_bracket = line.iter().position(|&byte| byte == b']')?;
    let (heading, rest) = line.split_at(closing_bracket + 1);
    // A bracket after a quote may be part of a player's name.
    let has_quotes = heading.contains(&b'"') || heading.contains(&b'\'');
    let is_name_next = rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    if is_name_next && !has_quotes { Some((heading, rest)) } else { None }
}

/// A line without the spaces around it, and the marks that mail puts before a quoted one.
fn unquoted(line: &str) -> &str {
    line.trim_matches(is_gap).trim_start_matches(|mark| mark == '>' || is_gap(mark))
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || REMARK_MARKS.iter().any(|mark| line.starts_with(mark))
}

fn section_under(heading: &[String]) -> FullName {
    let is_top = TOP_HEADINGS.contains(&letters(&heading.concat()).as_str());
    if is_top { FullName::default() } else { FullName::of(heading) }
}

/// Takes whatever is meant as a heading, even with its brackets lost or its name misspelt:
/// otherwise the lines below it would go to the section above.
fn heading_names(line: &str, schema: &Schema) -> Option<Vec<String>> {
    if line.starts_with('[')
        && let Ok(document) = line.parse::<DocumentMut>()
    {
        let (names, _empty_table) = leaves(document.as_table()).pop()?;
        return Some(names);
    }
    let bare = without_comment(line).split('#').next()?.trim_end_matches([':', '=', ' ']);
    if bare.contains(['=', ':']) {
        return None;
    }
    let name = bare.trim_matches(|mark| mark == '[' || mark == ']' || is_gap(mark));
    // The rest of a damaged list has brackets too, but begins with a quote or a comma.
    let is_bracketed = name.len() < bare.len() && name.starts_with(char::is_alphanumeric);
    if !is_bracketed && !resembles_a_heading(name, schema) {
        return None;
    }
    let dotted = match name.split_once(' ') {
        Some((first, rest)) if letters(first) == PLAYER => format!("{PLAYER}.{rest}"),
        _ => name.to_owned(),
    };
    Some(dotted.split('.').map(|name| name.trim().trim_matches(is_quote).to_owned()).collect())
}

fn resembles_a_heading(name: &str, schema: &Schema) -> bool {
    letters(name) == KEYS || nearest(name, &schema.headings, |heading| heading).is_some()
}

/// The whole text of a statement whose value may go on over some of the `following` lines.
fn with_all_its_lines(first: &str, following: &[NumberedLine<'_>]) -> Option<String> {
    if !LONG_VALUE_OPENINGS.iter().any(|opening| first.contains(opening)) {
        return None;
    }
    let mut text = format!("{first}\n");
    for line in following.iter().take(MOST_LINES_IN_A_VALUE) {
        text += String::from_utf8_lossy(line.bytes).trim_end_matches(['\r', '\n']);
        text += "\n";
    }
    text.truncate(end_of_statement(&text)?);
    // A list whose bracket is lost must not swallow the assignments below it.
    let swallows_others = text.get(first.len()..)?.contains('=') && !is_toml(&text);
    if swallows_others { None } else { Some(text) }
}

/// Where the first line ends that leaves no bracket, brace or quote open.
fn end_of_statement(text: &str) -> Option<usize> {
    let mut depth = 0;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            TokenKind::Newline if depth <= 0 => return Some(token.span().start()),
            _ => {}
        }
    }
    None
}

fn read_assignments(text: &str, section: &FullName) -> Option<Meaning> {
    if let Some(meaning) = read_toml(text.to_owned(), section) {
        return Some(meaning);
    }
    let (name, value) = split_assignment(text)?;
    match mend_value(value) {
        Ok(value) => read_toml(format!("{} = {value}", Key::new(name)), section),
        Err(cause) => {
            let broken = Assignment::new(section, vec![name.to_owned()], Written::Broken(cause));
            Some(Meaning::Assignments { toml: String::new(), assignments: vec![broken] })
        }
    }
}

fn read_toml(toml: String, section: &FullName) -> Option<Meaning> {
    let document: DocumentMut = toml.parse().ok()?;
    let mut assignments = Vec::new();
    for (path, item) in leaves(document.as_table()) {
        assignments.push(Assignment::new(section, path, written(item)));
    }
    Some(Meaning::Assignments { toml, assignments })
}

/// Every value and every empty table, with the names that lead to it.
fn leaves(table: &dyn TableLike) -> Vec<(Vec<String>, &Item)> {
    let mut found = Vec::new();
    for (name, item) in table.iter() {
        match item.as_table_like() {
            Some(inner) if !inner.is_empty() => {
                for (mut path, leaf) in leaves(inner) {
                    path.insert(0, name.to_owned());
                    found.push((path, leaf));
                }
            }
            _ => found.push((vec![name.to_owned()], item)),
        }
    }
    found
}

fn written(item: &Item) -> Written {
    match item.as_value() {
        Some(Value::Array(items)) => Written::List(items.iter().map(text_of).collect()),
        Some(Value::InlineTable(_)) | None => Written::EmptyTable,
        Some(value) => Written::One(text_of(value)),
    }
}

/// Whatever is not in quotes is taken as it stands, since `true` and `7` can be names.
fn text_of(value: &Value) -> String {
    match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.clone().decorated("", "").to_string(),
    }
}
