//! Past games: a replay for each game that ended, and copies of the last one and the best ones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use xclassics_rules::Replay;

use super::files::{
    LONGEST_REPLAY, REPLAY_ENDING, entries_of, file_behind, parse_replay, read_kept,
    unique_safe_name,
};
use super::index::{self, Record, Stamp};
use super::notes;
use super::places::Places;
use super::write::{self, WriteError, Writers};
use crate::base::dates::is_in_future;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::decode;
use crate::game::{Scoring, played, summary_of};
use crate::records::{CountsFor, History, PastGame, PlayChecksum, ReplayFile, Variant};

pub(super) const GAMES: &str = "history";
pub(super) const COPIES: &str = "replays";
const FRIENDS: &str = "friends";
const TIME_IN_NAMES: &str = "%Y%m%d-%H%M%SZ";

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
        let is_try =
            matches!(summary_of(replay, end.game()).conditions.counts_for(), CountsFor::Try(_));
        if !is_try
            || self.list(&mut Vec::new()).has_original_of(replay.id, PlayChecksum::of(replay))
        {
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
        write::refuse_read_only(&path).map_err(|it| WriteError::Refused(it.so("left alone")))?;
        self.adopt_copies()?;
        Ok(write::replace(&path, text.as_bytes(), Writers::Owner)?)
    }

    /// The first release kept only the last and the best games. Once, those join the others, and a
    /// mark then says that they are mere copies: a game that is deleted does not come back by them.
    fn adopt_copies(&self) -> Outcome {
        let (data, mark) = (self.places.data()?, self.mark()?);
        if mark.exists() {
            return Ok(());
        }
        let names =
            entries_of(&data.join(GAMES)).filter_map(|it| it.file_name().into_string().ok());
        let mut kept: HashSet<u32> = names.filter_map(|name| Some(read_name(&name)?.1)).collect();
        for (file, stamp) in files(&data, COPIES, G::NAME).filter(|(file, _)| is_copy::<G>(file)) {
            let bytes = read_kept(&data.join(file), LONGEST_REPLAY)?.unwrap_or_default();
            if kept.insert(crc32fast::hash(&bytes)) {
                self.keep(&bytes, stamp.seconds)?;
            }
        }
        write::replace(&mark, b"", Writers::Owner)
    }

    fn mark(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(COPIES).join(format!(".{}-copies", G::NAME)))
    }

    /// Each replay that cannot be read adds a notice.
    pub(crate) fn list(&self, notices: &mut Vec<Problem>) -> History {
        let Ok(data) = self.places.data() else { return History::default() };
        let are_adopted = data.join(COPIES).is_dir() && self.adopt_copies().is_ok();
        let all = [GAMES, COPIES, FRIENDS].into_iter().flat_map(|it| files(&data, it, G::NAME));
        let all = all.filter(|(file, _)| !(are_adopted && is_copy::<G>(file)));
        let mut records = records::<G>(&data, all, notices);
        // A file that has no date in its name may be a copy of one that has.
        let unnamed = Vec::from_iter(records.extract_if(.., |it| read_name(&it.file).is_none()));
        let mut checksums: HashSet<u32> = records.iter().map(|it| it.checksum).collect();
        records.extend(unnamed.into_iter().filter(|it| checksums.insert(it.checksum)));
        records.sort_by_cached_key(|record| {
            let date = date_of(record);
            (is_in_future(date), Reverse((date, record.stamp.modified())))
        });
        let friends = Vec::from_iter(records.extract_if(.., |it| it.file.starts_with(FRIENDS)));
        let mut history = History { games: past_games(&data, records), friends: Vec::new() };
        let mut friends = past_games(&data, friends);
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

/// Of several copies of one game, only the first is listed.
fn past_games(data: &Path, mut records: Vec<Record>) -> Vec<PastGame> {
    let mut ids = HashSet::with_capacity(records.len());
    records.retain(|record| record.id.is_none_or(|id| ids.insert(id)));
    let past_game = |record: Record| PastGame {
        date: date_of(&record),
        file: ReplayFile(data.join(record.file).into()),
        id: record.id,
        play: record.play,
        summary: record.summary,
        rival: record.rival,
    };
    records.into_iter().map(past_game).collect()
}

/// The date and the checksum in a name such as `tt-x-20261225-094310Z-5d41402a.replay`.
pub(super) fn read_name(name: &str) -> Option<(i64, u32)> {
    let (rest, checksum) = name.strip_suffix(REPLAY_ENDING)?.rsplit_once('-')?;
    let time = rest.get(rest.len().checked_sub("20261225-094310Z".len())?..)?;
    let time = Offset::UTC.to_timestamp(DateTime::strptime(TIME_IN_NAMES, time).ok()?).ok()?;
    Some((time.as_second(), u32::from_str_radix(checksum, 16).ok()?))
}

fn date_of(record: &Record) -> i64 {
    read_name(&record.file).map_or(record.stamp.seconds, |(date, _)| date)
}

fn is_copy<G: Scoring>(file: &str) -> bool {
    let name = file.strip_prefix(COPIES).and_then(|it| it.strip_prefix('/')?.strip_prefix(G::NAME));
    name.is_some_and(|name| name.starts_with("-last.") || name.starts_with("-best-"))
}

/// The replays in a folder that may be a program's, each as its path from the data folder. One that
/// was put there by hand can have any name.
fn files(
    data: &Path,
    folder: &'static str,
    program: &'static str,
) -> impl Iterator<Item = (String, Stamp)> {
    entries_of(&data.join(folder)).filter_map(move |entry| {
        let name = entry.file_name().into_string().ok().filter(|it| it.ends_with(REPLAY_ENDING))?;
        (name.starts_with(program) || read_name(&name).is_none()).then_some(())?;
        Some((format!("{folder}/{name}"), Stamp::of(&file_behind(&entry)?)))
    })
}

/// One for each of the files that is a replay. The index is mended if it says otherwise.
fn records<G: Scoring>(
    data: &Path,
    files: impl Iterator<Item = (String, Stamp)>,
    notices: &mut Vec<Problem>,
) -> Vec<Record> {
    let index = index::path(data, G::NAME);
    let (mut records, mut unknown) = (index::read(&index), BTreeMap::from_iter(files));
    let indexed = records.len();
    records.retain(|it| {
        unknown.get(&it.file) == Some(&it.stamp) && unknown.remove(&it.file).is_some()
    });
    let known = records.len();
    for (file, stamp) in unknown {
        match play::<G>(data, file, stamp) {
            Ok(record) => records.extend(record),
            Err(problem) => notices.push(problem.so("it is not listed")),
        }
    }
    // Games of one instant must not change places with the state of the index.
    records.sort_unstable_by(|one, other| one.file.cmp(&other.file));
    if known != indexed || known != records.len() {
        index::write(&index, &records);
    }
    records
}

/// `None` for a file that has gone, or that neither its name nor its text says is this game's.
fn play<G: Scoring>(data: &Path, file: String, stamp: Stamp) -> Outcome<Option<Record>> {
    let path = data.join(&file);
    let Some(bytes) = read_kept(&path, LONGEST_REPLAY)? else { return Ok(None) };
    let end = match parse_replay::<G>(&path, &bytes) {
        Ok((replay, _)) => played(replay),
        Err(problem) if file.contains(G::NAME) => return Err(problem),
        Err(_) => return Ok(None),
    };
    Ok(Some(Record {
        file,
        stamp,
        checksum: crc32fast::hash(&bytes),
        id: end.replay().id,
        play: PlayChecksum::of(end.replay()),
        summary: summary_of(end.replay(), end.game()),
        rival: notes::rival_summary::<G>(&decode(&bytes)).map(Box::new),
    }))
}
