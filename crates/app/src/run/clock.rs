//! The one clock.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use crate::input::Moment;

#[cfg(any(target_os = "linux", target_os = "android", target_os = "openbsd"))]
const CLOCK: ClockId = ClockId::Boottime;
#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "openbsd")))]
const CLOCK: ClockId = ClockId::Monotonic;

/// `Instant` will not do: it stands still during a suspend.
pub(crate) fn now() -> Moment {
    Duration::try_from(clock_gettime(CLOCK)).unwrap_or_default()
}
