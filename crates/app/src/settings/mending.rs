//! Mending one loosely typed `name = value` into TOML.

use toml_edit::{DocumentMut, Value};

use crate::base::text::printable;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚', '`'];
/// How a comment begins after a value and a space.
const COMMENT_MARKS: [&str; 3] = ["#", ";", "//"];
/// What people write between a name and its value, the longest first. Those of two marks count only
/// before a space, since `=` can be a value.
const SEPARATORS: [&str; 5] = ["== ", ":= ", "=> ", "=", ":"];
const SWITCH_WORDS: [&str; 6] = ["true", "false", "yes", "no", "on", "off"];

pub(super) fn is_quote(character: char) -> bool {
    DOUBLE_QUOTES.contains(&character) || SINGLE_QUOTES.contains(&character)
}

/// Whether a character is a space, even one with no width.
pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(super) fn is_toml(text: &str) -> bool {
    text.parse::<DocumentMut>().is_ok()
}

fn is_toml_value(text: &str) -> bool {
    is_toml(&format!("name = {text}"))
}

/// The name, and all that follows the `=` or whatever stands for it.
pub(super) fn split_assignment(line: &str) -> Option<(&str, &str)> {
    let before_comment = line.split('#').next()?;
    let (name, value) = match before_comment.find(['=', ':']) {
        Some(start) => {
            let (name, rest) = line.split_at(start);
            let value = SEPARATORS.iter().find_map(|separator| rest.strip_prefix(separator))?;
            (name, value)
        }
        None => split_at_gap(line)?,
    };
    let name = name.trim_matches(is_gap).trim_matches(is_quote);
    if !name.contains(char::is_alphanumeric) {
        return None;
    }
    Some((name, value.trim_matches(is_gap)))
}

/// Splits a line that has no separator, such as `reduced flashing on` or `scale 2`.
fn split_at_gap(line: &str) -> Option<(&str, &str)> {
    if let Some((name, last_word)) = without_comment(line).rsplit_once(is_gap)
        && SWITCH_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last_word))
    {
        return Some(line.split_at(name.len()));
    }
    let (name, rest) = line.split_once(is_gap)?;
    let value = without_comment(rest.trim_start());
    // Several words that are not in quotes are a sentence, and no value.
    let is_sentence = value.contains(is_gap) && !value.starts_with(is_quote);
    if value.is_empty() || is_sentence { None } else { Some((name, rest)) }
}

/// A value and its comment as TOML, or what is wrong with them.
pub(super) fn mend_value(text: &str) -> Result<String, &'static str> {
    if is_toml_value(text) {
        return Ok(text.to_owned());
    }
    match text.chars().next() {
        Some('{') => Err("has a fault between its braces"),
        Some('[') => mend_list(text),
        Some(opening) if is_quote(opening) => mend_quoted(text, opening),
        _ => Ok(mend_unquoted(text)),
    }
}

fn mend_list(text: &str) -> Result<String, &'static str> {
    let (list, comment) = split_comment(text);
    let list = list.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let items = list.strip_prefix('[').unwrap_or(&list);
    let items = items.strip_suffix(']').unwrap_or(items).trim();
    let closed = format!("[{items}]");
    if matches!(items, "" | "\"" | "'") {
        Err("lacks its closing ]")
    } else if comment.is_empty() && is_toml_value(&closed) {
        Ok(closed)
    } else {
        // The reader of keys also takes several names in one text.
        Ok(quoted_with_comment(&items.replace('\n', " "), comment))
    }
}

fn mend_quoted(text: &str, opening: char) -> Result<String, &'static str> {
    let quotes = if DOUBLE_QUOTES.contains(&opening) { DOUBLE_QUOTES } else { SINGLE_QUOTES };
    let after_opening = &text[opening.len_utf8()..];
    // A value can have quotes in it, so the closing one is the first with nothing after it.
    for (end, quote) in after_opening.match_indices(quotes) {
        let rest = &after_opening[end + quote.len()..];
        if means_nothing(rest) {
            return Ok(quoted_with_comment(&after_opening[..end], rest.trim_start_matches(',')));
        }
    }
    let (_, comment) = split_comment(text);
    if after_opening.contains(quotes) {
        Err("has text after its value: begin a comment with #")
    } else if comment.is_empty() {
        Ok(quoted_with_comment(after_opening, ""))
    } else {
        Err("lacks its closing quote")
    }
}

fn mend_unquoted(text: &str) -> String {
    let (value, comment) = split_comment(text);
    // Habits from other languages leave marks after a word.
    if let Some(word) = value.strip_suffix([',', ';', '"'])
        && word.ends_with(char::is_alphanumeric)
        && !word.contains('"')
    {
        quoted_with_comment(word, comment)
    } else {
        quoted_with_comment(value, comment)
    }
}

fn quoted_with_comment(value: &str, comment: &str) -> String {
    let quoted = Value::from(value).to_string();
    let comment = comment.trim_start_matches(['#', ';', '/', ' ', '\t']);
    if comment.is_empty() { quoted } else { format!("{quoted} # {}", printable(comment)) }
}

pub(super) fn without_comment(text: &str) -> &str {
    let (before, _comment) = split_comment(text);
    before
}

/// All before a comment, and the comment. One needs a space before it, since `Player#1` is a name.
fn split_comment(text: &str) -> (&str, &str) {
    if text.starts_with('#') {
        return ("", text);
    }
    let mut after_gaps = text.match_indices(is_gap).map(|(start, gap)| start + gap.len());
    let start = after_gaps.find(|&start| starts_comment(&text[start..])).unwrap_or(text.len());
    (text[..start].trim_end_matches(is_gap), &text[start..])
}

fn starts_comment(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
}

/// Whether the rest of a line, after a value in quotes, has at most a comma and a comment.
fn means_nothing(rest: &str) -> bool {
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(is_gap);
    rest.is_empty() || starts_comment(rest)
}
