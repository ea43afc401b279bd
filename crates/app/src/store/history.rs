//! Past games: a replay for each game that ended, and copies of the last one and the best ones.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use xclassics_rules::Replay;

use super::files::{
    LONGEST_REPLAY, REPLAY_ENDING, entries_of, file_behind, read_kept, unique_safe_name,
};
use super::index::{self, IndexRecord, Stamp};
use super::places::Places;
use super::write::{self, WriteError, Writers};
use crate::base::dates::is_in_future;
use crate::base::problem::{Outcome, Problem};
use crate::game::{Scoring, played, summary_of};
use crate::records::{CountsFor, History, PastGame, PlayChecksum, ReplayFile, Variant};

pub(super) const GAMES: &str = "history";
pub(super) const COPIES: &str = "replays";
const FRIENDS: &str = "friends";
const TIME_IN_NAMES: &str = "%Y%m%d-%H%M%SZ";
const LENGTH_OF_TIME_IN_NAMES: usize = "20261225-094310Z".len();

pub(crate) struct HistoryFolder<G> {
    places: Places,
    game: PhantomData<G>,
}

impl<G: Scoring> HistoryFolder<G> {
    pub(crate) fn new(places: Places) -> Self {
        Self { places, game: PhantomData }
    }

    pub(super) fn keep(&self, text: &[u8], date: i64) -> Outcome {
        let time = Timestamp::from_second(date).unwrap_or_default().strftime(TIME_IN_NAMES);
        let path = self.path(GAMES, &format!("{time}-{:08x}", crc32fast::hash(text)))?;
        write::replace(&path, text, Writers::Owner)
    }

    /// Keeps a replay from outside, if it is a try at a challenge and was not played here.
    pub(super) fn keep_friends(&self, replay: Replay<G>) -> Outcome {
        let end = played(replay);
        let replay = end.replay();
        let counts_for = summary_of(replay, end.game()).conditions.counts_for();
        if !matches!(counts_for, CountsFor::Try(_)) {
            return Ok(());
        }
        let history = self.list(&mut Vec::new());
        if history.has_original_of(replay.id, PlayChecksum::of(replay)) {
            return Ok(());
        }
        let text = replay.to_string();
        let path = self.path(FRIENDS, &format!("{:08x}", crc32fast::hash(text.as_bytes())))?;
        write::replace(&path, text.as_bytes(), Writers::Owner)
    }

    pub(super) fn copy_last(&self, text: &str) -> Result<(), WriteError> {
        self.copy("last", text)
    }

    pub(super) fn copy_best(
        &self,
        player: &str,
        variant: &Variant,
        text: &str,
    ) -> Result<(), WriteError> {
        self.copy(&format!("best-{}{}", unique_safe_name(player), variant.tag), text)
    }

    fn copy(&self, name: &str, text: &str) -> Result<(), WriteError> {
        let path = self.path(COPIES, name)?;
        write::refuse_read_only(&path)
            .map_err(|problem| WriteError::Refused(problem.so("left alone")))?;
        self.adopt_copies()?;
        Ok(write::replace(&path, text.as_bytes(), Writers::Owner)?)
    }

    /// The first release kept only the last and the best games. Once, those join the others, and a
    /// mark then says that they are mere copies: a game that is deleted does not come back by them.
    fn adopt_copies(&self) -> Outcome {
        let data = self.places.data()?;
        let mark = data.join(COPIES).join(format!(".{}-copies", G::NAME));
        if mark.exists() {
            return Ok(());
        }
        let mut kept_checksums = HashSet::new();
        for entry in entries_of(&data.join(GAMES)) {
            if let Some(name) = entry.file_name().to_str().and_then(DatedName::read) {
                kept_checksums.insert(name.checksum);
            }
        }
        for (file, stamp) in replays_in(&data, COPIES, G::NAME) {
            if !is_copy(&file, G::NAME) {
                continue;
            }
            let bytes = read_kept(&data.join(file), LONGEST_REPLAY)?.unwrap_or_default();
            let is_new = kept_checksums.insert(crc32fast::hash(&bytes));
            if is_new {
                self.keep(&bytes, stamp.seconds)?;
            }
        }
        write::replace(&mark, b"", Writers::Owner)
    }

    /// Lists the past games, the latest first. Each replay that cannot be read adds a notice.
    pub(crate) fn list(&self, notices: &mut Vec<Problem>) -> History {
        let Ok(data) = self.places.data() else { return History::default() };
        let are_copies_adopted = data.join(COPIES).is_dir() && self.adopt_copies().is_ok();
        let files = [GAMES, COPIES, FRIENDS]
            .into_iter()
            .flat_map(|folder| replays_in(&data, folder, G::NAME))
            .filter(|(file, _)| !(are_copies_adopted && is_copy(file, G::NAME)));
        let mut records = index::records_of::<G>(&data, files, notices);
        remove_undated_copies(&mut records);
        records.sort_by_cached_key(|record| {
            let date = date_of(record);
            (is_in_future(date), Reverse((date, record.stamp.modified())))
        });

        let friends_records: Vec<IndexRecord> =
            records.extract_if(.., |record| record.file.starts_with(FRIENDS)).collect();
        let mut history = History { games: past_games(&data, records), friends: Vec::new() };
        let mut friends = past_games(&data, friends_records);
        friends.retain(|game| !history.has_original_of(game.id, game.play));
        history.friends = friends;
        history
    }

    /// Makes the folder for one of this game's replays.
    fn path(&self, folder: &str, name: &str) -> Outcome<PathBuf> {
        let path =
            self.places.data()?.join(folder).join(format!("{}-{name}{REPLAY_ENDING}", G::NAME));
        self.places.make_room_for(&path)?;
        Ok(path)
    }
}

/// A file that has no date in its name may be a copy of one that has.
fn remove_undated_copies(records: &mut Vec<IndexRecord>) {
    let undated: Vec<IndexRecord> =
        records.extract_if(.., |record| DatedName::read(&record.file).is_none()).collect();
    let mut checksums: HashSet<u32> = records.iter().map(|record| record.checksum).collect();
    for record in undated {
        let is_new = checksums.insert(record.checksum);
        if is_new {
            records.push(record);
        }
    }
}

/// Where several records are of one game, only the first is listed.
fn past_games(data: &Path, mut records: Vec<IndexRecord>) -> Vec<PastGame> {
    let mut ids = HashSet::with_capacity(records.len());
    records.retain(|record| record.id.is_none_or(|id| ids.insert(id)));
    let past_game = |record: IndexRecord| PastGame {
        date: date_of(&record),
        file: ReplayFile(data.join(record.file).into()),
        id: record.id,
        play: record.play,
        summary: record.summary,
        rival: record.rival,
        accuracy: record.accuracy,
    };
    records.into_iter().map(past_game).collect()
}

/// What a name such as `tt-x-20261225-094310Z-5d41402a.replay` says.
pub(super) struct DatedName {
    /// When the game ended, in seconds since 1970.
    date: i64,
    checksum: u32,
}

impl DatedName {
    pub(super) fn read(name: &str) -> Option<Self> {
        let (rest, checksum) = name.strip_suffix(REPLAY_ENDING)?.rsplit_once('-')?;
        let start_of_time = rest.len().checked_sub(LENGTH_OF_TIME_IN_NAMES)?;
        let time = DateTime::strptime(TIME_IN_NAMES, rest.get(start_of_time..)?).ok()?;
        Some(Self {
            date: Offset::UTC.to_timestamp(time).ok()?.as_second(),
            checksum: u32::from_str_radix(checksum, 16).ok()?,
        })
    }
}

fn date_of(record: &IndexRecord) -> i64 {
    match DatedName::read(&record.file) {
        Some(name) => name.date,
        None => record.stamp.seconds,
    }
}

/// Whether a path from the data folder is that of the copy of a last or a best game.
fn is_copy(file: &str, program: &str) -> bool {
    let Some((COPIES, name)) = file.split_once('/') else { return false };
    let Some(kind) = name.strip_prefix(program) else { return false };
    kind.starts_with("-last.") || kind.starts_with("-best-")
}

/// The replays in a folder that may be a program's, each as its path from the data folder. One that
/// was put there by hand can have any name.
fn replays_in(
    data: &Path,
    folder: &'static str,
    program: &'static str,
) -> impl Iterator<Item = (String, Stamp)> {
    entries_of(&data.join(folder)).filter_map(move |entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_another_programs = !name.starts_with(program) && DatedName::read(&name).is_some();
        if is_another_programs || !name.ends_with(REPLAY_ENDING) {
            return None;
        }
        let stamp = Stamp::of(&file_behind(&entry)?);
        Some((format!("{folder}/{name}"), stamp))
    })
}
