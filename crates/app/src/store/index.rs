//! What playing each past game showed, so that a list need not play them all again.
//!
//! It is only a cache. A record is believed while its file has the same size and date, and one
//! that is damaged or missing is worked out again. So nobody needs a lock.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};
use xclassics_rules::GameId;

use super::files::{LONGEST_REPLAY, MEBIBYTE, parse_replay, read_kept};
use super::notes;
use super::write::{self, Writers};
use crate::base::problem::{Outcome, Problem};
use crate::base::text::decode;
use crate::game::{Scoring, played, summary_of};
use crate::records::{Accuracy, GameSummary, PlayChecksum, RivalSummary, StoredGameId};

/// This begins each record. A change to what a record holds or means needs a new one.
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
pub(super) struct IndexRecord {
    /// The path from the data folder.
    pub(super) file: String,
    pub(super) stamp: Stamp,
    /// The checksum of the file's bytes.
    pub(super) checksum: u32,
    #[serde(with = "StoredGameId")]
    pub(super) id: Option<GameId>,
    pub(super) play: PlayChecksum,
    pub(super) summary: GameSummary,
    pub(super) rival: Option<Box<RivalSummary>>,
    pub(super) accuracy: Accuracy,
}

fn encoding() -> impl Config {
    config::standard().with_limit::<LONGEST_RECORD>()
}

impl IndexRecord {
    fn to_bytes(&self) -> Vec<u8> {
        let body = bincode::serde::encode_to_vec(self, encoding()).unwrap_or_default();
        [MARK.as_slice(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    /// The record with which `bytes` begin, and what follows it.
    fn split_from(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let bytes = bytes.strip_prefix(MARK)?;
        let (record, length) = bincode::serde::borrow_decode_from_slice(bytes, encoding()).ok()?;
        let (body, rest) = bytes.split_at_checked(length)?;
        let checksum = crc32fast::hash(body).to_le_bytes();
        let after_record = rest.strip_prefix(&checksum)?;
        Some((record, after_record))
    }

    /// Plays a file to its end. There is no record for a file that has gone, or for one that
    /// neither its name nor its text says is this game's.
    fn by_playing<G: Scoring>(data: &Path, file: String, stamp: Stamp) -> Outcome<Option<Self>> {
        let path = data.join(&file);
        let Some(bytes) = read_kept(&path, LONGEST_REPLAY)? else { return Ok(None) };
        let end = match parse_replay::<G>(&path, &bytes) {
            Ok((replay, _doubts)) => played(replay),
            Err(problem) if file.contains(G::NAME) => return Err(problem),
            Err(_) => return Ok(None),
        };
        Ok(Some(Self {
            file,
            stamp,
            checksum: crc32fast::hash(&bytes),
            id: end.replay().id,
            play: PlayChecksum::of(end.replay()),
            summary: summary_of(end.replay(), end.game()),
            rival: notes::rival_summary::<G>(&decode(&bytes)).map(Box::new),
            accuracy: Accuracy::NotMeasured,
        }))
    }
}

pub(super) fn path(data: &Path, program: &str) -> PathBuf {
    data.join(format!("{program}.index"))
}

/// The sound records, the oldest first. Damage costs only the records that it touches.
pub(super) fn read(path: &Path) -> Vec<IndexRecord> {
    let Ok(Some(bytes)) = read_kept(path, LONGEST_INDEX) else { return Vec::new() };
    let mut records = Vec::new();
    let mut rest = bytes.as_slice();
    while !rest.is_empty() {
        match IndexRecord::split_from(rest) {
            Some((record, after_record)) => {
                records.push(record);
                rest = after_record;
            }
            // The next sound record may begin at any byte.
            None => rest = &rest[1..],
        }
    }
    records
}

/// A record for each of the files that is a replay. The index is mended if it says otherwise.
pub(super) fn records_of<G: Scoring>(
    data: &Path,
    files: impl Iterator<Item = (String, Stamp)>,
    notices: &mut Vec<Problem>,
) -> Vec<IndexRecord> {
    let index = path(data, G::NAME);
    let mut records = read(&index);
    let mut to_play: BTreeMap<String, Stamp> = files.collect();
    let mut has_changed = false;
    records.retain(|record| {
        let is_current = to_play.get(&record.file) == Some(&record.stamp);
        if is_current {
            to_play.remove(&record.file);
        } else {
            has_changed = true;
        }
        is_current
    });
    for (file, stamp) in to_play {
        match IndexRecord::by_playing::<G>(data, file, stamp) {
            Ok(Some(record)) => {
                records.push(record);
                has_changed = true;
            }
            Ok(None) => {}
            Err(problem) => notices.push(problem.so("it is not listed")),
        }
    }
    // Games of one instant must not change places with the state of the index.
    records.sort_unstable_by(|one, other| one.file.cmp(&other.file));
    if has_changed {
        write(&index, &records);
    }
    records
}

/// Adds a game's accuracy to the record of its file.
pub(super) fn note_accuracy(data: &Path, program: &str, file: &Path, accuracy: Accuracy) {
    let index = path(data, program);
    let mut records = read(&index);
    if let Some(record) = records.iter_mut().find(|record| data.join(&record.file) == file) {
        record.accuracy = accuracy;
        write(&index, &records);
    }
}

/// A failure only makes the next list slower.
fn write(path: &Path, records: &[IndexRecord]) {
    let bytes: Vec<u8> = records.iter().flat_map(IndexRecord::to_bytes).collect();
    let _ = write::replace(path, &bytes, Writers::Owner);
}
