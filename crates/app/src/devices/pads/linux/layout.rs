//! Where the parts of one pad are, and which controls that comes to.

use std::collections::{BTreeMap, BTreeSet};

use evdevil::AbsInfo;
use evdevil::event::Abs;

use crate::input::{Control, Direction, PadMap, Part};

const STICK: [u16; 2] = [Abs::X.raw(), Abs::Y.raw()];

#[derive(Default)]
pub(super) struct Layout {
    pub(super) map: PadMap,
    /// The buttons come first.
    pub(super) parts_down: BTreeSet<Part>,
    ranges: BTreeMap<u16, AbsInfo>,
    stick: Position,
    pointing: Option<Direction>,
}

impl Layout {
    /// The axes that can make a control.
    pub(super) fn axes_in_use(&self) -> impl Iterator<Item = Abs> {
        self.map.0.iter().filter_map(|(part, _)| part.axis()).chain(STICK).map(Abs::from_raw)
    }

    pub(super) fn set_part(&mut self, part: Part, is_down: bool) {
        match is_down {
            true => self.parts_down.insert(part),
            false => self.parts_down.remove(&part),
        };
    }

    pub(super) fn describe_axis(&mut self, axis: Abs, state: AbsInfo) {
        self.ranges.insert(axis.raw(), state);
        self.set_axis(axis, state.raw_value());
    }

    pub(super) fn set_axis(&mut self, axis: Abs, value: i32) {
        let range = self.ranges.get(&axis.raw()).filter(|it| it.minimum() < it.maximum());
        let Some(range) = range else { return };
        let (least, most) = (range.minimum() as f32, range.maximum() as f32);
        let share = (2.0 * value as f32 - least - most) / (most - least).max(1.0);
        match axis {
            Abs::X => self.stick.x = share,
            Abs::Y => self.stick.y = share,
            _ => {}
        }
        for (end, share) in
            [(Part::AxisLow(axis.raw()), -share), (Part::AxisHigh(axis.raw()), share)]
        {
            let threshold = if self.parts_down.contains(&end) { RELEASED } else { PUSHED };
            self.set_part(end, share >= threshold);
        }
    }

    /// The controls that are down. Ask only after a whole report, or one axis of a diagonal would
    /// be ahead of the other.
    pub(super) fn controls_down(&mut self) -> Vec<Control> {
        let mut mapped_axes = self.map.0.iter().filter_map(|(part, _)| part.axis());
        let has_stick = !mapped_axes.any(|axis| STICK.contains(&axis));
        self.pointing = self.stick.direction(self.pointing).filter(|_| has_stick);
        let is_down = |control: &Control| {
            self.map.0.iter().any(|(part, its)| its == control && self.parts_down.contains(part))
        };
        let mapped = Control::TAUGHT.into_iter().map(|(control, _)| control).filter(is_down);
        mapped.chain(self.pointing.map(Control::Stick)).collect()
    }
}

/// A stick begins to point at this share of its travel. Worn ones rest a third of the way out.
const PUSHED: f32 = 0.55;
/// It stops only below this share, so that a shaking hand is one press.
const RELEASED: f32 = 0.4;
/// The other axis takes over only when it is this much stronger.
const LEAD: f32 = 0.15;

/// Each axis runs from -1 to 1, rightwards and downwards.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    x: f32,
    y: f32,
}

impl Position {
    fn towards(self, direction: Direction) -> f32 {
        match direction {
            Direction::Left => -self.x,
            Direction::Right => self.x,
            Direction::Up => -self.y,
            Direction::Down => self.y,
        }
    }

    /// The way that a stick here points, if it pointed `before` until now.
    fn direction(self, before: Option<Direction>) -> Option<Direction> {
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

    const DOWN: Control = Control::DPad(Direction::Down);

    /// Its first three axes run from 0 to 200.
    fn layout(map: &[(Part, Control)]) -> Layout {
        let mut layout = Layout { map: PadMap(map.to_vec()), ..Layout::default() };
        for axis in [Abs::X, Abs::Y, Abs::Z] {
            layout.describe_axis(axis, AbsInfo::new(0, 200).with_raw_value(100));
        }
        layout
    }

    #[test]
    fn a_control_with_two_parts_is_down_while_either_is() {
        let mut pad = layout(&[(Part::Button(300), DOWN), (Part::AxisHigh(2), DOWN)]);
        for (is_down, value) in [(true, 100), (true, 200), (false, 200), (false, 145)] {
            pad.set_part(Part::Button(300), is_down);
            pad.set_axis(Abs::Z, value);
            assert_eq!(pad.controls_down(), [DOWN]);
        }
        pad.set_axis(Abs::Z, 130);
        assert_eq!(pad.controls_down(), []);
    }

    #[test]
    fn the_first_two_axes_are_the_stick_unless_they_have_another_job() {
        for (axis, control) in [(1, DOWN), (2, Control::Stick(Direction::Down))] {
            let mut pad = layout(&[(Part::AxisHigh(axis), DOWN)]);
            pad.set_axis(Abs::Y, 200);
            assert_eq!(pad.controls_down(), [control]);
        }
    }

    #[test]
    fn other_axes_and_buttons_do_nothing() {
        let mut pad = layout(&[(Part::Button(304), Control::South)]);
        pad.set_axis(Abs::Z, 0);
        pad.set_axis(Abs::RX, 9);
        pad.set_part(Part::Button(310), true);
        assert_eq!(pad.controls_down(), []);
    }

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
