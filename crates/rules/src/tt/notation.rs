//! tt's part of replays and traces.

use std::{fmt, io};

use super::time::clock_at;
use super::{
    Ending, Key, Locked, PiecePhase, PieceSet, Rotation, Settings, SettingsError, Square, Tt,
};
use crate::game::Notation;
use crate::header::{Header, SettingName};
use crate::{ParseError, Time, text};

const SETS: [(&str, PieceSet); 4] =
    [("3", PieceSet::Three), ("4", PieceSet::Four), ("5", PieceSet::Five), ("7", PieceSet::Seven)];
const ROTATIONS: [(&str, Rotation); 2] =
    [("anticlockwise", Rotation::Anticlockwise), ("clockwise", Rotation::Clockwise)];

impl Notation for Tt {
    const SETTINGS: &'static [SettingName] = &[
        SettingName::Single("set"),
        SettingName::Single("level"),
        SettingName::Single("mode"),
        SettingName::Single("rotation"),
        SettingName::Single("minutes"),
    ];

    fn key_names() -> &'static [(&'static str, Key)] {
        use Key::{Cheat, Drop, Left, Right, Rotate};
        &[("left", Left), ("right", Right), ("rotate", Rotate), ("drop", Drop), ("cheat", Cheat)]
    }

    fn read_settings(header: &Header<'_>) -> Result<Settings, ParseError> {
        let set = header.read("set", PieceSet::default(), |value| value.one_of("set", &SETS))?;
        let mode = header.read("mode", 0, |value| value.number_in("mode", Settings::MODES))?;
        let level = header.read("level", 0, |value| value.number_in("level", Settings::LEVELS))?;
        let rotation = header
            .read("rotation", Rotation::default(), |value| value.one_of("rotation", &ROTATIONS))?;

        let minutes = header.read("minutes", None, |value| {
            Ok(Some(value.number_in("minutes", Settings::MINUTES)?))
        })?;

        // Each value is in its range by now, so only the mode can be at fault.
        let mode_line = header.value("mode").map_or(1, |line| line.number);
        let blame_mode = |error: SettingsError| ParseError::new(mode_line, error);
        let settings = Settings::new(set, mode).map_err(blame_mode)?;
        let mut settings = settings.with_level(level).map_err(blame_mode)?;
        if let Some(minutes) = minutes {
            settings = settings.with_minutes(minutes).map_err(blame_mode)?;
        }
        Ok(settings.with_rotation(rotation))
    }

    fn write_settings(settings: &Settings, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "set {}", settings.set().number())?;
        writeln!(out, "level {}", settings.level())?;
        writeln!(out, "mode {}", settings.mode())?;
        writeln!(out, "rotation {}", text::word_for(&ROTATIONS, settings.rotation()))?;
        if let Some(minutes) = settings.minutes() {
            writeln!(out, "minutes {minutes}")?;
        }
        Ok(())
    }

    fn needs_version_3(settings: &Settings) -> bool {
        settings.minutes().is_some()
    }

    fn trace_event(&self, Locked(piece): Locked, out: &mut impl io::Write) -> io::Result<()> {
        let Self { pieces, score, lines, .. } = self;
        let time = self.clock.as_micros();
        let glyph = piece.kind.glyph();
        let turn = piece.orientation;
        let Square { row, column } = piece.origin;
        writeln!(out, "{pieces} {time} {glyph} {turn} {row} {column} {score} {lines}")
    }

    fn trace_end(&self, end: Time, out: &mut impl io::Write) -> io::Result<()> {
        let (how, time) = match self.phase {
            PiecePhase::Blinking { ending: Ending::Full, lost_at, .. } => ("full", lost_at),
            PiecePhase::Blinking { ending: Ending::TimeUp, lost_at, .. } => ("time", lost_at),
            PiecePhase::Falling { .. } => ("quit", clock_at(end)),
        };
        let Self { pieces, score, lines, well, .. } = self;
        let time = time.as_micros();
        write!(out, "end {how} time={time} score={score} pieces={pieces} lines={lines}\n{well}")
    }
}
