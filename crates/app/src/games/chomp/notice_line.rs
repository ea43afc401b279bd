//! The notices take turns with the score on the status line, a line at a time.

use xclassics_rules::chomp::{Chomp, Phase};
use xclassics_screen::Colour;

use super::palette;
use crate::base::problem::{Notice, wrap_notices};
use crate::session::{Motion, Subject, ViewState};

const MOST_LINES: usize = 6;
const MORE_TO_COME: &str = "...";

pub(super) struct NoticeLine {
    pub(super) text: String,
    pub(super) colour: Colour,
}

/// The line that is due, or `None` where it is the turn of the score.
pub(super) fn notice_on_turn(
    state: &ViewState<'_, Chomp>,
    game: &Chomp,
    columns: usize,
) -> Option<NoticeLine> {
    let motion = match state.subject {
        Subject::Live { motion, .. } | Subject::Trial { motion, .. } => Some(motion),
        Subject::Watching { .. } | Subject::Between { .. } => None,
    };
    // A notice takes the place of the score, so it waits until nothing is at stake.
    if matches!(motion, Some(Motion::Running(_))) && game.phase() != Phase::Ready {
        return None;
    }

    let mut lines = wrap_notices(state.notices, columns, MOST_LINES);
    if lines.len() > 1 {
        lines = wrap_notices(state.notices, columns - MORE_TO_COME.len(), MOST_LINES);
    }
    let is_question = matches!(motion, Some(Motion::Asking(_)));
    let turns = if is_question { lines.len().max(1) } else { lines.len() + 1 };
    let must_stay = is_question || state.notices.iter().any(Notice::is_fault);
    let index = match state.notice_turn {
        Some(turn) => turn as usize % turns,
        None if must_stay => 0,
        None => return None,
    };

    let (line, notice) = lines.get(index)?;
    let more = if index + 1 < lines.len() { MORE_TO_COME } else { "" };
    let colour = palette::of_notice(notice);
    Some(NoticeLine { text: format!("{line}{more}"), colour })
}
