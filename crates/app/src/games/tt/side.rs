//! What stands in the right third, which the original left empty.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;

use super::cramped;
use super::palette::{ACCENT, QUIET};
use super::panel::{COLUMNS, KEYS_INDENT, heading};
use crate::draw::grid::{At, Grid, Style};
use crate::game::Scoring;
use crate::records::{Best, Placing};
use crate::session::{Ended, Subject, ViewState};

/// From the panel's first column.
const INDENT: i32 = 34;
const SUMMARY_WIDTH: i32 = 19;

/// Returns whether the summary has taken the place of the list of keys, beside a wide well.
pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, panel: i32) -> bool {
    let column = (panel + INDENT).min(COLUMNS - "To beat: 0000".len() as i32);
    let is_narrow = cramped::is_narrow(grid);
    let mut pair = |row: i32, label: &str, value: &str| {
        let (first, second) = if is_narrow {
            // With no right third, they go in the panel's blank rows.
            let row = if row == 0 { 5 } else { 7 };
            (At { row, column: panel }, At { row, column: panel + label.len() as i32 + 1 })
        } else {
            (At { row, column }, At { row: row + 1, column })
        };
        grid.print(first, label, QUIET);
        grid.print(second, value, Style::PLAIN);
    };
    let own = if let Subject::Live { game, .. } = state.subject { Some(game) } else { None };
    match (&state.subject, &state.bests.to_beat) {
        // With one player and no score yet, the first screen is that of 1989.
        (Subject::Between { last: None, .. }, None) if !state.bests.has_other_players => {
            return false;
        }
        (Subject::Watching { seed, .. }, _) => pair(3, "Seed:", &seed.to_string()),
        _ if let Some(day) = state.challenge => pair(3, "Challenge:", &day.to_string()),
        (Subject::Between { last: Some(ended), .. }, Some(best))
            if ended.recording.game().score() > best.score => {}
        (_, Some(best)) => {
            let is_beaten = own.is_some_and(|game| game.score() > best.score);
            pair(
                3,
                if is_beaten { "You beat:" } else { "To beat:" },
                &format!("{} {}", best.score, best.name),
            );
        }
        (_, None) => {}
    }
    pair(0, "Player:", state.player);

    let Subject::Between { last: Some(ended), .. } = state.subject else { return false };
    let is_cramped = is_narrow || COLUMNS - column < SUMMARY_WIDTH;
    summary(
        grid,
        ended,
        state.challenge.is_some(),
        if is_cramped { panel + KEYS_INDENT } else { column },
    );
    is_cramped
}

fn summary(
    grid: &mut Grid,
    Ended { recording, verdict }: Ended<'_, Tt>,
    is_challenge: bool,
    column: i32,
) {
    let game = recording.game();
    let placing = verdict.and_then(|verdict| match verdict.placing {
        Placing::Ranks(rank) => Some(("Rank:", format!("#{rank}"))),
        Placing::Practice if !is_challenge => Some(("Practice", String::new())),
        _ => None,
    });
    let best = verdict.and_then(|verdict| match verdict.best {
        Best::New => Some(("Your best yet!", String::new())),
        Best::Stands(score) => Some(("Your best:", score.to_string())),
        Best::None => None,
    });
    let figures = [
        ("Lines:", game.lines().to_string()),
        ("Fours:", game.fours().to_string()),
        ("Pieces/minute:", game.skill(recording.replay()).to_string()),
        ("Seed:", recording.replay().seed.to_string()),
    ];
    let first = heading(grid, column, "Game over");
    let score = ("Your score:", game.score().to_string());
    let lines = [score].into_iter().chain(placing).chain(best).chain(figures);
    for ((label, value), row) in lines.zip(first..) {
        grid.print(At { row, column }, label, if value.is_empty() { ACCENT } else { QUIET });
        grid.print(At { row, column: column + SUMMARY_WIDTH - value.len() as i32 }, &value, ACCENT);
    }
}
