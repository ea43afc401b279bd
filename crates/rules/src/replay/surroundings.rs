//! Finding a replay in a message, and telling its lines from the text around it.

use super::header::setting_named;
use super::notation::is_end;
use crate::Game;
use crate::text::{self, Line, ParseError};

/// No keyword is nearly this long.
const LONGEST_KEYWORD: usize = 16;

/// The line that begins a replay: `GAME replay VERSION`.
#[derive(Clone, Copy)]
pub(super) struct FirstLine<'a> {
    /// What stands before the game's name, as in `<zoe> tt-x replay 1`.
    lead_in: &'a str,
    game: Line<'a>,
    pub(super) version: Line<'a>,
}

impl<'a> FirstLine<'a> {
    /// The first line of the one replay of `G` in `text`.
    pub(super) fn find<G: Game>(text: &'a str) -> Result<Self, ParseError> {
        let lines = || meaningful_lines(text, "");
        let mut ours =
            lines().filter_map(Self::on).filter(|it| it.game.is_word(G::NAME)).peekable();
        let earliest = ours.peek().copied();
        let Some(first) = ours.find(|it| it.lead_in.is_empty()).or(earliest) else {
            return Err(why_none::<G>(text));
        };
        let mut before = lines().take_while(|line| line.number < first.game.number);
        match before.find(|&line| is_part_of_a_replay::<G>(line)) {
            Some(stray) => Err(stray.error(format!("this belongs after \"{} replay\"", G::NAME))),
            None => Ok(first),
        }
    }

    /// The lines of `text` that follow this one, as they were before they were quoted.
    pub(super) fn following(self, text: &'a str) -> impl Iterator<Item = Line<'a>> {
        meaningful_lines(text, self.lead_in).skip_while(move |it| it.number <= self.game.number)
    }

    fn on(line: Line<'a>) -> Option<Self> {
        let (rest, version) = line.split_last();
        let (rest, kind) = is_number(version).then(|| rest.split_last())?;
        if !kind.is_word("replay") {
            return None;
        }
        let (lead_in, game) = rest.split_last();
        // After a word, it is only a sentence about a replay.
        let lead_in = lead_in.text.trim();
        (!lead_in.ends_with(char::is_alphanumeric)).then_some(Self { lead_in, game, version })
    }
}

fn meaningful_lines<'a>(text: &'a str, lead_in: &'a str) -> impl Iterator<Item = Line<'a>> {
    text::lines(text).filter(|line| !line.text.is_empty()).filter_map(move |line| {
        // Nearly every line is as it was written.
        if lead_in.is_empty() && line.text.as_bytes()[0].is_ascii_alphanumeric() {
            return Some(line);
        }
        let mut line = line.unquoted();
        if !lead_in.is_empty() {
            line.text = line.text.trim_start().strip_prefix(lead_in).unwrap_or(line.text);
        }
        (!line.is_blank() && !line.is_comment() && !line.is_code_fence()).then_some(line)
    })
}

fn why_none<G: Game>(text: &str) -> ParseError {
    let name = G::NAME;
    let near_miss = meaningful_lines(text, "").find_map(|line| {
        if let Some(FirstLine { game, .. }) = FirstLine::on(line) {
            return Some(
                line.error(format!("a replay of {}, not of {name}", text::quote(game.text))),
            );
        }
        let (game, rest) = line.split();
        let (kind, version) = rest.split();
        if !game.is_word(name) || !kind.is_word("replay") {
            None
        } else if is_number(version.split().0) {
            Some(line.error("the lines of this replay have been run together"))
        } else {
            version.number_in("the version", 1..=u32::MAX).err()
        }
    });
    near_miss.unwrap_or_else(|| {
        let line = meaningful_lines(text, "").next().map_or(1, |line| line.number);
        ParseError::new(line, format!("not a replay: it must begin \"{name} replay 1\""))
    })
}

/// Whether a line that comes where a key should is plainly not a damaged one, but a greeting or a
/// signature.
pub(super) fn is_prose<G: Game>(line: Line<'_>) -> bool {
    let words: Vec<Line<'_>> = line.words().take(4).collect();
    let is_short = words.len() <= 3;
    let has_digit = |word: &Line<'_>| word.text.contains(|mark: char| mark.is_ascii_digit());
    let is_keyword = |&word: &Line<'_>| resembles_key::<G>(word) || resembles(word, "end");
    let is_damaged = words.first().is_some_and(|word| has_digit(word) || is_end(*word))
        || is_short && words.iter().any(|word| has_digit(word) || is_keyword(word))
        || is_short && setting_named::<G>(words[0]).is_some()
        || line.text.contains(|mark: char| mark.is_ascii_control() && mark != '\t');
    !is_damaged
}

/// Checks that what follows a replay holds no more of it.
pub(super) fn check_rest<'a, G: Game>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<(), ParseError> {
    for line in lines {
        if FirstLine::on(line).is_some_and(|it| it.game.is_word(G::NAME) && it.lead_in.is_empty()) {
            return Err(line.error("a second replay begins here: give each a file of its own"));
        } else if is_part_of_a_replay::<G>(line) {
            return Err(line.error("text after the end"));
        }
    }
    Ok(())
}

/// Whether it is a setting, a key or an end, give or take a slip.
fn is_part_of_a_replay<G: Game>(line: Line<'_>) -> bool {
    let (first, rest) = line.split();
    let (second, rest) = rest.split();
    let is_timed = first.text.contains(|mark: char| mark.is_ascii_digit());
    let is_named = || is_end(first) || setting_named::<G>(first).is_some();
    rest.is_blank() && (is_timed && resembles_key::<G>(second) || is_number(second) && is_named())
}

fn is_number(word: Line<'_>) -> bool {
    word.word().parse::<i128>().is_ok()
}

fn resembles_key<G: Game>(word: Line<'_>) -> bool {
    G::key_names().iter().any(|(name, _)| resembles(word, name))
}

/// Whether it is the keyword with one slip, or cut short.
fn resembles(word: Line<'_>, keyword: &str) -> bool {
    (2..=LONGEST_KEYWORD).contains(&word.text.len()) && {
        let word = word.word().to_lowercase();
        let is_as_long = word.chars().count().abs_diff(keyword.len()) <= 1;
        word.len() >= 2 && keyword.starts_with(&word)
            || is_as_long && strsim::osa_distance(&word, keyword) <= 1
    }
}
