//! Telling the lines of a replay from the greeting and the signature around them.

use xclassics_rules::{Game, ParseError, Replay};

use super::first_line::FirstLine;
use super::lines::{as_written, is_number};

pub(super) const SECOND_REPLAY: &str = "a second replay begins here: give each a file of its own";
/// A line of more words than this is a sentence, unless its first word has a digit.
const MOST_WORDS_IN_A_DAMAGED_KEY: usize = 3;
const SHORTEST_ABBREVIATION: usize = 2;

/// How far through its replay a message has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    BeforeReplay,
    InSettings,
    InKeys,
    /// A replay with no `end` lasts until other text begins.
    AfterKeys {
        first_other_line: usize,
    },
    AfterEnd,
}

/// What becomes of one line, and how far the message has been read after it.
enum LineFate {
    Kept(Progress),
    Blanked(Progress),
}

/// The text with every line blank that is not the replay's. What may be a damaged line of the
/// replay is never passed over: it is kept or refused.
pub(super) fn cut_out<G: Game>(
    text: &str,
    first_line: FirstLine<'_>,
) -> Result<String, ParseError> {
    let mut replay = String::new();
    let mut progress = Progress::BeforeReplay;
    for (sent, number) in text.lines().zip(1..) {
        let line = as_written(sent, first_line.lead_in);
        match fate_of::<G>(&line, number, progress, first_line)? {
            LineFate::Kept(next) => {
                replay.push_str(&line);
                progress = next;
            }
            LineFate::Blanked(next) => progress = next,
        }
        replay.push('\n');
    }
    Ok(replay)
}

fn fate_of<G: Game>(
    line: &str,
    number: usize,
    progress: Progress,
    first_line: FirstLine<'_>,
) -> Result<LineFate, ParseError> {
    if line.is_empty() {
        return Ok(LineFate::Blanked(progress));
    }
    // A comment may hold the game's identity.
    if line.starts_with(';') {
        return Ok(LineFate::Kept(progress));
    }
    // Nearly every line of a long replay is a key, so keys are spared the slower questions.
    if progress == Progress::InKeys && starts_with_digit(line) {
        return Ok(LineFate::Kept(progress));
    }
    if progress != Progress::BeforeReplay && begins_a_replay::<G>(line, number) {
        return Err(ParseError::new(number, SECOND_REPLAY));
    }
    match progress {
        Progress::BeforeReplay => {
            if number == first_line.number {
                Ok(LineFate::Kept(Progress::InSettings))
            } else if is_part_of_a_replay::<G>(line) {
                Err(ParseError::new(number, format!("this belongs after \"{} replay\"", G::NAME)))
            } else {
                Ok(LineFate::Blanked(progress))
            }
        }
        Progress::InSettings | Progress::InKeys => {
            let may_be_a_setting = !starts_with_digit(line) && !line.starts_with('-');
            if is_end(line) {
                Ok(LineFate::Kept(Progress::AfterEnd))
            } else if progress == Progress::InSettings && may_be_a_setting {
                Ok(LineFate::Kept(Progress::InSettings))
            } else if may_be_a_key::<G>(line) {
                Ok(LineFate::Kept(Progress::InKeys))
            } else {
                Ok(LineFate::Blanked(Progress::AfterKeys { first_other_line: number }))
            }
        }
        Progress::AfterKeys { first_other_line } => {
            if is_part_of_a_replay::<G>(line) {
                Err(ParseError::new(first_other_line, "text in the middle of the replay"))
            } else {
                Ok(LineFate::Blanked(progress))
            }
        }
        Progress::AfterEnd => {
            if is_part_of_a_replay::<G>(line) {
                // The rules will refuse it, as text after the end.
                Ok(LineFate::Kept(progress))
            } else {
                Ok(LineFate::Blanked(progress))
            }
        }
    }
}

fn begins_a_replay<G: Game>(line: &str, number: usize) -> bool {
    FirstLine::parse(line, number).is_some_and(|first| first.is_of::<G>() && first.stands_alone())
}

/// Whether a line that comes where a key should is one, sound or damaged, and not a signature.
fn may_be_a_key<G: Game>(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_garbled = line.chars().any(|mark| mark.is_ascii_control() && mark != '\t');
    if has_digit(first_word) || is_garbled {
        return true;
    }
    if line.split_whitespace().count() > MOST_WORDS_IN_A_DAMAGED_KEY {
        return false;
    }
    let is_word_of_a_replay =
        |word: &str| has_digit(word) || resembles_key::<G>(word) || resembles(word, "end");
    is_setting::<G>(first_word) || line.split_whitespace().any(is_word_of_a_replay)
}

/// Whether a line is a setting, a key or an end, give or take a slip.
fn is_part_of_a_replay<G: Game>(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [first, second] = words[..] else { return false };
    let is_key = has_digit(first) && resembles_key::<G>(second);
    let is_setting_or_end = is_number(second) && (is_end(first) || is_setting::<G>(first));
    is_key || is_setting_or_end
}

fn is_end(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("end"))
}

fn is_setting<G: Game>(word: &str) -> bool {
    Replay::<G>::setting_words().any(|setting| setting.eq_ignore_ascii_case(word))
}

fn starts_with_digit(line: &str) -> bool {
    line.starts_with(|character: char| character.is_ascii_digit())
}

fn has_digit(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
}

fn resembles_key<G: Game>(word: &str) -> bool {
    Replay::<G>::key_words().any(|key| resembles(word, key))
}

/// Whether a word is the keyword cut short, or with one slip.
fn resembles(word: &str, keyword: &str) -> bool {
    let word = word.to_lowercase();
    if word.len() >= SHORTEST_ABBREVIATION && keyword.starts_with(&word) {
        return true;
    }
    let is_about_as_long = word.chars().count().abs_diff(keyword.len()) <= 1;
    is_about_as_long && strsim::osa_distance(&word, keyword) <= 1
}
