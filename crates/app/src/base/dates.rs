//! Dates and times as the player reads them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;

use super::problem::{Outcome, Problem};

/// Few seeds that are drawn by chance look like a date in these years.
const YEARS: RangeInclusive<i16> = 1900..=2099;
/// The clocks of two machines that share a home may differ by this much.
const CLOCK_SKEW_SECONDS: i64 = 300;
const UNREADABLE_ZONE: &str = "cannot read this time zone";
/// These folders of the zone database repeat its zones, and jiff leaves them out.
const COPIES_OF_ZONES: [&str; 2] = ["posix/", "right/"];
/// Any dates for summer time will do, to learn whether such dates are all that a zone lacks.
const SUMMER_TIME_DATES: &str = "M3.5.0,M10.5.0";

static ZONE: LazyLock<Outcome<TimeZone>> = LazyLock::new(|| match std::env::var_os("TZ") {
    Some(value) => {
        let value = value.to_string_lossy();
        zone_of_variable(&value).map_err(|cause| unknown_zone(&format!("TZ={value}"), cause))
    }
    None => TimeZone::try_system().map_err(|_| unknown_zone("/etc/localtime", UNREADABLE_ZONE)),
});

/// The zone that `TZ` stands for, given its value, or why there is none.
fn zone_of_variable(value: &str) -> Result<TimeZone, &'static str> {
    let name = value.trim_start_matches(':');
    // jiff would read a device or a pipe for ever.
    if std::fs::metadata(name).is_ok_and(|found| !found.is_file()) {
        return Err(UNREADABLE_ZONE);
    }
    let zone = match COPIES_OF_ZONES.iter().find_map(|folder| name.strip_prefix(folder)) {
        Some(original) => TimeZone::get(original),
        None => TimeZone::try_system(),
    };
    zone.map_err(|_| {
        // POSIX leaves the dates of CET-1CEST to each system, and most take those of the USA.
        let lacks_only_dates = TimeZone::posix(&format!("{value},{SUMMER_TIME_DATES}")).is_ok();
        if lacks_only_dates { "it has no dates for summer time" } else { UNREADABLE_ZONE }
    })
}

fn unknown_zone(source: &str, cause: &str) -> Problem {
    Problem::new(format!("{source}: {cause}"))
        .so("dates are in UTC until TZ names a place, such as Europe/Berlin")
}

/// Why dates are not local, if they are not.
pub(crate) fn zone_problem() -> Option<Problem> {
    ZONE.clone().err()
}

/// A time in seconds since 1970.
pub(crate) fn seconds(time: SystemTime) -> i64 {
    Timestamp::try_from(time).map_or(0, Timestamp::as_second)
}

/// Whether a date comes from a clock that was wrong, and so says nothing of what came last.
pub(crate) fn is_in_future(seconds_since_1970: i64) -> bool {
    seconds_since_1970 > seconds(SystemTime::now()) + CLOCK_SKEW_SECONDS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(Date);

impl Day {
    /// The day where the player is. A clock that is far out gives the first day of 1970.
    pub(crate) fn today() -> Self {
        let today = local(seconds(SystemTime::now())).and_then(|now| Self::of(now.date()));
        today.unwrap_or(Self::fixed(1970, 1, 1))
    }

    /// The day as one number, as in 20261225.
    pub(crate) fn number(self) -> u32 {
        self.0.year() as u32 * 10_000 + self.0.month() as u32 * 100 + self.0.day() as u32
    }

    pub(crate) fn of_number(number: u32) -> Option<Self> {
        let year = i16::try_from(number / 10_000).ok()?;
        let month = (number / 100 % 100) as i8;
        let day = (number % 100) as i8;
        Self::of(Date::new(year, month, day).ok()?)
    }

    pub(crate) const fn fixed(year: i16, month: i8, day: i8) -> Self {
        Self(Date::constant(year, month, day))
    }

    pub(crate) fn day_before(self) -> Option<Self> {
        Self::of(self.0.yesterday().ok()?)
    }

    fn of(date: Date) -> Option<Self> {
        YEARS.contains(&date.year()).then_some(Self(date))
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = Vec::from_iter(text.trim().split(['-', '/', '.']).map(str::parse::<u32>));
        let number = match parts[..] {
            [Ok(number)] => Some(number),
            [Ok(year @ ..10_000), Ok(month @ ..100), Ok(day @ ..100)] => {
                Some(year * 10_000 + month * 100 + day)
            }
            _ => None,
        };
        let (first, last) = YEARS.into_inner();
        number
            .and_then(Self::of_number)
            .ok_or(format!("it must be a day from {first} to {last}, as in 2026-12-25"))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

fn local(seconds_since_1970: i64) -> Option<DateTime> {
    let zone = ZONE.clone().unwrap_or(TimeZone::UTC);
    let timestamp = Timestamp::from_second(seconds_since_1970).ok()?;
    Some(zone.to_datetime(timestamp))
}

/// The day where the player is, as in 2026-12-25.
pub(crate) fn local_day(seconds_since_1970: i64) -> String {
    local(seconds_since_1970).map(|time| time.date().to_string()).unwrap_or_default()
}

/// The day and the time where the player is, as in 2026-12-25 09:30.
pub(crate) fn local_day_and_time(seconds_since_1970: i64) -> String {
    match local(seconds_since_1970) {
        Some(time) => format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute()),
        None => String::new(),
    }
}

/// A length of time in minutes and seconds, as in 3:07.
pub(crate) fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_reads_with_the_year_first_and_must_exist() {
        for text in ["2026-01-05", "2026/1/5", "20260105"] {
            assert_eq!(text.parse().map(Day::number), Ok(20_260_105), "{text}");
        }
        for text in
            ["", "2026-02-30", "05-01-2026", "2026-01", "1-1-1", "4294967295", "99999999-1-1"]
        {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
