//! What a game can tell a player who is learning it.

use std::fmt::Debug;
use std::time::Duration;

use crate::{Game, Replay};

/// A game that finds good moves, and the way back from bad ones. The same question always gets the
/// same answer.
pub trait Coach: Game {
    /// A move, with the keys that make it.
    type Hint: Clone + Debug + PartialEq;

    /// A good move from here, or `None` if the game is lost or, in xchomp, nothing survives.
    ///
    /// tt takes the next piece into account only if the player `sees_next`.
    fn hint(&self, sees_next: bool) -> Option<Self::Hint>;

    /// The clock to which one rewind from `clock` goes, for [`Recording::at`](crate::Recording::at).
    /// It is earlier than any `clock` but zero, so that repeating it reaches the start.
    ///
    /// tt goes to where the last piece that locked came in. xchomp goes back two seconds of play.
    /// If they hold a death, it goes to at least two seconds before that, where the player can
    /// still get away after half a second without a key.
    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration;

    /// The moments of a replay that are worth finding again, in order.
    fn marks(replay: &Replay<Self>) -> Vec<Mark>;
}

/// A moment on a replay's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// When it happened.
    pub clock: Duration,
    /// How it went for the player.
    pub kind: MarkKind,
}

/// How a marked moment went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A new level began, or a piece removed four rows.
    Good,
    /// The player was caught, or a piece was among the five that made the most holes.
    Bad,
}
