//! Renaming a player in the replays and the score tables of every game, or removing them.
//!
//! All that can be foreseen is checked before anything moves. Each step then replaces or moves one
//! whole file. After a crash, each game is under one name or the other, and doing the same again
//! finishes the work.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use xclassics_rules::GameId;

use super::files::{
    DatedFile, LONGEST_REPLAY, REPLAY_ENDING, latest_first, read_kept, unique_safe_name,
};
use super::history::DatedName;
use super::lock::Lock;
use super::places::Places;
use super::roster::player_on;
use super::save_key::KEY_DIGITS;
use super::score_book::ScoreBook;
use super::write::{self, Writers};
use super::{history, notes, saves};
use crate::base::problem::{Outcome, Problem};
use crate::records::{Ranking, Renaming, Tables};

/// This folder of the data directory has a folder for each player who was removed.
const REMOVED: &str = "removed";

/// The files that a renaming has to change.
pub(super) struct PlayersFiles<'a> {
    renaming: &'a Renaming,
    places: &'a Places,
    account: &'a str,
    replays: Vec<ReplayToMove>,
    /// The identities of the player's games, by which a rival is known to be one of them.
    own_games: HashSet<GameId>,
}

struct ReplayToMove {
    folder: &'static str,
    path: PathBuf,
}

impl<'a> PlayersFiles<'a> {
    pub(super) fn find(
        renaming: &'a Renaming,
        places: &'a Places,
        account: &'a str,
    ) -> Outcome<Self> {
        let mut files =
            Self { renaming, places, account, replays: Vec::new(), own_games: HashSet::new() };
        for folder in [history::GAMES, history::COPIES, saves::FOLDER] {
            let all =
                latest_first(&places.data()?.join(folder), |name| name.ends_with(REPLAY_ENDING));
            for DatedFile { path, .. } in all {
                if let Some(text) = files.read_if_theirs(&path) {
                    if let Some(id) = notes::identity(text.lines()) {
                        files.own_games.insert(id);
                    }
                    files.replays.push(ReplayToMove { folder, path });
                }
            }
        }
        Ok(files)
    }

    /// Fails if some file would have to keep the old name.
    pub(super) fn check(&self, scores: &ScoreBook) -> Outcome {
        for ReplayToMove { folder, path } in &self.replays {
            let parent = write::folder_of(path);
            write::refuse_read_only(parent)?;
            write::may_write(parent).map_err(|error| Problem::io(parent, "cannot save", &error))?;
            if *folder == saves::FOLDER {
                self.lock_save(path)?;
            }
        }
        scores.check_all(|ranking, tables| self.rename_in(ranking, tables))
    }

    /// Renames or removes the player in every file, and returns what went wrong with the tables.
    pub(super) fn rename(&self, scores: &ScoreBook) -> Outcome<Vec<Problem>> {
        for replay in &self.replays {
            let lock = if replay.folder == saves::FOLDER {
                Some(self.lock_save(&replay.path)?)
            } else {
                None
            };
            match self.renaming.new_name() {
                Some(new) => self.rename_replay(replay, new)?,
                None => self.set_aside(replay)?,
            }
            if let Some(lock) = lock {
                lock.remove();
            }
        }
        Ok(scores.update_all(|ranking, tables| self.rename_in(ranking, tables)))
    }

    fn rename_in(&self, ranking: &Ranking, tables: &mut Tables) {
        tables.rename(ranking, &self.renaming.old, self.account, self.renaming.new_name());
    }

    fn lock_save(&self, path: &Path) -> Outcome<Lock> {
        let is_open =
            || Problem::new(format!("{} has a game open in another window", self.renaming.old));
        Lock::try_on(path)?.ok_or_else(is_open)
    }

    fn read_if_theirs(&self, path: &Path) -> Option<String> {
        let Ok(Some(bytes)) = read_kept(path, LONGEST_REPLAY) else { return None };
        let text = String::from_utf8(bytes).ok()?;
        let player = text.lines().find_map(player_on)?;
        if player == self.renaming.old { Some(text) } else { None }
    }

    fn set_aside(&self, ReplayToMove { folder, path }: &ReplayToMove) -> Outcome {
        let removed = self.places.data()?.join(REMOVED).join(unique_safe_name(&self.renaming.old));
        self.places.make_folder(&removed.join(folder))?;
        move_file(path, &removed.join(folder), &name_of(path))?;
        Ok(())
    }

    fn rename_replay(&self, ReplayToMove { folder, path }: &ReplayToMove, new: &str) -> Outcome {
        let old = &self.renaming.old;
        let Some(text) = self.read_if_theirs(path) else { return Ok(()) };
        let Some(line) = text.lines().find(|line| player_on(line).is_some()) else { return Ok(()) };
        let text = text.replacen(line, &format!("player {new}"), 1);
        let text = notes::with_rival_renamed(&text, old, new, &self.own_games);

        // A save's name has a checksum of its player, so it loses that before the text changes.
        let name = name_of(path);
        let parent = write::folder_of(path);
        let path = match save_name_without_key(&name) {
            Some(keyless) if *folder == saves::FOLDER => move_file(path, parent, &keyless)?,
            Some(_) | None => path.clone(),
        };

        // The date of a file says when its game was played.
        let date = fs::metadata(&path).and_then(|found| found.modified());
        write::replace(&path, text.as_bytes(), Writers::Owner)?;
        if let Ok(date) = date
            && let Ok(file) = fs::File::open(&path)
        {
            let _ = file.set_modified(date);
        }

        if let Some(new_name) = name_after_renaming(&name, &text, old, new) {
            move_file(&path, parent, &new_name)?;
        }
        Ok(())
    }
}

/// A past game's name has the checksum of its text, and a best game's name has its player. Any
/// other name stays.
fn name_after_renaming(name: &str, new_text: &str, old: &str, new: &str) -> Option<String> {
    let old_best = format!("-best-{}", unique_safe_name(old));
    if DatedName::read(name).is_some() {
        let (start, _old_checksum) = name.rsplit_once('-')?;
        let checksum = crc32fast::hash(new_text.as_bytes());
        Some(format!("{start}-{checksum:08x}{REPLAY_ENDING}"))
    } else if name.contains(&old_best) {
        let new_best = format!("-best-{}", unique_safe_name(new));
        Some(name.replacen(&old_best, &new_best, 1))
    } else {
        None
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn save_name_without_key(name: &str) -> Option<String> {
    let (start, _random) = name.rsplit_once('-')?;
    let (program, key) = start.rsplit_once('-')?;
    if key.len() != KEY_DIGITS {
        return None;
    }
    Some(format!("{program}-{:08x}{REPLAY_ENDING}", rand::random::<u32>()))
}

/// Gives a file that name in a folder or, if another file has it, the name with a number in it.
fn move_file(path: &Path, folder: &Path, name: &str) -> Outcome<PathBuf> {
    let stem = name.strip_suffix(REPLAY_ENDING).unwrap_or(name);
    let mut free = folder.join(name);
    for number in 2..u32::MAX {
        if write::is_free(&free) {
            break;
        }
        free = folder.join(format!("{stem}.{number}{REPLAY_ENDING}"));
    }
    fs::rename(path, &free).map_err(|error| Problem::io(path, "cannot move", &error))?;
    Ok(free)
}
