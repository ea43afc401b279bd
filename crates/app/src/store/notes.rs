//! What the store notes in comments after a replay's end. So a save or a past game is one file, and
//! still an ordinary replay.

use xclassics_rules::Game;

use super::files::played;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::tidy_name;
use crate::game::OpenGame;
use crate::records::{GameId, RaceResult, Rival};

const IDENTITY: &str = "; game ";
/// Before each line of the rival's replay, in a race's save.
const RIVAL: &str = "; rival ";
/// Before the rival's score and name, in a race that has ended.
const AGAINST: &str = "; against ";

pub(super) fn for_save<G: Game>(replay: &str, game: &OpenGame<G>) -> String {
    let rival = game.rival.as_ref().map(|rival| rival.replay().to_string()).unwrap_or_default();
    let rival: String = rival.lines().flat_map(|line| [RIVAL, line, "\n"]).collect();
    format!("{replay}{}{rival}", identity_line(game.id))
}

pub(super) fn for_history<G: Game>(game: &OpenGame<G>) -> String {
    let result = game.rival.as_ref().map(|rival| {
        format!("{AGAINST}{} {}\n", played(rival.replay().clone()).game().score(), rival.name())
    });
    identity_line(game.id) + &result.unwrap_or_default()
}

fn identity_line(GameId(number): GameId) -> String {
    format!("{IDENTITY}{number:016x}\n")
}

fn noted<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(mark))
}

pub(super) fn identity(text: &str) -> Option<GameId> {
    noted(text, IDENTITY).find_map(|digits| u64::from_str_radix(digits, 16).ok()).map(GameId)
}

pub(super) fn race_result(text: &str) -> Option<RaceResult> {
    let (score, name) = noted(text, AGAINST).next()?.split_once(' ')?;
    Some(RaceResult { rival: tidy_name(name)?, rival_score: score.parse().ok()? })
}

pub(super) fn rival<G: Game>(save: &str) -> Outcome<Option<Rival<G>>> {
    let text: String = noted(save, RIVAL).flat_map(|line| [line, "\n"]).collect();
    if text.is_empty() {
        return Ok(None);
    }
    Rival::new(text.parse().map_err(Problem::new)?).map(Some)
}

/// A player who has raced their own game is their own rival under a new name too.
pub(super) fn with_rival_renamed(text: &str, old: &str, new: &str) -> String {
    let renamed = |line: &str| {
        let start = line.strip_suffix('\n')?.strip_suffix(old)?;
        let is_result =
            start.strip_prefix(AGAINST).is_some_and(|it| it.trim_end().parse::<u64>().is_ok());
        (is_result || start.strip_prefix(RIVAL) == Some("player "))
            .then(|| format!("{start}{new}\n"))
    };
    text.split_inclusive('\n').map(|line| renamed(line).unwrap_or(line.to_owned())).collect()
}
