//! Past games: a replay for each game that ended.

mod index;
mod name;

pub(super) use index::Facts;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use xclassics_rules::{Origin, Replay};

use super::folder::{entries_of, file_behind};
use super::read::{LONGEST_REPLAY, read_kept};
use super::write::{self, Writers};
use super::{Places, replay_file};
use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::model::history::{PastGame, PastId};
use crate::model::scoring::Scoring;
use index::{Record, Stamp};

const FOLDER: &str = "history";

pub(crate) struct History<'a, G> {
    places: &'a Places,
    game: PhantomData<G>,
}

impl<'a, G: Scoring> History<'a, G> {
    pub(crate) fn new(places: &'a Places) -> Self {
        Self { places, game: PhantomData }
    }

    /// Keeping the same game twice keeps it once.
    pub(super) fn keep(&self, text: &[u8], date: i64, facts: &Facts) -> Outcome {
        let checksum = crc32fast::hash(text);
        let file = format!("{FOLDER}/{}", name::make(G::NAME, date, checksum));
        let path = self.places.data()?.join(&file);
        self.places.make_room_for(&path)?;
        write::replace(&path, text, Writers::Owner)?;
        if let Ok(written) = fs::metadata(&path) {
            let record =
                Record { file, stamp: Stamp::of(&written), checksum, facts: facts.clone() };
            index::append(&self.index()?, &record);
        }
        Ok(())
    }

    /// Copies a replay that is about to be replaced, unless it is here already or is none.
    pub(super) fn adopt(&self, path: &Path) -> Outcome {
        let (Ok(found), Ok(Some(bytes))) = (fs::metadata(path), read_kept(path, LONGEST_REPLAY))
        else {
            return Ok(());
        };
        let checksum = crc32fast::hash(&bytes);
        let is_copy = |name: &str| name::read(name).is_some_and(|(_, sum)| sum == checksum);
        let mut kept = entries_of(&self.places.data()?.join(FOLDER));
        if kept.any(|entry| entry.file_name().to_str().is_some_and(is_copy)) {
            return Ok(());
        }
        let Ok(facts) = facts_of::<G>(path, bytes.clone()) else { return Ok(()) };
        self.keep(&bytes, Stamp::of(&found).seconds, &facts)
    }

    /// The newest first. Each replay that cannot be read adds a notice.
    pub(crate) fn list(&self, notices: &mut Vec<Problem>) -> Vec<PastGame> {
        let (Ok(data), Ok(index)) = (self.places.data(), self.index()) else { return Vec::new() };
        let with_date = |record: Record| (name::read(&record.file).map(|(date, _)| date), record);
        let mut records =
            Vec::from_iter(self.records(&data, &index, notices).into_iter().map(with_date));
        // A file that has no date in its name may be a copy, as `-last` is of the latest game.
        let dated = records.iter().filter(|(date, _)| date.is_some());
        let mut seen: HashSet<u32> = dated.map(|(_, record)| record.checksum).collect();
        records.retain(|(date, record)| date.is_some() || seen.insert(record.checksum));
        records.sort_by_cached_key(|(date, Record { stamp, .. })| {
            Reverse((date.unwrap_or(stamp.seconds), stamp.modified()))
        });
        records.into_iter().map(|(date, record)| past_game(&data, date, record)).collect()
    }

    /// One for each replay that is there now. The index is mended if it says otherwise.
    fn records(&self, data: &Path, index: &Path, notices: &mut Vec<Problem>) -> Vec<Record> {
        let cached = index::read(index);
        let (cached_count, mut reused_count) = (cached.len(), 0);
        let mut cached: HashMap<String, Record> =
            cached.into_iter().map(|record| (record.file.clone(), record)).collect();
        let mut records = Vec::with_capacity(cached_count);
        for (file, stamp) in files(data, G::NAME) {
            if let Some(record) = cached.remove(&file).filter(|record| record.stamp == stamp) {
                reused_count += 1;
                records.push(record);
            } else {
                match play::<G>(data, file, stamp) {
                    Ok(record) => records.extend(record),
                    Err(problem) => notices.push(problem.so("it is not listed")),
                }
            }
        }
        if reused_count != cached_count || reused_count != records.len() {
            index::rewrite(index, &records);
        }
        records
    }

    fn index(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(format!("{}.index", G::NAME)))
    }
}

/// The replays that may be a program's, each as its path from the data folder. One that was put
/// here by hand can have any name.
fn files(data: &Path, program: &'static str) -> impl Iterator<Item = (String, Stamp)> {
    [FOLDER, replay_file::LAST_AND_BEST].into_iter().flat_map(move |folder| {
        entries_of(&data.join(folder)).filter_map(move |entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_candidate = name.starts_with(program) || name::read(&name).is_none();
            replay_file::stem_of(&name).filter(|_| is_candidate)?;
            Some((format!("{folder}/{name}"), Stamp::of(&file_behind(&entry)?)))
        })
    })
}

/// `None` for a file that has gone, or that neither its name nor its text says is this game's.
fn play<G: Scoring>(data: &Path, file: String, stamp: Stamp) -> Outcome<Option<Record>> {
    let path = data.join(&file);
    let Some(bytes) = read_kept(&path, LONGEST_REPLAY)? else { return Ok(None) };
    let checksum = crc32fast::hash(&bytes);
    match facts_of::<G>(&path, bytes) {
        Ok(facts) => Ok(Some(Record { file, stamp, checksum, facts })),
        Err(problem) if file.contains(G::NAME) => Err(problem),
        Err(_) => Ok(None),
    }
}

fn facts_of<G: Scoring>(path: &Path, bytes: Vec<u8>) -> Outcome<Facts> {
    let replay: Replay<G> =
        message::read_replay(&bytes).map_err(|error| Problem::at(path, error))?;
    let end = replay_file::played(replay);
    Ok(Facts::of(end.replay(), end.game()))
}

fn past_game(data: &Path, named_date: Option<i64>, record: Record) -> PastGame {
    let Record { file, stamp, facts, .. } = record;
    let (date, origin) = (named_date.unwrap_or(stamp.seconds), facts.origin());
    let Facts { player, seed, table, variant, stats, is_usual, .. } = facts;
    let (id, is_practice) = (PastId(data.join(file).into()), !is_usual || origin != Origin::Fresh);
    PastGame { id, player, date, seed, table, variant, stats, is_practice, origin, is_usual }
}
