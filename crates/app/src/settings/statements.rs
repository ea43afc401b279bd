//! Cutting the file into statements, and mending each that is loosely typed into TOML.
//!
//! `toml_edit` gets one statement at a time, so a fault in one leaves the others as they were meant.

use toml_edit::{DocumentMut, Item, Key, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::layout::Layout;
use super::names::{Address, KEYS, PLAYER, letters, nearest};
use crate::base::text::printable;

pub(super) const QUOTES: [char; 11] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’', '‚', '`'];
const DOUBLE_QUOTE_COUNT: usize = 6;
/// How a line that means nothing begins, in the formats that people know.
const REMARKS: [&str; 7] = ["#", ";", "//", "--", "!", "%", "```"];
/// How a comment begins after a value and a space.
const COMMENTS: [&str; 3] = ["#", ";", "//"];
/// The longest first. Those of two marks count only before a space, since `=` can be a value.
const SEPARATORS: [&str; 5] = ["== ", ":= ", "=> ", "=", ":"];
/// Headings that people give to the settings of no section.
const TOP_HEADINGS: [&str; 4] = ["general", "common", "settings", "xclassics"];
const SWITCHES: [&str; 6] = ["true", "false", "yes", "no", "on", "off"];
const MOST_LINES_IN_A_VALUE: usize = 50;

/// A line, or the lines of one value.
pub(super) struct Statement {
    pub(super) line: usize,
    /// As in the file, with the end of the line.
    pub(super) bytes: Vec<u8>,
    /// The heading that it is, or is under.
    pub(super) section: Address,
    pub(super) body: Body,
}

pub(super) enum Body {
    Remark,
    /// The names in it.
    Heading(Vec<String>),
    /// It has several only in braces.
    Entries {
        toml: String,
        entries: Vec<Entry>,
    },
    Stray,
}

pub(super) struct Entry {
    /// The names that lead to it in its statement.
    pub(super) path: Vec<String>,
    pub(super) address: Address,
    pub(super) written: Written,
}

#[derive(Debug, PartialEq)]
pub(super) enum Written {
    One(String),
    List(Vec<String>),
    EmptyTable,
    /// With what is wrong, as in "lacks its closing quote".
    Broken(&'static str),
}

impl Statement {
    pub(super) fn entries(&self) -> &[Entry] {
        if let Body::Entries { entries, .. } = &self.body { entries } else { &[] }
    }

    pub(super) fn is_utf8(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }
}

/// A heading as TOML has it, without the end of its line.
pub(super) fn heading_line(names: &[impl AsRef<str>]) -> String {
    let keys = Vec::from_iter(names.iter().map(|name| Key::new(name.as_ref()).to_string()));
    format!("[{}]", keys.join("."))
}

/// The statements' bytes, one after another, are the file again.
pub(super) fn statements(file: &[u8], layout: &Layout) -> Vec<Statement> {
    let (lines, mut statements, mut section) = (lines(file), Vec::new(), Address::default());
    let mut rest = lines.as_slice();
    while let [(line, first), ..] = rest {
        let text = String::from_utf8_lossy(first);
        let text = text.trim_matches(is_gap).trim_start_matches(|it| it == '>' || is_gap(it));
        let (body, count) = if text.is_empty() || REMARKS.iter().any(|it| text.starts_with(it)) {
            (Body::Remark, 1)
        } else if let Some(names) = heading(text, layout) {
            let is_top = TOP_HEADINGS.contains(&letters(&names.concat()).as_str());
            section = if is_top { Address::default() } else { Address::of(&names) };
            (Body::Heading(names), 1)
        } else {
            let spanning = spanning(text, &rest[1..], &section);
            spanning.unwrap_or_else(|| (entries(text, &section).unwrap_or(Body::Stray), 1))
        };
        let bytes = rest[..count].iter().flat_map(|(_, bytes)| *bytes).copied().collect();
        statements.push(Statement { line: *line, bytes, section: section.clone(), body });
        rest = &rest[count..];
    }
    statements
}

/// Each with its number and its LF, CRLF or CR. What follows a heading counts as another.
fn lines(file: &[u8]) -> Vec<(usize, &[u8])> {
    let goes_on = |this: &u8, next: &u8| *this != b'\n' && (*this != b'\r' || *next == b'\n');
    let numbered = (1..).zip(file.chunk_by(goes_on)).flat_map(|(number, line)| {
        let close = line.iter().position(|&it| it == b']').filter(|_| line.starts_with(b"["));
        let is_followed = |end: &usize| {
            line[*end..].trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
                && !line[..*end].iter().any(|it| b"\"'".contains(it))
        };
        let end = close.map(|at| at + 1).filter(is_followed).unwrap_or(line.len());
        [(number, &line[..end]), (number, &line[end..])]
    });
    numbered.filter(|(_, line)| !line.is_empty()).collect()
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Takes whatever is meant as a heading, even with its brackets lost or its name misspelt:
/// otherwise the entries below it would go to the section above.
fn heading(line: &str, layout: &Layout) -> Option<Vec<String>> {
    if line.starts_with('[')
        && let Ok(document) = line.parse::<DocumentMut>()
    {
        return Some(leaves(document.as_table()).pop()?.0);
    }
    let bare = split_comment(line).0.split('#').next()?.trim_end_matches([':', '=', ' ']);
    let name = bare.trim_matches(|it| "[]".contains(it) || is_gap(it));
    let is_near = || letters(name) == KEYS || nearest(name, &layout.headings, |it| it).is_some();
    // The rest of a damaged list has brackets too.
    let is_bracketed = name.len() < bare.len() && name.starts_with(char::is_alphanumeric);
    if bare.contains(['=', ':']) || !(is_bracketed || is_near()) {
        return None;
    }
    let dotted = match name.split_once(' ') {
        Some((first, rest)) if letters(first) == PLAYER => format!("{PLAYER}.{rest}"),
        _ => name.to_owned(),
    };
    Some(dotted.split('.').map(|it| it.trim().trim_matches(QUOTES).to_owned()).collect())
}

/// The statement whose value goes on over some of the `next` lines, and how many it has in all.
fn spanning(first: &str, next: &[(usize, &[u8])], section: &Address) -> Option<(Body, usize)> {
    if !["[", "{", "\"\"\"", "'''"].iter().any(|opening| first.contains(opening)) {
        return None;
    }
    let next = next.iter().take(MOST_LINES_IN_A_VALUE).map(|(_, it)| String::from_utf8_lossy(it));
    let next = next.map(|line| line.trim_end_matches(['\r', '\n']).to_owned() + "\n");
    let (text, mut depth) = (format!("{first}\n") + &String::from_iter(next), 0);
    let end = Source::new(&text).lex().find(|token| {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            _ => {}
        }
        depth <= 0 && token.kind() == TokenKind::Newline
    })?;
    let text = &text[..end.span().start()];
    // A list whose bracket is lost must not swallow the entries below it.
    let is_one = !text.get(first.len()..)?.contains('=') || text.parse::<DocumentMut>().is_ok();
    Some((entries(text, section).filter(|_| is_one)?, text.split('\n').count()))
}

fn entries(text: &str, section: &Address) -> Option<Body> {
    let entry = |path: Vec<String>, written: Written| {
        let address = path.iter().fold(section.clone(), |address, name| address.and(name));
        Entry { path, address, written }
    };
    let toml = match text.parse::<DocumentMut>() {
        Ok(_) => text.to_owned(),
        Err(_) => {
            let (name, value) = split_entry(text)?;
            match mend(value) {
                Ok(value) => format!("{} = {value}", Key::new(name)),
                Err(cause) => {
                    let entries = vec![entry(vec![name.to_owned()], Written::Broken(cause))];
                    return Some(Body::Entries { toml: String::new(), entries });
                }
            }
        }
    };
    let document: DocumentMut = toml.parse().ok()?;
    let found = leaves(document.as_table()).into_iter();
    Some(Body::Entries {
        entries: found.map(|(path, it)| entry(path, written(it))).collect(),
        toml,
    })
}

/// Every value and every empty table, with the names that lead to it.
fn leaves(table: &dyn TableLike) -> Vec<(Vec<String>, &Item)> {
    let mut found = Vec::new();
    for (name, item) in table.iter() {
        let inner = item.as_table_like().filter(|inner| !inner.is_empty());
        for (mut path, item) in inner.map_or(vec![(Vec::new(), item)], leaves) {
            path.insert(0, name.to_owned());
            found.push((path, item));
        }
    }
    found
}

/// Whatever is not in quotes is taken as it stands, since `true` and `7` can be names.
fn written(item: &Item) -> Written {
    let text = |value: &Value| match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.clone().decorated("", "").to_string(),
    };
    match item.as_value() {
        Some(Value::Array(items)) => Written::List(items.iter().map(text).collect()),
        Some(Value::InlineTable(_)) | None => Written::EmptyTable,
        Some(value) => Written::One(text(value)),
    }
}

/// The name, and all that follows the `=` or whatever stands for it.
fn split_entry(line: &str) -> Option<(&str, &str)> {
    let before_comment = line.split('#').next()?;
    let (name, value) = match before_comment.find(['=', ':']) {
        Some(at) => (&line[..at], SEPARATORS.iter().find_map(|it| line[at..].strip_prefix(it))?),
        None if let Some((name, value)) = split_comment(line).0.rsplit_once(is_gap)
            && SWITCHES.iter().any(|it| it.eq_ignore_ascii_case(value)) =>
        {
            (name, &line[name.len()..])
        }
        // As in `ghost yes`. More words than two are a sentence.
        None => line.split_once(is_gap).filter(|(_, rest)| {
            let value = split_comment(rest.trim_start()).0;
            !value.is_empty() && (value.starts_with(QUOTES) || !value.contains(is_gap))
        })?,
    };
    let name = name.trim_matches(is_gap).trim_matches(QUOTES);
    name.contains(char::is_alphanumeric).then_some((name, value.trim_matches(is_gap)))
}

/// A value and its comment as TOML, or what is wrong with them.
fn mend(text: &str) -> Result<String, &'static str> {
    let (bare, comment) = split_comment(text);
    let straight = bare.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let is_toml = |value: &str| format!("a = {value}").parse::<DocumentMut>().is_ok();
    let with = |value: &str, comment: &str| {
        let comment = comment.trim_start_matches(['#', ';', '/', ' ', '\t']);
        let quoted = Value::from(value).to_string();
        Ok(if comment.is_empty() { quoted } else { format!("{quoted} # {}", printable(comment)) })
    };
    match text.chars().next() {
        _ if is_toml(text) => Ok(text.to_owned()),
        Some('{') => Err("has a fault between its braces"),
        Some('[') => {
            let inner = straight[1..].strip_suffix(']').unwrap_or(&straight[1..]).trim();
            match inner {
                "" | "\"" | "'" => Err("lacks its closing ]"),
                _ if is_toml(&format!("[{inner}]")) && comment.is_empty() => {
                    Ok(format!("[{inner}]"))
                }
                _ => with(&inner.replace('\n', " "), comment),
            }
        }
        Some(first) if QUOTES.contains(&first) => {
            let (double, single) = QUOTES.split_at(DOUBLE_QUOTE_COUNT);
            let quotes = if double.contains(&first) { double } else { single };
            let inner = &text[first.len_utf8()..];
            let mut closings =
                inner.match_indices(quotes).map(|(at, it)| (at, &inner[at + it.len()..]));
            match closings.find(|(_, rest)| is_idle(rest)) {
                Some((end, rest)) => with(&inner[..end], rest.trim_start_matches(',')),
                None if inner.contains(quotes) => {
                    Err("has text after its value: begin a comment with #")
                }
                None if comment.is_empty() => with(inner, ""),
                None => Err("lacks its closing quote"),
            }
        }
        _ => {
            // Habits from other languages leave marks after a word.
            let word =
                bare.strip_suffix([',', ';', '"']).filter(|it| it.ends_with(char::is_alphanumeric));
            with(word.filter(|it| !it.contains('"')).unwrap_or(bare), comment)
        }
    }
}

/// A comment needs a space before it, since `Player#1` is a name.
fn split_comment(text: &str) -> (&str, &str) {
    let mut gaps = text.match_indices(is_gap).map(|(at, gap)| at + gap.len());
    let start = gaps.find(|&at| COMMENTS.iter().any(|mark| text[at..].starts_with(mark)));
    let start = if text.starts_with('#') { 0 } else { start.unwrap_or(text.len()) };
    (text[..start].trim_end_matches(is_gap), &text[start..])
}

/// Whether the rest of a line, after a value in quotes, means nothing.
fn is_idle(rest: &str) -> bool {
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(is_gap);
    rest.is_empty() || COMMENTS.iter().any(|mark| rest.starts_with(mark))
}
