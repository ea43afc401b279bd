//! Making text safe to show, and fitting it into the room that there is.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

pub(crate) const LONGEST_NAME: usize = 100;

/// UTF-8, or UTF-16 with its byte order mark. A byte that is neither becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A player's name as it is stored, or `None` if it is blank.
pub(crate) fn tidy_name(name: &str) -> Option<String> {
    let short: String = name.trim().chars().take(LONGEST_NAME).collect();
    Some(printable(short.trim_end())).filter(|name| !name.is_empty())
}

/// Text with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let rearranges = |it: char| matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|it: char| it.is_control() || rearranges(it), "?")
}

/// As in 3,012.
pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// As in "1 line" and "2 lines".
pub(crate) fn count_of(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// With a capital at its start.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The items with commas between them, a capital and a full stop, unless there are none.
pub(crate) fn list_as_sentence(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| sentence(&items.join(", ")) + ".")
}

/// How many columns a character takes. A mark that would combine with another gets its own.
pub(crate) fn columns_of(character: char) -> usize {
    character.width().unwrap_or(1).clamp(1, 2)
}

/// In columns.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// As much of the start of a text as fits in so many columns.
pub(crate) fn cut(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let is_beyond = |character: char| {
        used += columns_of(character);
        used > columns
    };
    &text[..text.find(is_beyond).unwrap_or(text.len())]
}

/// As much of the end of a text as fits in so many columns.
pub(crate) fn tail(text: &str, columns: usize) -> &str {
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    ends.find(|end| width(end) <= columns).unwrap_or_default()
}

/// Text cut or filled to so many columns of a terminal, where a combining mark takes none.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    let (mut padded, mut room) = (String::new(), columns);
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
    while paragraphs.iter().map(Vec::len).sum::<usize>() > most_lines
        && let Some(longest) =
            paragraphs.iter_mut().filter(|it| it.len() > 1).max_by_key(|it| it.len())
    {
        let rest = longest.split_off(longest.len() - 2).join(" ");
        longest.push(fit(&rest, width));
    }
    paragraphs
}

/// Text broken at its spaces, and inside a word only where that is longer than a line.
pub(crate) fn lines(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if self::width(line) + 1 + self::width(word) <= width => {
                line.extend([" ", word])
            }
            _ => {
                let mut rest = word;
                while let piece @ [_, ..] = cut(rest, width).as_bytes() {
                    lines.push(rest[..piece.len()].to_owned());
                    rest = &rest[piece.len()..];
                }
            }
        }
    }
    lines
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
        assert_eq!([padded("山田太郎", 5), padded("e\u{301}", 2)], ["山田 ", "e\u{301} "]);
    }

    #[test]
    fn notices_share_the_room_that_there_is() {
        let texts = ["the oldest", "one two three four", "five"].map(str::to_owned);
        assert_eq!(wrap(&texts, 10, 4).concat(), ["the oldest", "one two", "three four", "five"]);
        assert_eq!(wrap(&texts, 10, 3).concat(), ["the oldest", "one two...", "five"]);
    }
}
