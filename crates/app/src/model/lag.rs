//! How far the picture is behind the game.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lag {
    /// The link is slow or has stopped.
    Unforeseen(Duration),
    /// Much of the screen is being drawn anew, which takes a slow line a while.
    Redrawing(Duration),
}

impl Lag {
    pub(crate) fn time(self) -> Duration {
        let (Self::Unforeseen(time) | Self::Redrawing(time)) = self;
        time
    }
}

impl Default for Lag {
    fn default() -> Self {
        Self::Unforeseen(Duration::ZERO)
    }
}
