//! Which place tt shows for a piece, where a rewind lands, and what its timeline marks.

use std::cmp::Reverse;
use std::time::Duration;

use super::kinds::ORIENTATIONS;
use super::{ENTRY_ROW, Piece, Placement, Square, Tt, Well, stack};
use crate::{Coach, Game, Mark, MarkKind, Playback, Replay};

/// So many of the best places are tried with the next piece.
const PLACES_TRIED_FURTHER: usize = 12;
/// A slide at the last moment has to be worth the trouble. The unit is that of [`stack::cost`].
const TIMING_COST: i32 = 60;
const LOSING_COST: i32 = 1_000_000;
const MOST_HOLE_MARKS: usize = 5;

impl Coach for Tt {
    type Hint = Placement;

    fn hint(&self, sees_next: bool) -> Option<Placement> {
        let mut game = self.clone();
        while game.is_free_piece() && !game.is_lost() {
            game.step();
        }
        if game.is_lost() {
            return None;
        }
        let mut placements = Placement::all(&game);
        // Where the next piece is not seen, this one stands in for it.
        let follower = if sees_next { game.next } else { game.piece };
        placements.retain(|placement| {
            let (_, after) = try_out(&game.well, placement);
            comes_into_view(&after, follower)
        });
        placements.sort_by_cached_key(|placement| {
            let (move_cost, after) = try_out(&game.well, placement);
            move_cost + stack::cost(&after)
        });
        if !sees_next {
            return placements.into_iter().next();
        }
        placements.truncate(PLACES_TRIED_FURTHER);
        placements.into_iter().min_by_key(|placement| {
            let (move_cost, after) = try_out(&game.well, placement);
            move_cost + cost_with(&after, game.next)
        })
    }

    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration {
        // Pieces that lock at one instant count as one, since play cannot stop between them.
        let mut came_in = Duration::ZERO;
        let mut locked = Duration::ZERO;
        Playback::survey(replay, clock, |_, at, event| {
            if event.is_some() && at > locked {
                came_in = locked;
                locked = at;
            }
        });
        came_in
    }

    fn marks(replay: &Replay<Self>) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut blunders = Vec::new();
        let mut fours_before = 0;
        let mut holes_before = 0;
        Playback::survey(replay, Duration::MAX, |game, clock, event| {
            if event.is_none() {
                return;
            }
            let holes = stack::holes(&game.well);
            if game.fours > fours_before {
                marks.push(Mark { clock, kind: MarkKind::Good });
            } else if holes > holes_before && game.pieces > game.settings.free_pieces() {
                blunders.push(Blunder { clock, new_holes: holes - holes_before });
            }
            fours_before = game.fours;
            holes_before = holes;
        });
        blunders.sort_by_key(|blunder| (Reverse(blunder.new_holes), blunder.clock));
        for blunder in blunders.iter().take(MOST_HOLE_MARKS) {
            marks.push(Mark { clock: blunder.clock, kind: MarkKind::Bad });
        }
        marks.sort_by_key(|mark| mark.clock);
        marks
    }
}

/// A piece that made holes.
struct Blunder {
    clock: Duration,
    new_holes: u32,
}

/// The cost of the move itself, and the well after it.
fn try_out(well: &Well, placement: &Placement) -> (i32, Well) {
    let mut after = well.clone();
    let trouble = if placement.needs_timing() { TIMING_COST } else { 0 };
    let move_cost = trouble + stack::place(&mut after, placement.piece);
    (move_cost, after)
}

fn comes_into_view(well: &Well, piece: Piece) -> bool {
    let column = well.width() / 2;
    (ENTRY_ROW..=0).all(|row| well.fits(Piece { origin: Square { row, column }, ..piece }))
}

/// The least cost of a well once `next` has been turned, moved along the top row and dropped.
fn cost_with(well: &Well, next: Piece) -> i32 {
    let origin = Square { row: 0, column: well.width() / 2 };
    let mut least = LOSING_COST;
    for orientation in 0..ORIENTATIONS {
        let mut piece = Piece { orientation, origin, ..next };
        if !well.fits(piece) {
            continue;
        }
        // The piece goes as far left as it can, and is then tried in each column from there.
        while well.fits(piece.shifted(-1)) {
            piece = piece.shifted(-1);
        }
        while well.fits(piece) {
            let mut after = well.clone();
            let move_cost = stack::place(&mut after, well.landing(piece));
            least = least.min(move_cost + stack::cost(&after));
            piece = piece.shifted(1);
        }
    }
    least
}
