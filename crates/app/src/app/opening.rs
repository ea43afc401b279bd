//! Which saved game, if any, the program opens with.

use crate::base::problem::Problem;
use crate::model::storage::{SaveId, Wanted};
use crate::shell::{Opening, Playable};
use crate::store::Saves;

/// What the arguments ask of the saved games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    /// To be offered one that is wanted.
    Offer,
    /// To go on with such a one at once.
    Resume,
    /// The same, or else with the latest of all.
    ResumeAny,
}

pub(super) fn choose<G: Playable>(
    wish: Wish,
    wanted: &Wanted<G>,
    saves: &mut Saves,
    notices: &mut Vec<Problem>,
) -> Opening<G> {
    let id = SaveId::OPENING;
    let save = saves.offer(id, wanted, notices);
    if wish == Wish::Offer {
        return save.map_or(Opening::Title, Opening::Offer);
    }
    let save =
        save.or_else(|| (wish == Wish::ResumeAny).then(|| saves.take_latest(id, notices))?);
    save.map(Opening::Resume).unwrap_or_else(|| {
        notices.push(Problem::new("there is no saved game to resume"));
        Opening::Title
    })
}
