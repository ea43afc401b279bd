//! How much worse a place is than the best one.
//!
//! A replay does not say whether the next piece was on show. So a place is measured both without
//! and with sight of it, and the kinder result counts.

use super::choice::{Candidate, Choice, LOSING_COST, Outcome};
use super::placement::Timing;
use super::stack::Stack;
use super::{Mistake, Piece, Placement, Tt};

/// The best that a player could be asked to do with one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Yardstick {
    before: Stack,
    next: Piece,
    /// The best place for a player who does not see the next piece.
    pub(super) answer: Placement,
    /// The falling piece stands in for the next one where that is not seen.
    stand_in: Piece,
    least_cost_with_next: i32,
}

impl Yardstick {
    /// The yardstick for the piece that has just come in, unless every place for it loses.
    ///
    /// A slide at the last instant is to a player's credit, but nobody is asked for one.
    pub(super) fn of(game: &Tt) -> Option<Self> {
        let choice = Choice::of(game);
        let is_fair = |candidate: &&Candidate| candidate.place.timing == Timing::AtOnce;
        let answer = choice.with_next_unseen().find(is_fair)?;
        let seen = choice.with_next_seen().filter(is_fair);
        Some(Self {
            before: Stack::of(&game.well),
            next: game.next,
            answer: choice.placement(answer),
            stand_in: game.piece,
            least_cost_with_next: seen.map(|it| it.outcome.cost_with(game.next)).min()?,
        })
    }

    /// How much more a place costs than the best one, or zero if it is as good.
    pub(super) fn loss(&self, piece: Piece) -> i32 {
        let unseen = self.cost_unseen(piece) - self.cost_unseen(self.answer.piece);
        let seen = self.cost_seen(piece) - self.least_cost_with_next;
        unseen.min(seen).max(0)
    }

    /// Whether a player will agree that the answer is better than a place that has a loss.
    ///
    /// It has to be better with the piece that really came next, too. It may leave more holes only
    /// to keep the top of the well free, since a hole is what a player sees first.
    pub(super) fn answer_plainly_beats(&self, piece: Piece) -> bool {
        let played = self.stack_after(piece).flaws();
        let answer = self.stack_after(self.answer.piece).flaws();
        let looks_better =
            answer.holes <= played.holes || answer.squares_in_entry < played.squares_in_entry;
        looks_better && self.cost_seen(self.answer.piece) < self.cost_seen(piece)
    }

    pub(super) fn blocks_next(&self, piece: Piece) -> bool {
        !self.stack_after(piece).lets_in(self.next)
    }

    pub(super) fn stack_after(&self, piece: Piece) -> Stack {
        Outcome::of(&self.before, piece).after
    }

    /// What is wrong with a place that is worse than the answer.
    pub(super) fn mistake(&self, piece: Piece) -> Mistake {
        if self.blocks_next(piece) {
            Mistake::blocking(piece)
        } else {
            Mistake::compared(&self.before, piece, self.answer.piece)
        }
    }

    fn cost_unseen(&self, piece: Piece) -> i32 {
        let outcome = Outcome::of(&self.before, piece);
        if outcome.after.lets_in(self.stand_in) { outcome.cost() } else { LOSING_COST }
    }

    fn cost_seen(&self, piece: Piece) -> i32 {
        let outcome = Outcome::of(&self.before, piece);
        if outcome.after.lets_in(self.next) { outcome.cost_with(self.next) } else { LOSING_COST }
    }
}
