//! The text of a replay.

use std::iter::Peekable;
use std::str::FromStr;
use std::{fmt, io};

use super::header::{Header, SettingName, setting_named};
use super::surroundings::{self, FirstLine};
use super::{Origin, Press, Replay, Speed};
use crate::text::{self, Line, ParseError};
use crate::{Game, Seed, Time};

const FIRST_VERSION: u32 = 1;
/// Adds `speed`. Only a replay that needs it has it, so that older programs read all the others.
const SPEED_VERSION: u32 = 2;
const ORIGINS: [(&str, Origin); 3] =
    [("fresh", Origin::Fresh), ("chosen-seed", Origin::ChosenSeed), ("takeover", Origin::Takeover)];

/// A game's own part of its replays and traces. Users cannot name it, which seals [`Game`].
pub trait Notation: Sized {
    /// The settings that it has beside the common ones.
    const SETTINGS: &'static [SettingName];

    fn key_names() -> &'static [(&'static str, Self::Key)]
    where
        Self: Game;

    fn read_settings(header: &Header<'_>) -> Result<Self::Settings, ParseError>
    where
        Self: Game;

    fn write_settings(settings: &Self::Settings, out: &mut fmt::Formatter<'_>) -> fmt::Result
    where
        Self: Game;

    fn trace_event(&self, event: Self::Event, out: &mut impl io::Write) -> io::Result<()>
    where
        Self: Game;

    fn trace_end(&self, end: Time, out: &mut impl io::Write) -> io::Result<()>;
}

pub(super) fn is_end(word: Line<'_>) -> bool {
    word.is_word("end")
}

fn is_setting(line: &Line<'_>) -> bool {
    let (word, _) = line.split();
    !is_end(word) && !word.word().starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

/// The lines after the first, if that names a version which can be read.
fn body<G: Game>(text: &str) -> Result<Peekable<impl Iterator<Item = Line<'_>>>, ParseError> {
    let first = FirstLine::find::<G>(text)?;
    match first.version.number_in("the version", 1..=u32::MAX)? {
        FIRST_VERSION | SPEED_VERSION => Ok(first.following(text).peekable()),
        newer => {
            let cause = format!("replay version {newer} is newer than this {} can read", G::NAME);
            Err(first.version.error(cause).for_newer_version())
        }
    }
}

impl<G: Game> Replay<G> {
    /// Reads only what comes before the keys, so the beginning of a long text is enough.
    ///
    /// The result has the seed, player, origin, speed and settings, and no keys.
    pub fn from_heading(text: &str) -> Result<Self, ParseError> {
        text::read(text, |text| Self::read_heading(&mut body::<G>(text)?))
    }

    fn read_heading<'a>(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<Self, ParseError> {
        let mut header = Header::default();
        while let Some(line) = lines.next_if(is_setting) {
            header.add::<G>(line, lines)?;
        }
        let seed = header.read("seed", 1, |value| value.number_in("seed", 0..=Seed::MAX))?;
        let mut replay =
            Self::new(G::read_settings(&header)?, Seed::new(seed).unwrap_or(Seed::FIRST));
        replay.player = header.value("player").map(|value| value.text.to_owned());
        replay.origin = header.read("origin", Origin::Fresh, |it| it.one_of("origin", &ORIGINS))?;
        let percent = header
            .read("speed", None, |it| it.number_in("speed", Speed::PERCENTS).map(Speed::new))?;
        replay.speed = percent.unwrap_or_default();
        Ok(replay)
    }

    fn read_whole(text: &str) -> Result<Self, ParseError> {
        let mut lines = body::<G>(text)?;
        let mut replay = Self::read_heading(&mut lines)?;
        for line in lines.by_ref() {
            let (word, rest) = line.split();
            if is_end(word) {
                replay.run_until(rest)?;
                break;
            }
            let Err(error) = replay.read_press(word, rest) else { continue };
            // With no end line, the keys last until text that has no more of them after it.
            let is_over =
                surroundings::is_prose::<G>(line) && surroundings::check_rest::<G>(lines).is_ok();
            return if is_over { Ok(replay) } else { Err(error) };
        }
        surroundings::check_rest::<G>(lines).map(|()| replay)
    }

    fn read_press(&mut self, time: Line<'_>, key: Line<'_>) -> Result<(), ParseError> {
        self.run_until(time).map_err(|error| match setting_named::<G>(time) {
            Some(_) => time.error("settings must come before the keys"),
            None => error,
        })?;
        self.presses.push(Press { time: self.end, key: key.one_of("the key", G::key_names())? });
        Ok(())
    }

    fn run_until(&mut self, time: Line<'_>) -> Result<(), ParseError> {
        let now = Time(time.number_in("the time", 0..=G::TIME_LIMIT.0)?);
        if now < self.end {
            return Err(time.error(format!("time goes backwards, from {} to {now}", self.end)));
        }
        self.end = now;
        Ok(())
    }
}

/// The text may have been through mail, chat or a word processor, and have other text around it.
impl<G: Game> FromStr for Replay<G> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text::read(text, Self::read_whole)
    }
}

impl<G: Game> fmt::Display for Replay<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_slowed = self.speed != Speed::FULL;
        let version = if is_slowed { SPEED_VERSION } else { FIRST_VERSION };
        writeln!(out, "{} replay {version}\nseed {}", G::NAME, self.seed)?;
        if let Some(player) = &self.player {
            writeln!(out, "player {}", player.replace(char::is_control, " ").trim())?;
        }
        if self.origin != Origin::Fresh {
            writeln!(out, "origin {}", text::word_for(&ORIGINS, self.origin))?;
        }
        if is_slowed {
            writeln!(out, "speed {}", self.speed.percent())?;
        }
        G::write_settings(&self.settings, out)?;
        for press in &self.presses {
            writeln!(out, "{} {}", press.time, text::word_for(G::key_names(), press.key))?;
        }
        writeln!(out, "end {}", self.end)
    }
}
