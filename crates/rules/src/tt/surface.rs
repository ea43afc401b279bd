//! The top of a stack, as a player sees it.

use super::stack::Stack;

/// Only a long piece fills a gap that is so many rows deep.
const DEEP_GAP: i32 = 3;

/// The height of each column, from the left.
pub(super) struct Surface(Vec<i32>);

impl Surface {
    pub(super) fn of(stack: &Stack) -> Self {
        Self(stack.column_heights())
    }

    /// The sum of the steps from each column to the next.
    pub(super) fn unevenness(&self) -> i32 {
        self.0.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum()
    }

    /// How many squares there are in the deep gaps that are one column wide.
    pub(super) fn squares_in_deep_gaps(&self) -> i32 {
        self.gap_depths().filter(|&depth| depth >= DEEP_GAP).sum()
    }

    pub(super) fn has_deep_gap_in(&self, column: i32) -> bool {
        self.gap_depths().nth(column as usize).is_some_and(|depth| depth >= DEEP_GAP)
    }

    /// How many squares there are in all the gaps that are one column wide.
    pub(super) fn squares_in_gaps(&self) -> i32 {
        self.gap_depths().sum()
    }

    /// How far each column lies below the lower of its neighbours. A wall is higher than any.
    fn gap_depths(&self) -> impl Iterator<Item = i32> {
        self.0.iter().enumerate().map(|(column, height)| {
            let left = column.checked_sub(1).and_then(|left| self.0.get(left));
            let right = self.0.get(column + 1);
            let rim = left.into_iter().chain(right).min().unwrap_or(height);
            (rim - height).max(0)
        })
    }
}
