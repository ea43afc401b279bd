//! Which way a stick points.

use crate::input::Direction;

/// A stick begins to point at this share of its travel. Worn ones rest a third of the way out.
pub(super) const PUSHED: f32 = 0.55;
/// A stick stops pointing only below this share, so that a shaking hand is one press.
pub(super) const RELEASED: f32 = 0.4;
/// The other axis takes over only when it is this much stronger.
const LEAD: f32 = 0.15;

/// Each axis runs from -1 to 1, rightwards and downwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StickPosition {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl StickPosition {
    fn towards(self, direction: Direction) -> f32 {
        match direction {
            Direction::Left => -self.x,
            Direction::Right => self.x,
            Direction::Up => -self.y,
            Direction::Down => self.y,
        }
    }

    fn strongest_direction(self) -> Direction {
        let sideways = if self.x < 0.0 { Direction::Left } else { Direction::Right };
        let upright = if self.y < 0.0 { Direction::Up } else { Direction::Down };
        if self.x.abs() >= self.y.abs() { sideways } else { upright }
    }

    /// The way that a stick here points, if it pointed `before` until now.
    pub(super) fn direction(self, before: Option<Direction>) -> Option<Direction> {
        let strongest = self.strongest_direction();
        let is_pushed = self.towards(strongest) >= PUSHED;
        if let Some(old) = before {
            let is_overtaken = is_pushed && self.towards(strongest) > self.towards(old) + LEAD;
            if self.towards(old) >= RELEASED && !is_overtaken {
                return Some(old);
            }
        }
        if is_pushed { Some(strongest) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first letter of the way that it points at each position in turn, or a dot.
    fn ways(path: &[(f32, f32)]) -> String {
        let mut way = None;
        let mut letters = String::new();
        for &(x, y) in path {
            way = StickPosition { x, y }.direction(way);
            letters.push(match way {
                Some(Direction::Left) => 'L',
                Some(Direction::Right) => 'R',
                Some(Direction::Up) => 'U',
                Some(Direction::Down) => 'D',
                None => '.',
            });
        }
        letters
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
