//! Filling the left half with walls, so that corridors one cell wide are left between them.

use super::corners::Corners;
use super::dice::Dice;
use super::walls::{self, Wall};

/// A search that has tried so many walls is stuck on an early choice, and had better begin again.
const MOST_TRIES: u32 = 60;

/// Walls that touch each of the `free` corners exactly once, unless the search gets stuck.
pub(super) fn fill(free: Corners, dice: &mut Dice) -> Option<Vec<&'static Wall>> {
    let mut search = Search { dice, placed: Vec::new(), tries_left: MOST_TRIES };
    search.fill(free).then_some(search.placed)
}

struct Search<'a> {
    dice: &'a mut Dice,
    placed: Vec<&'static Wall>,
    tries_left: u32,
}

impl Search<'_> {
    /// Adds walls until no corner is free, and says whether that worked.
    fn fill(&mut self, free: Corners) -> bool {
        let Some(corner) = free.first() else { return true };
        let fits = |wall: &&Wall| {
            free.contains(wall.corners) && !free.without(wall.corners).has_narrow_gap()
        };
        let mut untried: Vec<&Wall> = walls::beginning_at(corner).iter().filter(fits).collect();
        while self.tries_left > 0
            && let Some(wall) = self.take_one(&mut untried)
        {
            self.tries_left -= 1;
            self.placed.push(wall);
            if self.fill(free.without(wall.corners)) {
                return true;
            }
            self.placed.pop();
        }
        false
    }

    /// Takes a wall out of the list at random, by weight.
    fn take_one(&mut self, walls: &mut Vec<&'static Wall>) -> Option<&'static Wall> {
        let total: u32 = walls.iter().map(|wall| wall.weight).sum();
        if total == 0 {
            return None;
        }
        let drawn = self.dice.below(total);
        let mut so_far = 0;
        let index = walls.iter().position(|wall| {
            so_far += wall.weight;
            so_far > drawn
        })?;
        Some(walls.remove(index))
    }
}
