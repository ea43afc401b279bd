//! Making text safe to show, and fitting it into the room that there is.

/// Text with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let rearranges = |it: char| matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|it: char| it.is_control() || rearranges(it), "?")
}

/// Text of at most `width` characters, with dots where it was cut.
pub(crate) fn fit(text: &str, width: usize) -> String {
    const DOTS: &str = "...";
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars().take(width.saturating_sub(DOTS.len())).chain(DOTS.chars()).collect()
}

/// Notices broken into at most `most_lines` lines of `width` characters. When there is not room
/// for all, the longest are cut first, and then the oldest are left out.
pub(crate) fn wrap(notices: &[String], width: usize, most_lines: usize) -> Vec<String> {
    let latest = &notices[notices.len().saturating_sub(most_lines)..];
    let mut paragraphs: Vec<Vec<String>> = latest.iter().map(|text| lines(text, width)).collect();
    while paragraphs.iter().map(Vec::len).sum::<usize>() > most_lines {
        if let Some(longest) = paragraphs.iter_mut().max_by_key(|lines| lines.len()) {
            let rest = longest.split_off(longest.len() - 2).join(" ");
            longest.push(fit(&rest, width));
        }
    }
    paragraphs.concat()
}

fn lines(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(fit(word, width)),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_share_the_room_that_there_is() {
        let notices = ["the oldest", "one two three four", "five"].map(str::to_owned);
        assert_eq!(wrap(&notices, 10, 4), ["the oldest", "one two", "three four", "five"]);
        assert_eq!(wrap(&notices, 10, 2), ["one two...", "five"]);
    }
}
