//! Telling whether a save is wanted, without reading it all.
//!
//! A save is named `GAME-KIND-ID.replay`, where the kind is a checksum of all that decides whether
//! it is offered. One named `GAME-ID.replay` has to be opened.

use std::path::Path;

use xclassics_rules::{Game, Origin, Replay, Seed};

use crate::base::encoding::decode;
use crate::model::storage::Wanted;
use crate::store::read::read_start;
use crate::store::{read_replay, replay_file};

/// Holds any heading that has no mazes.
const HEADING_BYTES: usize = 1024;
const DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind(u32);

impl Kind {
    pub(super) fn wanted<G: Game>(wanted: &Wanted<G>) -> Self {
        let mut blank = Replay::<G>::new(wanted.rules.clone(), wanted.seed.unwrap_or(Seed::FIRST));
        blank.player = Some(wanted.player.clone());
        blank.origin = if wanted.seed.is_some() { Origin::ChosenSeed } else { Origin::Fresh };
        blank.set_speed(wanted.speed);
        Self(crc32fast::hash(blank.to_string().as_bytes()))
    }

    pub(super) fn of<G: Game>(save: &Replay<G>) -> Self {
        Self::wanted::<G>(&Wanted {
            rival: None,
            player: save.player.clone().unwrap_or_default(),
            rules: save.settings.clone(),
            speed: save.speed(),
            seed: (save.origin == Origin::ChosenSeed).then_some(save.seed),
        })
    }

    /// A name that no save has.
    pub(super) fn new_name(self, program: &str) -> String {
        replay_file::file_name(&format!("{program}-{:08x}-{:08x}", self.0, rand::random::<u32>()))
    }

    /// Whether a file of this name can be a save of this kind.
    pub(super) fn admits(self, program: &str, name: &str) -> bool {
        let named = || {
            let (kind, _) = name.strip_prefix(program)?.strip_prefix('-')?.split_once('-')?;
            u32::from_str_radix(kind, 16).ok().filter(|_| kind.len() == DIGITS)
        };
        is_save(program, name) && named().is_none_or(|kind| kind == self.0)
    }
}

pub(super) fn is_save(program: &str, name: &str) -> bool {
    replay_file::stem_of(name).is_some_and(|stem| stem.starts_with(program))
}

/// A save's settings, perhaps without its keys, or `None` if something is wrong with it.
pub(super) fn heading_of<G: Game>(path: &Path) -> Option<Replay<G>> {
    let start = read_start(path, HEADING_BYTES).ok()?;
    let is_whole = start.len() < HEADING_BYTES;
    let text = decode(start);
    let is_key = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    match text.rsplit_once('\n') {
        _ if is_whole => text.parse().ok(),
        Some((lines, _)) if lines.lines().any(is_key) => Replay::from_heading(lines).ok(),
        _ => read_replay(path).ok(),
    }
}
