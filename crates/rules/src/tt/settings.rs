//! What is chosen before a game of tt.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{PieceSet, Rotation};

const PIECES_LEFT_OUT_PER_MODE: usize = 2;

/// The pieces, the level, the way of turning and the time limit. The default is that of the 1989 game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    set: PieceSet,
    mode: u8,
    level: i8,
    rotation: Rotation,
    minutes: Option<u8>,
}

/// Why there is no game with some settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// The level is not in [`Settings::LEVELS`].
    #[error("there is no level {0}")]
    Level(i8),
    /// The time limit is not in [`Settings::MINUTES`].
    #[error("a game cannot last {0} minutes")]
    Minutes(u8),
    /// The mode leaves out every piece of the set.
    #[error(
        "mode {mode} leaves no piece: it takes out the last {}, and set {} has {}",
        left_out(*mode), set.number(), set.kinds().count()
    )]
    NoPieces {
        /// The set.
        set: PieceSet,
        /// The mode.
        mode: u8,
    },
}

fn left_out(mode: u8) -> usize {
    usize::from(mode) * PIECES_LEFT_OUT_PER_MODE
}

impl Settings {
    /// The levels. So many pieces are dropped before play: scattered if positive, piled if not.
    pub const LEVELS: RangeInclusive<i8> = -10..=20;
    /// The modes. Each leaves out two more pieces, from the end of the set.
    pub const MODES: RangeInclusive<u8> = 0..=8;
    /// The time limits.
    pub const MINUTES: RangeInclusive<u8> = 1..=60;

    /// A set in one of its modes, at level 0, turning anticlockwise.
    pub fn new(set: PieceSet, mode: u8) -> Result<Self, SettingsError> {
        if mode > Self::last_mode(set) {
            return Err(SettingsError::NoPieces { set, mode });
        }
        Ok(Self { set, mode, ..Self::default() })
    }

    /// The highest mode of a set. Mode 4 of the usual set takes out one piece too many, and the
    /// original then plays the first piece alone, as in mode 3.
    pub fn last_mode(set: PieceSet) -> u8 {
        let leaving_some = (set.kinds().count() - 1) / PIECES_LEFT_OUT_PER_MODE;
        if set == PieceSet::Four { leaving_some as u8 + 1 } else { leaving_some as u8 }
    }

    /// The same settings with another level.
    pub fn with_level(self, level: i8) -> Result<Self, SettingsError> {
        if !Self::LEVELS.contains(&level) {
            return Err(SettingsError::Level(level));
        }
        Ok(Self { level, ..self })
    }

    /// The same settings with another way of turning.
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// The same settings with a clock that ends the game after so many minutes.
    pub fn with_minutes(self, minutes: u8) -> Result<Self, SettingsError> {
        if !Self::MINUTES.contains(&minutes) {
            return Err(SettingsError::Minutes(minutes));
        }
        Ok(Self { minutes: Some(minutes), ..self })
    }

    /// The set of pieces.
    pub fn set(&self) -> PieceSet {
        self.set
    }

    /// The mode.
    pub fn mode(&self) -> u8 {
        self.mode
    }

    /// The level.
    pub fn level(&self) -> i8 {
        self.level
    }

    /// The way that the rotate key turns.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// After how many minutes the game ends, if it has a time limit.
    pub fn minutes(&self) -> Option<u8> {
        self.minutes
    }

    /// The clock at which the game ends, if it has a time limit.
    pub fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_mins(self.minutes?.into()))
    }

    /// How many pieces are dropped before play.
    pub fn free_pieces(&self) -> u32 {
        self.level.unsigned_abs().into()
    }

    pub(super) fn kinds_in_play(&self) -> usize {
        // Where a mode takes out one piece too many, this leaves one. See `last_mode`.
        self.set.kinds().count().abs_diff(left_out(self.mode))
    }
}
