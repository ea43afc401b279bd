//! Finding saves on the disk, and taking one in hand.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xclassics_rules::{Game, Origin, Recording};

use super::kind::{self, Kind};
use super::rival::rival_in;
use super::{Held, Saves, Stage};
use crate::base::encoding::decode;
use crate::base::problem::{Outcome, Problem};
use crate::model::contest::{Rival, challenge_of};
use crate::model::scores::tidy_name;
use crate::model::scoring::Scoring;
use crate::model::storage::{GameInHand, SaveId, SaveName, SaveSummary, Wanted};
use crate::store::folder::{latest_first, seconds};
use crate::store::lock::Lock;
use crate::store::read::{LONGEST_REPLAY, read_kept};
use crate::store::{read_replay, replays};

/// Each save in a list has to be played.
const MOST_LISTED: usize = 200;

impl Saves {
    /// Takes the latest save that is wanted and that no other instance has, and plays it.
    /// Practice from a replay does not come ahead of a real game.
    pub(crate) fn offer<G: Game>(
        &mut self,
        save: SaveId,
        wanted: &Wanted<G>,
        notices: &mut Vec<Problem>,
    ) -> Option<GameInHand<G>> {
        let (kind, mut takeovers) = (Kind::wanted(wanted), Vec::new());
        let files = self.files(|name| kind.admits(G::NAME, name));
        let mut claim = |path: &Path| self.claim(save, path, Some(wanted), notices);
        for (path, _) in files {
            // Locking a save that is not wanted would hide it from an instance that does want it.
            match kind::heading_of::<G>(&path) {
                Some(heading) if !wanted.matches(&heading) => {}
                Some(heading) if heading.origin == Origin::Takeover => takeovers.push(path),
                _ => {
                    if let Some(game) = claim(&path) {
                        return Some(game);
                    }
                }
            }
        }
        takeovers.iter().find_map(|path| claim(path))
    }

    /// Takes the latest save of all that no other instance has.
    pub(crate) fn take_latest<G: Game>(
        &mut self,
        save: SaveId,
        notices: &mut Vec<Problem>,
    ) -> Option<GameInHand<G>> {
        let files = self.files(|name| kind::is_save(G::NAME, name));
        files.iter().find_map(|(path, _)| self.claim(save, path, None, notices))
    }

    pub(in crate::store) fn open<G: Game>(
        &mut self,
        save: SaveId,
        SaveName(name): &SaveName,
    ) -> Outcome<GameInHand<G>> {
        let (path, mut notices) = (self.folder()?.join(name), Vec::new());
        self.claim(save, &path, None, &mut notices).ok_or_else(|| {
            notices.pop().unwrap_or_else(|| {
                Problem::new("that game is open in another window, or has ended there")
            })
        })
    }

    /// The latest saves that could be opened or are in hand, the newest first.
    pub(in crate::store) fn list<G: Scoring>(&self) -> Vec<SaveSummary> {
        let files = self.files(|name| kind::is_save(G::NAME, name));
        let summaries = files.iter().filter_map(|(path, date)| self.summary::<G>(path, *date));
        summaries.take(MOST_LISTED).collect()
    }

    fn summary<G: Scoring>(&self, path: &Path, date: SystemTime) -> Option<SaveSummary> {
        let is_here = |held: &Held| held.file.as_ref().is_some_and(|(own, _)| own == path);
        let held_as = match self.held.iter().find(|(_, held)| is_here(held)) {
            Some((&save, held)) if held.stage == Stage::InHand => Some(save),
            Some(_) => return None,
            None if Lock::try_on(path).is_ok_and(|lock| lock.is_none()) => return None,
            None => None,
        };
        let recording = Recording::<G>::start(read_replay(path).ok()?);
        let (replay, game) = (recording.replay(), recording.game());
        Some(SaveSummary {
            name: SaveName(path.file_name()?.to_owned()),
            held_as,
            player: replay.player.as_deref().and_then(tidy_name).unwrap_or_default(),
            date: seconds(date),
            stats: game.stats(),
            table: G::table(&replay.settings),
            is_practice: game.why_practice(replay).is_some(),
            challenge: challenge_of(replay, game),
            rival: rival_of::<G>(path).ok().flatten().map(|rival| rival.name().to_owned()),
        })
    }

    /// Reads a save under its lock, since its last holder may have changed or finished it.
    fn claim<G: Game>(
        &mut self,
        save: SaveId,
        path: &Path,
        wanted: Option<&Wanted<G>>,
        notices: &mut Vec<Problem>,
    ) -> Option<GameInHand<G>> {
        let lock = Lock::try_on(path).ok()??;
        match replays::read_or_set_aside::<G>(path, notices) {
            Ok(Some(replay)) => {
                let rival = rival_of(path).map_err(|problem| notices.push(problem)).ok().flatten();
                if wanted.is_none_or(|it| it.matches(&replay) && it.rival == rival) {
                    let held = Held::new(Kind::of(&replay), Some((path.to_owned(), lock)));
                    self.held.insert(save, held);
                    return Some(GameInHand { save, recording: Recording::start(replay), rival });
                }
            }
            Ok(None) => lock.remove(),
            Err(problem) if notices.contains(&problem) => {}
            Err(problem) => notices.push(problem),
        }
        None
    }

    fn files(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(PathBuf, SystemTime)> {
        self.folder().map(|folder| latest_first(&folder, is_wanted)).unwrap_or_default()
    }
}

/// A rival that cannot be read does not take the player's own game with it.
fn rival_of<G: Game>(save: &Path) -> Outcome<Option<Rival<G>>> {
    let text = decode(read_kept(save, LONGEST_REPLAY)?.unwrap_or_default());
    rival_in(&text).map_err(|cause| {
        Problem::at(save, format!("its rival is damaged ({cause})")).so("you play on alone")
    })
}
