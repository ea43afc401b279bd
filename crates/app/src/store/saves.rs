//! Saved games. Each is a replay in a file of its own, and belongs to whoever holds its lock.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xclassics_rules::{Game, GameId, Replay};

use super::files::{DatedFile, LONGEST_REPLAY, latest_first, read_kept};
use super::lock::Lock;
use super::places::Places;
use super::save_key::{SaveKey, heading_of, is_save};
use super::save_text::{self, SaveFault};
use super::write::{self, Writers};
use crate::base::dates::seconds;
use crate::base::problem::{Outcome, Problem};
use crate::game::{OpenGame, Plan, SaveFilter, Scoring, SeedChoice};
use crate::records::{Holder, ReplayFile, SaveSummary};

pub(super) const FOLDER: &str = "saves";

/// A save that has been opened.
pub(crate) struct TakenSave<G: Game> {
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
    held: BTreeMap<GameId, HeldSave>,
}

/// A save that only this copy may write or remove.
struct HeldSave {
    key: SaveKey,
    /// There is no file until the save is first written.
    file: Option<LockedFile>,
    /// The latest text, until that is on the disk.
    pending: Option<Arc<str>>,
    state: SaveState,
}

struct LockedFile {
    path: PathBuf,
    lock: Lock,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SaveState {
    Open,
    /// The player has put it down, and it is let go as soon as it is written.
    Released,
    /// The game has ended, and this stays until a replay of it is kept.
    Ended,
}

impl HeldSave {
    fn new<G: Game>(save: &Replay<G>, file: Option<LockedFile>) -> Self {
        Self { key: SaveKey::of(&Plan::of(save)), file, pending: None, state: SaveState::Open }
    }

    fn write(&mut self, folder: &Path, program: &str, text: &str) -> Outcome {
        // A lock goes with its folder, so one that was removed in play is made anew.
        let file = match &self.file {
            Some(file) if file.lock.is_intact() => file,
            Some(_) | None => self.file.insert(self.lock_afresh(folder, program)?),
        };
        write::replace(&file.path, text.as_bytes(), Writers::Owner)
    }

    /// Locks the name that the save had or, if another copy has taken that since, a new one.
    fn lock_afresh(&self, folder: &Path, program: &str) -> Outcome<LockedFile> {
        if let Some(LockedFile { path, .. }) = &self.file
            && let Some(lock) = Lock::try_on(path)?
        {
            return Ok(LockedFile { path: path.clone(), lock });
        }
        let path = folder.join(self.key.new_name(program));
        let lock = Lock::wait_on(&path)?;
        Ok(LockedFile { path, lock })
    }

    fn is_at(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| file.path == path)
    }
}

impl Drop for HeldSave {
    /// A save that was never written leaves no lock file behind.
    fn drop(&mut self) {
        if let Some(LockedFile { path, lock }) = self.file.take()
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
        let held = self.held.entry(id).or_insert_with(|| HeldSave::new(replay, None));
        held.state = SaveState::Open;
        held.pending = Some(text);
    }

    /// Tries to write each save that is pending, and fails as the first does that still is.
    pub(super) fn flush(&mut self, program: &str) -> Outcome {
        let folder = self.folder();
        let mut outcome = Ok(());
        for held in self.held.values_mut() {
            let Some(text) = held.pending.take() else { continue };
            let written = folder.clone().and_then(|folder| {
                self.places.make_folder(&folder)?;
                held.write(&folder, program, &text)
            });
            if written.is_err() {
                held.pending = Some(text);
            }
            outcome = outcome.and(written);
        }
        self.held.retain(|_, held| held.state != SaveState::Released || held.pending.is_some());
        outcome
    }

    /// Leaves the save for later, once the next [`flush`](Self::flush) finds it written.
    pub(super) fn release(&mut self, id: GameId) {
        if let Some(held) = self.held.get_mut(&id)
            && held.state == SaveState::Open
        {
            held.state = SaveState::Released;
        }
    }

    /// Writes no more to the save of a game that has ended.
    pub(super) fn end(&mut self, id: GameId) {
        if let Some(held) = self.held.get_mut(&id) {
            held.state = SaveState::Ended;
            held.pending = None;
        }
    }

    /// Removes the save of a game that is kept elsewhere.
    pub(super) fn discard(&mut self, id: GameId) {
        let has_ended = self.held.get(&id).is_some_and(|held| held.state == SaveState::Ended);
        if has_ended
            && let Some(held) = self.held.remove(&id)
            && let Some(file) = &held.file
        {
            let _ = fs::remove_file(&file.path);
        }
    }

    /// Opens the latest save that is wanted and that no other copy has, or says why there is none.
    pub(crate) fn take<G: Scoring>(
        &mut self,
        filter: &SaveFilter<G>,
        notices: &mut Vec<Problem>,
    ) -> Result<TakenSave<G>, NoSave> {
        let mut has_passed_locked_one = false;
        for path in self.candidates(filter) {
            match self.claim::<G>(&path, notices) {
                Claim::Opened(game) if filter.admits(&game) => {
                    return Ok(TakenSave { game: *game, has_passed_locked_one });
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
        let wanted_keys = match filter {
            SaveFilter::Like(plan) => {
                let without_seed = Plan { seed: SeedChoice::Fresh, ..plan.clone() };
                Some([SaveKey::of(plan), SaveKey::of(&without_seed)])
            }
            SaveFilter::Of(_) | SaveFilter::Any => None,
        };
        let may_be_wanted = |name: &str| match (SaveKey::in_name(G::NAME, name), wanted_keys) {
            (Some(key), Some(wanted)) => wanted.contains(&key),
            (None, _) | (_, None) => true,
        };
        let mut files = self.files::<G>(may_be_wanted).into_iter();
        let filter = filter.clone();
        let mut put_last = VecDeque::new();
        std::iter::from_fn(move || {
            for DatedFile { path, .. } in files.by_ref() {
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

    /// Every player's saves, the newest first.
    pub(super) fn list<G: Scoring>(&self) -> Vec<SaveSummary> {
        let all = self.files::<G>(|_name| true);
        all.into_iter().filter_map(|file| self.summary_of::<G>(file)).collect()
    }

    /// A save has none if it cannot be read, or if this copy is about to let go of it.
    fn summary_of<G: Scoring>(&self, DatedFile { path, date }: DatedFile) -> Option<SaveSummary> {
        let holder = match self.held.iter().find(|(_, held)| held.is_at(&path)) {
            Some((&id, held)) if held.state == SaveState::Open => Holder::ThisCopy(id),
            Some(_) => return None,
            None if matches!(Lock::try_on(&path), Ok(None)) => Holder::AnotherCopy,
            None => Holder::Nobody,
        };
        let Ok(Some(bytes)) = read_kept(&path, LONGEST_REPLAY) else { return None };
        let game = save_text::parse::<G>(&path, &bytes, &mut Vec::new()).ok()?;
        Some(SaveSummary {
            file: ReplayFile(path.into()),
            id: game.id(),
            holder,
            date: seconds(date),
            summary: game.summary(),
            rival: game.rival.map(|rival| rival.name().to_owned()),
        })
    }

    /// Reads a save under its lock, since its last holder may have changed or finished it.
    fn claim<G: Game>(&mut self, path: &Path, notices: &mut Vec<Problem>) -> Claim<G> {
        let lock = match Lock::try_on(path) {
            Ok(Some(lock)) => lock,
            Ok(None) => return Claim::Locked,
            Err(_) => return Claim::Unusable,
        };
        match read_or_set_aside(path, notices) {
            Ok(Some(game)) => {
                let game = self.hold(game, LockedFile { path: path.to_owned(), lock });
                return Claim::Opened(Box::new(game));
            }
            Ok(None) => {}
            Err(problem) => {
                if !notices.contains(&problem) {
                    notices.push(problem);
                }
            }
        }
        if !path.exists() {
            lock.remove();
        }
        Claim::Unusable
    }

    fn hold<G: Game>(&mut self, mut game: OpenGame<G>, file: LockedFile) -> OpenGame<G> {
        // A save that was copied by hand can be open beside its original, and needs a new identity.
        if self.held.contains_key(&game.id()) {
            game = OpenGame::new(game.recording, game.rival);
        }
        self.held.insert(game.id(), HeldSave::new(game.recording.replay(), Some(file)));
        game
    }

    fn files<G: Game>(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<DatedFile> {
        let is_wanted = |name: &str| is_save(G::NAME, name) && is_wanted(name);
        self.folder().map(|folder| latest_first(&folder, is_wanted)).unwrap_or_default()
    }

    fn folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(FOLDER))
    }
}

/// What came of trying to open one save.
enum Claim<G: Game> {
    Opened(Box<OpenGame<G>>),
    Locked,
    Unusable,
}

/// The game in a save, or `None` if the file has gone. The caller holds its lock.
fn read_or_set_aside<G: Game>(
    path: &Path,
    notices: &mut Vec<Problem>,
) -> Outcome<Option<OpenGame<G>>> {
    let Some(bytes) = read_kept(path, LONGEST_REPLAY)? else { return Ok(None) };
    match save_text::parse(path, &bytes, notices) {
        Ok(game) => Ok(Some(game)),
        Err(SaveFault::Damaged(problem)) => {
            let notice = write::set_aside(path, problem)?;
            Err(notice)
        }
        Err(SaveFault::NotOurs(problem)) => Err(problem.so("left alone")),
    }
}
