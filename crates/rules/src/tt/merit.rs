//! What is good about a place, in a few words.

use std::fmt;

use super::choice::{Choice, Outcome};
use super::counted::Counted;
use super::stack::Stack;
use super::surface::Surface;
use super::{Piece, Placement, Tt, Well};

/// A stack is low while it fills no more than half of the well.
const LOW_HEIGHT: i32 = Well::DEPTH / 2;

/// Why a hint is good. `Display` says so, in words that follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merit(Virtue);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Virtue {
    ClearsLines(i32),
    FillsHoles(i32),
    FillsDeepGap,
    LeavesNoHole,
    MakesNoNewHole,
    KeepsLow,
    MakesFewestHoles,
    DoesLeastHarm,
}

impl Tt {
    /// The best thing that is true of `place`, which is a hint for this game.
    pub fn merit_of(&self, place: &Placement) -> Merit {
        let game = self.past_free_pieces();
        let before = Stack::of(&game.well);
        let Outcome { piece, lines, after } = Outcome::of(&before, place.piece);
        let holes_made = before.holes_made_by(piece);
        let makes_fewest_holes = || {
            let choice = Choice::of(&game);
            choice.all().iter().all(|it| before.holes_made_by(it.place.piece) >= holes_made)
        };
        Merit(if lines > 0 {
            Virtue::ClearsLines(lines)
        } else if after.holes() < before.holes() {
            Virtue::FillsHoles(before.holes() + holes_made - after.holes())
        } else if holes_made == 0 && fills_deep_gap(&before, piece, &after) {
            Virtue::FillsDeepGap
        } else if after.holes() == 0 {
            Virtue::LeavesNoHole
        } else if holes_made == 0 {
            Virtue::MakesNoNewHole
        } else if after.height() == before.height() && after.height() <= LOW_HEIGHT {
            Virtue::KeepsLow
        } else if makes_fewest_holes() {
            Virtue::MakesFewestHoles
        } else {
            Virtue::DoesLeastHarm
        })
    }
}

/// Whether a piece goes into a deep gap, and makes no other as deep.
fn fills_deep_gap(before: &Stack, piece: Piece, after: &Stack) -> bool {
    let surface = Surface::of(before);
    piece.squares().any(|square| surface.has_deep_gap_in(square.column))
        && Surface::of(after).squares_in_deep_gaps() < surface.squares_in_deep_gaps()
}

impl fmt::Display for Merit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Virtue::ClearsLines(lines) => write!(out, "clears {}", Counted(lines, "line")),
            Virtue::FillsHoles(holes) => write!(out, "fills {}", Counted(holes, "hole")),
            Virtue::FillsDeepGap => out.write_str("fills a deep gap"),
            Virtue::LeavesNoHole => out.write_str("leaves no hole"),
            Virtue::MakesNoNewHole => out.write_str("makes no new hole"),
            Virtue::KeepsLow => out.write_str("keeps the stack low"),
            Virtue::MakesFewestHoles => out.write_str("makes the fewest holes"),
            Virtue::DoesLeastHarm => out.write_str("does the least harm"),
        }
    }
}
