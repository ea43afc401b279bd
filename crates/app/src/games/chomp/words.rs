//! What the original title's last panel says. The original's own words keep their capitals.

use xclassics_rules::chomp::Chomp;

use crate::base::text::fit;
use crate::input::{Action, When};
use crate::session::{GameResult, ViewState};

const LONGEST_NAME: usize = 14;
const WIDEST_LINE: usize = 48;

pub(super) fn invitation(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let status = &state.status;
    let greeting = &status.greeting;
    let mut lines = vec![match greeting.high_score {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    }];
    let any_key = if let Some(result) = &status.result {
        lines.extend(result_lines(result));
        "Any Other Key To Play Again"
    } else if let Some(saved_game) = &greeting.saved_game {
        lines.extend(greeting.turn.clone());
        lines.push(saved_game.in_one_line());
        "Any Other Key To Resume It"
    } else {
        lines.extend(greeting.turn.clone());
        "Any Other Key To Begin"
    };
    let others = Vec::from_iter(status.next_keys.others.iter().map(ToString::to_string));
    lines.extend((!others.is_empty()).then(|| others.join(", ")));

    // A letter is in capitals, as in 1990.
    let quit = state.keys.label(Action::Quit, When::Between);
    let quit = if quit.chars().count() == 1 { quit.to_uppercase() } else { quit };
    let menu = state.keys.label(Action::Menu, When::Between);
    lines.extend([format!("Press '{quit}' To Quit, {menu} For The Menu"), any_key.to_owned()]);
    lines.iter().map(|line| fit(line, WIDEST_LINE)).collect()
}

fn result_lines(result: &GameResult<'_>) -> Vec<String> {
    let mut first = format!("Game over: {:06}", result.score);
    let Some((weightiest, rest)) = result.lines.split_first() else { return vec![first] };
    first += &format!(". {weightiest}");
    if rest.is_empty() { vec![first] } else { vec![first, rest.join(". ")] }
}
