//! What xchomp says around a game: on the title's last panel, in a pause and in a replay.

use xclassics_rules::chomp::Chomp;
use xclassics_rules::{Game, Seed};

use crate::base::dates::minutes;
use crate::base::text::fit;
use crate::input::{Action, When};
use crate::records::{Best, Placing, Verdict};
use crate::session::{Ended, Race, Saving, Subject, ViewState};

const LONGEST_NAME: usize = 14;

/// A letter is in capitals, as in 1990.
fn key(state: &ViewState<'_, Chomp>, action: Action, when: When) -> String {
    let label = state.keys.label(action, when);
    if label.chars().count() == 1 { label.to_uppercase() } else { label }
}

pub(super) fn invitation(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let key = |action: Action| key(state, action, When::Between);
    let mut lines = marks(state);
    let any_key = match state.subject {
        Subject::Between { offer: Some(save), .. } => {
            let (score, level, name) =
                (save.score(), save.level(), fit(state.player, LONGEST_NAME));
            lines.push(format!("Saved Game: {score:06}, Level {level}, By {name}"));
            "Any Other Key To Resume It"
        }
        Subject::Between { last: Some(ended), .. } => {
            lines.extend(summary(state, ended));
            let seed = ended.recording.replay().seed;
            lines.push(format!("Seed {seed}; '{}', Enter To Watch It", key(Action::History)));
            "Any Other Key To Play Again"
        }
        _ => "Any Other Key To Begin",
    };
    let (quit, menu) = (key(Action::Quit), key(Action::Menu));
    lines.extend([format!("Press '{quit}' To Quit, {menu} For The Menu"), any_key.to_owned()]);
    lines
}

/// With one player and the usual game, it is the one line of 1990.
fn marks(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let (marks, name) = (state.marks, fit(state.player, LONGEST_NAME));
    let high_score = marks.is_next_ranked.then(|| match &marks.high_score {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    });
    let own = marks.own_best.map(|score| format!("Your Best: {score:06}"));
    let own = match (&state.subject, own) {
        // The summary has it.
        (Subject::Between { last: Some(_), .. }, _) => None,
        (_, Some(own)) if marks.has_other_players => Some(format!("{name}'s Turn. {own}")),
        (_, None) if marks.has_other_players => Some(format!("{name}'s Turn")),
        (_, own) => own.filter(|_| !marks.is_next_ranked),
    };
    high_score.into_iter().chain(own).collect()
}

fn summary(
    state: &ViewState<'_, Chomp>,
    Ended { recording, verdict }: Ended<'_, Chomp>,
) -> [String; 2] {
    let game = recording.game();
    let placing = match verdict.map(|verdict| verdict.placing) {
        _ if let Some(race) = state.race => {
            &match (race.lead_of(game), fit(race.name(), LONGEST_NAME)) {
                (0, _) if race.name() == state.player => ", A Dead Heat".to_owned(),
                (margin @ 1.., _) if race.name() == state.player => {
                    format!(", You Won By {margin}")
                }
                (margin, _) if race.name() == state.player => format!(", You Lost By {}", -margin),
                (0, name) => format!(", A Dead Heat With {name}"),
                (margin @ 1.., name) => format!(", You Beat {name} By {margin}"),
                (margin, name) => format!(", {name} Won By {}", -margin),
            }
        }
        _ if let Some(day) = state.challenge => &format!(", Challenge Of {day}"),
        Some(Placing::Ranks(rank)) => &format!(" Ranks #{rank}"),
        Some(Placing::Practice) => " (Practice)",
        Some(Placing::Failed) => " (Not Entered)",
        _ => "",
    };
    let best = match verdict {
        Some(Verdict { best: Best::New, .. }) => ", Your Best Yet!",
        Some(Verdict { best: Best::Stands(score), .. }) => &format!(", Your Best {score:06}"),
        _ => "",
    };
    let (level, ghosts, fruit) = (game.level(), game.ghosts_eaten(), game.fruit_eaten());
    [
        format!("Game Over: {:06}{placing}{best}", game.score()),
        format!(
            "Level {level}, Ghosts {ghosts}, Fruit {fruit}, Time {}",
            minutes(recording.clock())
        ),
    ]
}

/// For the top wall and the bottom one.
pub(super) fn pause(state: &ViewState<'_, Chomp>, game: &Chomp) -> [String; 2] {
    let key = |action: Action| key(state, action, When::Paused);
    let safety = match state.saving {
        Saving::Failed => "NOT SAVED",
        Saving::NothingToSave => "Paused",
        Saving::Saved | Saving::Resumable => "Saved",
    };
    let (quit, end, menu) = (key(Action::Quit), key(Action::End), key(Action::Menu));
    [
        match state.race {
            Some(rival) => format!("{safety}. {}", race(game, rival)),
            None => {
                format!("{}: {safety}. Any Other Key Resumes", fit(state.player, LONGEST_NAME))
            }
        },
        format!("'{quit}' Quits, '{end}' Ends The Game, {menu} For The Menu"),
    ]
}

/// For the top wall.
pub(super) fn race(game: &Chomp, race: &Race<Chomp>) -> String {
    let (name, score) = (fit(race.name(), LONGEST_NAME), race.game().score());
    let state = if race.has_ended() { " Ended On" } else { "" };
    format!("{name}{state} {score:06}, Your Lead {:+}", race.lead_of(game))
}

/// For the top wall.
pub(super) fn replay(state: &ViewState<'_, Chomp>, seed: Seed) -> String {
    let [race, leave] = [Action::Race, Action::Quit].map(|it| key(state, it, When::Watching));
    format!("{}, Seed {seed}. '{race}' Races, '{leave}' Leaves", fit(state.player, LONGEST_NAME))
}
