//! What is chosen before a game of xchomp.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Mazes;

/// The start level, the speed and the mazes. The default is the 1990 game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    level: u32,
    frame_micros: u32,
    mazes: Mazes,
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: 1, frame_micros: Self::USUAL_FRAME_MICROS, mazes: Mazes::default() }
    }
}

impl Settings {
    /// The levels on which a game can start.
    pub const LEVELS: RangeInclusive<u32> = 1..=1_000_000;
    /// The times that a frame can take, in microseconds.
    pub const FRAME_MICROS: RangeInclusive<u32> = 1..=1_000_000;
    /// The frame time that gives 40 frames a second.
    pub const USUAL_FRAME_MICROS: u32 = 25_000;

    /// The same settings with another start level, brought within [`Settings::LEVELS`].
    pub fn with_level(self, level: u32) -> Self {
        Self { level: within(Self::LEVELS, level), ..self }
    }

    /// The same settings with another frame time, brought within [`Settings::FRAME_MICROS`].
    pub fn with_frame_micros(self, micros: u32) -> Self {
        Self { frame_micros: within(Self::FRAME_MICROS, micros), ..self }
    }

    /// The same settings with other mazes.
    pub fn with_mazes(self, mazes: Mazes) -> Self {
        Self { mazes, ..self }
    }

    /// The start level.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The time from one frame to the next. Interludes do not depend on it.
    pub fn frame_time(&self) -> Duration {
        Duration::from_micros(self.frame_micros.into())
    }

    /// The mazes.
    pub fn mazes(&self) -> &Mazes {
        &self.mazes
    }
}

fn within(range: RangeInclusive<u32>, value: u32) -> u32 {
    value.clamp(*range.start(), *range.end())
}
