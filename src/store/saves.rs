//! Saved games. Each is a replay in a file of its own, and belongs to whoever holds its lock.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use xclassics_rules::{Game, Recording, Replay};

use super::Places;
use super::lock::Lock;
use super::replays::{self, EXTENSION};
use super::write::{self, Writers};
use crate::problem::{Outcome, Problem};

pub(crate) struct Saves {
    places: Places,
    /// The save of the game in play or on offer.
    held: Option<(PathBuf, Lock)>,
}

impl Saves {
    pub(crate) fn new(places: Places) -> Self {
        Self { places, held: None }
    }

    /// Takes the latest save that is wanted and that no other instance has, and plays it.
    pub(crate) fn claim<G: Game>(
        &mut self,
        is_wanted: impl Fn(&Replay<G>) -> bool,
        notices: &mut Vec<Problem>,
    ) -> Option<Recording<G>> {
        for path in files_of(&self.folder().ok()?, G::NAME, EXTENSION) {
            let Ok(Some(lock)) = Lock::try_on(&path) else { continue };
            // Read only now, since its last holder may have changed or finished it.
            match replays::read_or_set_aside::<G>(&path, notices) {
                Ok(Some(replay)) if is_wanted(&replay) => {
                    self.held = Some((path, lock));
                    return Some(Recording::start(replay));
                }
                Ok(Some(_)) => {}
                Ok(None) => lock.remove(),
                Err(problem) if notices.contains(&problem) => {}
                Err(problem) => notices.push(problem),
            }
        }
        None
    }

    pub(super) fn write(&mut self, program: &str, replay: &str) -> Outcome {
        if self.held.is_none() {
            let path = self.folder()?.join(unique_name(program, EXTENSION));
            self.places.make_room_for(&path)?;
            let lock = Lock::wait_on(&path)?;
            self.held = Some((path, lock));
        }
        self.held
            .iter()
            .try_for_each(|(path, _)| write::replace(path, replay.as_bytes(), Writers::Locked))
    }

    /// Removes the save of a game that has ended.
    pub(super) fn discard(&mut self) {
        if let Some((path, lock)) = self.held.take() {
            let _ = fs::remove_file(path);
            lock.remove();
        }
    }

    /// Leaves the save for a later start.
    pub(super) fn release(&mut self) {
        self.held = None;
    }

    fn folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join("saves"))
    }
}

pub(super) fn unique_name(program: &str, extension: &str) -> String {
    format!("{program}-{:08x}.{extension}", rand::random::<u32>())
}

/// The files in a folder that may have a [`unique_name`], the latest first.
pub(super) fn files_of(folder: &Path, program: &str, extension: &str) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        path.extension().is_some_and(|found| found == extension)
            && path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(program.as_bytes()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_ours).collect();
    paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|it| it.modified()).ok()));
    paths
}
