//! What playing each past game showed, so that a list need not play them all again.
//!
//! It is only a cache. A record is believed while its file has the same size and date, and one
//! that is damaged or missing is worked out again. So nobody needs a lock.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};
use xclassics_rules::GameId;

use super::files::{MEBIBYTE, read_kept};
use super::write::{self, Writers};
use crate::records::{GameSummary, PlayChecksum, RivalSummary, StoredGameId};

/// Begins each record. A change to what a record holds or means needs a new one.
const MARK: &[u8; 4] = b"XCP3";
const LONGEST_RECORD: usize = 4096;
const LONGEST_INDEX: usize = 256 * MEBIBYTE;

/// Which version of a file was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    size: u64,
    pub(super) seconds: i64,
    nanoseconds: i64,
}

impl Stamp {
    pub(super) fn of(file: &Metadata) -> Self {
        Self { size: file.size(), seconds: file.mtime(), nanoseconds: file.mtime_nsec() }
    }

    pub(super) fn modified(self) -> impl Ord {
        (self.seconds, self.nanoseconds)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    /// The path from the data folder.
    pub(super) file: String,
    pub(super) stamp: Stamp,
    /// Of the file's bytes.
    pub(super) checksum: u32,
    #[serde(with = "StoredGameId")]
    pub(super) id: Option<GameId>,
    pub(super) play: PlayChecksum,
    pub(super) summary: GameSummary,
    pub(super) rival: Option<Box<RivalSummary>>,
}

fn encoding() -> impl Config {
    config::standard().with_limit::<LONGEST_RECORD>()
}

impl Record {
    fn to_bytes(&self) -> Vec<u8> {
        let body = bincode::serde::encode_to_vec(self, encoding()).unwrap_or_default();
        [MARK.as_slice(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    /// The record with which `bytes` begin, and what follows it.
    fn split_from(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let bytes = bytes.strip_prefix(MARK)?;
        let (record, length) = bincode::serde::borrow_decode_from_slice(bytes, encoding()).ok()?;
        let (body, rest) = bytes.split_at_checked(length)?;
        Some((record, rest.strip_prefix(&crc32fast::hash(body).to_le_bytes())?))
    }
}

pub(super) fn path(data: &Path, program: &str) -> PathBuf {
    data.join(format!("{program}.index"))
}

/// The sound records, the oldest first. Damage costs only the records that it touches.
pub(super) fn read(path: &Path) -> Vec<Record> {
    let bytes = read_kept(path, LONGEST_INDEX).ok().flatten().unwrap_or_default();
    let (mut records, mut rest) = (Vec::new(), bytes.as_slice());
    while let [_, after_one_byte @ ..] = rest {
        let (record, after) = Record::split_from(rest).unzip();
        records.extend(record);
        rest = after.unwrap_or(after_one_byte);
    }
    records
}

/// A failure only makes the next list slower.
pub(super) fn write(path: &Path, records: &[Record]) {
    let bytes: Vec<u8> = records.iter().flat_map(Record::to_bytes).collect();
    let _ = write::replace(path, &bytes, Writers::Owner);
}
