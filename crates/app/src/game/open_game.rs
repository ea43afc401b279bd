//! A game as the session and the store hand it to each other.

use xclassics_rules::{Game, GameId, Recording};

use super::scoring::{Scoring, summary_of};
use crate::records::{GameSummary, Rival};

/// A game that this program has open. Only this program may write or remove its save.
#[derive(Clone, Debug)]
pub(crate) struct OpenGame<G: Game> {
    id: GameId,
    pub(crate) recording: Recording<G>,
    /// The rival, if the game is a race. The save holds it too.
    pub(crate) rival: Option<Rival<G>>,
}

impl<G: Game> OpenGame<G> {
    /// Gives the game a new identity, whichever one its recording had.
    pub(crate) fn new(recording: Recording<G>, rival: Option<Rival<G>>) -> Self {
        Self::with_id(GameId(rand::random()), recording, rival)
    }

    pub(crate) fn with_id(
        id: GameId,
        mut recording: Recording<G>,
        rival: Option<Rival<G>>,
    ) -> Self {
        recording.identify(id);
        Self { id, recording, rival }
    }

    pub(crate) fn id(&self) -> GameId {
        self.id
    }
}

impl<G: Scoring> OpenGame<G> {
    pub(crate) fn summary(&self) -> GameSummary {
        summary_of(self.recording.replay(), self.recording.game())
    }
}
