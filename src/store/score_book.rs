//! The score files: a shared one if one is named, the player's own, and scores that wait.

use std::fs;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::read::read_kept;
use super::write::{self, Writers};
use super::{Places, places};
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::{Entry, TableId, Tables, Unreadable, read_ttscores};

const EXTENSION: &str = "scores";

pub(crate) struct ScoreBook {
    program: &'static str,
    places: Places,
    shared: Option<PathBuf>,
    /// What has been dealt with along the way, and must still be told.
    notices: Vec<Problem>,
}

/// What became of a new entry.
pub(super) enum Filed {
    InTable(Tables),
    /// It is safe, and goes into the next table that can be written.
    Waiting(Problem),
    Nowhere(Problem),
}

impl ScoreBook {
    pub(crate) fn new(program: &'static str, places: Places, shared: Option<PathBuf>) -> Self {
        Self { program, places, shared, notices: Vec::new() }
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.notices)
    }

    /// Needs no lock, since a file is only ever replaced whole.
    pub(crate) fn read(&mut self) -> Outcome<Tables> {
        let Some(path) = self.shared.clone().or(self.own_path().ok()) else {
            return Ok(Tables::default());
        };
        let path = write::follow_links(&path);
        let mut tables = match load(&path)? {
            Found::Sound(tables) => tables,
            // A slip in a path must not rename someone's file, when nothing is to be written.
            Found::Foreign(problem) if self.shared.is_some() => {
                return Err(problem.so("the next score will set it aside"));
            }
            Found::Foreign(problem) | Found::Damaged(problem) => {
                let _lock = Lock::try_on(&path).ok().flatten().ok_or(problem)?;
                self.load_or_set_aside(&path)?
            }
        };
        self.waiting().into_iter().for_each(|(_, more)| tables.merge(more));
        Ok(tables)
    }

    /// Changes the file in use, and returns what it then holds.
    pub(crate) fn update(&mut self, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        match self.shared.clone() {
            Some(shared) => self.update_file(&shared, change),
            None => self.update_own(change),
        }
    }

    /// Enters a score wherever it can be kept.
    pub(super) fn file(&mut self, table: TableId, entry: &Entry) -> Filed {
        let enter = |tables: &mut Tables| tables.enter(table, entry.clone());
        let mut outcome = self.update(enter);
        if let (Err(problem), Some(_)) = (outcome.clone(), &self.shared) {
            outcome = self.update_own(enter);
            let is_in_own = outcome.is_ok();
            self.notices.push(if is_in_own {
                problem.so("the score is in your own table")
            } else {
                problem
            });
        }
        outcome.map_or_else(|problem| self.keep_waiting(enter, problem), Filed::InTable)
    }

    fn keep_waiting(&self, enter: impl Fn(&mut Tables), problem: Problem) -> Filed {
        let mut alone = Tables::default();
        enter(&mut alone);
        let written = self.waiting_folder().and_then(|folder| {
            let path = folder.join(places::unique_name(self.program, EXTENSION));
            self.places.make_room_for(&path)?;
            write::replace(&path, &alone.to_bytes(), Writers::Unlocked)
        });
        match written {
            Ok(()) => Filed::Waiting(problem.so("the score is kept, to be entered later")),
            Err(_) => Filed::Nowhere(problem),
        }
    }

    fn update_own(&mut self, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        let path = self.own_path()?;
        self.places.make_room_for(&path)?;
        self.update_file(&path, change)
    }

    fn update_file(&mut self, path: &Path, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        let path = write::follow_links(path);
        let _lock = Lock::wait_on(&path)?;
        let before = self.load_or_set_aside(&path)?;
        let mut tables = before.clone();
        let (merged, waiting): (Vec<PathBuf>, Vec<Tables>) = self.waiting().into_iter().unzip();
        waiting.into_iter().for_each(|more| tables.merge(more));
        change(&mut tables);
        if tables != before {
            write::replace(&path, &tables.to_bytes(), Writers::Shared)?;
        }
        // One that outlives a crash here is merged again, which adds nothing.
        for path in merged {
            let _ = fs::remove_file(path);
        }
        Ok(tables)
    }

    /// The caller holds the lock.
    fn load_or_set_aside(&mut self, path: &Path) -> Outcome<Tables> {
        match load(path)? {
            Found::Sound(tables) => Ok(tables),
            Found::Foreign(problem) | Found::Damaged(problem) => {
                self.notices.push(write::set_aside(path, problem)?);
                Ok(Tables::default())
            }
        }
    }

    fn waiting(&self) -> Vec<(PathBuf, Tables)> {
        let files =
            self.waiting_folder().map(|folder| places::files_of(&folder, self.program, EXTENSION));
        let read = |path: PathBuf| match load(&path) {
            Ok(Found::Sound(tables)) => Some((path, tables)),
            _ => None,
        };
        files.into_iter().flatten().rev().filter_map(read).collect()
    }

    fn own_path(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(format!("{}.{EXTENSION}", self.program)))
    }

    fn waiting_folder(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join("waiting"))
    }
}

enum Found {
    Sound(Tables),
    Damaged(Problem),
    Foreign(Problem),
}

/// An error is a reason to leave the file alone.
fn load(path: &Path) -> Outcome<Found> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(Problem::at(path, "not a regular file"));
    }
    let bytes = read_kept(path, Tables::MOST_BYTES)?.unwrap_or_default();
    let is_original =
        || read_ttscores(&bytes).is_ok_and(|all| all.iter().all(|it| !it.account.is_empty()));
    match Tables::from_bytes(&bytes) {
        Ok(tables) => Ok(Found::Sound(tables)),
        Err(Unreadable::Foreign) if is_original() => {
            Err(Problem::at(path, "left alone: it is the original's, for tt-x --import-scores"))
        }
        Err(Unreadable::Foreign) => {
            Ok(Found::Foreign(Problem::at(path, "damaged, or not a score table")))
        }
        Err(Unreadable::Damaged { cause }) => {
            Ok(Found::Damaged(Problem::at(path, format!("damaged ({cause})"))))
        }
        Err(Unreadable::Newer { version }) => Err(Problem::at(
            path,
            format!("left alone: it is from a newer version (format {version})"),
        )),
    }
}
