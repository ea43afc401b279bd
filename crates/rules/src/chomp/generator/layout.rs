//! Filling the left half with walls, so that corridors one cell wide are left between them.

use super::corners::Corners;
use super::dice::Dice;
use super::shapes::Kind;
use super::walls::{self, Wall};
use crate::chomp::Heading;

/// Walls of these kinds fill awkward gaps so well that most mazes would have one.
const RARE_KINDS: [RareKind; 2] = [
    RareKind { kind: Kind::Spur, allowed_once_in: 8 },
    RareKind { kind: Kind::Step, allowed_once_in: 2 },
];
/// Chances are counted out of this number.
const CERTAIN: u64 = u64::MAX;
/// A layout that is likelier than this is refused, since players would meet it again.
const GREATEST_CHANCE: u64 = CERTAIN / 100_000_000;

struct RareKind {
    kind: Kind,
    allowed_once_in: u32,
}

/// One attempt at walls that touch each of the `free` corners exactly once. Most attempts fail.
pub(super) fn attempt(free: Corners, dice: &mut Dice) -> Option<Vec<&'static Wall>> {
    let mut layout = Layout { free, walls: Vec::new(), left_out: Vec::new(), chance: CERTAIN };
    for rare in RARE_KINDS {
        if dice.below(rare.allowed_once_in) != 0 {
            layout.left_out.push(rare.kind);
        }
    }

    // Every built-in maze has exactly one notch in each side.
    let mut choices: Vec<&Wall> = walls::notches().iter().collect();
    layout.add_one_of(&choices, dice)?;
    while let Some(corner) = layout.free.first() {
        choices.clear();
        choices.extend(walls::beginning_at(corner).iter().filter(|wall| layout.can_take(wall)));
        layout.add_one_of(&choices, dice)?;
    }
    (layout.chance <= GREATEST_CHANCE).then_some(layout.walls)
}

struct Layout {
    /// The corners that no wall touches yet.
    free: Corners,
    walls: Vec<&'static Wall>,
    left_out: Vec<Kind>,
    /// How likely the dice were to choose these very walls.
    chance: u64,
}

impl Layout {
    fn can_take(&self, wall: &Wall) -> bool {
        if !self.free.contains(wall.corners) || self.free.without(wall.corners).has_narrow_gap() {
            return false;
        }
        let of_its_kind = || self.walls.iter().filter(|placed| placed.kind == wall.kind);
        !self.left_out.contains(&wall.kind)
            && of_its_kind().count() < wall.kind.most()
            && !of_its_kind().any(|placed| are_stacked_bars(placed, wall))
    }

    /// Adds a wall that is chosen by weight. It fails if there is none to choose.
    fn add_one_of(&mut self, choices: &[&'static Wall], dice: &mut Dice) -> Option<()> {
        if choices.is_empty() {
            return None;
        }
        let total_weight: u32 = choices.iter().map(|wall| wall.weight).sum();
        let drawn = dice.below(total_weight);
        let mut weight_so_far = 0;
        let &wall = choices.iter().find(|wall| {
            weight_so_far += wall.weight;
            weight_so_far > drawn
        })?;
        self.free = self.free.without(wall.corners);
        self.walls.push(wall);
        self.chance = self.chance / u64::from(total_weight) * u64::from(wall.weight);
        Some(())
    }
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
