//! What xchomp says around a game: on the title's last panel, in a pause and in a replay.

use xclassics_rules::chomp::Chomp;
use xclassics_rules::{Game, Seed};

use crate::base::dates::minutes;
use crate::base::text::fit;
use crate::model::keys::{Action, When};
use crate::model::storage::{Best, Placing, Verdict};
use crate::shell::{Ended, Race, Showing, Subject};

const LONGEST_NAME: usize = 14;

/// A letter is in capitals, as in 1990.
fn key(showing: &Showing<'_, Chomp>, action: Action, when: When) -> String {
    let label = showing.keys.label(action, when);
    if label.chars().count() == 1 { label.to_uppercase() } else { label }
}

pub(super) fn invitation(showing: &Showing<'_, Chomp>) -> Vec<String> {
    let key = |action: Action| key(showing, action, When::Between);
    let mut lines = vec![match showing.to_beat {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    }];
    let any_key = match showing.subject {
        Subject::Between { offer: Some(save), .. } => {
            let (score, level, name) =
                (save.score(), save.level(), fit(showing.player, LONGEST_NAME));
            lines.push(format!("Saved Game: {score:06}, Level {level}, By {name}"));
            "Any Other Key To Resume It"
        }
        Subject::Between { last: Some(ended), .. } => {
            lines.extend(summary(showing, ended));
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

fn summary(
    showing: &Showing<'_, Chomp>,
    Ended { recording, verdict }: Ended<'_, Chomp>,
) -> [String; 2] {
    let game = recording.game();
    let placing = match verdict.map(|verdict| verdict.placing) {
        _ if let Some(race) = showing.race => {
            &match (race.lead_of(game), fit(race.name(), LONGEST_NAME)) {
                (0, name) => format!(", A Dead Heat With {name}"),
                (margin @ 1.., name) => format!(", You Beat {name} By {margin}"),
                (margin, name) => format!(", {name} Won By {}", -margin),
            }
        }
        _ if let Some(day) = showing.challenge => &format!(", Challenge Of {day}"),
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
pub(super) fn pause(showing: &Showing<'_, Chomp>, game: &Chomp) -> [String; 2] {
    let key = |action: Action| key(showing, action, When::Paused);
    let safety = if showing.is_unsaved { "NOT SAVED" } else { "Saved" };
    let (quit, end, menu) = (key(Action::Quit), key(Action::End), key(Action::Menu));
    [
        match showing.race {
            Some(rival) => format!("{safety}. {}", race(game, rival)),
            None => {
                format!("{}: {safety}. Any Other Key Resumes", fit(showing.player, LONGEST_NAME))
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
pub(super) fn replay(showing: &Showing<'_, Chomp>, seed: Seed) -> String {
    let [race, leave] = [Action::Race, Action::Quit].map(|it| key(showing, it, When::Watching));
    format!("{}, Seed {seed}. '{race}' Races, '{leave}' Leaves", fit(showing.player, LONGEST_NAME))
}
