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

/// For each square where pieces come in, and fall before they take keys.
const ENTRY_COST: i32 = 1000;
/// The hidden rows, and the first three on show.
const ENTRY_ROWS: usize = 7;
/// So many columns on each side of the middle one.
const ENTRY_REACH: i32 = 2;

/// Locks `piece`, and returns the cost of that move itself.
pub(super) fn place(well: &mut Well, piece: Piece) -> i32 {
    let heights = || piece.squares().map(|square| Well::DEPTH - square.row);
    let ends = heights().min().unwrap_or(0) + heights().max().unwrap_or(0);
    HEIGHT_COST * ends / 2 - LINE_GAIN * well.lock(piece) as i32
}

/// How many empty squares have a filled one somewhere above them.
pub(super) fn holes(well: &Well) -> u32 {
    let mut covered = 0;
    let in_row = |row: u32| {
        covered |= row;
        (covered & !row).count_ones()
    };
    well.filled_rows().map(in_row).sum()
}

/// How hard it is to go on from this stack. Less is better.
pub(super) fn cost(well: &Well) -> i32 {
    let count = |squares: u32| squares.count_ones() as i32;
    let width = well.width();
    let full: u32 = (1 << width) - 1;
    let entry: u32 = ((1 << (2 * ENTRY_REACH + 1)) - 1) << (width / 2 - ENTRY_REACH);
    let mut cost = HOLE_COST * holes(well) as i32;
    let mut above = 0;
    // For each depth, the columns whose gap is that deep by this row.
    let mut gaps: Vec<u32> = Vec::new();
    for (index, row) in well.filled_rows().chain([full]).enumerate() {
        let (filled_on_left, filled_on_right) = (row << 1 | 1, (row | 1 << width) >> 1);
        let gap = !row & filled_on_left & filled_on_right;
        gaps.push(gap);
        gaps.retain_mut(|columns| {
            *columns &= gap;
            *columns != 0
        });
        cost += GAP_COST * gaps.iter().copied().map(count).sum::<i32>();
        cost += ROW_EDGE_COST * count((row | 1 << width) ^ filled_on_left);
        cost += COLUMN_EDGE_COST * count(row ^ above);
        if index < ENTRY_ROWS {
            cost += ENTRY_COST * count(row & entry);
        }
        above = row;
    }
    cost
}
