//! Telling whether a save is wanted, without reading it all.
//!
//! A save is named `GAME-KEY-RANDOM.replay`, where the key is a checksum of all that decides
//! whether it is offered. One with any other name has to be opened.

use std::path::Path;

use xclassics_rules::{Game, Replay, Seed};

use super::files::{REPLAY_ENDING, read_replay, read_start};
use crate::base::text::decode;
use crate::game::{Plan, SeedChoice};

/// This many bytes hold any heading that has no mazes.
const HEADING_BYTES: usize = 1024;
/// A key in a name has this many hexadecimal digits.
pub(super) const KEY_DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SaveKey(u32);

impl SaveKey {
    pub(super) fn of<G: Game>(plan: &Plan<G>) -> Self {
        // A challenge or a race has the key of its seed, as in the saves of earlier releases.
        let seed = plan.seed.seed().map_or(SeedChoice::Fresh, SeedChoice::Chosen);
        let heading = Plan { seed, ..plan.clone() }.replay(Seed::FIRST).to_string();
        Self(crc32fast::hash(heading.as_bytes()))
    }

    /// A name that no save has.
    pub(super) fn new_name(self, program: &str) -> String {
        format!("{program}-{:08x}-{:08x}{REPLAY_ENDING}", self.0, rand::random::<u32>())
    }

    /// The key that a save's name has, if any.
    pub(super) fn in_name(program: &str, name: &str) -> Option<Self> {
        let (key, _) = name.strip_prefix(program)?.strip_prefix('-')?.split_once('-')?;
        if key.len() != KEY_DIGITS {
            return None;
        }
        u32::from_str_radix(key, 16).ok().map(Self)
    }
}

pub(super) fn is_save(program: &str, name: &str) -> bool {
    name.starts_with(program) && name.ends_with(REPLAY_ENDING)
}

/// A save's settings, perhaps without its keys, or `None` if something is wrong with it.
pub(super) fn heading_of<G: Game>(path: &Path) -> Option<Replay<G>> {
    let start = read_start(path, HEADING_BYTES).ok()?;
    let is_whole = start.len() < HEADING_BYTES;
    let text = decode(&start);
    let is_key = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    if is_whole {
        text.parse().ok()
    } else if let Some((whole_lines, _cut_line)) = text.rsplit_once('\n')
        && whole_lines.lines().any(is_key)
    {
        Replay::from_heading(whole_lines).ok()
    } else {
        read_replay(path, &mut Vec::new()).ok()
    }
}
