//! Play and its interludes: how long each lasts, and what follows it.

use std::time::Duration;

use super::{Chomp, Event, Symbol};
use crate::Cue;

const FOLDING_PICTURES: u8 = 11;
const FLASHES: u8 = 7;

/// What is going on. Frames pass only in [`Phase::Playing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A level begins, and its symbols appear one by one.
    Symbols {
        /// How many are on show, from 1.
        shown: u32,
    },
    /// "READY!", with no figures.
    Ready,
    /// The figures stand still at their starts.
    Poised,
    /// Frames pass.
    Playing,
    /// A ghost has been eaten, and its value stands in place of the player.
    Feast {
        /// The index of the ghost, which is hidden.
        ghost: usize,
        /// The points that it gave.
        value: u32,
    },
    /// The player has been caught, and all is frozen.
    Caught,
    /// The ghosts have vanished.
    Alone,
    /// The mouth folds away.
    Folding {
        /// Which of the 11 pictures, from 0.
        picture: u8,
    },
    /// The last of those pictures lingers.
    Folded,
    /// The maze with no figures.
    Bare,
    /// The level is cleared, and the player stands alone.
    Cleared,
    /// The bare maze is inverted, over and over.
    Flash {
        /// How often so far, from 1 to 7.
        inversions: u8,
    },
    /// The maze is gone.
    Blank,
    /// "GAME OVER".
    GameOver,
    /// Nothing more happens.
    Over,
}

impl Phase {
    pub(super) const LEVEL_BEGINS: Self = Self::Symbols { shown: 1 };

    pub(super) fn length(self, frame_time: Duration) -> Option<Duration> {
        let milliseconds = match self {
            Self::Playing => return Some(frame_time),
            Self::Over => return None,
            Self::Symbols { .. } => 100,
            Self::Folding { .. } => 125,
            Self::Folded => 150,
            Self::Flash { .. } => 350,
            Self::Feast { .. } | Self::Caught | Self::Alone => 1000,
            Self::Ready | Self::Poised | Self::Bare | Self::Cleared | Self::Blank => 2000,
            Self::GameOver => 3000,
        };
        Some(Duration::from_millis(milliseconds))
    }
}

impl Chomp {
    pub(super) fn leave_phase(&mut self) -> Option<Event> {
        self.phase = match self.phase {
            Phase::Poised | Phase::Playing => return self.begin_frame(),
            Phase::Feast { ghost, .. } => return self.continue_frame(ghost + 1),

            Phase::Symbols { shown } if shown < self.level.min(Symbol::ON_SHOW) => {
                Phase::Symbols { shown: shown + 1 }
            }
            Phase::Symbols { .. } => {
                if self.frames_begun == 0 {
                    self.cues.push(Cue::Started);
                }
                Phase::Ready
            }
            Phase::Ready => Phase::Poised,

            Phase::Caught => Phase::Alone,
            Phase::Alone => Phase::Folding { picture: 0 },
            Phase::Folding { picture } if picture + 1 < FOLDING_PICTURES => {
                Phase::Folding { picture: picture + 1 }
            }
            Phase::Folding { .. } => Phase::Folded,
            Phase::Folded => Phase::Bare,
            Phase::Bare if self.lives == 0 => Phase::GameOver,
            Phase::Bare => {
                self.begin_life();
                Phase::Ready
            }
            Phase::GameOver | Phase::Over => Phase::Over,

            Phase::Cleared => Phase::Flash { inversions: 1 },
            Phase::Flash { inversions } if inversions < FLASHES => {
                Phase::Flash { inversions: inversions + 1 }
            }
            Phase::Flash { .. } => Phase::Blank,
            Phase::Blank => {
                self.begin_next_level();
                Phase::LEVEL_BEGINS
            }
        };
        None
    }
}
