//! A race's rival, which stands in comments after the end of the player's own replay. So a save or a
//! past game is one file, and still an ordinary replay.

use std::collections::HashSet;

use xclassics_rules::{Game, GameId};

use crate::base::problem::{Outcome, Problem};
use crate::base::text::tidy_name;
use crate::game::{OpenGame, Scoring, summary_of_rival};
use crate::records::{Rival, RivalSummary};

/// This comes before each line of the rival's replay.
const RIVAL: &str = "; rival ";
/// This comes before the rival's score and name, which are all that the past games of 0.2.0 kept.
const AGAINST: &str = "; against ";
const IDENTITY: &str = "; game ";

/// The text of a save or a past game, given that of its replay.
pub(super) fn with_rival<G: Game>(replay: &str, game: &OpenGame<G>) -> String {
    let mut text = replay.to_owned();
    if let Some(rival) = &game.rival {
        text.extend(rival.replay().to_string().lines().flat_map(|line| [RIVAL, line, "\n"]));
    }
    text
}

fn noted<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(mark))
}

pub(super) fn rival<G: Game>(text: &str) -> Outcome<Option<Rival<G>>> {
    let replay: String = noted(text, RIVAL).flat_map(|line| [line, "\n"]).collect();
    if replay.is_empty() {
        return Ok(None);
    }
    Rival::new(replay.parse().map_err(Problem::new)?).map(Some)
}

/// The rival of a past game. One that is damaged leaves an ordinary game on a known seed.
pub(super) fn rival_summary<G: Scoring>(text: &str) -> Option<RivalSummary> {
    if let Ok(Some(rival)) = rival::<G>(text) {
        return Some(summary_of_rival(&rival));
    }
    let (score, name) = noted(text, AGAINST).next()?.split_once(' ')?;
    let score = score.parse().ok()?;
    Some(RivalSummary { id: None, name: tidy_name(name)?, score, how_played: Vec::new() })
}

/// The identity of the game in the text of any program's replay.
pub(super) fn identity<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<GameId> {
    let number = lines.find_map(|line| u64::from_str_radix(line.strip_prefix(IDENTITY)?, 16).ok());
    number.map(GameId)
}

/// Renames the rival if it is one of the games `renamed`. A friend of the same name keeps theirs.
pub(super) fn with_rival_renamed(
    text: &str,
    old: &str,
    new: &str,
    renamed: &HashSet<GameId>,
) -> String {
    if identity(noted(text, RIVAL)).is_some_and(|id| !renamed.contains(&id)) {
        return text.to_owned();
    }
    let with_new_name = |line: &str| {
        let start = line.strip_suffix('\n')?.strip_suffix(old)?;
        let score = start.strip_prefix(AGAINST).map(str::trim_end);
        let is_result = score.is_some_and(|score| score.parse::<u64>().is_ok());
        let is_name = start.strip_prefix(RIVAL) == Some("player ");
        (is_result || is_name).then(|| format!("{start}{new}\n"))
    };
    text.split_inclusive('\n').map(|line| with_new_name(line).unwrap_or(line.to_owned())).collect()
}
