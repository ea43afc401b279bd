//! Saved games. Each is a replay in a file of its own, and belongs to whoever holds its lock.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use xclassics_rules::{Game, GameId, Recording, Replay};

use super::files::{LONGEST_REPLAY, latest_first, read_kept};
use super::lock::Lock;
use super::notes;
use super::places::Places;
use super::save_key::{SaveKey, heading_of, is_save};
use super::write::{self, Writers};
use crate::base::dates::seconds;
use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::decode;
use crate::game::{OpenGame, Plan, SaveFilter, Scoring, SeedChoice};
use crate::records::{Holder, ReplayFile, SaveSummary};

pub(super) const FOLDER: &str = "saves";
/// A save that has been opened.
pub(crate) struct Taken<G: Game> {
    pub(crate) game: OpenGame<G>,
    /// Whether a later save would have been taken, had it not been open in another window.
    pub(crate) has_passed_locked_one: bool,
}

/// Why no save has been opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoSave {
    NoneWanted,
    OpenElsewhere,
}

impl From<NoSave> for Problem {
    fn from(cause: NoSave) -> Self {
        Self::new(match cause {
            NoSave::NoneWanted => "there is no saved game to resume",
            NoSave::OpenElsewhere => "the saved game is open in another window",
        })
    }
}

pub(crate) struct Saves {
    places: Places,
    held: BTreeMap<GameId, Held>,
}

/// A save that only this copy may write or remove.
struct Held {
    key: SaveKey,
    /// `None` until it is first written.
    file: Option<(PathBuf, Lock)>,
    /// The latest text, until that is on the disk.
    pending: Option<Arc<str>>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Open,
    /// The player has put it down, and it is let go as soon as it is written.
    Released,
    /// The game has ended, and this stays until a replay of it is kept.
    Ended,
}

impl Held {
    fn new<G: Game>(save: &Replay<G>, file: Option<(PathBuf, Lock)>) -> Self {
        Self { key: SaveKey::of(&Plan::of(save)), file, pending: None, stage: Stage::Open }
    }

    fn write(&mut self, folder: &Path, program: &str, text: &str) -> Outcome {
        // A lock goes with its folder, so one that was removed in play is made anew.
        if let Some((path, _)) = self.file.as_ref().filter(|(_, lock)| lock.is_intact()) {
            return write::replace(path, text.as_bytes(), Writers::Owner);
        }
        let (path, _) = self.file.insert(self.lock_afresh(folder, program)?);
        write::replace(path, text.as_bytes(), Writers::Owner)
    }

    /// Under the name that it had, unless another copy has taken that since.
    fn lock_afresh(&self, folder: &Path, program: &str) -> Outcome<(PathBuf, Lock)> {
        if let Some((path, _)) = &self.file
            && let Some(lock) = Lock::try_on(path)?
        {
            return Ok((path.clone(), lock));
        }
        let path = folder.join(self.key.new_name(program));
        Lock::wait_on(&path).map(|lock| (path, lock))
    }
}

impl Drop for Held {
    /// A save that was never written leaves no lock file behind.
    fn drop(&mut self) {
        if let Some((path, lock)) = self.file.take()
            && !path.exists()
        {
            lock.remove();
        }
    }
}

impl Saves {
    pub(crate) fn new(places: Places) -> Self {
        Self { places, held: BTreeMap::new() }
    }

    /// Takes the text that the next [`flush`](Self::flush) writes, in place of any earlier one.
    pub(super) fn update<G: Game>(&mut self, id: GameId, replay: &Replay<G>, text: Arc<str>) {
        let held = self.held.entry(id).or_insert_with(|| Held::new(replay, None));
        (held.stage, held.pending) = (Stage::Open, Some(text));
    }

    /// Tries to write each save that is pending, and fails as the first does that still is.
    pub(super) fn flush(&mut self, program: &str) -> Outcome {
        let (folder, mut outcome) = (self.folder(), Ok(()));
        for held in self.held.values_mut() {
            let Some(text) = held.pending.take() else { continue };
            let written = folder.clone().and_then(|folder| {
                self.places.make_folder(&folder)?;
                held.write(&folder, program, &text)
            });
            held.pending = written.is_err().then_some(text);
            outcome = outcome.and(written);
        }
        self.held.retain(|_, held| held.stage != Stage::Released || held.pending.is_some());
        outcome
    }

    /// Leaves the save for later, once the next [`flush`](Self::flush) finds it written.
    pub(super) fn release(&mut self, id: GameId) {
        if let Some(held) = self.held.get_mut(&id).filter(|held| held.stage == Stage::Open) {
            held.stage = Stage::Released;
        }
    }

    /// Writes no more to the save of a game that has ended.
    pub(super) fn end(&mut self, id: GameId) {
        if let Some(held) = self.held.get_mut(&id) {
            (held.stage, held.pending) = (Stage::Ended, None);
        }
    }

    /// Removes the save of a game that is kept elsewhere.
    pub(super) fn discard(&mut self, id: GameId) {
        for (_, held) in self.held.extract_if(id..=id, |_, held| held.stage == Stage::Ended) {
            let _ = held.file.as_ref().map(|(path, _)| fs::remove_file(path));
        }
    }

    /// Opens the latest save that is wanted and that no other copy has, or says why there is none.
    pub(crate) fn take<G: Scoring>(
        &mut self,
        filter: &SaveFilter<G>,
        notices: &mut Vec<Problem>,
    ) -> Result<Taken<G>, NoSave> {
        let mut has_passed_locked_one = false;
        for path in self.candidates(filter) {
            match self.claim::<G>(&path, notices) {
                Claim::Opened(game) if filter.admits(&game) => {
                    return Ok(Taken { game: *game, has_passed_locked_one });
                }
                Claim::Opened(game) => {
                    self.held.remove(&game.id());
                }
                Claim::Locked => has_passed_locked_one = true,
                Claim::Unusable => {}
            }
        }
        Err(if has_passed_locked_one { NoSave::OpenElsewhere } else { NoSave::NoneWanted })
    }

    /// The saves that may be wanted, the most wanted first. Only their headings are read, since
    /// locking a save that is not wanted would hide it from a copy that does want it.
    fn candidates<G: Scoring>(
        &self,
        filter: &SaveFilter<G>,
    ) -> impl Iterator<Item = PathBuf> + use<G> {
        let keys = match filter {
            SaveFilter::Like(plan) => {
                let without_seed = Plan { seed: SeedChoice::Fresh, ..plan.clone() };
                Some([SaveKey::of(plan), SaveKey::of(&without_seed)])
            }
            SaveFilter::Of(_) | SaveFilter::Any => None,
        };
        let may_be_wanted = |name: &str| match (SaveKey::in_name(G::NAME, name), keys) {
            (Some(key), Some(wanted)) => wanted.contains(&key),
            (None, _) | (_, None) => true,
        };
        let mut files = self.files::<G>(may_be_wanted).into_iter();
        let filter = filter.clone();
        let mut put_last = VecDeque::new();
        std::iter::from_fn(move || {
            for (path, _) in files.by_ref() {
                match heading_of::<G>(&path) {
                    Some(heading) if !filter.admits_heading(&heading) => {}
                    Some(heading) if filter.puts_last(&heading) => put_last.push_back(path),
                    // A save whose heading cannot be read is opened, to say what is wrong with it.
                    Some(_) | None => return Some(path),
                }
            }
            put_last.pop_front()
        })
    }

    pub(super) fn open<G: Game>(&mut self, ReplayFile(path): &ReplayFile) -> Outcome<OpenGame<G>> {
        let mut notices = Vec::new();
        match self.claim(path, &mut notices) {
            Claim::Opened(game) => Ok(*game),
            Claim::Locked => Err(NoSave::OpenElsewhere.into()),
            Claim::Unusable => Err(notices.pop().unwrap_or(Problem::new("that game has ended"))),
        }
    }

    /// The newest first.
    pub(super) fn list<G: Scoring>(&self) -> Vec<SaveSummary> {
        let summary = |(path, date): (PathBuf, SystemTime)| {
            let is_here = |held: &Held| held.file.as_ref().is_some_and(|(own, _)| *own == path);
            let holder = match self.held.iter().find(|(_, held)| is_here(held)) {
                Some((&id, held)) if held.stage == Stage::Open => Holder::ThisCopy(id),
                Some(_) => return None,
                None if Lock::try_on(&path).is_ok_and(|lock| lock.is_none()) => Holder::AnotherCopy,
                None => Holder::Nobody,
            };
            let game = parse::<G>(&path, &read_kept(&path, LONGEST_REPLAY).ok()??, &mut Vec::new())
                .ok()?;
            Some(SaveSummary {
                file: ReplayFile(path.into()),
                id: game.id(),
                holder,
                date: seconds(date),
                summary: game.summary(),
                rival: game.rival.map(|rival| rival.name().to_owned()),
            })
        };
        self.files::<G>(|_| true).into_iter().filter_map(summary).collect()
    }

    /// Reads a save under its lock, since its last holder may have changed or finished it.
    fn claim<G: Game>(&mut self, path: &Path, notices: &mut Vec<Problem>) -> Claim<G> {
        let lock = match Lock::try_on(path) {
            Ok(Some(lock)) => lock,
            Ok(None) => return Claim::Locked,
            Err(_) => return Claim::Unusable,
        };
        let problem = match read_kept(path, LONGEST_REPLAY)
            .map(|it| it.map(|it| parse(path, &it, notices)))
        {
            Ok(Some(Ok(mut game))) => {
                // A save that was copied by hand can be open beside its original.
                if self.held.contains_key(&game.id()) {
                    game = OpenGame::new(game.recording, game.rival);
                }
                self.held.insert(
                    game.id(),
                    Held::new(game.recording.replay(), Some((path.to_owned(), lock))),
                );
                return Claim::Opened(Box::new(game));
            }
            Ok(Some(Err(Unreadable::Damaged(problem)))) => {
                Some(write::set_aside(path, problem).unwrap_or_else(|it| it))
            }
            Ok(Some(Err(Unreadable::NotOurs(problem)))) => Some(problem.so("left alone")),
            Ok(None) => None,
            Err(problem) => Some(problem),
        };
        notices.extend(problem.filter(|problem| !notices.contains(problem)));
        if !path.exists() {
            lock.remove();
        }
        Claim::Unusable
    }

    fn files<G: Game>(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(PathBuf, SystemTime)> {
        let is_wanted = |name: &str| is_save(G::NAME, name) && is_wanted(name);
        self.folder().map(|folder| latest_first(&folder, is_wanted)).unwrap_or_default()
    }

    fn folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(FOLDER))
    }
}

enum Claim<G: Game> {
    Opened(Box<OpenGame<G>>),
    Locked,
    Unusable,
}

enum Unreadable {
    Damaged(Problem),
    /// Writing it again would lose something.
    NotOurs(Problem),
}

fn parse<G: Game>(
    path: &Path,
    bytes: &[u8],
    notices: &mut Vec<Problem>,
) -> Result<OpenGame<G>, Unreadable> {
    let text = decode(bytes);
    let replay = text.parse::<Replay<G>>().map_err(|error| {
        let kind = if error.is_newer_version() { Unreadable::NotOurs } else { Unreadable::Damaged };
        kind(Problem::at(path, error))
    })?;
    if let Some(cause) = message::undecoded_name(&text, bytes) {
        return Err(Unreadable::NotOurs(Problem::at(path, cause)));
    }
    notices.extend(
        (!replay.is_whole())
            .then(|| Problem::at(path, "it has no \"end\", so it may be incomplete")),
    );
    // A rival that cannot be read does not take the player's own game with it.
    let alone = |cause: Problem| {
        Problem::at(path, format!("its rival is damaged ({cause})")).so("you play on alone")
    };
    let rival = notes::rival(&text).map_err(|cause| notices.push(alone(cause))).ok().flatten();
    // A save from before games had an identity gets the same one until it is written again.
    let checksum = |bytes: &[u8]| u64::from(crc32fast::hash(bytes));
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let id = replay.id.unwrap_or(GameId(checksum(name) << u32::BITS | checksum(bytes)));
    Ok(OpenGame::with_id(id, Recording::start(replay), rival))
}
