//! Reading files, each up to a limit, and text however it was saved.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rustix::fs::OFlags;
use xclassics_rules::chomp::Mazes;
use xclassics_rules::{Game, Replay};

use crate::problem::{Outcome, Problem};
use crate::scores::{self, Entry};

pub(super) const MEBIBYTE: usize = 1 << 20;
pub(super) const LONGEST_REPLAY: usize = 64 * MEBIBYTE;

pub(crate) fn read_replay<G: Game>(path: &Path) -> Outcome<Replay<G>> {
    decode(read_named(path, LONGEST_REPLAY)?).parse().map_err(|error| Problem::at(path, error))
}

pub(crate) fn read_mazes(path: &Path) -> Outcome<Mazes> {
    decode(read_named(path, MEBIBYTE)?).parse().map_err(|error| Problem::at(path, error))
}

pub(crate) fn read_old_scores(path: &Path) -> Outcome<Vec<Entry>> {
    let entries = scores::read_ttscores(&read_named(path, MEBIBYTE)?);
    entries.map_err(|cause| Problem::at(path, format!("not a ttscores file: {cause}")))
}

/// A file that the user named for reading, which may well be a pipe.
fn read_named(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    read_limited(path, File::open(path), limit)
}

/// A file that the program keeps, or `None` if there is none. A pipe there cannot hold it up.
pub(super) fn read_kept(path: &Path, limit: usize) -> Outcome<Option<Vec<u8>>> {
    match OpenOptions::new().read(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        file => read_limited(path, file, limit).map(Some),
    }
}

fn read_limited(path: &Path, file: io::Result<File>, limit: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Problem::io(path, "cannot read", &error))? > limit {
        return Err(Problem::at(
            path,
            format!("larger than the limit of {} MiB", limit / MEBIBYTE),
        ));
    }
    Ok(bytes)
}

/// Text in UTF-8, in UTF-16 with its byte order mark, or else in Latin-1.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes)
                .unwrap_or_else(|error| utf8_or_latin1(error.as_bytes()));
        }
    };
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub(crate) fn utf8_or_latin1(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_in_each_encoding() {
        assert_eq!(decode("Zoë".into()), "Zoë");
        assert_eq!(decode(b"Zo\xeb".into()), "Zoë");
        assert_eq!(decode(b"\xff\xfeZ\0o\0\xeb\0".into()), "\u{feff}Zoë");
        assert_eq!(decode(b"\xfe\xff\0Z\0o\0\xeb".into()), "\u{feff}Zoë");
    }
}
