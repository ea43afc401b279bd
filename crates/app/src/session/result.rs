//! What a game that has just ended came to, in words.

use super::Session;
use super::bests::DaysBest;
use super::live::Live;

use crate::base::dates::Day;
use crate::base::text::{fit, with_commas};
use crate::game::{Playable, Statistic};
use crate::input::CardButton;
use crate::records::{Best, CountsFor, Placing, ordinal};

const WIDEST_NAME: usize = 13;

pub(crate) struct GameResult<'a> {
    /// How the game ended, as in "Game over".
    pub(crate) ending: &'static str,
    /// The ending, and whose game it was.
    pub(crate) title: String,
    pub(crate) score: u64,
    /// It is `None` until the store has answered.
    pub(crate) placing: Option<Placing>,
    /// What the game came to, the weightiest first.
    pub(crate) lines: Vec<String>,
    pub(crate) statistics: &'a [Statistic],
    pub(crate) lit_button: CardButton,
}

impl<G: Playable> Session<G> {
    pub(super) fn result_of<'a>(
        &self,
        live: &'a Live<G>,
        lit_button: CardButton,
    ) -> GameResult<'a> {
        let verdict = self.verdict();
        let placing = verdict.map(|verdict| verdict.placing);
        let race = self.race_result(live);
        let mut lines = Vec::from_iter(race.as_ref().map(|race| race.headline()));
        match verdict.map(|verdict| verdict.best) {
            Some(Best::New) => lines.push("Your best yet!".to_owned()),
            Some(Best::Stands(score)) => lines.push(format!("Your best is {}", with_commas(score))),
            Some(Best::None) | None => {}
        }
        match live.counts_for() {
            CountsFor::Table => lines.extend(placing.and_then(placing_in_words)),
            CountsFor::Try(day) => lines.extend(self.try_in_words(live, day)),
            CountsFor::PersonalBest(_) | CountsFor::Nothing(_) => {
                let labels = live.conditions().labels();
                if !labels.is_empty() {
                    lines.push(format!("Practice: {}", labels.join(", ")));
                } else if race.is_none() {
                    lines.push("Practice".to_owned());
                }
            }
        }
        lines.extend(race.and_then(|race| race.how_rival_played()));
        let ending = if has_run_out_of_time(live) { "Time's up" } else { "Game over" };
        GameResult {
            ending,
            title: format!("{ending}, {}", fit(self.preferences.player(), WIDEST_NAME)),
            score: live.game().score(),
            placing,
            lines,
            statistics: live.statistics(),
            lit_button,
        }
    }

    fn try_in_words(&self, live: &Live<G>, day: Day) -> Vec<String> {
        let Some(standing) = &self.bests.challenge else { return Vec::new() };
        let mut lines = Vec::from_iter(against(standing.days_best.as_ref(), live.game().score()));
        let mut parts =
            vec![format!("Challenge {day}"), format!("{} try", ordinal(standing.try_number))];
        parts.extend(live.conditions().labels());
        lines.push(parts.join(", "));
        if let Some(days_played) = &self.bests.days_played {
            lines.push(format!("Days in a row: {}", days_played.run_up_to(day)));
        }
        lines
    }
}

fn has_run_out_of_time<G: Playable>(live: &Live<G>) -> bool {
    let replay = live.recording().replay();
    let end = live.game().clock_at(replay.end());
    G::time_limit(&replay.settings).is_some_and(|limit| end >= Some(limit))
}

fn placing_in_words(placing: Placing) -> Option<String> {
    match placing {
        Placing::Ranks(rank) => Some(format!("Number {rank} in the table")),
        Placing::Failed => Some("The score could not be entered".to_owned()),
        Placing::Beaten | Placing::TooLow | Placing::NoScore | Placing::Unranked => None,
    }
}

/// How a try's score compares with the day's best before it.
fn against(earlier: Option<&DaysBest>, score: u64) -> Option<String> {
    let Some(best) = earlier else {
        return (score > 0).then(|| "The day's best yet!".to_owned());
    };
    let best_score = with_commas(best.score);
    if score > best.score {
        return Some(format!("The day's best! It was {best_score}"));
    }
    Some(match &best.by {
        Some(name) => format!("The day's best is {best_score}, by {}", fit(name, WIDEST_NAME)),
        None => format!("The day's best is {best_score}"),
    })
}
