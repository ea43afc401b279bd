//! The line that stays in the scrollback.

use crate::model::storage::Placing;
use crate::shell::{Playable, Showing, Subject};

/// The score of the latest game, if one was played.
pub(super) fn line<G: Playable>(last: &Showing<'_, G>) -> Option<String> {
    let (game, sequel) = match &last.subject {
        Subject::Live { game, .. } if game.is_lost() => (*game, String::new()),
        Subject::Live { game, .. } => (*game, " so far; add --resume to go on".to_owned()),
        Subject::Between { last: Some(ended), .. } => match ended.verdict.map(|it| it.placing) {
            Some(Placing::Ranks(rank)) => {
                (ended.recording.game(), format!(", which ranks #{rank}"))
            }
            _ => (ended.recording.game(), String::new()),
        },
        _ => return None,
    };
    Some(format!("{}: score {}{sequel}", G::NAME, game.score()))
}
