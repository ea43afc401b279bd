//! Changing one setting in the text of the file, whatever else is wrong with it.

use std::ops::Range;

use super::address::Address;
use super::cursor::{Cursor, Written};
use super::document::{self, Item};
use super::fault::Fault;
use super::layout::{Layout, Place};
use super::literal::{self, is_gap, is_line_end};
use super::{Section, Value};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// One line of the file, as it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    place: Place,
    /// All that have a meaning.
    headings: Vec<String>,
    /// In TOML. With none, the line goes and the default holds.
    value: Option<String>,
}

/// Where a setting is in a text, and where it could be added.
#[derive(Default)]
struct Survey {
    /// From the start of each of its entries to the end of the value.
    entries: Vec<Range<usize>>,
    last_value: Option<Range<usize>>,
    /// Just inside the innermost braces that it would be within.
    braces: Option<Opening>,
    /// On the last line of its section.
    neighbour: Option<Opening>,
}

struct Opening {
    at: usize,
    /// How many of the setting's sections are open there.
    depth: usize,
}

impl Change {
    /// `sections` are those that it is in, the outermost first, and `games` all that there are.
    pub(super) fn new(
        games: &[&'static Section],
        sections: Vec<&'static str>,
        name: &'static str,
        value: Option<String>,
    ) -> Self {
        let layout = Layout::new(games);
        Self { place: layout.place(sections, name), headings: layout.headings, value }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.place.name
    }

    /// The same file with this change, and not a byte of the rest changed. It fails only where
    /// a fault in the lines around would swallow the new one.
    pub(crate) fn apply(&self, text: &str) -> Result<String, Fault> {
        let survey = self.survey(text);
        let Some(value) = &self.value else { return Ok(without(text, &survey.entries)) };
        let (span, new) = match survey.last_value {
            Some(span) => (span, value.clone()),
            None => {
                let (at, new) = self.addition(text, &survey, value);
                (at..at, new)
            }
        };
        let changed = [&text[..span.start], &new, &text[span.end..]].concat();
        match self.survey(&changed).last_value {
            Some(found) if changed[found.clone()] == **value => Ok(changed),
            _ => Err(Fault::new(text, span.start, "a bracket or quote near here is not closed")),
        }
    }

    fn survey(&self, text: &str) -> Survey {
        let sections = &self.place.sections;
        let nested = Vec::from_iter((0..=sections.len()).map(|it| Address::of(&sections[..it])));
        let (own_section, mut survey) = (Address::of(sections), Survey::default());
        let opening = |at: usize, address: &Address| {
            Some(Opening { at, depth: nested.iter().position(|it| it == address)? })
        };
        document::scan(text, &self.headings, |item| match item {
            Item::Heading(heading) if heading.address == own_section => {
                survey.neighbour = opening(heading.start, &heading.address);
            }
            Item::Entry(entry) if self.place.holds(&entry) => {
                survey.entries.push(entry.start..entry.value.end);
                survey.last_value = Some(entry.value);
            }
            Item::Entry(entry) => {
                // Inner braces close first.
                if entry.written == Written::Table && survey.braces.is_none() {
                    survey.braces = opening(entry.value.start + 1, &entry.address);
                }
                if !entry.is_in_braces && entry.address.is_within(&own_section) {
                    let here = opening(entry.value.end, &entry.section);
                    survey.neighbour = here.or(survey.neighbour.take());
                }
            }
            Item::Heading(_) | Item::Stray(_) => {}
        });
        survey
    }

    /// What to insert where, for a setting that the text does not have.
    fn addition(&self, text: &str, survey: &Survey, value: &str) -> (usize, String) {
        let Place { sections, name, .. } = &self.place;
        let entry = |depth: usize| {
            format!("{} = {value}", [&sections[depth..], &[name]].concat().join("."))
        };
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|it| text.contains(it)).unwrap_or("\n");
        let new_line = |at: usize, line: String| {
            let is_begun =
                text[..at].ends_with(|last| !is_line_end(last) && last != BYTE_ORDER_MARK);
            (at, format!("{}{line}{ending}", if is_begun { ending } else { "" }))
        };
        match (&survey.braces, &survey.neighbour) {
            _ if sections.is_empty() => new_line(after_opening_comment(text), entry(0)),
            (&Some(Opening { at, depth }), _) => {
                let is_empty = text[at..].trim_start().starts_with('}');
                (at, format!(" {}{}", entry(depth), if is_empty { " " } else { "," }))
            }
            (None, &Some(Opening { at, depth })) => {
                let mut cursor = Cursor::new(text);
                cursor.at = at;
                cursor.next_line();
                new_line(cursor.at, entry(depth))
            }
            (None, None) => {
                let is_apart = text.chars().all(is_gap) || text.ends_with(&ending.repeat(2));
                let (gap, heading) = (if is_apart { "" } else { ending }, sections.join("."));
                new_line(text.len(), format!("{gap}[{heading}]{ending}{}", entry(sections.len())))
            }
        }
    }
}

/// The text without these entries, and without their lines where nothing else is on them.
fn without(text: &str, entries: &[Range<usize>]) -> String {
    let (mut kept, mut rest) = (String::new(), Cursor::new(text));
    for entry in entries {
        kept.push_str(text.get(rest.at..entry.start).unwrap_or_default());
        rest.at = entry.end;
        rest.skip(is_gap);
        let had_comma = rest.take(",");
        rest.skip(is_gap);
        let before = kept.trim_end_matches([' ', '\t']);
        let is_first =
            before.chars().last().is_none_or(|it| is_line_end(it) || it == BYTE_ORDER_MARK);
        if is_first && rest.rest().chars().next().is_none_or(is_line_end) {
            kept.truncate(before.len());
            rest.next_line();
        } else if !had_comma && let Some(before) = before.strip_suffix(',') {
            kept.replace_range(before.len().., " ");
        }
    }
    kept + rest.rest()
}

pub(super) fn in_toml(value: &Value) -> String {
    match value {
        Value::Switch(is_on) => is_on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) | Value::File { name: text, .. } => literal::quoted(text),
    }
}

/// Where a first setting belongs: after any opening comment that a blank line sets apart.
fn after_opening_comment(text: &str) -> usize {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let start = text.len() - body.len();
    let mut end = start;
    for line in body.split_inclusive('\n') {
        end += line.len();
        if line.trim().is_empty() && line.ends_with('\n') {
            return end;
        } else if !line.trim_start().starts_with('#') {
            break;
        }
    }
    start
}
