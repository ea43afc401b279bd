//! Saved games. Each is a replay in a file of its own, and belongs to whoever holds its lock.

mod finding;
mod kind;
mod rival;

pub(super) use rival::with_rival;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xclassics_rules::{Game, Replay};

use super::Places;
use super::lock::Lock;
use super::write::{self, Writers};
use crate::base::problem::Outcome;
use crate::model::storage::SaveId;
use kind::Kind;

pub(crate) struct Saves {
    places: Places,
    held: BTreeMap<SaveId, Held>,
}

/// A save that only this instance may write or remove.
struct Held {
    kind: Kind,
    /// `None` until it is first written.
    file: Option<(PathBuf, Lock)>,
    /// The latest text, until that is on the disk.
    owed: Option<Arc<str>>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    InHand,
    /// The player has put it down, and it is let go as soon as it is written.
    Released,
    /// The game has ended, and this stays until a replay of it is kept.
    Ended,
}

impl Held {
    fn new(kind: Kind, file: Option<(PathBuf, Lock)>) -> Self {
        Self { kind, file, owed: None, stage: Stage::InHand }
    }

    fn write(&mut self, folder: &Path, program: &str, text: &str) -> Outcome {
        // A lock goes with its folder, so one that was removed in play is made anew.
        if let Some((path, _)) = self.file.as_ref().filter(|(_, lock)| lock.is_intact()) {
            return write::replace(path, text.as_bytes(), Writers::Owner);
        }
        let (path, _) = self.file.insert(self.lock_afresh(folder, program)?);
        write::replace(path, text.as_bytes(), Writers::Owner)
    }

    /// Under the name that it had, unless another instance has taken that since.
    fn lock_afresh(&self, folder: &Path, program: &str) -> Outcome<(PathBuf, Lock)> {
        if let Some((path, _)) = &self.file
            && let Some(lock) = Lock::try_on(path)?
        {
            return Ok((path.clone(), lock));
        }
        let path = folder.join(self.kind.new_name(program));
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
    pub(super) fn update<G: Game>(&mut self, save: SaveId, replay: &Replay<G>, text: Arc<str>) {
        self.held.entry(save).or_insert_with(|| Held::new(Kind::of(replay), None)).owed =
            Some(text);
    }

    /// Tries to write each save that is owed, and says how that went.
    pub(super) fn flush(&mut self, program: &str) -> Vec<Outcome> {
        let (folder, mut outcomes) = (self.folder(), Vec::new());
        for held in self.held.values_mut() {
            let Some(text) = held.owed.take() else { continue };
            let written = folder.clone().and_then(|folder| {
                self.places.make_folder(&folder)?;
                held.write(&folder, program, &text)
            });
            held.owed = written.is_err().then_some(text);
            outcomes.push(written);
        }
        self.held.retain(|_, held| held.stage != Stage::Released || held.owed.is_some());
        outcomes
    }

    /// Leaves the save for later, once the next [`flush`](Self::flush) finds it written.
    pub(super) fn release(&mut self, save: SaveId) {
        if let Some(held) = self.held.get_mut(&save).filter(|held| held.stage == Stage::InHand) {
            held.stage = Stage::Released;
        }
    }

    /// Writes no more to the save of a game that has ended.
    pub(super) fn end(&mut self, save: SaveId) {
        if let Some(held) = self.held.get_mut(&save) {
            (held.stage, held.owed) = (Stage::Ended, None);
        }
    }

    /// Removes the save of a game that is kept elsewhere.
    pub(super) fn discard(&mut self, save: SaveId) {
        if let Some(Held { file: Some((path, _)), .. }) = &self.held.remove(&save) {
            let _ = fs::remove_file(path);
        }
    }

    fn folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join("saves"))
    }
}
