//! The text of a replay.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;
use std::time::Duration;

use super::{GameId, Help, Origin, Replay, Speed};
use crate::header::{Header, SettingName, all_settings, setting_named};
use crate::text::{self, ParseError, TextLine};
use crate::{Game, Press, Seed, Time};

const FIRST_VERSION: u32 = 1;
/// This version adds `speed`.
const SPEED_VERSION: u32 = 2;
/// This version adds the help that the player had, the origins `challenge` and `rival`, and some
/// of the games' own settings.
const HELP_VERSION: u32 = 3;
const NEWEST_VERSION: u32 = HELP_VERSION;
const ORIGINS: [(&str, Origin); 5] = [
    ("fresh", Origin::Fresh),
    ("chosen-seed", Origin::ChosenSeed),
    ("challenge", Origin::Challenge),
    ("rival", Origin::Rival),
    ("takeover", Origin::Takeover),
];
/// The identity is a comment, so that a replay of any version can have one.
const IDENTITY: &str = "; game ";
/// No game's clock gets this far, even at one frame a second.
const LATEST_TAKEOVER_MILLIS: u64 = 1_000_000_000_000;

fn is_end(word: TextLine<'_>) -> bool {
    word.is_word("end")
}

fn is_setting(line: &TextLine<'_>) -> bool {
    let (word, _) = line.split();
    !is_end(word) && !word.text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

/// The lines after the first, without blank ones and comments.
fn body<G: Game>(text: &str) -> Result<Peekable<impl Iterator<Item = TextLine<'_>>>, ParseError> {
    let mut lines = text::lines(text).filter(|line| !line.is_blank() && !line.is_comment());
    check_first_line::<G>(lines.next().unwrap_or(TextLine { number: 1, text: "" }))?;
    Ok(lines.peekable())
}

/// The first line must be `GAME replay VERSION`, with a version that can be read.
fn check_first_line<G: Game>(line: TextLine<'_>) -> Result<(), ParseError> {
    let name = G::NAME;
    let (game, rest) = line.split();
    let (kind, rest) = rest.split();
    let (version, rest) = rest.split();
    if !kind.is_word("replay") {
        return Err(line.error(format!("not a replay: it must begin \"{name} replay 1\"")));
    }
    if !game.is_word(name) {
        return Err(line.error(format!("a replay of {}, not of {name}", text::quote(game.text))));
    }
    let version = version.number_in("the version", FIRST_VERSION..=u32::MAX)?;
    if !rest.is_blank() {
        return Err(line.error("the lines of this replay have been run together"));
    }
    if version > NEWEST_VERSION {
        let cause = format!("replay version {version} is newer than this {name} can read");
        return Err(line.error(cause).for_newer_version());
    }
    Ok(())
}

fn read_help(header: &Header<'_>) -> Result<Help, ParseError> {
    let taken_over = header.read("taken-over", None, |value| {
        let millis = value.number_in("taken-over", 0..=LATEST_TAKEOVER_MILLIS)?;
        Ok(Some(Duration::from_millis(millis)))
    })?;
    let rewinds = header.read("rewinds", 0, |value| value.number_in("rewinds", 0..=u32::MAX))?;
    let hints = header.read("hints", 0, |value| value.number_in("hints", 0..=u32::MAX))?;
    Ok(Help { taken_over, rewinds, hints })
}

fn write_help(help: Help, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if let Some(clock) = help.taken_over {
        writeln!(out, "taken-over {}", clock.as_millis())?;
    }
    if help.rewinds > 0 {
        writeln!(out, "rewinds {}", help.rewinds)?;
    }
    if help.hints > 0 {
        writeln!(out, "hints {}", help.hints)?;
    }
    Ok(())
}

fn read_identity(text: &str) -> Option<GameId> {
    text::lines(text).find_map(|line| {
        let digits = line.text.trim().strip_prefix(IDENTITY)?;
        u64::from_str_radix(digits, 16).ok().map(GameId)
    })
}

impl<G: Game> Replay<G> {
    /// The oldest version that can hold it, so that older programs read as many replays as they can.
    fn version(&self) -> u32 {
        let has_new_origin = matches!(self.origin, Origin::Challenge | Origin::Rival);
        if has_new_origin || self.help != Help::default() || G::needs_version_3(&self.settings) {
            HELP_VERSION
        } else if self.speed != Speed::FULL {
            SPEED_VERSION
        } else {
            FIRST_VERSION
        }
    }

    /// The words that begin its settings, in lower case.
    pub fn setting_words() -> impl Iterator<Item = &'static str> {
        all_settings(G::SETTINGS).map(SettingName::word)
    }

    /// The words for its keys, in lower case.
    pub fn key_words() -> impl Iterator<Item = &'static str> {
        G::key_names().iter().map(|&(word, _)| word)
    }

    /// Reads only what comes before the keys, so the beginning of a long text is enough.
    ///
    /// The result has all of the replay but its keys and its identity.
    pub fn from_heading(text: &str) -> Result<Self, ParseError> {
        Self::read_heading(&mut body::<G>(text)?)
    }

    fn read_heading<'a>(
        lines: &mut Peekable<impl Iterator<Item = TextLine<'a>>>,
    ) -> Result<Self, ParseError> {
        let mut header = Header::default();
        while let Some(line) = lines.next_if(is_setting) {
            header.add(G::SETTINGS, line, lines)?;
        }
        let seed = header.read("seed", 1, |value| value.number_in("seed", 0..=Seed::MAX))?;
        let seed = Seed::new(seed).unwrap_or(Seed::FIRST);
        let mut replay = Self::new(G::read_settings(&header)?, seed);
        replay.player = header.value("player").map(|value| value.text.to_owned());
        if let Some(value) = header.value("origin") {
            replay.origin = value.one_of("origin", &ORIGINS)?;
        }
        if let Some(value) = header.value("speed") {
            let percent = value.number_in("speed", Speed::PERCENTS)?;
            replay.speed = Speed::new(percent).unwrap_or_default();
        }
        replay.help = read_help(&header)?;
        Ok(replay)
    }

    fn read_press(&mut self, time: TextLine<'_>, key: TextLine<'_>) -> Result<(), ParseError> {
        if let Err(error) = self.move_end_to(time) {
            let is_late_setting = setting_named(G::SETTINGS, time).is_some();
            if is_late_setting {
                return Err(time.error("settings must come before the keys"));
            }
            return Err(error);
        }
        let key = key.one_of("the key", G::key_names())?;
        self.presses.push(Press { time: self.end, key });
        Ok(())
    }

    fn move_end_to(&mut self, time: TextLine<'_>) -> Result<(), ParseError> {
        let now = Time(time.number_in("the time", 0..=G::TIME_LIMIT.0)?);
        if now < self.end {
            return Err(time.error(format!("time goes backwards, from {} to {now}", self.end)));
        }
        self.end = now;
        Ok(())
    }
}

/// The text is a replay and nothing else, but for blank lines and comments.
impl<G: Game> FromStr for Replay<G> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut lines = body::<G>(text)?;
        let mut replay = Self::read_heading(&mut lines)?;
        replay.id = read_identity(text);
        replay.is_whole = false;
        for line in lines {
            let (word, rest) = line.split();
            if replay.is_whole {
                return Err(line.error("text after the end"));
            } else if is_end(word) {
                replay.move_end_to(rest)?;
                replay.is_whole = true;
            } else {
                replay.read_press(word, rest)?;
            }
        }
        Ok(replay)
    }
}

impl<G: Game> fmt::Display for Replay<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} replay {}\nseed {}", G::NAME, self.version(), self.seed)?;

        if let Some(player) = &self.player {
            writeln!(out, "player {}", player.replace(char::is_control, " ").trim())?;
        }
        if self.origin != Origin::Fresh {
            writeln!(out, "origin {}", text::word_for(&ORIGINS, self.origin))?;
        }
        if self.speed != Speed::FULL {
            writeln!(out, "speed {}", self.speed.percent())?;
        }
        write_help(self.help, out)?;
        G::write_settings(&self.settings, out)?;
        for press in &self.presses {
            writeln!(out, "{} {}", press.time, G::key_word(press.key))?;
        }
        if self.is_whole {
            writeln!(out, "end {}", self.end)?;
        }
        if let Some(id) = self.id {
            writeln!(out, "{IDENTITY}{id}")?;
        }
        Ok(())
    }
}
