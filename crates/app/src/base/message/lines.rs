//! Undoing what mail, chat and word processors do to one line.

use std::borrow::Cow;

/// The em and the en dash, which may stand for one hyphen or two.
const LONG_DASHES: [char; 2] = ['\u{2014}', '\u{2013}'];
const CODE_MARK: char = '`';

/// A line of a replay without all that was done to it. A code fence becomes a blank line.
pub(super) fn as_written<'a>(line: &'a str, lead_in: &str) -> Cow<'a, str> {
    let line = unquoted(line);
    let line = line.strip_prefix(lead_in).unwrap_or(line).trim_start_matches(is_gap);
    if let Some(name) = player_named_on(line) {
        // A name keeps its own typography.
        format!("player {name}").into()
    } else if is_code_fence(line) {
        "".into()
    } else {
        plain_words(line)
    }
}

fn is_code_fence(line: &str) -> bool {
    let is_one_word = !line.trim_end().contains(char::is_whitespace);
    is_one_word && (line.starts_with("```") || line.starts_with("~~~"))
}

/// The name on a replay's `player` line, or `None` for any other line.
pub(super) fn player_named_on(line: &str) -> Option<&str> {
    let (word, name) = line.split_once(char::is_whitespace)?;
    plain_words(word).eq_ignore_ascii_case("player").then_some(name)
}

/// A line without the marks that mail and chat put before a quoted one.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|character| character == '>' || is_gap(character))
}

/// All before the last word, and that word.
pub(super) fn split_last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(is_gap);
    let (rest, word) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    (rest.trim_end_matches(is_gap), word)
}

pub(super) fn is_number(word: &str) -> bool {
    word.parse::<i128>().is_ok()
}

/// Words of a replay as they were typed. No replay has two hyphens together.
pub(super) fn plain_words(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|character| character == CODE_MARK || is_gap(character));
    if text.is_ascii() { text.into() } else { as_typed(text).replace(LONG_DASHES, "-").into() }
}

/// Undoes what word processors and web pages do to characters, but for [`LONG_DASHES`].
pub(super) fn as_typed(text: &str) -> String {
    let text = text.replace('…', "...");
    text.chars().filter(|&character| !is_invisible(character)).map(character_as_typed).collect()
}

fn character_as_typed(character: char) -> char {
    match character {
        // These are the hyphens, the figure dash, the horizontal bar and the minus sign.
        '\u{2010}'..='\u{2012}' | '\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' | '«' | '»' => '"',
        space if space.is_whitespace() && !space.is_control() => ' ',
        other => other,
    }
}

/// Whether a character leaves no ink.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Whether a character has no width: a soft hyphen, a joiner, a mark of direction or of byte order.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
