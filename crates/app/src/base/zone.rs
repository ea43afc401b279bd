//! The player's time zone.
//!
//! jiff can find a zone by its name, but only by first listing every zone into memory.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jiff::tz::TimeZone;

use super::system_file;

const FOLDERS: [&str; 3] = ["/usr/share/zoneinfo", "/usr/share/lib/zoneinfo", "/etc/zoneinfo"];
/// Real ones have under 4 KB.
const LARGEST_FILE: u64 = 1024 * 1024;

/// The one in `TZ`, or else the system's.
pub(super) fn local() -> TimeZone {
    static CHOSEN: LazyLock<Option<TimeZone>> = LazyLock::new(|| {
        let own_folder = env::var_os("TZDIR").map(PathBuf::from);
        let folders = own_folder.into_iter().chain(FOLDERS.map(PathBuf::from));
        Some(described_by(&env::var_os("TZ")?.to_string_lossy(), folders))
    });
    CHOSEN.clone().unwrap_or_else(TimeZone::system)
}

/// `text` is a rule, a name or a path, as in tzset(3). Anything else stands for UTC.
fn described_by(text: &str, folders: impl IntoIterator<Item = PathBuf>) -> TimeZone {
    let name = text.strip_prefix(':').unwrap_or(text);
    let from_file = || folders.into_iter().find_map(|folder| read(&folder.join(name)));
    TimeZone::posix(text).ok().or_else(from_file).unwrap_or(TimeZone::UTC)
}

fn read(path: &Path) -> Option<TimeZone> {
    let bytes = system_file::read(path, LARGEST_FILE)?;
    TimeZone::tzif("Local", &bytes).ok()
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use xclassics_harness::Home;

    use super::*;

    /// The smallest file that tzfile(5) allows: one kind of time, an hour east.
    fn an_hour_east() -> Vec<u8> {
        let counts = [0, 0, 0, 0, 1, 4].map(u32::to_be_bytes).concat();
        [&b"TZif"[..], &[0; 16], &counts, &3600_i32.to_be_bytes(), b"\0\0CET\0"].concat()
    }

    #[test]
    fn a_zone_is_a_rule_a_name_or_a_path_and_otherwise_utc() {
        let home = Home::default();
        home.write("zones/Europe/Oslo", an_hour_east());
        home.write("zones/Broken", "TZif");
        let path = home.path("zones/Europe/Oslo").display().to_string();
        let cases = [
            ("AAA-13", 13),
            ("EST5EDT,M3.2.0,M11.1.0", -5),
            ("Europe/Oslo", 1),
            (":Europe/Oslo", 1),
            (&path, 1),
            ("", 0),
            ("Europe", 0),
            ("Broken", 0),
            ("/dev/zero", 0),
        ];
        for (text, hours) in cases {
            let zone = described_by(text, [home.path("none"), home.path("zones")]);
            assert_eq!(zone.to_offset(Timestamp::UNIX_EPOCH).seconds(), hours * 3600, "{text}");
        }
    }
}
