//! A whole replay as one word of letters and digits, which no chat changes.
//!
//! A code is one line, so each of its faults is on line 1.

mod digits;
mod packing;

use std::iter;

use super::Replay;
use crate::chomp::Chomp;
use crate::tt::Tt;
use crate::{Game, ParseError, text};

/// How a code spells each game's name. A hyphen would let a line break there.
const GAMES: [(&str, &str); 2] = [("xchomp", Chomp::NAME), ("ttx", Tt::NAME)];
const AFTER_GAME: &str = "Code";
const VERSION: u32 = 1;
const AFTER_VERSION: char = 'x';

impl<G: Game> Replay<G> {
    /// All of the replay as one word of ASCII letters and digits, which [`Code`] reads.
    pub fn to_code(&self) -> String {
        let game = text::word_for(&GAMES, G::NAME);
        let digits = digits::write(&packing::pack(self));
        format!("{game}{AFTER_GAME}{VERSION}{AFTER_VERSION}{digits}")
    }
}

/// Something that begins as a replay's code does. It may yet prove to be damaged.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    start: usize,
    game: &'static str,
    version: u32,
    /// A code knows its own length, so other text may follow its digits here.
    digits: &'a str,
}

impl<'a> Code<'a> {
    /// Whether a code can have this character.
    pub fn can_hold(character: char) -> bool {
        character.is_ascii_alphanumeric()
    }

    /// Every unbroken code in a text, of either game.
    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        let places = text.match_indices(AFTER_GAME);
        let mut codes = places.filter_map(|(place, _)| Self::around(text, place)).peekable();
        // Each code stops at the next, so that checking them all reads the text only once.
        iter::from_fn(move || {
            let mut code = codes.next()?;
            if let Some(next) = codes.peek() {
                let digits_start = text.len() - code.digits.len();
                code.digits = text.get(digits_start..next.start).unwrap_or_default();
            }
            Some(code)
        })
    }

    /// The code that has its [`AFTER_GAME`] at `place`, with all the rest of the text as its digits.
    fn around(text: &'a str, place: usize) -> Option<Self> {
        let (before, after) = text.split_at(place);
        let &(spelling, game) = GAMES.iter().find(|(spelling, _)| before.ends_with(spelling))?;
        let after = after.strip_prefix(AFTER_GAME)?;
        let version_length = after.bytes().take_while(u8::is_ascii_digit).count();
        let (version, rest) = after.split_at(version_length);
        Some(Self {
            start: place - spelling.len(),
            game,
            version: version.parse().ok()?,
            digits: rest.strip_prefix(AFTER_VERSION)?,
        })
    }

    /// The byte of the text at which it begins.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The [name](Game::NAME) of its game.
    pub fn game(&self) -> &'static str {
        self.game
    }

    /// Whether it is all there and has the right checksum.
    pub fn is_intact(&self) -> bool {
        self.version == VERSION && digits::read(self.digits).is_ok()
    }

    /// Whether the two state the same length and checksum, whatever has become of the rest.
    pub fn is_copy_of(&self, other: &Code<'_>) -> bool {
        self.game == other.game
            && self.version == other.version
            && digits::first_group(self.digits) == digits::first_group(other.digits)
    }

    /// The replay that it holds.
    pub fn read<G: Game>(&self) -> Result<Replay<G>, ParseError> {
        let Self { game, version, .. } = *self;
        let name = G::NAME;
        if game != name {
            return Err(fault(&format!("a replay of {}, not of {name}", text::quote(game))));
        }
        if version > VERSION {
            let cause = format!("code version {version} is newer than this {name} can read");
            return Err(fault(&cause).for_newer_version());
        }
        if version < VERSION {
            return Err(damaged());
        }
        packing::unpack(&digits::read(self.digits)?)
    }
}

fn fault(cause: &str) -> ParseError {
    ParseError::new(1, cause)
}

/// A code that was cut off and has other text after it cannot be told from a changed one.
fn damaged() -> ParseError {
    fault("the replay's code is damaged, or a part is missing: copy it again")
}
