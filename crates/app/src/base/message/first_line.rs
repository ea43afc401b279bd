//! Finding the line at which a replay begins, among the other lines of a message.

use xclassics_rules::Game;

use super::lines::{as_written, is_number, plain_words, split_last_word, unquoted};

/// The line that begins a replay: `GAME replay VERSION`.
#[derive(Clone, Copy)]
pub(super) struct FirstLine<'a> {
    pub(super) number: usize,
    /// What stands before the game's name, as in `<zoe> tt-x replay 1`.
    pub(super) lead_in: &'a str,
    game: &'a str,
}

impl<'a> FirstLine<'a> {
    /// A line that stands alone goes before one with a lead-in, which may be a mail's subject.
    pub(super) fn find<G: Game>(text: &'a str) -> Option<Self> {
        let mut earliest_with_lead_in = None;
        for (line, number) in text.lines().zip(1..) {
            let Some(found) = Self::parse(line, number).filter(Self::is_of::<G>) else { continue };
            if found.stands_alone() {
                return Some(found);
            }
            if earliest_with_lead_in.is_none() {
                earliest_with_lead_in = Some(found);
            }
        }
        earliest_with_lead_in
    }

    /// Reads a line as the first of any game's replay.
    pub(super) fn parse(line: &'a str, number: usize) -> Option<Self> {
        let line = unquoted(line);
        let (rest, version) = split_last_word(line);
        if !is_number(&plain_words(version)) {
            return None;
        }
        let (rest, kind) = split_last_word(rest);
        let (lead_in, game) = split_last_word(rest);
        // A line with a word before the game's name is only a sentence about a replay.
        let is_sentence = lead_in.ends_with(char::is_alphanumeric);
        let is_comment = line.starts_with(';');
        if is_sentence || is_comment || !plain_words(kind).eq_ignore_ascii_case("replay") {
            return None;
        }
        Some(Self { number, lead_in, game })
    }

    pub(super) fn is_of<G: Game>(&self) -> bool {
        plain_words(self.game).eq_ignore_ascii_case(G::NAME)
    }

    pub(super) fn stands_alone(&self) -> bool {
        self.lead_in.is_empty()
    }
}

/// A first line that is damaged or another game's, so that the rules can say what is wrong with it.
pub(super) fn near_miss<G: Game>(text: &str) -> Option<String> {
    let start = format!("{} replay", G::NAME);
    for (line, number) in text.lines().zip(1..) {
        let first_line = FirstLine::parse(line, number);
        let line = as_written(line, first_line.map_or("", |first_line| first_line.lead_in));
        if first_line.is_some() || line.to_ascii_lowercase().starts_with(&start) {
            return Some("\n".repeat(number - 1) + &line);
        }
    }
    None
}
