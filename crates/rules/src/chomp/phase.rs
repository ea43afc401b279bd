//! Play and its interludes: what each shows, and how long it lasts.

use std::time::Duration;

/// What is going on. Frames pass only in [`Phase::Playing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A level begins, and its symbols appear one by one.
    Symbols {
        /// How many symbols are on show, from none.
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
        /// Which of the 11 pictures is on show, from 0.
        picture: u8,
    },
    /// The last picture of the folding lingers.
    Folded,
    /// The maze with no figures.
    Bare,
    /// The level is cleared, and the player stands alone.
    Cleared,
    /// The bare maze is inverted, over and over.
    Flash {
        /// How often it has been inverted so far, from 1 to 7.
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
    pub(super) const LEVEL_BEGINS: Self = Self::Symbols { shown: 0 };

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
