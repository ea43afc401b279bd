//! The plain text of a replay or of mazes that have been through mail, chat or a word processor.
//!
//! Every line keeps its number, so a fault that the rules find later names the right one.

#[cfg(test)]
mod code_tests;
mod codes;
mod cutting;
mod first_line;
mod lines;
mod mail;
mod parts;
#[cfg(test)]
mod tests;

use xclassics_rules::{Game, ParseError, Replay};

use codes::{CodedReplay, JoinedText};
use cutting::{SECOND_REPLAY, cut_out};
use first_line::{FirstLine, near_miss};
use lines::{as_typed, player_named_on};
use parts::{parts_of, refuse_document};

const CUT_OFF: &str = "no \"end\", so it may be incomplete";
const NOT_UTF8: &str = "the name is not UTF-8: save the file as UTF-8";
/// A part of a mail that has this row of ghosts is taken to hold a maze.
const GHOSTS_OF_A_MAZE: &str = "GGGG";

/// The one replay of `G` in a file or a paste, plain or as a code, and what is doubtful in it.
pub(crate) fn read_replay<G: Game>(
    bytes: &[u8],
) -> Result<(Replay<G>, Vec<ParseError>), ParseError> {
    let parts = parts_of(bytes)?;
    let joined: Vec<JoinedText<'_>> = parts.iter().map(|part| JoinedText::new(part)).collect();
    let coded = codes::read_intact::<G>(&joined)?;
    match read_plain::<G>(&parts, bytes) {
        Ok((plain, doubts)) => match coded {
            Some(coded) if !coded.replay.has_same_play(&plain) => {
                Err(ParseError::new(coded.line, SECOND_REPLAY))
            }
            _ => Ok((plain, doubts)),
        },
        Err(error) if has_plain_replay::<G>(&parts) => Err(error),
        Err(error) => match coded {
            Some(CodedReplay { replay, line }) => {
                let doubt = (!replay.is_whole()).then(|| ParseError::new(line, CUT_OFF));
                Ok((replay, Vec::from_iter(doubt)))
            }
            None => Err(codes::refusal::<G>(&joined).unwrap_or(error)),
        },
    }
}

/// Whether a text has the start of a code of this game, which may yet prove to be damaged.
pub(crate) fn has_code_of(game: &str, text: &str) -> bool {
    JoinedText::new(text).codes().any(|code| code.game() == game)
}

/// A first line that does not stand alone is left out, since it may be only a mail's subject.
fn has_plain_replay<G: Game>(parts: &[String]) -> bool {
    parts.iter().filter_map(|part| FirstLine::find::<G>(part)).any(|line| line.stands_alone())
}

/// `parts` are the texts in `bytes`.
fn read_plain<G: Game>(
    parts: &[String],
    bytes: &[u8],
) -> Result<(Replay<G>, Vec<ParseError>), ParseError> {
    let text = replay_text::<G>(parts)?;
    let mut replay: Replay<G> = text.parse()?;
    let mut doubts = Vec::new();
    if let Some(doubt) = undecoded_name(&text, bytes) {
        replay.player = None;
        doubts.push(doubt);
    }
    if !replay.is_whole() {
        let last_line = text.trim_end().lines().count();
        doubts.push(ParseError::new(last_line, CUT_OFF));
    }
    Ok((replay, doubts))
}

/// The fault of a replay whose player's name has bytes that did not decode.
pub(crate) fn undecoded_name(text: &str, bytes: &[u8]) -> Option<ParseError> {
    if str::from_utf8(bytes).is_ok() {
        return None;
    }
    let index = text.lines().position(|line| {
        line.contains(char::REPLACEMENT_CHARACTER) && player_named_on(line.trim()).is_some()
    })?;
    Some(ParseError::new(index + 1, NOT_UTF8))
}

/// The one replay of `G` as it was written, with blank lines in place of the text around it.
fn replay_text<G: Game>(parts: &[String]) -> Result<String, ParseError> {
    let mut found: Vec<(&str, FirstLine<'_>)> = Vec::new();
    for part in parts {
        if let Some(first_line) = FirstLine::find::<G>(part) {
            found.push((part, first_line));
        }
    }
    // First lines that stand alone come first, since any other may be only a mail's subject.
    found.sort_by_key(|(_, first_line)| !first_line.stands_alone());
    match found[..] {
        [_, (_, second), ..] if second.stands_alone() => {
            Err(ParseError::new(second.number, SECOND_REPLAY))
        }
        [(part, first_line), ..] => cut_out::<G>(part, first_line),
        [] => text_to_refuse::<G>(parts),
    }
}

/// Where no part has a replay, the text from which the rules can best say what is wrong.
fn text_to_refuse<G: Game>(parts: &[String]) -> Result<String, ParseError> {
    for part in parts {
        refuse_document(part.as_bytes())?;
    }
    match parts.iter().find_map(|part| near_miss::<G>(part)) {
        Some(text) => Ok(text),
        None => Ok(parts.first().cloned().unwrap_or_default()),
    }
}

/// A file of mazes as it was typed. The reader of mazes finds their rows among any other text.
pub(crate) fn maze_text(bytes: &[u8]) -> Result<String, ParseError> {
    let mut parts: Vec<String> = parts_of(bytes)?.iter().map(|part| as_typed(part)).collect();
    let has_maze = |part: &String| part.to_ascii_uppercase().contains(GHOSTS_OF_A_MAZE);
    if parts.iter().any(has_maze) {
        parts.retain(has_maze);
    }
    for part in &parts {
        refuse_document(part.as_bytes())?;
    }
    Ok(parts.join("\n"))
}
