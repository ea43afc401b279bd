//! The places of a piece in order of merit, both without and with sight of the next piece.

use super::kinds::ORIENTATIONS;
use super::placement::{Place, Places, Timing};
use super::room::Room;
use super::stack::{HEIGHT_COST, LINE_GAIN, Stack};
use super::{Piece, Placement, Square, Tt, Well};

/// So many of the best places are tried with the next piece.
const PLACES_TRIED_FURTHER: usize = 12;
/// A slide at the last moment has to be worth the trouble.
const TIMING_COST: i32 = 60;
pub(super) const LOSING_COST: i32 = 1_000_000;

/// A piece in one place, and the stack that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outcome {
    pub(super) piece: Piece,
    pub(super) lines: i32,
    pub(super) after: Stack,
}

impl Outcome {
    pub(super) fn of(before: &Stack, piece: Piece) -> Self {
        let mut after = *before;
        let lines = after.lock(piece) as i32;
        Self { piece, lines, after }
    }

    /// The cost of how high the middle of the piece lands.
    pub(super) fn landing_cost(&self) -> i32 {
        let heights = || self.piece.squares().map(|square| Well::DEPTH - square.row);
        let lowest = heights().min().unwrap_or(0);
        let highest = heights().max().unwrap_or(0);
        HEIGHT_COST * (lowest + highest) / 2
    }

    fn move_cost(&self) -> i32 {
        self.landing_cost() - LINE_GAIN * self.lines
    }

    /// The cost of the move and of the stack that it leaves. Less is better.
    pub(super) fn cost(&self) -> i32 {
        self.move_cost() + self.after.flaws().cost()
    }

    /// The least cost once `next` too has been turned, moved along the top row and dropped.
    pub(super) fn cost_with(&self, next: Piece) -> i32 {
        let room = Room::new(&self.after, next.kind);
        let origin = Square { row: 0, column: self.after.width() / 2 };
        let mut least = LOSING_COST;
        for orientation in 0..ORIENTATIONS {
            let mut piece = Piece { orientation, origin, ..next };
            let shapes = &next.kind.shapes;
            let is_repeat = shapes[..orientation].contains(&shapes[orientation]);
            if is_repeat || !room.fits(piece) {
                continue;
            }
            // The piece goes as far left as it can, and is then tried in each column from there.
            while room.fits(piece.shifted(-1)) {
                piece = piece.shifted(-1);
            }
            while room.fits(piece) {
                least = least.min(Self::of(&self.after, room.landing(piece)).cost());
                piece = piece.shifted(1);
            }
        }
        self.move_cost() + least
    }
}

/// A place that keys can reach, and what comes of it.
pub(super) struct Candidate {
    pub(super) place: Place,
    pub(super) outcome: Outcome,
}

impl Candidate {
    fn timing_cost(&self) -> i32 {
        if self.place.timing == Timing::Split { TIMING_COST } else { 0 }
    }
}

/// All that can be done with the falling piece of a game.
pub(super) struct Choice {
    piece: Piece,
    next: Piece,
    places: Places,
    best_first: Vec<Candidate>,
}

impl Choice {
    pub(super) fn of(game: &Tt) -> Self {
        let stack = Stack::of(&game.well);
        let places = Places::find(game, &stack);
        let mut best_first = Vec::new();
        for &place in places.all() {
            best_first.push(Candidate { place, outcome: Outcome::of(&stack, place.piece) });
        }
        best_first.sort_by_cached_key(|it| it.timing_cost() + it.outcome.cost());
        Self { piece: game.piece, next: game.next, places, best_first }
    }

    pub(super) fn all(&self) -> &[Candidate] {
        &self.best_first
    }

    /// The places that go on with the game, best first, for a player who does not see the next
    /// piece. The falling piece stands in for it.
    pub(super) fn with_next_unseen(&self) -> impl Iterator<Item = &Candidate> {
        self.letting_in(self.piece)
    }

    /// The places that are worth trying with the next piece.
    pub(super) fn with_next_seen(&self) -> impl Iterator<Item = &Candidate> {
        self.letting_in(self.next).take(PLACES_TRIED_FURTHER)
    }

    fn letting_in(&self, follower: Piece) -> impl Iterator<Item = &Candidate> {
        self.best_first.iter().filter(move |it| it.outcome.after.lets_in(follower))
    }

    pub(super) fn best(&self, sees_next: bool) -> Option<&Candidate> {
        if sees_next {
            self.with_next_seen()
                .min_by_key(|it| it.timing_cost() + it.outcome.cost_with(self.next))
        } else {
            self.with_next_unseen().next()
        }
    }

    pub(super) fn placement(&self, candidate: &Candidate) -> Placement {
        self.places.placement(candidate.place)
    }
}
