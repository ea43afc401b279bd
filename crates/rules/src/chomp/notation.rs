//! xchomp's part of replays and traces.

use std::{fmt, io};

use super::{Chomp, Event, Fright, Fruit, GhostState, Heading, Mazes, Settings, maze_text};
use crate::game::Notation;
use crate::header::{Header, SettingName};
use crate::{ParseError, Time, text};

impl Notation for Chomp {
    const SETTINGS: &'static [SettingName] = &[
        SettingName::Single("level"),
        SettingName::Single("frame-time"),
        SettingName::Single("mazes"),
        SettingName::Block("maze", maze_text::ROWS),
    ];

    fn key_names() -> &'static [(&'static str, Heading)] {
        use Heading::{Down, Left, Right, Up};
        &[("left", Left), ("right", Right), ("up", Up), ("down", Down)]
    }

    fn read_settings(header: &Header<'_>) -> Result<Settings, ParseError> {
        let level = header.read("level", 1, |value| value.number_in("level", Settings::LEVELS))?;
        let micros = header.read("frame-time", Settings::USUAL_FRAME_MICROS, |value| {
            value.number_in("frame-time", Settings::FRAME_MICROS)
        })?;
        let mazes = read_mazes(header)?;
        Ok(Settings::default().with_level(level).with_frame_micros(micros).with_mazes(mazes))
    }

    fn write_settings(settings: &Settings, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Settings::default();
        writeln!(out, "level {}", settings.level())?;
        if settings.frame_time() != usual.frame_time() {
            writeln!(out, "frame-time {}", settings.frame_time().as_micros())?;
        }
        if settings.mazes().is_always_new() {
            writeln!(out, "mazes {}", Mazes::ALWAYS_NEW_WORD)?;
        } else if settings.mazes() != usual.mazes() {
            for maze in settings.mazes().as_slice() {
                write!(out, "maze\n{maze}")?;
            }
        }
        Ok(())
    }

    fn needs_version_3(settings: &Settings) -> bool {
        settings.mazes().is_always_new()
    }

    fn trace_event(&self, event: Event, out: &mut impl io::Write) -> io::Result<()> {
        let frame = self.frames_begun - 1;
        match event {
            Event::Caught => return writeln!(out, "{frame} caught"),
            Event::Cleared => return writeln!(out, "{frame} cleared"),
            Event::Moved => {}
        }
        let Self { level, score, lives, .. } = self;
        let dots = self.maze.dots_left();
        let player = self.player.position;
        write!(out, "{frame} {level} {score} {lives} {dots} {},{}", player.x, player.y)?;
        for ghost in &self.ghosts {
            let state = match ghost.state() {
                GhostState::Chasing => 'c',
                GhostState::Boxed => 'b',
                GhostState::Fleeing => 'f',
                GhostState::ScaredInBox => 's',
                GhostState::Eyes => 'e',
            };
            write!(out, " {state}{},{}", ghost.position().x, ghost.position().y)?;
        }
        let fright = match self.fright() {
            None => "-",
            Some(Fright::On) => "fright",
            Some(Fright::Warning) => "warn",
        };
        let fruit = match self.fruit() {
            None => "-",
            Some(Fruit::Ripe) => "fruit",
            Some(Fruit::Value) => "value",
        };
        writeln!(out, " {fright} {fruit}")
    }

    fn trace_end(&self, _end: Time, out: &mut impl io::Write) -> io::Result<()> {
        let Self { frames_begun, score, level, lives, .. } = self;
        writeln!(out, "end frames={frames_begun} score={score} level={level} lives={lives}")
    }
}

fn read_mazes(header: &Header<'_>) -> Result<Mazes, ParseError> {
    let Some(value) = header.value("mazes") else {
        return Mazes::from_replay(header.blocks("maze"));
    };
    let word = Mazes::ALWAYS_NEW_WORD;
    if !value.is_word(word) {
        return Err(value.error(format!("mazes must be {word}, not {}", text::quote(value.text))));
    }
    if let Some(maze) = header.value("maze") {
        return Err(maze.error(format!("a replay with mazes {word} cannot carry a maze")));
    }
    Ok(Mazes::always_new())
}
