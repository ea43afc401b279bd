//! Where the player's own game has got to, whatever is in front of it.

use xclassics_rules::GameId;

use super::live::Live;
use crate::game::{Controls, OpenGame};
use crate::input::{CardButton, Moment};

pub(super) enum Stage<G: Controls> {
    Between(Between<G>),
    Live(Box<Live<G>>),
}

pub(super) struct Between<G: Controls> {
    pub(super) prompt: G::Prompt,
    /// The saved game that any key resumes.
    pub(super) offer: Option<Box<OpenGame<G>>>,
    /// The game that has just ended.
    pub(super) last: Option<Box<Live<G>>>,
    /// The button of the modern layout's card that Enter presses.
    pub(super) lit_button: CardButton,
    /// Until then, a key of play is taken for one that came too late for the game just lost.
    pub(super) deaf_until: Moment,
}

impl<G: Controls> Stage<G> {
    pub(super) fn first_screen(offer: Option<OpenGame<G>>) -> Self {
        Self::Between(Between {
            prompt: G::Prompt::default(),
            offer: offer.map(Box::new),
            last: None,
            lit_button: CardButton::default(),
            deaf_until: Moment::ZERO,
        })
    }

    pub(super) fn is_first_screen(&self) -> bool {
        matches!(self, Self::Between(Between { last: None, .. }))
    }

    /// The game in play or on offer.
    pub(super) fn open_game(&self) -> Option<GameId> {
        match self {
            Self::Live(live) => Some(live.id()),
            Self::Between(between) => between.offer.as_deref().map(OpenGame::id),
        }
    }

    /// The game in play or just ended.
    pub(super) fn latest(&self) -> Option<&Live<G>> {
        match self {
            Self::Live(live) => Some(live),
            Self::Between(between) => between.last.as_deref(),
        }
    }

    pub(super) fn live(&mut self) -> Option<&mut Live<G>> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self, Self::Live(live) if live.is_under_way())
    }
}
