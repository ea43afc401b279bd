//! The name of a past game's file, as in `tt-x-20261225-094310Z-5d41402a.replay`.
//!
//! It holds the date, which then survives copying, and a checksum of the text.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::store::replay_file;

pub(super) fn make(program: &str, date: i64, checksum: u32) -> String {
    let time = Offset::UTC.to_datetime(Timestamp::from_second(date).unwrap_or_default());
    let day = format!("{:04}{:02}{:02}", time.year(), time.month(), time.day());
    let clock = format!("{:02}{:02}{:02}", time.hour(), time.minute(), time.second());
    replay_file::file_name(&format!("{program}-{day}-{clock}Z-{checksum:08x}"))
}

/// The date and the checksum in a name that [`make`] made.
pub(super) fn read(name: &str) -> Option<(i64, u32)> {
    let mut parts = replay_file::stem_of(name)?.rsplit('-');
    let checksum = u32::from_str_radix(parts.next()?, 16).ok()?;
    let (clock, day) = (parts.next()?.strip_suffix('Z')?, parts.next()?);
    let pair = |digits: &str, start: usize| digits.get(start..start + 2)?.parse::<i8>().ok();
    let (year, month, day) = (day.get(..4)?.parse().ok()?, pair(day, 4)?, pair(day, 6)?);
    let (hour, minute, second) = (pair(clock, 0)?, pair(clock, 2)?, pair(clock, 4)?);
    let time = DateTime::new(year, month, day, hour, minute, second, 0).ok()?;
    Some((Offset::UTC.to_timestamp(time).ok()?.as_second(), checksum))
}
