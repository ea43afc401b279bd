//! Where the parts of one pad are, and which controls that comes to.

use std::collections::{BTreeMap, BTreeSet};

use evdevil::AbsInfo;
use evdevil::event::Abs;

use super::stick::{PUSHED, RELEASED, StickPosition};
use crate::input::{Control, Direction, PadMap, Part};

const STICK: [u16; 2] = [Abs::X.raw(), Abs::Y.raw()];

#[derive(Default)]
pub(super) struct PadState {
    pub(super) map: PadMap,
    /// The parts that are down, with the buttons before the axes.
    pub(super) parts_down: BTreeSet<Part>,
    ranges: BTreeMap<u16, AbsInfo>,
    stick: StickPosition,
    pointing: Option<Direction>,
}

impl PadState {
    /// The axes that can make a control.
    pub(super) fn axes_in_use(&self) -> impl Iterator<Item = Abs> {
        self.map.0.iter().filter_map(|(part, _)| part.axis()).chain(STICK).map(Abs::from_raw)
    }

    pub(super) fn set_part(&mut self, part: Part, is_down: bool) {
        if is_down {
            self.parts_down.insert(part);
        } else {
            self.parts_down.remove(&part);
        }
    }

    pub(super) fn describe_axis(&mut self, axis: Abs, info: AbsInfo) {
        self.ranges.insert(axis.raw(), info);
        self.set_axis(axis, info.raw_value());
    }

    pub(super) fn set_axis(&mut self, axis: Abs, value: i32) {
        let Some(range) = self.ranges.get(&axis.raw()) else { return };
        if range.minimum() >= range.maximum() {
            return;
        }
        let least = range.minimum() as f32;
        let most = range.maximum() as f32;
        // The share runs from -1 at one end of the axis to 1 at the other.
        let share = (2.0 * value as f32 - least - most) / (most - least).max(1.0);
        match axis {
            Abs::X => self.stick.x = share,
            Abs::Y => self.stick.y = share,
            _ => {}
        }
        self.set_end_of_axis(Part::AxisLow(axis.raw()), -share);
        self.set_end_of_axis(Part::AxisHigh(axis.raw()), share);
    }

    /// `share` is how far the axis has gone towards that end.
    fn set_end_of_axis(&mut self, end: Part, share: f32) {
        let threshold = if self.parts_down.contains(&end) { RELEASED } else { PUSHED };
        self.set_part(end, share >= threshold);
    }

    /// The controls that are down. Ask only after a whole report, or one axis of a diagonal would
    /// be ahead of the other.
    pub(super) fn controls_down(&mut self) -> Vec<Control> {
        let mut mapped_axes = self.map.0.iter().filter_map(|(part, _)| part.axis());
        let has_stick = !mapped_axes.any(|axis| STICK.contains(&axis));
        self.pointing = if has_stick { self.stick.direction(self.pointing) } else { None };
        let mut controls = Vec::new();
        for (control, _) in Control::TAUGHT {
            if self.is_down(control) {
                controls.push(control);
            }
        }
        if let Some(direction) = self.pointing {
            controls.push(Control::Stick(direction));
        }
        controls
    }

    fn is_down(&self, control: Control) -> bool {
        self.map.0.iter().any(|(part, job)| *job == control && self.parts_down.contains(part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOWN: Control = Control::DPad(Direction::Down);

    /// A pad whose first three axes run from 0 to 200.
    fn pad_with(map: &[(Part, Control)]) -> PadState {
        let mut state = PadState { map: PadMap(map.to_vec()), ..PadState::default() };
        for axis in [Abs::X, Abs::Y, Abs::Z] {
            state.describe_axis(axis, AbsInfo::new(0, 200).with_raw_value(100));
        }
        state
    }

    #[test]
    fn a_control_with_two_parts_is_down_while_either_is() {
        let mut pad = pad_with(&[(Part::Button(300), DOWN), (Part::AxisHigh(2), DOWN)]);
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
            let mut pad = pad_with(&[(Part::AxisHigh(axis), DOWN)]);
            pad.set_axis(Abs::Y, 200);
            assert_eq!(pad.controls_down(), [control]);
        }
    }

    #[test]
    fn other_axes_and_buttons_do_nothing() {
        let mut pad = pad_with(&[(Part::Button(304), Control::South)]);
        pad.set_axis(Abs::Z, 0);
        pad.set_axis(Abs::RX, 9);
        pad.set_part(Part::Button(310), true);
        assert_eq!(pad.controls_down(), []);
    }
}
