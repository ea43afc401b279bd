//! The text of a replay.

use std::iter::Peekable;
use std::str::FromStr;
use std::{fmt, io};

use super::{Origin, Press, Replay, Speed};
use crate::text::{self, Line, ParseError};
use crate::{Game, Seed, Time};

const FIRST_VERSION: u32 = 1;
/// Adds `speed`. Only a replay that needs it has it, so that older programs read all the others.
const SPEED_VERSION: u32 = 2;
const MOST_SETTINGS: usize = 2_000;
const COMMON_SETTINGS: [SettingName; 4] = [
    SettingName::Single("seed"),
    SettingName::Single("player"),
    SettingName::Single("origin"),
    SettingName::Single("speed"),
];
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

/// The word that begins a setting.
#[derive(Clone, Copy, PartialEq)]
pub enum SettingName {
    /// Comes at most once, with its value on the same line.
    Single(&'static str),
    /// Comes any number of times, each followed by so many rows.
    Block(&'static str, usize),
}

impl SettingName {
    fn word(self) -> &'static str {
        let (Self::Single(word) | Self::Block(word, _)) = self;
        word
    }
}

struct Setting<'a> {
    name: SettingName,
    value: Line<'a>,
    rows: Vec<Line<'a>>,
}

/// The settings of a replay, still as text.
#[derive(Default)]
pub struct Header<'a> {
    settings: Vec<Setting<'a>>,
}

impl<'a> Header<'a> {
    /// The value of a single setting, if it was given.
    pub(crate) fn value(&self, word: &str) -> Option<Line<'a>> {
        self.blocks(word).next().map(|(value, _)| value)
    }

    /// A single setting as `read` understands it, or `default`.
    pub(crate) fn read<T>(
        &self,
        word: &str,
        default: T,
        read: impl FnOnce(Line<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        self.value(word).map_or(Ok(default), read)
    }

    /// The first line and the rows of each block with this name.
    pub(crate) fn blocks(&self, word: &str) -> impl Iterator<Item = (Line<'a>, &[Line<'a>])> {
        let named = self.settings.iter().filter(move |setting| setting.name.word() == word);
        named.map(|setting| (setting.value, setting.rows.as_slice()))
    }

    fn add<G: Game>(
        &mut self,
        line: Line<'a>,
        following: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<(), ParseError> {
        let (word, value) = line.split();
        let name = setting_named::<G>(word)
            .ok_or_else(|| line.error(format!("unknown setting {}", text::quote(word))))?;
        let rows = match name {
            SettingName::Single(word) if self.value(word).is_some() => {
                return Err(line.error(format!("{word} is set twice")));
            }
            SettingName::Single(_) => Vec::new(),
            SettingName::Block(word, _) if !value.is_blank() => {
                return Err(line.error(format!("{word} stands alone on its line")));
            }
            SettingName::Block(_, count) => following.take(count).collect(),
        };
        if self.settings.len() == MOST_SETTINGS {
            return Err(line.error(format!("more than {MOST_SETTINGS} settings")));
        }
        self.settings.push(Setting { name, value, rows });
        Ok(())
    }
}

fn setting_named<G: Game>(word: &str) -> Option<SettingName> {
    let mut names = COMMON_SETTINGS.iter().chain(G::SETTINGS);
    names.find(|name| name.word().eq_ignore_ascii_case(word)).copied()
}

fn is_end(word: &str) -> bool {
    word.eq_ignore_ascii_case("end")
}

fn is_setting(line: &Line<'_>) -> bool {
    let (word, _) = line.split();
    !is_end(word) && !word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

fn meaningful_lines(text: &str) -> Peekable<impl Iterator<Item = Line<'_>>> {
    text::lines(text).filter(|line| !line.is_blank() && !line.is_comment()).peekable()
}

fn check_first_line<G: Game>(line: Line<'_>) -> Result<(), ParseError> {
    let (game, rest) = line.split();
    let (kind, version) = rest.split();
    let name = G::NAME;
    if !kind.eq_ignore_ascii_case("replay") {
        return Err(line.error(format!("not a replay: it must begin \"{name} replay 1\"")));
    }
    if !game.eq_ignore_ascii_case(name) {
        return Err(line.error(format!("a replay of {}, not of {name}", text::quote(game))));
    }
    match version.number_in("the version", 1..=u32::MAX)? {
        FIRST_VERSION | SPEED_VERSION => Ok(()),
        newer => {
            let cause = format!("replay version {newer} is newer than this {name} can read");
            Err(line.error(cause).for_newer_version())
        }
    }
}

impl<G: Game> Replay<G> {
    /// Reads only what comes before the keys, so the beginning of a long text is enough.
    ///
    /// The result has the seed, player, origin, speed and settings, and no keys.
    pub fn from_heading(text: &str) -> Result<Self, ParseError> {
        Self::read_heading(&mut meaningful_lines(text))
    }

    fn read_heading<'a>(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<Self, ParseError> {
        check_first_line::<G>(lines.next().unwrap_or(Line { number: 1, text: "" }))?;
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

    fn run_until(&mut self, time: Line<'_>) -> Result<(), ParseError> {
        let now = Time(time.number_in("the time", 0..=G::TIME_LIMIT.0)?);
        if now < self.end {
            return Err(time.error(format!("time goes backwards, from {} to {now}", self.end)));
        }
        self.end = now;
        Ok(())
    }
}

impl<G: Game> FromStr for Replay<G> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut lines = meaningful_lines(text);
        let mut replay = Self::read_heading(&mut lines)?;
        while let Some(line) = lines.next() {
            let (word, rest) = line.split();
            if is_end(word) {
                replay.run_until(rest)?;
                return lines.next().map_or(Ok(replay), |it| Err(it.error("text after the end")));
            }
            if setting_named::<G>(word).is_some() {
                return Err(line.error("settings must come before the keys"));
            }
            replay.run_until(Line { text: word, ..line })?;
            let key = rest.one_of("the key", G::key_names())?;
            replay.presses.push(Press { time: replay.end, key });
        }
        Ok(replay)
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
