//! Making text safe to show, and fitting it into the room that there is.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

/// The most characters that a player's name can have.
pub(crate) const LONGEST_NAME: usize = 100;
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Decodes UTF-8, or UTF-16 with its byte order mark. A byte that is neither becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// A player's name as it is stored, or `None` if it is blank.
pub(crate) fn tidy_name(name: &str) -> Option<String> {
    let short: String = name.trim().chars().take(LONGEST_NAME).collect();
    let tidy = printable(short.trim_end());
    if tidy.is_empty() { None } else { Some(tidy) }
}

/// Text with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || rearranges_text(character), "?")
}

/// Whether a character ends a line or a paragraph, or changes the direction of writing.
fn rearranges_text(character: char) -> bool {
    matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A number with commas between its thousands, as in 3,012.
pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// A count with its noun, as in "1 line" and "2 lines".
pub(crate) fn count_of(count: usize, thing: &str) -> String {
    format!("{count} {}", noun_for(count as u64, thing))
}

/// The noun alone, in the form that follows a count.
pub(crate) fn noun_for(count: u64, thing: &str) -> String {
    if count == 1 { thing.to_owned() } else { format!("{thing}s") }
}

/// The text with a capital at its start.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), characters.as_str()),
        None => String::new(),
    }
}

/// The items with commas between them, a capital and a full stop, unless there are none.
pub(crate) fn list_as_sentence(items: &[String]) -> Option<String> {
    if items.is_empty() {
        return None;
    }
    Some(sentence(&items.join(", ")) + ".")
}

/// How many columns a character takes. A mark that would combine with another gets its own.
pub(crate) fn columns_of(character: char) -> usize {
    character.width().unwrap_or(1).clamp(1, 2)
}

/// How many columns a text takes.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// As much of the start of a text as fits in so many columns.
pub(crate) fn cut(text: &str, columns: usize) -> &str {
    let mut used = 0;
    for (start, character) in text.char_indices() {
        used += columns_of(character);
        if used > columns {
            return &text[..start];
        }
    }
    text
}

/// As much of the end of a text as fits in so many columns.
pub(crate) fn tail(text: &str, columns: usize) -> &str {
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    ends.find(|end| width(end) <= columns).unwrap_or_default()
}

/// Text cut or filled to so many columns of a terminal, where a combining mark takes none.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    let mut padded = String::new();
    let mut room = columns;
    for character in printable(text).chars() {
        let Some(left) = room.checked_sub(character.width().unwrap_or(0)) else { break };
        padded.push(character);
        room = left;
    }
    padded + &" ".repeat(room)
}

/// Text of at most so many columns, with dots where it was cut.
pub(crate) fn fit(text: &str, columns: usize) -> String {
    const DOTS: &str = "...";
    if width(text) <= columns {
        return text.to_owned();
    }
    cut(text, columns.saturating_sub(DOTS.len())).to_owned() + cut(DOTS, columns)
}

/// Texts broken into at most `most_lines` lines in all. When there is not room, the longest are cut
/// first. There must be no more texts than lines.
pub(crate) fn wrap(texts: &[String], width: usize, most_lines: usize) -> Vec<Vec<String>> {
    let mut paragraphs: Vec<Vec<String>> = texts.iter().map(|text| lines(text, width)).collect();
    while paragraphs.iter().map(Vec::len).sum::<usize>() > most_lines {
        let longest = paragraphs.iter_mut().max_by_key(|paragraph| paragraph.len());
        let Some(longest) = longest.filter(|paragraph| paragraph.len() > 1) else { break };
        let last_two_lines = longest.split_off(longest.len() - 2).join(" ");
        longest.push(fit(&last_two_lines, width));
    }
    paragraphs
}

/// Text broken at its spaces, and inside a word only where that is longer than a line.
pub(crate) fn lines(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        if let Some(line) = lines.last_mut()
            && width(line) + 1 + width(word) <= columns
        {
            line.push(' ');
            line.push_str(word);
        } else {
            lines.extend(pieces_of(word, columns));
        }
    }
    lines
}

/// A word cut into pieces that each fit in so many columns.
fn pieces_of(word: &str, columns: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut rest = word;
    loop {
        let piece = cut(rest, columns);
        if piece.is_empty() {
            return pieces;
        }
        pieces.push(piece.to_owned());
        rest = &rest[piece.len()..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_is_longer_than_a_line_is_broken_and_kept_whole() {
        assert_eq!(lines("in /a/long/path: no", 6), ["in", "/a/lon", "g/path", ": no"]);
    }

    #[test]
    fn padding_counts_the_columns_that_a_terminal_gives() {
        assert_eq!(padded("山田太郎", 5), "山田 ");
        assert_eq!(padded("e\u{301}", 2), "e\u{301} ");
    }

    #[test]
    fn notices_share_the_room_that_there_is() {
        let texts = ["the oldest", "one two three four", "five"].map(str::to_owned);
        assert_eq!(wrap(&texts, 10, 4).concat(), ["the oldest", "one two", "three four", "five"]);
        assert_eq!(wrap(&texts, 10, 3).concat(), ["the oldest", "one two...", "five"]);
    }
}
