//! Looking back on a game: its figures, the moments that mattered most, and tries at them.

mod reviewer;

pub use reviewer::Reviewer;

use std::fmt::Debug;
use std::time::Duration;

use crate::{Coach, Recording, Replay};

/// A review has at most so many turning points.
pub(crate) const MOST_TURNING_POINTS: usize = 5;

/// What a [`Reviewer`] makes of a game. The same replay always gets the same review.
#[derive(Clone, Debug, PartialEq)]
pub struct Review<G: Coach> {
    /// The game's own figures.
    pub findings: G::Findings,
    /// The clock of a [`Playback`](crate::Playback) at the end.
    pub length: Duration,
    /// The height of tt's stack in rows, or xchomp's score, at 240 even steps from the beginning
    /// to the end.
    pub plot: Vec<u64>,
    /// The clock of each of xchomp's deaths. tt has none.
    pub deaths: Vec<Duration>,
    /// The moments that mattered most, in time order. There are at most five.
    pub turning_points: Vec<TurningPoint<G>>,
}

/// A moment at which the player could have done clearly better.
#[derive(Clone, Debug, PartialEq)]
pub struct TurningPoint<G: Coach> {
    /// The clock from which it is tried.
    pub clock: Duration,
    /// What went wrong.
    pub mistake: G::Mistake,
    /// The better move, whose keys hold from [`start`](Self::start).
    ///
    /// It is `None` only for a death from which no moment offered a way out. The clock is then
    /// two seconds before that death.
    pub answer: Option<G::Hint>,
    pub(crate) goal: G::Goal,
}

impl<G: Coach> TurningPoint<G> {
    /// The position from which it is tried. `replay` is the one that was reviewed.
    pub fn start(&self, replay: &Replay<G>) -> Recording<G> {
        Recording::at(replay.clone(), self.clock)
    }

    /// How a try from [`start`](Self::start) went, or `None` while that is still open.
    ///
    /// Nothing that happens after the deciding instant changes the judgement.
    pub fn judge(&self, attempt: &Recording<G>) -> Option<Judgement<G>> {
        G::judge(&self.goal, attempt)
    }
}

/// How a try at a [`TurningPoint`] went.
#[derive(Clone, Debug, PartialEq)]
pub enum Judgement<G: Coach> {
    /// The try was a mistake too, or not clearly better than what was played.
    Failed(G::Mistake),
    /// The try was clearly better than what was played, but the answer is better still.
    Good,
    /// The try was as good as the answer. In xchomp, that is any way of getting away.
    Best,
}

/// A game's own part of a review. Users cannot name the trait.
pub trait Reviewing: Sized {
    /// What follows a game as it is replayed.
    type Examiner: Examiner<Self> + Clone + Debug + Send;
    /// What a try at a turning point has to achieve.
    type Goal: Clone + Debug + PartialEq + Send;

    /// The value that a review plots.
    fn plotted(&self) -> u64;

    fn judge(goal: &Self::Goal, attempt: &Recording<Self>) -> Option<Judgement<Self>>
    where
        Self: Coach;
}

/// A follower of one game, from its beginning to its end. Users cannot name the trait.
pub trait Examiner<G> {
    fn new(game: &G) -> Self;

    /// Takes note of one step or key. Anything that takes long is left to `think`.
    fn note(&mut self, game: &G, event: Option<G::Event>)
    where
        G: Coach;

    /// Does a small part of the work that the last note left, or returns `None` if all is done.
    fn think(&mut self) -> Option<Effort>;

    fn conclusions(&self) -> Conclusions<G>
    where
        G: Coach;
}

/// The part of a [`Review`] that an [`Examiner`] gives.
pub struct Conclusions<G: Coach> {
    pub(crate) findings: G::Findings,
    pub(crate) deaths: Vec<Duration>,
    pub(crate) turning_points: Vec<TurningPoint<G>>,
}

/// An amount of work, as the number of steps that a game could take in the same time.
///
/// Work is counted rather than timed, since the rules have no clock.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub(crate) usize);
