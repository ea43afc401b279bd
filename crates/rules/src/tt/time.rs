//! Between tt's clock and the whole milliseconds in which a replay gives its keys.

use std::time::Duration;

use crate::Time;

const NANOS_PER_MILLISECOND: u32 = 1_000_000;

/// The first whole millisecond from `clock` on.
pub(super) fn time_at(clock: Duration) -> Time {
    let has_fraction = !clock.subsec_nanos().is_multiple_of(NANOS_PER_MILLISECOND);
    Time(u32::try_from(clock.as_millis() + u128::from(has_fraction)).unwrap_or(u32::MAX))
}

pub(super) fn clock_at(time: Time) -> Duration {
    Duration::from_millis(time.0.into())
}
