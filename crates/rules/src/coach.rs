//! What a game can tell a player who is learning it.

use std::collections::VecDeque;
use std::fmt::{Debug, Display};
use std::time::Duration;

use crate::review::Reviewing;
use crate::{Game, Replay};

/// A game that finds good moves, and the way back from bad ones. The same question always gets the
/// same answer.
pub trait Coach: Game + Reviewing {
    /// A move, with the keys that make it.
    type Hint: Clone + Debug + PartialEq;
    /// The figures of a [`Review`](crate::Review).
    type Findings: Clone + Debug + PartialEq;
    /// What went wrong at a [`TurningPoint`](crate::TurningPoint). `Display` says it in at most 28
    /// characters.
    type Mistake: Clone + Debug + Display + PartialEq;

    /// A good move from here, or `None` if the game is lost or, in xchomp, nothing survives.
    ///
    /// tt takes the next piece into account only if the player `sees_next`.
    fn hint(&self, sees_next: bool) -> Option<Self::Hint>;

    /// The clock to which one rewind from `clock` goes, for [`Recording::at`](crate::Recording::at).
    /// It is earlier than any `clock` but zero, so that repeating it reaches the start.
    ///
    /// tt goes to where the last piece that locked came in or, from a lost game, to the last
    /// piece from which hints lead out. xchomp goes back two seconds of play. If they hold a death,
    /// it goes to at least two seconds before that, where the player can still get away after half
    /// a second without a key.
    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration;

    /// The good moments of a replay, in order. The bad ones are a review's turning points.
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
    /// A review found a turning point.
    Bad,
}

/// Adds to a queue that keeps only its `most` latest items.
pub(crate) fn push_within<T>(most: usize, queue: &mut VecDeque<T>, item: T) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
