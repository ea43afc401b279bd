//! What the original title says. The panel that 1990 had keeps its three lines and its capitals.

use xclassics_rules::chomp::Chomp;

use super::footer;
use crate::base::text::{fit, width};
use crate::input::{Action, When};
use crate::session::{Status, ViewState};

const LONGEST_NAME: usize = 14;
const WIDEST_LINE: usize = 48;

pub(super) fn invitation(state: &ViewState<'_, Chomp>) -> Vec<String> {
    let greeting = &state.status.greeting;
    let high_score = match greeting.high_score {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    };
    let mut quit = state.keys.label(Action::Quit, When::Between);
    // A letter is in capitals, as in 1990.
    if quit.chars().count() == 1 {
        quit = quit.to_uppercase();
    }
    let any_key = if greeting.saved_game.is_some() { "Resume" } else { "Begin" };
    let lines =
        [high_score, format!("Press '{quit}' To Quit"), format!("Any Other Key To {any_key}")];
    lines.iter().map(|line| fit(line, WIDEST_LINE)).collect()
}

/// It is empty until a game has ended.
pub(super) fn result(status: &Status<'_>) -> Vec<String> {
    let Some(result) = &status.result else { return Vec::new() };
    let score = format!("{}: {:06}", result.ending, result.score);
    [score].iter().chain(&result.lines).map(|line| fit(line, WIDEST_LINE)).collect()
}

pub(super) fn quiet_line(status: &Status<'_>) -> String {
    let saved_game = status.greeting.saved_game.as_ref();
    let about_save = saved_game.map(|save| format!("Saved: {}. ", save.value)).unwrap_or_default();
    let room = footer::COLUMNS.saturating_sub(width(&about_save));
    fit(&(about_save + &status.next_keys.line_of_others(room)), footer::COLUMNS)
}
