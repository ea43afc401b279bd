//! Dates and times as the player reads them.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

fn local(seconds_since_1970: i64) -> Option<DateTime> {
    Timestamp::from_second(seconds_since_1970).ok().map(|it| TimeZone::system().to_datetime(it))
}

/// As in 2026-12-25.
pub(crate) fn local_day(seconds_since_1970: i64) -> String {
    local(seconds_since_1970).map(|time| time.date().to_string()).unwrap_or_default()
}

/// As in 2026-12-25 09:30.
pub(crate) fn local_day_and_time(seconds_since_1970: i64) -> String {
    let show = |it: DateTime| format!("{} {:02}:{:02}", it.date(), it.hour(), it.minute());
    local(seconds_since_1970).map(show).unwrap_or_default()
}

/// As in 3:07.
pub(crate) fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
