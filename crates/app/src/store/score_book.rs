//! The score files: a shared one if one is named, the player's own, and scores that wait.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::read_kept;
use super::lock::Lock;
use super::places::Places;
use super::waiting::{EXTENSION, WaitingScores};
use super::write::{self, Writers};
use crate::base::problem::{Outcome, Problem};
use crate::records::{Entry, Ranking, TableId, Tables, Unreadable, read_ttscores};

const NO_TABLE: &str = "damaged, or not a score table";

pub(crate) struct ScoreBook {
    ranking: &'static Ranking,
    /// The rankings of all the games, since a player has one name in all their tables.
    all_rankings: &'static [&'static Ranking],
    places: Places,
    shared: Option<PathBuf>,
    /// What has been dealt with along the way, and must still be told.
    notices: Vec<Problem>,
}

/// What became of a new entry.
pub(super) enum Filed {
    InTable(Tables),
    /// It is safe, and goes into a table when one can be written.
    Waiting,
}

impl ScoreBook {
    pub(crate) fn new(
        ranking: &'static Ranking,
        all_rankings: &'static [&'static Ranking],
        places: Places,
        shared: Option<PathBuf>,
    ) -> Self {
        Self { ranking, all_rankings, places, shared, notices: Vec::new() }
    }

    pub(super) fn ranking(&self) -> &'static Ranking {
        self.ranking
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.notices)
    }

    /// Reading needs no lock, since a file is only ever replaced whole.
    pub(crate) fn read(&mut self) -> Outcome<Tables> {
        let Some(named) = self.shared.clone().or(self.own_path().ok()) else {
            return Ok(Tables::default());
        };
        let path = write::follow_links(&named);
        let mut tables = match self.load(&named)? {
            ScoreFileContent::Sound(tables) => tables,
            ScoreFileContent::Damaged(problem) => {
                let Ok(Some(_lock)) = Lock::try_on(&path) else { return Err(problem) };
                self.load_or_set_aside(&named)?
            }
        };
        let waiting = self.waiting_for(&named);
        if waiting.is_for_this_table()
            && let Ok(Some(lock)) = Lock::try_on(&path)
            && let Ok(merged) = self.update_locked(&named, &lock, |_tables| {})
        {
            return Ok(merged);
        }
        waiting.merge_into(self.ranking, &mut tables);
        Ok(tables)
    }

    /// Changes the file in use, and returns what it then holds.
    pub(crate) fn update(&mut self, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        match self.shared.clone() {
            Some(shared) => self.update_file(&shared, change),
            None => self.update_own(change),
        }
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all_rankings.iter().map(|ranking| ranking.program)
    }

    /// Every file in which any game has tables, each with a book of that game.
    fn all_files(&self) -> Vec<(Self, PathBuf)> {
        let mut all = Vec::new();
        for &ranking in self.all_rankings {
            let new_book =
                || Self::new(ranking, self.all_rankings, self.places.clone(), self.shared.clone());
            let own = new_book().own_path().ok();
            for file in [own, self.shared.clone()].into_iter().flatten() {
                if file.exists() {
                    all.push((new_book(), file));
                }
            }
        }
        all
    }

    /// The names under which an account has scores in any game.
    pub(super) fn names_of(&self, account: &str) -> Vec<String> {
        let mut names = Vec::new();
        for (book, file) in self.all_files() {
            if let Ok(ScoreFileContent::Sound(tables)) = book.load(&file) {
                names.extend(tables.names_of(account).map(str::to_owned));
            }
        }
        names
    }

    /// Fails if [`update_all`](Self::update_all) would have to change a file that cannot be
    /// written.
    pub(super) fn check_all(&self, change: impl Fn(&Ranking, &mut Tables)) -> Outcome {
        for (book, file) in self.all_files() {
            let Ok(ScoreFileContent::Sound(before)) = book.load(&file) else { continue };
            let mut after = before.clone();
            change(book.ranking, &mut after);
            if after != before {
                write::refuse_read_only(&file)?;
                let target = write::follow_links(&file);
                write::may_write(write::folder_of(&target))
                    .map_err(|error| Problem::io(&file, "cannot save", &error))?;
            }
        }
        Ok(())
    }

    /// Changes every game's tables in each file that has them, and returns what went wrong.
    pub(super) fn update_all(&self, change: impl Fn(&Ranking, &mut Tables)) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (mut book, file) in self.all_files() {
            let ranking = book.ranking;
            if let Err(problem) = book.update_file(&file, |tables| change(ranking, tables)) {
                problems.push(problem);
            }
            problems.extend(book.notices);
        }
        problems
    }

    /// Enters a score wherever it can be kept. It fails if that is nowhere.
    pub(super) fn file(&mut self, table: TableId, entry: &Entry) -> Outcome<Filed> {
        let ranking = self.ranking;
        let enter = |tables: &mut Tables| tables.enter(ranking, table, entry.clone());
        let problem = match self.update(enter) {
            Ok(tables) => return Ok(Filed::InTable(tables)),
            Err(problem) => problem,
        };
        // The player's own table stands in for a shared one that failed.
        let own = if self.shared.is_some() { self.update_own(enter).ok() } else { None };
        let mut new_score = Tables::default();
        enter(&mut new_score);
        if WaitingScores::add(&self.places, ranking, self.shared.as_deref(), new_score).is_err() {
            return Err(problem);
        }
        let (filed, consequence) = match own {
            Some(tables) => (Filed::InTable(tables), "the score is in your own table"),
            None => (Filed::Waiting, "the score is kept, to be entered later"),
        };
        self.notices.push(problem.so(consequence));
        Ok(filed)
    }

    fn update_own(&mut self, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        let path = self.own_path()?;
        self.places.make_room_for(&path)?;
        self.update_file(&path, change)
    }

    fn update_file(&mut self, named: &Path, change: impl Fn(&mut Tables)) -> Outcome<Tables> {
        // What is not ours does not even get a lock file beside it.
        self.load(named)?;
        let lock = Lock::wait_on(&write::follow_links(named))?;
        self.update_locked(named, &lock, change)
    }

    fn update_locked(
        &mut self,
        named: &Path,
        _lock: &Lock,
        change: impl Fn(&mut Tables),
    ) -> Outcome<Tables> {
        let before = self.load_or_set_aside(named)?;
        let mut tables = before.clone();
        let waiting = self.waiting_for(named);
        waiting.merge_into(self.ranking, &mut tables);
        change(&mut tables);
        if tables != before {
            write::refuse_read_only(named)?;
            write::replace(&write::follow_links(named), &tables.to_bytes(), Writers::Shared)?;
        }
        // What outlives a crash here is merged again, which adds nothing.
        waiting.remove();
        Ok(tables)
    }

    /// The caller holds the lock.
    fn load_or_set_aside(&mut self, named: &Path) -> Outcome<Tables> {
        match self.load(named)? {
            ScoreFileContent::Sound(tables) => Ok(tables),
            ScoreFileContent::Damaged(problem) => {
                let notice = write::set_aside(&write::follow_links(named), problem)?;
                self.notices.push(notice);
                Ok(Tables::default())
            }
        }
    }

    /// An error is a reason to leave the file alone.
    fn load(&self, named: &Path) -> Outcome<ScoreFileContent> {
        let path = &write::follow_links(named);
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(Problem::at(path, "not a regular file"));
        }
        let bytes = read_kept(path, Tables::MOST_BYTES)?.unwrap_or_default();

        let damaged = |cause: &str| Ok(ScoreFileContent::Damaged(Problem::at(path, cause)));
        let left_alone = |cause: &str| Err(Problem::at(path, format!("left alone: {cause}")));
        match Tables::from_bytes(&bytes) {
            Ok(tables) => Ok(ScoreFileContent::Sound(tables)),
            Err(Unreadable::Foreign) if is_the_originals(&bytes) => {
                left_alone("it is the original's, for tt-x --import-scores")
            }
            // A slip in a path must not cost someone a file.
            Err(Unreadable::Foreign) if self.is_shared(named) => {
                Err(Problem::at(path, NO_TABLE).so("left alone"))
            }
            Err(Unreadable::Foreign) => damaged(NO_TABLE),
            Err(Unreadable::Damaged { cause }) => damaged(&format!("damaged ({cause})")),
            Err(Unreadable::Newer { version }) => {
                left_alone(&format!("it is from a newer version (format {version})"))
            }
        }
    }

    fn is_shared(&self, named: &Path) -> bool {
        self.shared.as_deref() == Some(named)
    }

    fn waiting_for(&self, named: &Path) -> WaitingScores {
        let shared = if self.is_shared(named) { Some(named) } else { None };
        WaitingScores::read(&self.places, self.ranking.program, shared)
    }

    fn own_path(&self) -> Outcome<PathBuf> {
        Ok(self.places.data()?.join(format!("{}.{EXTENSION}", self.ranking.program)))
    }
}

/// Whether the bytes are a score file of the original tt.
fn is_the_originals(bytes: &[u8]) -> bool {
    read_ttscores(bytes).is_ok_and(|entries| entries.iter().all(|entry| !entry.account.is_empty()))
}

enum ScoreFileContent {
    Sound(Tables),
    Damaged(Problem),
}
