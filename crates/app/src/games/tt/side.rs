//! What stands in the right third, which the original left empty.

use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Recording};

use super::palette::{ACCENT, FRAME, QUIET};
use super::panel::{COLUMNS, KEYS_INDENT, KEYS_ROW};
use crate::model::storage::{Best, Placing};
use crate::shell::{Ended, Showing, Subject};
use crate::ui::grid::{At, Grid, Style};

/// From the panel's first column.
const INDENT: i32 = 34;
const SUMMARY_WIDTH: i32 = 19;

/// Returns whether the summary has taken the place of the list of keys, beside a wide well.
pub(super) fn draw(grid: &mut Grid, showing: &Showing<'_, Tt>, panel: i32) -> bool {
    let column = (panel + INDENT).min(COLUMNS - "To beat: 0000".len() as i32);
    let mut pair = |row: i32, label: &str, value: &str| {
        grid.print(At { row, column }, label, QUIET);
        grid.print(At { row: row + 1, column }, value, Style::PLAIN);
    };
    match (&showing.subject, showing.to_beat) {
        (Subject::Between { last: None, .. }, _) => return false,
        (Subject::Watching { seed, .. }, _) => pair(3, "Seed:", &seed.to_string()),
        _ if let Some(day) = showing.challenge => pair(3, "Challenge:", &day.to_string()),
        (_, Some(best)) => pair(3, "To beat:", &format!("{} {}", best.stats.score, best.name)),
        (_, None) => {}
    }
    pair(0, "Player:", showing.player);

    let Subject::Between { last: Some(ended), .. } = showing.subject else { return false };
    let is_cramped = COLUMNS - column < SUMMARY_WIDTH;
    summary(
        grid,
        ended,
        showing.challenge.is_some(),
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
        ("Pieces/minute:", pieces_a_minute(recording).to_string()),
        ("Seed:", recording.replay().seed.to_string()),
    ];
    grid.print(At { row: KEYS_ROW, column }, "Game over", Style::PLAIN);
    grid.print(At { row: KEYS_ROW + 1, column }, "=========", FRAME);
    let score = ("Your score:", game.score().to_string());
    let lines = [score].into_iter().chain(placing).chain(best).chain(figures);
    for ((label, value), row) in lines.zip(KEYS_ROW + 2..) {
        grid.print(At { row, column }, label, if value.is_empty() { ACCENT } else { QUIET });
        grid.print(At { row, column: column + SUMMARY_WIDTH - value.len() as i32 }, &value, ACCENT);
    }
}

/// Free pieces take no time, and are left out.
pub(super) fn pieces_a_minute(recording: &Recording<Tt>) -> u64 {
    let (game, milliseconds) = (recording.game(), recording.replay().end().0);
    let played = game.pieces().saturating_sub(game.settings().free_pieces());
    (u64::from(played) * 60_000).checked_div(milliseconds.into()).unwrap_or(0)
}
