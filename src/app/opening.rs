//! Which saved game, if any, the program opens with.

use xclassics_rules::Origin;

use crate::base::problem::Problem;
use crate::model::storage::SaveId;
use crate::shell::{Opening, Playable, Setup};
use crate::store::Saves;

/// What the arguments ask of the saved games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    /// To be offered one that the setup could have begun.
    Offer,
    /// To go on with such a one at once.
    Resume,
    /// The same, or else with the latest of all.
    ResumeAny,
}

pub(super) fn choose<G: Playable>(
    wish: Wish,
    setup: &Setup<G>,
    saves: &mut Saves,
    notices: &mut Vec<Problem>,
) -> Opening<G> {
    let id = SaveId::OPENING;
    // Practice from a replay does not come ahead of a real game.
    let save = saves.claim(id, |it| setup.matches(it) && it.origin != Origin::Takeover, notices);
    let save = save.or_else(|| saves.claim(id, |it| setup.matches(it), notices));
    if wish == Wish::Offer {
        return save.map_or(Opening::Title, Opening::Offer);
    }
    let save =
        save.or_else(|| (wish == Wish::ResumeAny).then(|| saves.claim(id, |_| true, notices))?);
    save.map(Opening::Resume).unwrap_or_else(|| {
        notices.push(Problem::new("there is no saved game to resume"));
        Opening::Title
    })
}
