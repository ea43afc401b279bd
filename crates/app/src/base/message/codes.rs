//! Finding a replay's code among other text, even if it has been broken over lines.

use xclassics_rules::{Code, Game, ParseError, Replay};

use super::cutting::SECOND_REPLAY;

/// The replay that a code holds, and the line on which the code begins.
pub(super) struct CodedReplay<G: Game> {
    pub(super) replay: Replay<G>,
    pub(super) line: usize,
}

/// One text of a message, with every broken code in it made whole again.
pub(super) struct JoinedText<'a> {
    sent: &'a str,
    /// Only the characters that a code can hold are kept, so spaces, quoting and frames are gone.
    joined: String,
}

impl<'a> JoinedText<'a> {
    pub(super) fn new(sent: &'a str) -> Self {
        Self { sent, joined: sent.chars().filter(|&character| Code::can_hold(character)).collect() }
    }

    pub(super) fn codes(&self) -> impl Iterator<Item = Code<'_>> {
        Code::all_in(&self.joined)
    }
}

/// A code, and the text that it is in.
struct FoundCode<'a> {
    code: Code<'a>,
    text: &'a JoinedText<'a>,
}

impl FoundCode<'_> {
    /// The line of the text as it was sent.
    fn line(&self) -> usize {
        let mut kept = self.text.sent.match_indices(Code::can_hold);
        let start = kept.nth(self.code.start()).map_or(0, |(start, _)| start);
        self.text.sent[..start].matches('\n').count() + 1
    }

    fn read<G: Game>(&self) -> Result<CodedReplay<G>, ParseError> {
        let line = self.line();
        let replay = self.code.read().map_err(|error| error.on_line(line))?;
        Ok(CodedReplay { replay, line })
    }
}

fn all_codes<'a>(texts: &'a [JoinedText<'a>]) -> impl Iterator<Item = FoundCode<'a>> {
    texts.iter().flat_map(|text| text.codes().map(move |code| FoundCode { code, text }))
}

fn codes_of<'a, G: Game>(texts: &'a [JoinedText<'a>]) -> impl Iterator<Item = FoundCode<'a>> {
    all_codes(texts).filter(|found| found.code.game() == G::NAME)
}

/// The replay in the intact code of `G`, if there is one. A reply may quote that code, whole or
/// cut short. Only one code is unpacked, however many there are.
pub(super) fn read_intact<G: Game>(
    texts: &[JoinedText<'_>],
) -> Result<Option<CodedReplay<G>>, ParseError> {
    let Some(intact) = codes_of::<G>(texts).find(|found| found.code.is_intact()) else {
        return Ok(None);
    };
    if let Some(other) = codes_of::<G>(texts).find(|found| !found.code.is_copy_of(&intact.code)) {
        return Err(ParseError::new(other.line().max(intact.line()), SECOND_REPLAY));
    }
    intact.read().map(Some)
}

/// Where no code of `G` is intact, what is wrong with the first, or else with another game's.
pub(super) fn refusal<G: Game>(texts: &[JoinedText<'_>]) -> Option<ParseError> {
    let nearest = codes_of::<G>(texts).next().or_else(|| all_codes(texts).next())?;
    nearest.read::<G>().err()
}
