//! The session's clock, and the way from it to a game's.

use std::time::Duration;

use crate::input::Moment;

/// How long a window manager may take to give a new window its place.
const SETTLING_TIME: Duration = Duration::from_secs(2);

pub(super) struct Clock {
    /// The moment of the last tick.
    pub(super) now: Moment,
    /// Until this moment, or the first key, a change of size is the window manager's and not the player's.
    pub(super) settles_at: Moment,
    /// When inputs count again after a stall. It is `None` until the picture has caught up.
    pub(super) inputs_from: Option<Moment>,
    /// Whether each refresh of the monitor brings a tick.
    pub(super) has_refreshes: bool,
}

impl Clock {
    pub(super) fn new(now: Moment) -> Self {
        Self { now, settles_at: now + SETTLING_TIME, inputs_from: Some(now), has_refreshes: false }
    }

    pub(super) fn takes_inputs(&self) -> bool {
        self.inputs_from.is_some_and(|moment| moment <= self.now)
    }
}

/// How fast a game's clock runs, in thousandths of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rate(pub(super) u32);

impl Rate {
    pub(super) const REAL_TIME: Self = Self(1000);

    pub(super) fn of_percent(percent: u32) -> Self {
        Self(percent * Self::REAL_TIME.0 / 100)
    }
}

/// A running clock. Every time is reckoned from one fixed point, so it cannot drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    since: Moment,
    clock_then: Duration,
    pub(super) rate: Rate,
}

impl Pace {
    pub(super) fn new(now: Moment, clock: Duration, rate: Rate) -> Self {
        Self { since: now, clock_then: clock, rate }
    }

    pub(super) fn clock_at(self, now: Moment) -> Duration {
        self.clock_then + scaled(now.saturating_sub(self.since), self.rate, Rate::REAL_TIME)
    }

    pub(super) fn moment_of(self, clock: Duration) -> Moment {
        self.since + scaled(clock.saturating_sub(self.clock_then), Rate::REAL_TIME, self.rate)
    }
}

/// The result is rounded up, so that the clock has reached a time by the moment that was reckoned for it.
fn scaled(time: Duration, times: Rate, over: Rate) -> Duration {
    if times == over {
        return time;
    }
    Duration::from_nanos((time.as_nanos() * u128::from(times.0)).div_ceil(over.0.into()) as u64)
}
