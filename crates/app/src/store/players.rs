//! Renaming a player in the replays and the score tables of every game, or removing them.
//!
//! Each step replaces or moves one whole file. After a crash, each game is under one name or the
//! other, and doing the same again finishes the work.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use xclassics_rules::GameId;

use super::files::{LONGEST_REPLAY, REPLAY_ENDING, latest_first, read_kept, unique_safe_name};
use super::lock::Lock;
use super::places::Places;
use super::score_book::ScoreBook;
use super::settings_file::SettingsFile;
use super::write::{self, Writers};
use super::{history, notes, saves};
use crate::base::problem::{Outcome, Problem};
use crate::base::text::tidy_name;

/// In the data directory. It has a folder for each player.
const REMOVED: &str = "removed";

pub(super) struct Renaming<'a> {
    pub(super) old: &'a str,
    /// With none, the player is removed.
    pub(super) new: Option<&'a str>,
    pub(super) account: &'a str,
}

impl Renaming<'_> {
    /// Returns notices about what had to keep the old name.
    pub(super) fn carry_out(
        &self,
        settings: &SettingsFile,
        scores: &ScoreBook,
    ) -> Outcome<Vec<Problem>> {
        let places = &settings.places;
        let mut notices = Vec::new();
        let past = latest_first(&places.data()?.join(history::GAMES), |name| {
            name.ends_with(REPLAY_ENDING)
        });
        let texts = past.iter().filter_map(|(path, _)| self.renamed_text(path, &HashSet::new()));
        let renamed: HashSet<GameId> =
            texts.filter_map(|text| notes::identity(text.lines())).collect();
        for folder in [history::GAMES, history::COPIES, saves::FOLDER] {
            let files =
                latest_first(&places.data()?.join(folder), |it| it.ends_with(REPLAY_ENDING));
            for (path, _) in
                files.into_iter().filter(|(path, _)| self.renamed_text(path, &renamed).is_some())
            {
                if folder != saves::FOLDER {
                    self.move_replay(places, folder, &path, &renamed)?;
                } else if let Some(lock) = Lock::try_on(&path)? {
                    self.move_replay(places, folder, &path, &renamed)?;
                    lock.remove();
                } else {
                    notices.push(Problem::new(format!(
                        "a save that is open in another window stays {}'s",
                        self.old
                    )));
                }
            }
        }
        notices.extend(scores.update_all(|ranking, tables| {
            tables.rename(ranking, self.old, self.account, self.new)
        }));

        Ok(notices)
    }

    /// `None` unless the file is one of the player's replays.
    fn renamed_text(&self, path: &Path, renamed: &HashSet<GameId>) -> Option<String> {
        let text = String::from_utf8(read_kept(path, LONGEST_REPLAY).ok()??).ok()?;
        let is_theirs = |line: &&str| {
            line.trim().split_once(char::is_whitespace).is_some_and(|(word, name)| {
                word.eq_ignore_ascii_case("player") && tidy_name(name).as_deref() == Some(self.old)
            })
        };
        let (line, new) = (text.lines().find(is_theirs)?, self.new.unwrap_or(self.old));
        Some(notes::with_rival_renamed(
            &text.replacen(line, &format!("player {new}"), 1),
            self.old,
            new,
            renamed,
        ))
    }

    fn move_replay(
        &self,
        places: &Places,
        folder: &str,
        path: &Path,
        renamed: &HashSet<GameId>,
    ) -> Outcome {
        let Some(text) = self.renamed_text(path, renamed) else { return Ok(()) };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let failed = |error: std::io::Error| Problem::io(path, "cannot move", &error);
        let Some(new) = self.new else {
            let aside = places.data()?.join(REMOVED).join(unique_safe_name(self.old)).join(folder);
            places.make_folder(&aside)?;
            return fs::rename(path, free_path(&aside, &name)).map_err(failed);
        };
        // A save's name has a checksum of its player, so it loses that before the text changes.
        let path = &match name.rsplit_once('-').and_then(|(rest, _)| rest.rsplit_once('-')) {
            Some((program, key)) if folder == saves::FOLDER && key.len() == "00000000".len() => {
                let keyless = free_path(
                    write::folder_of(path),
                    &format!("{program}-{:08x}{REPLAY_ENDING}", rand::random::<u32>()),
                );
                fs::rename(path, &keyless).map_err(failed)?;
                keyless
            }
            _ => path.to_owned(),
        };
        // The date of a file says when its game was played.
        let date = fs::metadata(path).and_then(|found| found.modified());
        write::replace(path, text.as_bytes(), Writers::Owner)?;
        let _ = date.and_then(|date| fs::File::open(path)?.set_modified(date));
        let [old_part, new_part] =
            [self.old, new].map(|it| format!("-best-{}", unique_safe_name(it)));
        let new_name = match (history::read_name(&name), name.rsplit_once('-')) {
            (Some(_), Some((start, _))) => {
                format!("{start}-{:08x}{REPLAY_ENDING}", crc32fast::hash(text.as_bytes()))
            }
            _ if name.contains(&old_part) => name.replacen(&old_part, &new_part, 1),
            _ => return Ok(()),
        };
        fs::rename(path, free_path(write::folder_of(path), &new_name)).map_err(failed)
    }
}

/// With that name or, if a file has it, with a number in it.
fn free_path(folder: &Path, name: &str) -> PathBuf {
    let stem = name.strip_suffix(REPLAY_ENDING).unwrap_or(name);
    let numbered = (2..u32::MAX).map(|number| format!("{stem}.{number}{REPLAY_ENDING}"));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
