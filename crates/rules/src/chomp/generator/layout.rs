//! Filling the left half with walls, so that corridors one cell wide are left between them.

use super::corners::Corners;
use super::dice::Dice;
use super::shapes::Kind;
use super::walls::{self, Wall};
use crate::chomp::Heading;

/// A search that has tried so many walls is stuck on an early choice, and had better begin again.
const MOST_TRIES: u32 = 60;
/// These kinds fill awkward gaps so well that most mazes would have them. Each is allowed in only
/// one search out of so many.
const RARE_KINDS: [(Kind, u32); 2] = [(Kind::Spur, 8), (Kind::Step, 2)];

/// Walls that touch each of the `free` corners exactly once, unless the search gets stuck.
pub(super) fn fill(free: Corners, dice: &mut Dice) -> Option<Vec<&'static Wall>> {
    // Each built-in maze has one notch in its side, so that no corridor runs from top to bottom there.
    let notch = take_one(&mut walls::notches().iter().collect(), dice)?;
    let mut left_out = Vec::new();
    for (kind, odds) in RARE_KINDS {
        if dice.below(odds) != 0 {
            left_out.push(kind);
        }
    }
    let mut search = Search { dice, left_out, placed: vec![notch], tries_left: MOST_TRIES };
    search.fill(free.without(notch.corners)).then_some(search.placed)
}

struct Search<'a> {
    dice: &'a mut Dice,
    left_out: Vec<Kind>,
    placed: Vec<&'static Wall>,
    tries_left: u32,
}

impl Search<'_> {
    /// Adds walls until no corner is free, and says whether that worked.
    fn fill(&mut self, free: Corners) -> bool {
        let Some(corner) = free.first() else { return true };
        let mut untried: Vec<&Wall> = walls::beginning_at(corner)
            .iter()
            .filter(|wall| fits(wall, free) && self.goes_with_the_others(wall))
            .collect();
        while self.tries_left > 0
            && let Some(wall) = take_one(&mut untried, self.dice)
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

    fn goes_with_the_others(&self, wall: &Wall) -> bool {
        let mut of_its_kind = self.placed.iter().filter(|placed| placed.kind == wall.kind);
        !self.left_out.contains(&wall.kind)
            && of_its_kind.clone().count() < wall.kind.most()
            && !of_its_kind.any(|placed| are_stacked_bars(placed, wall))
    }
}

fn fits(wall: &Wall, free: Corners) -> bool {
    free.contains(wall.corners) && !free.without(wall.corners).has_narrow_gap()
}

/// Whether two walls of one kind are bars that run side by side, like the rungs of a ladder.
fn are_stacked_bars(one: &Wall, other: &Wall) -> bool {
    let ways_across = match one.kind {
        Kind::Bar => [Heading::Up, Heading::Down],
        Kind::UprightBar => [Heading::Left, Heading::Right],
        _ => return false,
    };
    ways_across.into_iter().any(|way| {
        let over_the_corridor = one.cells.iter().map(|cell| cell.towards(way).towards(way));
        over_the_corridor.filter(|cell| other.cells.contains(cell)).count() > 1
    })
}

/// Takes a wall out of the list at random, by weight.
fn take_one(walls: &mut Vec<&'static Wall>, dice: &mut Dice) -> Option<&'static Wall> {
    if walls.is_empty() {
        return None;
    }
    let drawn = dice.below(walls.iter().map(|wall| wall.weight).sum());
    let mut weight_so_far = 0;
    let index = walls.iter().position(|wall| {
        weight_so_far += wall.weight;
        weight_so_far > drawn
    })?;
    Some(walls.remove(index))
}
