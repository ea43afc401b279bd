//! Which place tt shows for a piece, where a rewind lands, and what its timeline marks.

use std::cmp::Reverse;
use std::iter::successors;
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
        let cost = |placement: &Placement, what_follows: &dyn Fn(&Well) -> i32| {
            let mut well = game.well.clone();
            let trouble = if placement.needs_timing() { TIMING_COST } else { 0 };
            trouble + stack::place(&mut well, placement.piece) + what_follows(&well)
        };
        let mut placements = Placement::all(&game);
        // Where the next piece is not seen, this one stands in for it.
        let follower = if sees_next { game.next } else { game.piece };
        placements.retain(|placement| {
            let mut well = game.well.clone();
            stack::place(&mut well, placement.piece);
            comes_into_view(&well, follower)
        });
        placements.sort_by_cached_key(|placement| cost(placement, &stack::cost));
        if !sees_next {
            return placements.into_iter().next();
        }
        placements.truncate(PLACES_TRIED_FURTHER);
        placements.into_iter().min_by_key(|it| cost(it, &|well| cost_with(well, game.next)))
    }

    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration {
        // Pieces that lock at one instant count as one, since play cannot stop between them.
        let (mut came_in, mut locked) = (Duration::ZERO, Duration::ZERO);
        Playback::survey(replay, clock, |_, at, event| {
            if event.is_some() && at > locked {
                (came_in, locked) = (locked, at);
            }
        });
        came_in
    }

    fn marks(replay: &Replay<Self>) -> Vec<Mark> {
        let (mut marks, mut blunders) = (Vec::new(), Vec::new());
        let (mut fours, mut holes) = (0, 0);
        Playback::survey(replay, Duration::MAX, |game, clock, event| {
            if event.is_none() {
                return;
            }
            let holes_before = std::mem::replace(&mut holes, stack::holes(&game.well));
            if std::mem::replace(&mut fours, game.fours) < game.fours {
                marks.push(Mark { clock, kind: MarkKind::Good });
            } else if holes > holes_before && game.pieces > game.settings.free_pieces() {
                blunders.push((Reverse(holes - holes_before), clock));
            }
        });
        blunders.sort();
        let worst = blunders.into_iter().take(MOST_HOLE_MARKS);
        marks.extend(worst.map(|(_, clock)| Mark { clock, kind: MarkKind::Bad }));
        marks.sort_by_key(|mark| mark.clock);
        marks
    }
}

fn comes_into_view(well: &Well, piece: Piece) -> bool {
    let column = well.width() / 2;
    (ENTRY_ROW..=0).all(|row| well.fits(Piece { origin: Square { row, column }, ..piece }))
}

/// The least cost of a well once `next` has been turned, moved along the top row and dropped.
fn cost_with(well: &Well, next: Piece) -> i32 {
    let slide = |from: Piece, by: i32| {
        successors(Some(from), move |it| Some(it.shifted(by))).take_while(|&it| well.fits(it))
    };
    let origin = Square { row: 0, column: well.width() / 2 };
    let turned = (0..ORIENTATIONS).map(|orientation| Piece { orientation, origin, ..next });
    let moved = turned.flat_map(|piece| slide(piece, -1).chain(slide(piece, 1).skip(1)));
    let costs = moved.map(|piece| {
        let mut after = well.clone();
        stack::place(&mut after, well.landing(piece)) + stack::cost(&after)
    });
    costs.min().unwrap_or(LOSING_COST)
}
