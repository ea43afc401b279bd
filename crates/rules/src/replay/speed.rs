//! How fast the clock ran for the player.

use std::ops::RangeInclusive;

/// The pace of a game's clock, in per cent of real time.
///
/// It is for whoever drives the game to apply. No rule, time or trace depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u8);

impl Speed {
    /// The speeds that there are.
    pub const PERCENTS: RangeInclusive<u8> = 10..=100;
    /// Real time.
    pub const FULL: Self = Self(100);

    /// The speed of so many per cent, if that is within [`Speed::PERCENTS`].
    pub fn new(percent: u8) -> Option<Self> {
        Self::PERCENTS.contains(&percent).then_some(Self(percent))
    }

    /// In per cent.
    pub fn percent(self) -> u8 {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::FULL
    }
}
