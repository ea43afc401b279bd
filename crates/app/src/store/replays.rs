//! The replays that are kept: the last game, and each personal best.

use std::path::{Path, PathBuf};

use xclassics_rules::{Game, Replay};

use super::lock::Lock;
use super::read::{LONGEST_REPLAY, read_kept};
use super::replay_file::{LAST_AND_BEST, file_name, played};
use super::write::{self, Unkept, Writers};
use super::{History, Places};
use crate::base::encoding::decode;
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::Entry;
use crate::model::scoring::Scoring;
use crate::model::storage::Best;

const LONGEST_NAME_PART: usize = 32;

pub(super) fn keep_last<G: Scoring>(places: &Places, replay: &str) -> Result<(), Unkept> {
    supersede::<G>(places, &path_for(places, &format!("{}-last", G::NAME))?, replay)
}

/// A player's best replay of one variant, locked.
pub(super) struct BestFile {
    path: PathBuf,
    _lock: Lock,
}

impl BestFile {
    pub(super) fn lock<G: Scoring>(places: &Places, player: &str, variant: &str) -> Outcome<Self> {
        let stem = format!("{}-best-{}{variant}", G::NAME, file_name_part(player));
        let path = path_for(places, &stem)?;
        Ok(Self { _lock: Lock::wait_on(&path)?, path })
    }

    /// The best is found by playing it, not from the table, which it may never have reached.
    pub(super) fn compare<G: Scoring>(
        &self,
        entry: &Entry,
        notices: &mut Vec<Problem>,
    ) -> Outcome<Best> {
        let kept = read_or_set_aside::<G>(&self.path, notices)?.map(|it| played(it).game().stats());
        Ok(match kept {
            Some(kept) if kept.rank_key() <= entry.stats.rank_key() => Best::Stands(kept.score),
            _ if entry.stats.score == 0 => Best::None,
            _ => Best::New,
        })
    }

    pub(super) fn replace<G: Scoring>(&self, places: &Places, replay: &str) -> Result<(), Unkept> {
        supersede::<G>(places, &self.path, replay)
    }
}

/// What is there may be the only copy of a game from before there was a history.
fn supersede<G: Scoring>(places: &Places, path: &Path, replay: &str) -> Result<(), Unkept> {
    write::refuse_read_only(path).map_err(|problem| Unkept::Refused(problem.so("left alone")))?;
    History::<G>::new(places).adopt(path)?;
    Ok(write::replace(path, replay.as_bytes(), Writers::Owner)?)
}

/// A kept replay, if there is a sound one. The caller holds its lock.
pub(super) fn read_or_set_aside<G: Game>(
    path: &Path,
    notices: &mut Vec<Problem>,
) -> Outcome<Option<Replay<G>>> {
    let Some(bytes) = read_kept(path, LONGEST_REPLAY)? else { return Ok(None) };
    match decode(bytes).parse::<Replay<G>>() {
        Ok(replay) => Ok(Some(replay)),
        Err(error) if error.is_newer_version() => Err(Problem::at(path, error).so("left alone")),
        Err(error) => {
            notices.push(write::set_aside(path, Problem::at(path, error))?);
            Ok(None)
        }
    }
}

fn path_for(places: &Places, stem: &str) -> Outcome<PathBuf> {
    let path = places.data()?.join(LAST_AND_BEST).join(file_name(stem));
    places.make_room_for(&path)?;
    Ok(path)
}

/// A name as part of a file's, with a checksum if it had to change, so that no two share one.
fn file_name_part(name: &str) -> String {
    let safe =
        name.chars().take(LONGEST_NAME_PART).map(|it| if it.is_alphanumeric() { it } else { '_' });
    let safe: String = safe.collect();
    if safe == name { safe } else { format!("{safe}-{:08x}", crc32fast::hash(name.as_bytes())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder_and_apart_from_others() {
        assert_eq!(file_name_part("Zoë"), "Zoë");
        assert!(file_name_part("../a b").starts_with("___a_b-"));
        assert_ne!(file_name_part("a b"), file_name_part("a/b"));
    }
}
