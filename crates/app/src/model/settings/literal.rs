//! Where one value ends and what it says, in quotes of any kind or none.
//!
//! U+0091 to U+0094 are the curly quotes of Windows-1252, in a file that was read as Latin-1.

use std::borrow::Cow;

use toml::de::DeValue;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»', '\u{93}', '\u{94}'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚', '`', '\u{91}', '\u{92}'];
/// What habits from other languages leave after a value.
const TERMINATORS: [char; 2] = [',', ';'];
const COMMENT_MARKS: [&str; 3] = ["#", ";", "//"];

pub(super) fn is_line_end(mark: char) -> bool {
    mark == '\n' || mark == '\r'
}

/// Whether it is space within a line, or has no width.
pub(super) fn is_gap(mark: char) -> bool {
    let is_invisible = matches!(mark, '\u{200b}' | '\u{2060}' | '\u{feff}');
    mark.is_whitespace() && !is_line_end(mark) || is_invisible
}

fn quotes_like(opening: char) -> Option<&'static [char]> {
    [DOUBLE_QUOTES, SINGLE_QUOTES].into_iter().find(|quotes| quotes.contains(&opening))
}

pub(super) fn starts_with_quote(text: &str) -> bool {
    text.starts_with(|first| quotes_like(first).is_some())
}

/// The length of the text in quotes with which `text` begins, if they are closed.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let opening = text.chars().next()?;
    let quotes = quotes_like(opening)?;
    if text.starts_with("\"\"\"") || text.starts_with("'''") {
        let spanning = length_to(text, 3, &text[..3], |_| false).map(|length| {
            // TOML lets the text itself end in up to two quotes.
            length + text[length..].chars().take(2).take_while(|&it| it == opening).count()
        });
        if spanning.is_some() {
            return spanning;
        }
    }
    let start = opening.len_utf8();
    let as_in_toml = || length_to(text, start, &text[..start], is_line_end);
    let by_any_quote = || {
        let mut marks = text.char_indices().skip(1).take_while(|&(_, mark)| !is_line_end(mark));
        // An apostrophe within a word closes nothing.
        let closes = |&(at, mark): &(usize, char)| {
            quotes.contains(&mark) && !text[at + mark.len_utf8()..].starts_with(char::is_alphabetic)
        };
        marks.find(closes).map(|(at, mark)| at + mark.len_utf8())
    };
    let exact = matches!(opening, '"' | '\'').then(as_in_toml).flatten();
    exact.filter(|&length| !text[length..].starts_with(char::is_alphabetic)).or_else(by_any_quote)
}

/// The length up to and with the first `closing` from `start` on that no backslash escapes.
fn length_to(text: &str, start: usize, closing: &str, gives_up: fn(char) -> bool) -> Option<usize> {
    let mut is_escaped = false;
    for (at, mark) in text[start..].char_indices().take_while(|&(_, mark)| !gives_up(mark)) {
        if !is_escaped && text[start + at..].starts_with(closing) {
            return Some(start + at + closing.len());
        }
        is_escaped = !is_escaped && mark == '\\' && closing.starts_with('"');
    }
    None
}

/// The length of the value without quotes with which `text` begins. It ends at a comment, at the
/// end of the line, or at one of `stops`.
pub(super) fn bare_length(text: &str, stops: &[char]) -> usize {
    let (mut length, mut has_hash) = (0, false);
    for (at, mark) in text.char_indices() {
        let is_comment = if at > length {
            COMMENT_MARKS.iter().any(|it| text[at..].starts_with(it))
        } else {
            // TOML needs no space before a comment, but `Player#1` is a name.
            let is_first_hash = mark == '#' && !std::mem::replace(&mut has_hash, true);
            is_first_hash && (at == 0 || is_toml_scalar(without_terminator(&text[..at])))
        };
        if is_comment || is_line_end(mark) || stops.contains(&mark) {
            break;
        } else if !is_gap(mark) {
            length = at + mark.len_utf8();
        }
    }
    without_terminator(&text[..length]).len()
}

fn without_terminator(value: &str) -> &str {
    let rest = value.strip_suffix(TERMINATORS);
    rest.filter(|rest| rest.ends_with(char::is_alphanumeric)).unwrap_or(value)
}

fn is_toml_scalar(text: &str) -> bool {
    matches!(text, "true" | "false") || integer(text).is_some()
}

/// Whether the rest of the line, after a value, means nothing.
pub(super) fn is_idle(rest: &str) -> bool {
    let rest = rest.strip_prefix(TERMINATORS).unwrap_or(rest);
    let next = rest.trim_start_matches(is_gap);
    let is_apart = next.len() < rest.len();
    next.is_empty()
        || next.starts_with(['#', '\n', '\r'])
        || is_apart && COMMENT_MARKS.iter().any(|mark| next.starts_with(mark))
}

/// What a value says: without its quotes, and with TOML's escapes worked out if it is sound TOML.
pub(super) fn text(written: &str) -> Cow<'_, str> {
    if written.starts_with(['"', '\''])
        && let Ok(DeValue::String(text)) = DeValue::parse(written).map(|it| it.into_inner())
    {
        return text;
    }
    let mut marks = written.chars();
    let (first, last) = (marks.next(), marks.next_back());
    let inner = match (first.and_then(quotes_like), last) {
        (Some(quotes), Some(last)) if quotes.contains(&last) => marks.as_str(),
        (Some(quotes), Some(_)) => written.trim_start_matches(quotes),
        (None, Some('"')) if written.matches('"').count() == 1 => written.trim_end_matches('"'),
        _ => written,
    };
    inner.into()
}

/// A whole number, in any of TOML's ways to write one.
pub(super) fn integer(text: &str) -> Option<i64> {
    let is_numeric = text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
    let value = DeValue::parse(is_numeric.then_some(text)?).ok()?;
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}

/// A text as TOML writes it.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|mark| match mark {
        '"' | '\\' => format!("\\{mark}"),
        _ if mark.is_control() => format!("\\u{:04X}", u32::from(mark)),
        _ => mark.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
