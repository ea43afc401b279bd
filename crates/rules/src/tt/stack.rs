//! How good the stack in a well is.
//!
//! The measures are Pierre Dellacherie's: a good piece lands low, removes rows, and leaves few
//! edges, holes and deep gaps.

use super::{Piece, Well};

const HEIGHT_COST: i32 = 45;
const LINE_GAIN: i32 = 34;
const ROW_EDGE_COST: i32 = 32;
const COLUMN_EDGE_COST: i32 = 93;
const HOLE_COST: i32 = 79;
const GAP_COST: i32 = 34;

/// The cost of each filled square in the entry, where pieces come in and fall before they take
/// keys.
const ENTRY_COST: i32 = 1000;
/// The entry has the hidden rows, and the first three on show.
const ENTRY_ROWS: usize = 7;
/// The entry has so many columns on each side of the middle one.
const ENTRY_REACH: i32 = 2;

/// Locks `piece`, and returns the cost of that move itself.
pub(super) fn place(well: &mut Well, piece: Piece) -> i32 {
    let heights = || piece.squares().map(|square| Well::DEPTH - square.row);
    let lowest = heights().min().unwrap_or(0);
    let highest = heights().max().unwrap_or(0);
    let lines = well.lock(piece) as i32;
    HEIGHT_COST * (lowest + highest) / 2 - LINE_GAIN * lines
}

/// How many empty squares have a filled one somewhere above them.
pub(super) fn holes(well: &Well) -> u32 {
    let mut covered = 0;
    let mut holes = 0;
    for row in well.filled_rows() {
        covered |= row;
        holes += (covered & !row).count_ones();
    }
    holes
}

/// How hard it is to go on from this stack. Less is better.
pub(super) fn cost(well: &Well) -> i32 {
    let count = |squares: u32| squares.count_ones() as i32;
    let width = well.width();
    let floor = first_columns(width);
    let entry = first_columns(2 * ENTRY_REACH + 1) << (width / 2 - ENTRY_REACH);
    let mut cost = HOLE_COST * holes(well) as i32;
    let mut above = 0;
    // For each depth, this holds the columns whose gap is that deep by the present row.
    let mut gaps: Vec<u32> = Vec::new();
    for (index, row) in well.filled_rows().chain([floor]).enumerate() {
        // The walls count as filled squares.
        let with_right_wall = row | (1 << width);
        let filled_on_left = (row << 1) | 1;
        let filled_on_right = with_right_wall >> 1;
        let gap = !row & filled_on_left & filled_on_right;
        gaps.push(gap);
        gaps.retain_mut(|columns| {
            *columns &= gap;
            *columns != 0
        });
        cost += GAP_COST * gaps.iter().copied().map(count).sum::<i32>();
        cost += ROW_EDGE_COST * count(with_right_wall ^ filled_on_left);
        cost += COLUMN_EDGE_COST * count(row ^ above);
        if index < ENTRY_ROWS {
            cost += ENTRY_COST * count(row & entry);
        }
        above = row;
    }
    cost
}

/// A row in which so many columns are filled from the left, as [`Well::filled_rows`] would give it.
fn first_columns(count: i32) -> u32 {
    (1 << count) - 1
}
