//! What the original title's last panel says. The original's own words keep their capitals.

use xclassics_rules::chomp::Chomp;

use crate::base::text::fit;
use crate::input::{Action, Bindings, When};
use crate::records::Entry;
use crate::session::{GameResult, Status, ViewState};

const LONGEST_NAME: usize = 14;
const WIDEST_LINE: usize = 48;

pub(super) fn invitation(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let status = &state.status;
    let greeting = &status.greeting;
    let mut lines = vec![high_score_line(greeting.high_score)];
    if let Some(result) = &status.result {
        lines.extend(result_lines(result));
    } else {
        if let Some(turn) = &greeting.turn {
            lines.push(turn.clone());
        }
        if let Some(saved_game) = &greeting.saved_game {
            lines.push(saved_game.in_one_line());
        }
    }
    let others = Vec::from_iter(status.next_keys.others.iter().map(ToString::to_string));
    if !others.is_empty() {
        lines.push(others.join(", "));
    }
    lines.push(quit_and_menu_line(state.keys));
    lines.push(any_key_line(status).to_owned());
    lines.iter().map(|line| fit(line, WIDEST_LINE)).collect()
}

fn high_score_line(best: Option<&Entry>) -> String {
    match best {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    }
}

fn result_lines(result: &GameResult<'_>) -> Vec<String> {
    let score = format!("Game over: {:06}", result.score);
    match &result.lines[..] {
        [] => vec![score],
        [only] => vec![format!("{score}. {only}")],
        [first, rest @ ..] => vec![format!("{score}. {first}"), rest.join(". ")],
    }
}

fn quit_and_menu_line(keys: &Bindings) -> String {
    let mut quit = keys.label(Action::Quit, When::Between);
    // A letter is in capitals, as in 1990.
    if quit.chars().count() == 1 {
        quit = quit.to_uppercase();
    }
    let menu = keys.label(Action::Menu, When::Between);
    format!("Press '{quit}' To Quit, {menu} For The Menu")
}

fn any_key_line(status: &Status<'_>) -> &'static str {
    if status.result.is_some() {
        "Any Other Key To Play Again"
    } else if status.greeting.saved_game.is_some() {
        "Any Other Key To Resume It"
    } else {
        "Any Other Key To Begin"
    }
}
