//! tt's part of replays and traces.

use std::time::Duration;
use std::{fmt, io};

use super::{Key, Locked, Phase, PieceSet, Rotation, Settings, SettingsError, Square, Tt};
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
    ];

    fn key_names() -> &'static [(&'static str, Key)] {
        use Key::{Cheat, Drop, Left, Right, Rotate};
        &[("left", Left), ("right", Right), ("rotate", Rotate), ("drop", Drop), ("cheat", Cheat)]
    }

    fn read_settings(header: &Header<'_>) -> Result<Settings, ParseError> {
        let set = header.read("set", PieceSet::default(), |it| it.one_of("set", &SETS))?;
        let settings = header.read("mode", Settings::new(set, 0), |it| {
            Ok(Settings::new(set, it.number_in("mode", Settings::MODES)?))
        })?;
        let level = header.read("level", 0, |it| it.number_in("level", Settings::LEVELS))?;
        let rotation =
            header.read("rotation", Rotation::default(), |it| it.one_of("rotation", &ROTATIONS))?;
        let at_mode = |error: SettingsError| {
            ParseError::new(header.value("mode").map_or(1, |line| line.number), error)
        };
        Ok(settings.and_then(|it| it.with_level(level)).map_err(at_mode)?.with_rotation(rotation))
    }

    fn write_settings(settings: &Settings, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "set {}", settings.set().number())?;
        writeln!(out, "level {}", settings.level())?;
        writeln!(out, "mode {}", settings.mode())?;
        writeln!(out, "rotation {}", text::word_for(&ROTATIONS, settings.rotation()))
    }

    fn trace_event(&self, Locked(piece): Locked, out: &mut impl io::Write) -> io::Result<()> {
        let Self { pieces, score, lines, .. } = self;
        let (time, glyph, turn) = (self.clock.as_micros(), piece.kind.glyph(), piece.orientation);
        let Square { row, column } = piece.origin;
        writeln!(out, "{pieces} {time} {glyph} {turn} {row} {column} {score} {lines}")
    }

    fn trace_end(&self, end: Time, out: &mut impl io::Write) -> io::Result<()> {
        let (how, time) = match self.phase {
            Phase::Blinking { lost_at, .. } => ("full", lost_at),
            Phase::Falling { .. } => ("quit", Duration::from_millis(end.0.into())),
        };
        let (Self { pieces, score, lines, well, .. }, time) = (self, time.as_micros());
        write!(out, "end {how} time={time} score={score} pieces={pieces} lines={lines}\n{well}")
    }
}
