//! What is wrong with a place, in a few words.

use std::fmt;

use super::Piece;
use super::choice::Outcome;
use super::counted::Counted;
use super::stack::{
    COLUMN_EDGE_COST, ENTRY_COST, Flaws, GAP_COST, HEIGHT_COST, HOLE_COST, LINE_GAIN,
    ROW_EDGE_COST, Stack,
};
use super::surface::Surface;

/// A square of a hole or a gap has an edge on its left and one on its right.
const COST_OF_BOTH_SIDES: i32 = 2 * ROW_EDGE_COST;

/// A place that was worse than another. `Display` says why, in words that follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Where the piece went, in the well as it was before.
    pub piece: Piece,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    BlocksNext,
    CoversHoles(i32),
    LeavesMoreHoles,
    MissesLines(i32),
    CrowdsEntry,
    LeavesDeepGap,
    LeavesNarrowGap,
    BuildsUp,
    LandsHigh,
    LeavesUneven,
    FitsWorse,
    HardlyBetter,
}

impl Mistake {
    pub(super) fn blocking(piece: Piece) -> Self {
        Self { piece, fault: Fault::BlocksNext }
    }

    pub(super) fn hardly_better(piece: Piece) -> Self {
        Self { piece, fault: Fault::HardlyBetter }
    }

    /// The weightiest thing that is wrong with `piece`, and less so with `better`.
    pub(super) fn compared(before: &Stack, piece: Piece, better: Piece) -> Self {
        let comparison =
            Comparison { played: Effects::of(before, piece), better: Effects::of(before, better) };
        let charges = [
            comparison.unevenness(),
            comparison.height(before),
            comparison.gaps(),
            comparison.lines(),
            comparison.holes(),
            comparison.entry(),
        ];
        let weightiest = charges.into_iter().flatten().max_by_key(|charge| charge.cost);
        Self { piece, fault: weightiest.map_or(Fault::FitsWorse, |charge| charge.fault) }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::BlocksNext => out.write_str("blocks the next piece"),
            Fault::CoversHoles(holes) => write!(out, "covers {}", Counted(holes, "hole")),
            Fault::LeavesMoreHoles => out.write_str("leaves more holes"),
            Fault::MissesLines(lines) => write!(out, "misses {}", Counted(lines, "line")),
            Fault::CrowdsEntry => out.write_str("crowds the top of the well"),
            Fault::LeavesDeepGap => out.write_str("leaves a deep gap"),
            Fault::LeavesNarrowGap => out.write_str("leaves a narrow gap"),
            Fault::BuildsUp => out.write_str("builds the stack up"),
            Fault::LandsHigh => out.write_str("lands too high"),
            Fault::LeavesUneven => out.write_str("leaves the stack uneven"),
            Fault::FitsWorse => out.write_str("fits badly"),
            Fault::HardlyBetter => out.write_str("is not much better"),
        }
    }
}

/// All that a piece does to a stack.
struct Effects {
    outcome: Outcome,
    holes_made: i32,
    flaws: Flaws,
    surface: Surface,
}

impl Effects {
    fn of(before: &Stack, piece: Piece) -> Self {
        let outcome = Outcome::of(before, piece);
        Self {
            outcome,
            holes_made: before.holes_made_by(piece),
            flaws: outcome.after.flaws(),
            surface: Surface::of(&outcome.after),
        }
    }
}

/// A fault that a place has, and its share of what the place costs more than a better one.
struct Charge {
    fault: Fault,
    cost: i32,
}

/// Two places for one piece. Each method that gives a [`Charge`] gives it only if it is true.
struct Comparison {
    played: Effects,
    better: Effects,
}

impl Comparison {
    /// How much more of something the place that was played has.
    fn more(&self, measure: impl Fn(&Effects) -> i32) -> i32 {
        measure(&self.played) - measure(&self.better)
    }

    fn entry(&self) -> Option<Charge> {
        let squares = self.more(|it| it.flaws.squares_in_entry);
        (squares > 0).then_some(Charge { fault: Fault::CrowdsEntry, cost: ENTRY_COST * squares })
    }

    fn holes(&self) -> Option<Charge> {
        let holes = self.more(|it| it.flaws.holes);
        if holes <= 0 {
            return None;
        }
        let fault = if self.more(|it| it.holes_made) > 0 {
            Fault::CoversHoles(self.played.holes_made)
        } else {
            // The better place opens holes, which it does by removing rows or by filling them.
            self.lines().map_or(Fault::LeavesMoreHoles, |charge| charge.fault)
        };
        let cost = (HOLE_COST + COST_OF_BOTH_SIDES) * holes
            + COLUMN_EDGE_COST * self.more(|it| it.flaws.column_edges).max(0);
        Some(Charge { fault, cost })
    }

    fn lines(&self) -> Option<Charge> {
        let lines = -self.more(|it| it.outcome.lines);
        // A row that stays also keeps all that is above it a row higher.
        let cost = (LINE_GAIN + HEIGHT_COST) * lines;
        (lines > 0).then_some(Charge { fault: Fault::MissesLines(lines), cost })
    }

    fn gaps(&self) -> Option<Charge> {
        let fault = if self.more(|it| it.surface.squares_in_deep_gaps()) > 0 {
            Fault::LeavesDeepGap
        } else if self.more(|it| it.surface.squares_in_gaps()) > 0 {
            Fault::LeavesNarrowGap
        } else {
            return None;
        };
        let cost = GAP_COST * self.more(|it| it.flaws.gap_depths)
            + COST_OF_BOTH_SIDES * self.more(|it| it.surface.squares_in_gaps());
        (cost > 0).then_some(Charge { fault, cost })
    }

    fn height(&self, before: &Stack) -> Option<Charge> {
        let height = self.played.outcome.after.height();
        let builds_up = height > before.height() && height > self.better.outcome.after.height();
        let fault = if builds_up { Fault::BuildsUp } else { Fault::LandsHigh };
        let cost = self.more(|it| it.outcome.landing_cost());
        (cost > 0).then_some(Charge { fault, cost })
    }

    fn unevenness(&self) -> Option<Charge> {
        // The edges of holes and gaps are charged to those.
        let enclosed = self.more(|it| it.flaws.holes).max(0)
            + self.more(|it| it.surface.squares_in_gaps()).max(0);
        let cost =
            ROW_EDGE_COST * self.more(|it| it.flaws.row_edges) - COST_OF_BOTH_SIDES * enclosed;
        let is_uneven = self.more(|it| it.surface.unevenness()) > 0;
        (is_uneven && cost > 0).then_some(Charge { fault: Fault::LeavesUneven, cost })
    }
}
