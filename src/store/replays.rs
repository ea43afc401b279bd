//! The replays that are kept: the last game, and each personal best.

use std::path::{Path, PathBuf};

use xclassics_rules::{Game, Playback, Replay};

use super::Places;
use super::lock::Lock;
use super::read::{LONGEST_REPLAY, read_kept};
use super::write::{self, Writers};
use crate::base::encoding::decode;
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::Entry;
use crate::model::scoring::Scoring;

pub(super) const EXTENSION: &str = "replay";
const LONGEST_NAME_PART: usize = 32;

pub(super) fn keep_last(places: &Places, program: &str, replay: &str) -> Outcome {
    write::replace(
        &path_for(places, &format!("{program}-last"))?,
        replay.as_bytes(),
        Writers::Unlocked,
    )
}

/// Keeps a game unless the one kept is better. That is found by playing it, not from the table,
/// which a personal best may never reach.
pub(super) fn keep_if_best<G: Scoring>(
    places: &Places,
    (rules, entry): (&G::Settings, &Entry),
    replay: &str,
    notices: &mut Vec<Problem>,
) -> Outcome {
    let kind = G::variant(rules);
    let path =
        path_for(places, &format!("{}-best-{}{kind}", G::NAME, file_name_part(&entry.name)))?;
    let _lock = Lock::wait_on(&path)?;
    if let Some(kept) = read_or_set_aside(&path, notices)? {
        let mut playback = Playback::<G>::new(kept);
        playback.finish();
        if playback.game().stats().rank_key() < entry.stats.rank_key() {
            return Ok(());
        }
    }
    write::replace(&path, replay.as_bytes(), Writers::Locked)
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
    let path = places.data()?.join("replays").join(format!("{stem}.{EXTENSION}"));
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
