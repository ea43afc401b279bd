//! What the original title's last panel says. The original's own words keep their capitals.

use xclassics_rules::Game;
use xclassics_rules::chomp::Chomp;

use crate::base::dates::minutes;
use crate::base::text::fit;
use crate::draw::card::race_result;
use crate::input::{Action, When};
use crate::records::{Best, Placing, Verdict};
use crate::session::{Ended, Subject, ViewState};

const LONGEST_NAME: usize = 14;

pub(super) fn invitation(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let key = |action: Action| state.keys.label(action, When::Between);
    let mut lines = bests(state);
    let steering = format!("{} steer", state.keys.steering());
    let any_key = match state.subject {
        Subject::Between { offer: Some(save), .. } => {
            let (score, level, name) =
                (save.score(), save.level(), fit(state.player, LONGEST_NAME));
            lines.push(format!("Saved game: {score:06}, level {level}, by {name}"));
            "Any Other Key To Resume It"
        }
        Subject::Between { last: Some(ended), .. } => {
            lines.extend(summary(state, ended));
            let [rewind, watch, send] = [Action::Rewind, Action::Watch, Action::Send].map(key);
            lines.push(format!("{rewind} rewinds, {watch} watches, {send} sends"));
            "Any Other Key To Play Again"
        }
        _ => {
            lines.push(if state.offers_welcome {
                steering + ". New here? Tab chooses a style"
            } else {
                steering
            });
            "Any Other Key To Begin"
        }
    };
    // A letter is in capitals, as in 1990.
    let quit = key(Action::Quit);
    let quit = if quit.chars().count() == 1 { quit.to_uppercase() } else { quit };
    lines.extend([
        format!("Press '{}' To Quit, {} For The Menu", quit, key(Action::Menu)),
        any_key.to_owned(),
    ]);
    lines
}

/// With one player and the usual game, it is the one line of 1990.
fn bests(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let (bests, name) = (state.bests, fit(state.player, LONGEST_NAME));
    let high_score = bests.is_next_ranked.then(|| match &bests.high_score {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    });
    let own = bests.own_best.map(|score| format!("Your best: {score:06}"));
    let own = match (&state.subject, own) {
        // The summary has it.
        (Subject::Between { last: Some(_), .. }, _) => None,
        (_, Some(own)) if bests.has_other_players => Some(format!("{name}'s turn. {own}")),
        (_, None) if bests.has_other_players => Some(format!("{name}'s turn")),
        (_, own) => own.filter(|_| !bests.is_next_ranked),
    };
    high_score.into_iter().chain(own).collect()
}

fn summary(
    state: &ViewState<'_, Chomp>,
    Ended { recording, verdict }: Ended<'_, Chomp>,
) -> [String; 2] {
    let game = recording.game();
    let placing = match verdict.map(|verdict| verdict.placing) {
        _ if state.race.is_some() => &format!(". {}", race_result(state, game)),
        _ if let Some(day) = state.challenge => &format!(", the challenge of {day}"),
        Some(Placing::Ranks(rank)) => &format!(" ranks #{rank}"),
        Some(Placing::Practice) => " (practice)",
        Some(Placing::Failed) => " (not entered)",
        _ => "",
    };
    let best = match verdict {
        Some(Verdict { best: Best::New, .. }) => ", your best yet!",
        Some(Verdict { best: Best::Stands(score), .. }) => &format!(", your best {score:06}"),
        _ => "",
    };
    let (level, ghosts, fruit) = (game.level(), game.ghosts_eaten(), game.fruit_eaten());
    [
        format!("Game over: {:06}{placing}{best}", game.score()),
        format!(
            "Level {level}, ghosts {ghosts}, fruit {fruit}, time {}",
            minutes(recording.clock())
        ),
    ]
}
