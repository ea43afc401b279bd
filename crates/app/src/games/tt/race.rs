//! The screen of a race: the player's well, a narrow panel, and the rival's well.

use std::cmp::Ordering;

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;

use super::contents::{Contents, Sight};
use super::cramped;
use super::palette::{ACCENT, QUIET};
use super::settings::NEXT;
use super::well::{WIDE, WellPainter};
use crate::base::text::{self, fit};
use crate::draw::grid::{At, Grid, Style};
use crate::game::Scoring;
use crate::session::{Ended, Race, Subject, ViewState};

/// Between two wells of the widest kind there is room for only 12.
const WIDEST_PANEL: i32 = 24;
const FIGURES_ROW: i32 = 4;
/// Of the next piece, or the summary.
const LOWER_ROW: i32 = 13;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, race: &Race<Tt>) {
    let contents = Contents::of(state);
    let Some(game) = contents.game else { return };
    let mut well =
        WellPainter { grid, look: state.look, set: game.settings().set(), left: 0, top: 0 };
    well.show(&contents);
    let left = well.inside() + 2 * WIDE;
    let has_rival = cramped::has_room_for_rival(well.grid, left);
    let width = (well.grid.columns() - left - if has_rival { left } else { 0 }).min(WIDEST_PANEL);
    well.left = left + width;
    // The rival's pieces are the player's own, so a pause hides them too.
    let sight = if contents.sight == Sight::Play { Sight::End } else { contents.sight };
    if has_rival {
        well.show(&Contents::new(Some(race.game()), sight, race.name()));
    }

    let mut lines = vec![
        (0, "TETRIS FOR".to_owned(), ACCENT),
        (1, "TERMINALS".to_owned(), ACCENT),
        (2, "Mike Taylor".to_owned(), QUIET),
    ];
    let (lead, mark) = (race.lead_of(game), if race.has_ended() { " (end)" } else { "" });
    let ended = if let Subject::Between { last, .. } = state.subject { last } else { None };
    let (standing, margin) = match (ended, lead.cmp(&0)) {
        (None, _) => ("Your lead", format!("{lead:+}")),
        (_, Ordering::Greater) => ("You won", format!("by {lead}")),
        (_, Ordering::Less) => ("You lost", format!("by {}", -lead)),
        (_, Ordering::Equal) => ("A dead heat", String::new()),
    };
    let own = if state.player == race.name() { "You" } else { state.player };
    let figures = [
        (own, game.score().to_string(), Style::PLAIN),
        (race.name(), format!("{}{mark}", race.game().score()), Style::PLAIN),
        (standing, margin, if ended.is_some() { ACCENT.reversed() } else { Style::PLAIN }),
    ];
    for ((label, value, style), row) in figures.into_iter().zip((FIGURES_ROW..).step_by(3)) {
        lines.extend([(row, label.to_owned(), style), (row + 1, value, ACCENT)]);
    }
    if let Some(Ended { recording, .. }) = ended {
        let summary = [
            format!("Lines {}", game.lines()),
            format!("Fours {}", game.fours()),
            format!("{} pieces/min", game.skill(recording.replay())),
            String::new(),
            "Seed".to_owned(),
            recording.replay().seed.to_string(),
        ];
        lines.extend((LOWER_ROW..).zip(summary).map(|(row, text)| (row, text, QUIET)));
    } else if state.preferences.is_on(&NEXT) && contents.sight != Sight::Nothing {
        lines.push((LOWER_ROW, "Next:".to_owned(), Style::PLAIN));
        well.piece_at(game.next_piece(), At { row: LOWER_ROW + 4, column: left + width / 2 - 1 });
    }
    for (row, line, style) in lines {
        let line = fit(&line, width as usize - 1);
        let column = left + (width - text::width(&line) as i32 + 1) / 2;
        grid.print(At { row, column }, &line, style);
    }
}
