//! A race's rival, which stands in comments after the end of the player's own replay. So a save or
//! a past game is one file, and still an ordinary replay.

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
        for line in rival.replay().to_string().lines() {
            text.push_str(RIVAL);
            text.push_str(line);
            text.push('\n');
        }
    }
    text
}

/// The lines that begin with a mark, without that mark.
fn noted<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(mark))
}

pub(super) fn rival<G: Game>(text: &str) -> Outcome<Option<Rival<G>>> {
    let mut replay = String::new();
    for line in noted(text, RIVAL) {
        replay.push_str(line);
        replay.push('\n');
    }
    if replay.is_empty() {
        return Ok(None);
    }
    let rival = Rival::new(replay.parse().map_err(Problem::new)?)?;
    Ok(Some(rival))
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
    lines.find_map(|line| {
        let digits = line.strip_prefix(IDENTITY)?;
        u64::from_str_radix(digits, 16).ok().map(GameId)
    })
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
    let mut new_text = String::new();
    for line in text.split_inclusive('\n') {
        match before_rivals_name(line, old) {
            Some(start) => new_text.push_str(&format!("{start}{new}\n")),
            None => new_text.push_str(line),
        }
    }
    new_text
}

/// The start of a line that ends in the rival's name, if that is `name`.
fn before_rivals_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let start = line.strip_suffix('\n')?.strip_suffix(name)?;
    let score = start.strip_prefix(AGAINST).map(str::trim_end);
    let is_result = score.is_some_and(|score| score.parse::<u64>().is_ok());
    let is_player_line = start.strip_prefix(RIVAL) == Some("player ");
    if is_result || is_player_line { Some(start) } else { None }
}
