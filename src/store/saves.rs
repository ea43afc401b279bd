//! Saved games. Each is a replay in a file of its own, and belongs to whoever holds its lock.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use xclassics_rules::{Game, Recording, Replay};

use super::lock::Lock;
use super::places::{files_of, unique_name};
use super::replays::{self, EXTENSION};
use super::write::{self, Writers};
use super::{Places, read_replay};
use crate::base::problem::{Outcome, Problem};
use crate::model::storage::{GameInHand, SaveId};

pub(crate) struct Saves {
    places: Places,
    /// The saves of the games in hand.
    held: BTreeMap<SaveId, (PathBuf, Lock)>,
}

impl Saves {
    pub(crate) fn new(places: Places) -> Self {
        Self { places, held: BTreeMap::new() }
    }

    /// Takes the latest save that is wanted and that no other instance has, and plays it.
    pub(crate) fn claim<G: Game>(
        &mut self,
        save: SaveId,
        is_wanted: impl Fn(&Replay<G>) -> bool,
        notices: &mut Vec<Problem>,
    ) -> Option<GameInHand<G>> {
        for path in files_of(&self.folder().ok()?, G::NAME, EXTENSION) {
            // Locking a save that is not wanted would hide it from an instance that does want it.
            if read_replay(&path).is_ok_and(|replay| !is_wanted(&replay)) {
                continue;
            }
            let Ok(Some(lock)) = Lock::try_on(&path) else { continue };
            // Read again, since its last holder may have changed or finished it.
            match replays::read_or_set_aside::<G>(&path, notices) {
                Ok(Some(replay)) if is_wanted(&replay) => {
                    self.held.insert(save, (path, lock));
                    return Some(GameInHand { save, recording: Recording::start(replay) });
                }
                Ok(Some(_)) => {}
                Ok(None) => lock.remove(),
                Err(problem) if notices.contains(&problem) => {}
                Err(problem) => notices.push(problem),
            }
        }
        None
    }

    pub(super) fn write(&mut self, save: SaveId, program: &str, replay: &str) -> Outcome {
        if !self.held.contains_key(&save) {
            let path = self.folder()?.join(unique_name(program, EXTENSION));
            self.places.make_room_for(&path)?;
            let lock = Lock::wait_on(&path)?;
            self.held.insert(save, (path, lock));
        }
        write::replace(&self.held[&save].0, replay.as_bytes(), Writers::Locked)
    }

    /// Removes the save of a game that has ended.
    pub(super) fn discard(&mut self, save: SaveId) {
        if let Some((path, lock)) = self.held.remove(&save) {
            let _ = fs::remove_file(path);
            lock.remove();
        }
    }

    /// Leaves the save for a later start.
    pub(super) fn release(&mut self, save: SaveId) {
        self.held.remove(&save);
    }

    fn folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join("saves"))
    }
}
