//! From the wall's clock to a game's.

use std::time::Duration;

use crate::model::input::Moment;

/// How fast a replay is shown: a power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed {
    doublings: i8,
}

impl Speed {
    const SLOWEST: i8 = -3;
    const FASTEST: i8 = 5;

    pub(super) fn faster(self) -> Self {
        Self { doublings: (self.doublings + 1).min(Self::FASTEST) }
    }

    pub(super) fn slower(self) -> Self {
        Self { doublings: (self.doublings - 1).max(Self::SLOWEST) }
    }

    fn factor(self) -> u32 {
        1 << self.doublings.unsigned_abs()
    }

    fn scale(self, time: Duration) -> Duration {
        if self.doublings < 0 { time / self.factor() } else { time * self.factor() }
    }

    fn inverse(self) -> Self {
        Self { doublings: -self.doublings }
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "×{}{}", if self.doublings < 0 { "1/" } else { "" }, self.factor())
    }
}

/// A running clock. Every time is reckoned from one fixed point, so it cannot drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    since: Moment,
    clock_then: Duration,
    speed: Speed,
}

impl Pace {
    pub(super) fn new(now: Moment, clock: Duration, speed: Speed) -> Self {
        Self { since: now, clock_then: clock, speed }
    }

    pub(super) fn clock_at(self, now: Moment) -> Duration {
        self.clock_then + self.speed.scale(now.saturating_sub(self.since))
    }

    pub(super) fn moment_of(self, clock: Duration) -> Moment {
        self.since + self.speed.inverse().scale(clock.saturating_sub(self.clock_then))
    }
}
