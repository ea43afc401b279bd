//! The plain text of a replay or of mazes that have been through mail, chat or a word processor.
//!
//! Every line keeps its number, so a fault that the rules find later names the right one.

mod mail;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use xclassics_rules::{Game, ParseError, Replay};

/// What word processors put between the lines of one paragraph.
const SOFT_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];
/// The em and the en dash, which may stand for one hyphen or two.
const LONG_DASHES: [char; 2] = ['\u{2014}', '\u{2013}'];
const CODE_MARK: char = '`';
/// How files that are not plain text begin.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"{\\rtf", "rich text"),
    (b"PK\x03\x04", "a word processor's document or an archive"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document"),
    (b"%PDF", "a PDF"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
];
const CUT_OFF: &str = "no \"end\", so it may be incomplete";
const NOT_UTF8: &str = "the name is not UTF-8: save the file as UTF-8";
const SECOND_REPLAY: &str = "a second replay begins here: give each a file of its own";

/// The one replay of `G` in a file or a paste, and what is doubtful in it.
pub(crate) fn read_replay<G: Game>(
    bytes: &[u8],
) -> Result<(Replay<G>, Vec<ParseError>), ParseError> {
    let text = replay_text::<G>(bytes)?;
    let mut replay: Replay<G> = text.parse()?;
    let undecoded = undecoded_name(&text, bytes);
    replay.player.take_if(|_| undecoded.is_some());
    let cut_off = || ParseError::new(text.trim_end().lines().count(), CUT_OFF);
    let doubts = undecoded.into_iter().chain((!replay.is_whole()).then(cut_off)).collect();
    Ok((replay, doubts))
}

/// The fault of a replay whose player's name has bytes that did not decode.
pub(crate) fn undecoded_name(text: &str, bytes: &[u8]) -> Option<ParseError> {
    str::from_utf8(bytes).err()?;
    let is_it =
        |line: &str| line.contains(char::REPLACEMENT_CHARACTER) && name_on(line.trim()).is_some();
    Some(ParseError::new(text.lines().position(is_it)? + 1, NOT_UTF8))
}

/// The one replay of `G` as it was written, with blank lines in place of the text around it.
fn replay_text<G: Game>(bytes: &[u8]) -> Result<String, ParseError> {
    let parts = parts_of(bytes)?;
    let mut found: Vec<(&str, FirstLine<'_>)> =
        parts.iter().filter_map(|part| Some((&**part, FirstLine::find::<G>(part)?))).collect();
    found.sort_by_key(|(_, first)| !first.lead_in.is_empty());
    match found[..] {
        [_, (_, second), ..] if second.lead_in.is_empty() => {
            Err(ParseError::new(second.number, SECOND_REPLAY))
        }
        [(part, first), ..] => cut_out::<G>(part, first),
        [] => {
            parts.iter().try_for_each(|part| refuse_document(part.as_bytes()))?;
            let near_miss = parts.iter().find_map(|part| near_miss::<G>(part));
            Ok(near_miss.or(parts.into_iter().next()).unwrap_or_default())
        }
    }
}

/// A file of mazes as it was typed. The reader of mazes finds their rows among any other text.
pub(crate) fn maze_text(bytes: &[u8]) -> Result<String, ParseError> {
    let parts = Vec::from_iter(parts_of(bytes)?.iter().map(|part| as_typed(part)));
    let (with_ghosts, others): (Vec<String>, Vec<String>) =
        parts.into_iter().partition(|part| part.to_ascii_uppercase().contains("GGGG"));
    let chosen = if with_ghosts.is_empty() { others } else { with_ghosts };
    chosen.iter().try_for_each(|part| refuse_document(part.as_bytes()))?;
    Ok(chosen.join("\n"))
}

/// The texts in a file, which are several only in a mail. Their lines end in LF.
fn parts_of(bytes: &[u8]) -> Result<Vec<String>, ParseError> {
    refuse_document(bytes)?;
    let broken = |line: &str| match name_on(unquoted(line)) {
        Some(_) => line.to_owned(),
        None => line.replace(SOFT_LINE_ENDS, "\n"),
    };
    let with_hard_line_ends = |part: String| match part.contains(SOFT_LINE_ENDS) {
        true => part.split_inclusive('\n').map(broken).collect(),
        false => part,
    };
    Ok(mail::texts_in(bytes)?.into_iter().map(with_hard_line_ends).collect())
}

fn refuse_document(bytes: &[u8]) -> Result<(), ParseError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let begins =
        |start: &[u8]| bytes.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    match DOCUMENTS.iter().find(|(start, _)| begins(start)) {
        Some((_, kind)) => {
            Err(ParseError::new(1, format!("this is {kind}: save it as plain text")))
        }
        None => Ok(()),
    }
}

/// The line that begins a replay: `GAME replay VERSION`.
#[derive(Clone, Copy)]
struct FirstLine<'a> {
    number: usize,
    /// What stands before the game's name, as in `<zoe> tt-x replay 1`.
    lead_in: &'a str,
    game: &'a str,
}

impl<'a> FirstLine<'a> {
    /// One that stands alone goes before one with a lead-in, which may be a mail's subject.
    fn find<G: Game>(text: &'a str) -> Option<Self> {
        let firsts = text.lines().zip(1..).filter_map(|(line, number)| Self::on(line, number));
        let mut ours = firsts.filter(Self::is_of::<G>).peekable();
        let earliest = ours.peek().copied();
        ours.find(|first| first.lead_in.is_empty()).or(earliest)
    }

    fn on(line: &'a str, number: usize) -> Option<Self> {
        let (rest, version) = split_last_word(unquoted(line));
        let (rest, kind) = is_number(&plain(version)).then(|| split_last_word(rest))?;
        let (lead_in, game) = split_last_word(rest);
        // After a word, it is only a sentence about a replay.
        let is_first = plain(kind).eq_ignore_ascii_case("replay")
            && !lead_in.ends_with(char::is_alphanumeric)
            && !unquoted(line).starts_with(';');
        is_first.then_some(Self { number, lead_in, game })
    }

    fn is_of<G: Game>(&self) -> bool {
        plain(self.game).eq_ignore_ascii_case(G::NAME)
    }
}

/// A first line that is damaged or another game's, so that the rules can say what is wrong with it.
fn near_miss<G: Game>(text: &str) -> Option<String> {
    let start = format!("{} replay", G::NAME);
    text.lines().zip(1..).find_map(|(line, number)| {
        let first = FirstLine::on(line, number);
        let line = as_written(line, first.map_or("", |first| first.lead_in));
        let is_near = first.is_some() || line.to_ascii_lowercase().starts_with(&start);
        is_near.then(|| "\n".repeat(number - 1) + &line)
    })
}

/// Where a line of a message is, with respect to its replay.
#[derive(Clone, Copy)]
enum Place {
    Before,
    Settings,
    Keys,
    /// With no `end`, the keys last until other text, which began on this line.
    AfterKeys(usize),
    AfterEnd,
}

/// What may be a damaged line of the replay is never passed over: it is kept or refused.
fn cut_out<G: Game>(text: &str, first: FirstLine<'_>) -> Result<String, ParseError> {
    let (mut replay, mut place) = (String::new(), Place::Before);
    for (sent, number) in text.lines().zip(1..) {
        let line = as_written(sent, first.lead_in);
        let is_first_line = || {
            FirstLine::on(&line, number).is_some_and(|it| it.is_of::<G>() && it.lead_in.is_empty())
        };
        let mut keep = |next: Place| {
            replay.push_str(&line);
            next
        };
        place = match place {
            _ if line.is_empty() => place,
            // A comment may hold the game's identity.
            _ if line.starts_with(';') => keep(place),
            // Nearly every line of a long replay.
            Place::Keys if line.starts_with(|it: char| it.is_ascii_digit()) => keep(place),
            Place::Before if number == first.number => keep(Place::Settings),
            Place::Before if is_part_of_a_replay::<G>(&line) => {
                let cause = format!("this belongs after \"{} replay\"", G::NAME);
                return Err(ParseError::new(number, cause));
            }
            Place::Before => place,
            _ if is_first_line() => return Err(ParseError::new(number, SECOND_REPLAY)),
            Place::Settings | Place::Keys if is_end(&line) => keep(Place::AfterEnd),
            Place::Settings if !line.starts_with(|it: char| it.is_ascii_digit() || it == '-') => {
                keep(place)
            }
            Place::Settings | Place::Keys if may_be_a_key::<G>(&line) => keep(Place::Keys),
            Place::Settings | Place::Keys => Place::AfterKeys(number),
            Place::AfterKeys(gap) if is_part_of_a_replay::<G>(&line) => {
                return Err(ParseError::new(gap, "text in the middle of the replay"));
            }
            Place::AfterEnd if is_part_of_a_replay::<G>(&line) => keep(place),
            Place::AfterKeys(_) | Place::AfterEnd => place,
        };
        replay.push('\n');
    }
    Ok(replay)
}

/// Whether a line that comes where a key should is one, sound or damaged, and not a signature.
fn may_be_a_key<G: Game>(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let first = words.clone().next().unwrap_or_default();
    let is_telling =
        |word: &str| has_digit(word) || resembles_key::<G>(word) || resembles(word, "end");
    has_digit(first)
        || words.clone().count() <= 3 && (is_setting::<G>(first) || words.any(is_telling))
        || line.contains(|it: char| it.is_ascii_control() && it != '\t')
}

/// Whether it is a setting, a key or an end, give or take a slip.
fn is_part_of_a_replay<G: Game>(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let (Some(first), Some(second), None) = (words.next(), words.next(), words.next()) else {
        return false;
    };
    has_digit(first) && resembles_key::<G>(second)
        || is_number(second) && (is_end(first) || is_setting::<G>(first))
}

fn is_end(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("end"))
}

fn is_setting<G: Game>(word: &str) -> bool {
    Replay::<G>::setting_words().any(|setting| setting.eq_ignore_ascii_case(word))
}

fn is_number(word: &str) -> bool {
    word.parse::<i128>().is_ok()
}

fn has_digit(word: &str) -> bool {
    word.contains(|it: char| it.is_ascii_digit())
}

fn resembles_key<G: Game>(word: &str) -> bool {
    Replay::<G>::key_words().any(|key| resembles(word, key))
}

/// Whether it is the keyword with one slip, or cut short.
fn resembles(word: &str, keyword: &str) -> bool {
    let word = word.to_lowercase();
    let is_as_long = word.chars().count().abs_diff(keyword.len()) <= 1;
    word.len() >= 2 && keyword.starts_with(&word)
        || is_as_long && strsim::osa_distance(&word, keyword) <= 1
}

/// A line of a replay without all that was done to it. A code fence becomes a blank line.
fn as_written<'a>(line: &'a str, lead_in: &str) -> Cow<'a, str> {
    let line = unquoted(line);
    let line = line.strip_prefix(lead_in).unwrap_or(line).trim_start_matches(is_gap);
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    match name_on(line) {
        // A name keeps its own typography.
        Some(name) => format!("player {name}").into(),
        None if is_fence && !line.trim_end().contains(char::is_whitespace) => "".into(),
        None => plain(line),
    }
}

fn name_on(line: &str) -> Option<&str> {
    let (word, name) = line.split_once(char::is_whitespace)?;
    plain(word).eq_ignore_ascii_case("player").then_some(name)
}

/// Without the marks that mail and chat put before a quoted line.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|it| it == '>' || is_gap(it))
}

fn split_last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(is_gap);
    let (rest, word) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    (rest.trim_end_matches(is_gap), word)
}

/// Words of a replay as they were typed. No replay has two hyphens together.
fn plain(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|it| it == CODE_MARK || is_gap(it));
    if text.is_ascii() { text.into() } else { as_typed(text).replace(LONG_DASHES, "-").into() }
}

/// Undoes what word processors and web pages do to characters, but for [`LONG_DASHES`].
fn as_typed(text: &str) -> String {
    let typed = |character: char| match character {
        '\u{2010}'..='\u{2012}' | '\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' | '«' | '»' => '"',
        _ if character.is_whitespace() && !character.is_control() => ' ',
        _ => character,
    };
    text.replace('…', "...").chars().filter(|&it| !is_invisible(it)).map(typed).collect()
}

/// Whether it leaves no ink.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Whether it has no width: a soft hyphen, a joiner, a mark of direction or of byte order.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
