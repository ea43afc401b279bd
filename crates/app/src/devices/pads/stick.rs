//! From the position of a stick to the one way that it points.

use crate::model::pad::Direction;

/// A stick begins to point at this share of its travel. Worn ones rest a third of the way out.
const PUSHED: f32 = 0.55;
/// It stops only below this share, so that a shaking hand is one press.
const RELEASED: f32 = 0.4;
/// The other axis takes over only when it is this much stronger.
const LEAD: f32 = 0.15;

/// Each axis runs from -1 to 1, rightwards and downwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl Position {
    pub(super) fn towards(self, direction: Direction) -> f32 {
        match direction {
            Direction::Left => -self.x,
            Direction::Right => self.x,
            Direction::Up => -self.y,
            Direction::Down => self.y,
        }
    }

    /// The way that a stick here points, if it pointed `before` until now.
    pub(super) fn direction(self, before: Option<Direction>) -> Option<Direction> {
        let strongest = match (self.x.abs() >= self.y.abs(), self.x < 0.0, self.y < 0.0) {
            (true, true, _) => Direction::Left,
            (true, false, _) => Direction::Right,
            (false, _, true) => Direction::Up,
            (false, _, false) => Direction::Down,
        };
        let pushed = (self.towards(strongest) >= PUSHED).then_some(strongest);
        let holds = |old: &Direction| {
            let is_overtaken = self.towards(strongest) > self.towards(*old) + LEAD;
            self.towards(*old) >= RELEASED && !(is_overtaken && pushed.is_some())
        };
        before.filter(holds).or(pushed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first letter of the way that it points at each position in turn, or a dot.
    fn ways(path: &[(f32, f32)]) -> String {
        let mut way = None;
        let letters = path.iter().map(|&(x, y)| {
            way = Position { x, y }.direction(way);
            way.map_or('.', |way| format!("{way:?}").remove(0))
        });
        letters.collect()
    }

    #[test]
    fn a_resting_or_drifting_stick_points_nowhere() {
        assert_eq!(ways(&[(0.0, 0.0), (0.3, -0.35), (-0.5, 0.5), (0.1, 0.54)]), "....");
    }

    #[test]
    fn a_diagonal_goes_by_the_stronger_axis() {
        for (x, y, way) in [(0.7, 0.6, "R"), (0.6, 0.7, "D"), (-0.7, 0.6, "L"), (0.6, -0.7, "U")] {
            assert_eq!(ways(&[(x, y)]), way);
        }
    }

    #[test]
    fn a_wobble_about_the_diagonal_does_not_change_the_way() {
        let path = [(0.72, 0.68), (0.66, 0.74), (0.72, 0.68), (0.55, 0.8), (0.74, 0.66)];
        assert_eq!(ways(&path), "RRRDD");
    }

    #[test]
    fn a_wobble_about_the_threshold_is_one_press() {
        assert_eq!(ways(&[0.5, 0.6, 0.5, 0.6, 0.45, 0.3, 0.5].map(|x| (x, 0.0))), ".RRRR..");
    }

    #[test]
    fn a_flick_to_the_other_side_needs_no_stop_in_the_middle() {
        assert_eq!(ways(&[(1.0, 0.0), (-1.0, 0.0)]), "RL");
    }
}
