//! Which devices are pads, and which controls their buttons, d-pads and sticks stand for.

use evdevil::AbsInfo;
use evdevil::bits::BitSet;
use evdevil::event::{Abs, Key};

use crate::input::{Control, Direction};

pub(super) const STICK: [Abs; 2] = [Abs::X, Abs::Y];
pub(super) const HAT: [Abs; 2] = [Abs::HAT0X, Abs::HAT0Y];
const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

/// A pad whose driver knows where the buttons sit.
const NAMED_BUTTONS: &[(Key, Control)] = &[
    (Key::BTN_SOUTH, Control::South),
    (Key::BTN_EAST, Control::East),
    (Key::BTN_NORTH, Control::North),
    // Xbox pads give their top button this code, so both of the other two count.
    (Key::BTN_WEST, Control::North),
    (Key::BTN_SELECT, Control::Select),
    (Key::BTN_START, Control::Start),
    (Key::BTN_DPAD_LEFT, Control::DPad(Direction::Left)),
    (Key::BTN_DPAD_RIGHT, Control::DPad(Direction::Right)),
    (Key::BTN_DPAD_UP, Control::DPad(Direction::Up)),
    (Key::BTN_DPAD_DOWN, Control::DPad(Direction::Down)),
    // The wireless Xbox 360 pad.
    (Key::BTN_TRIGGER_HAPPY1, Control::DPad(Direction::Left)),
    (Key::BTN_TRIGGER_HAPPY2, Control::DPad(Direction::Right)),
    (Key::BTN_TRIGGER_HAPPY3, Control::DPad(Direction::Up)),
    (Key::BTN_TRIGGER_HAPPY4, Control::DPad(Direction::Down)),
];

/// A plain USB pad only numbers its buttons. South is mostly the first or the third, east the
/// second, north the fourth, select the ninth and start the tenth.
const NUMBERED_BUTTONS: &[(Key, Control)] = &[
    (Key::BTN_TRIGGER, Control::South),
    (Key::BTN_THUMB, Control::East),
    (Key::BTN_THUMB2, Control::South),
    (Key::BTN_TOP, Control::North),
    (Key::BTN_BASE3, Control::Select),
    (Key::BTN_BASE4, Control::Start),
];

/// Some keyboards claim a pad's buttons too. What has letters is never ours to read.
pub(super) fn is_pad(keys: &BitSet<Key>) -> bool {
    (keys.contains(Key::BTN_SOUTH) || keys.contains(Key::BTN_TRIGGER)) && !keys.contains(Key::KEY_Q)
}

/// Where all the parts of one pad are.
pub(super) struct Layout {
    buttons: &'static [(Key, Control)],
    /// With no other d-pad, the X and Y axes are the d-pad.
    stick_as: fn(Direction) -> Control,
    axes: Vec<(Abs, AbsInfo)>,
    keys_down: BitSet<Key>,
    stick: Position,
    hat: Position,
    pointing: Option<Direction>,
}

impl Layout {
    /// For a pad with these `keys`, and those `axes` of [`STICK`] and [`HAT`] that it has.
    pub(super) fn new(keys: &BitSet<Key>, axes: Vec<(Abs, AbsInfo)>) -> Self {
        let buttons = if keys.contains(Key::BTN_SOUTH) { NAMED_BUTTONS } else { NUMBERED_BUTTONS };
        let has_d_pad = axes.iter().any(|(axis, _)| HAT.contains(axis))
            || buttons
                .iter()
                .any(|&(key, it)| matches!(it, Control::DPad(_)) && keys.contains(key));
        Self {
            buttons,
            stick_as: if has_d_pad { Control::Stick } else { Control::DPad },
            axes,
            keys_down: BitSet::new(),
            stick: Position::default(),
            hat: Position::default(),
            pointing: None,
        }
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.buttons.iter().map(|&(key, _)| key)
    }

    pub(super) fn set_key(&mut self, key: Key, is_down: bool) {
        if self.keys().any(|known| known == key) {
            match is_down {
                true => self.keys_down.insert(key),
                false => self.keys_down.remove(key),
            };
        }
    }

    pub(super) fn set_axis(&mut self, axis: Abs, value: i32) {
        let Some((_, range)) = self.axes.iter().find(|(known, _)| *known == axis) else { return };
        let (least, most) = (range.minimum() as f32, range.maximum() as f32);
        let share = (2.0 * value as f32 - least - most) / (most - least).max(1.0);
        match axis {
            Abs::X => self.stick.x = share,
            Abs::Y => self.stick.y = share,
            Abs::HAT0X => self.hat.x = share,
            _ => self.hat.y = share,
        }
    }

    /// The controls that are down. Ask only after a whole report, or one axis of a diagonal would
    /// be ahead of the other.
    pub(super) fn controls_down(&mut self) -> Vec<Control> {
        self.pointing = self.stick.direction(self.pointing);
        let buttons = self.buttons.iter().filter(|&&(key, _)| self.keys_down.contains(key));
        let hat = DIRECTIONS.into_iter().filter(|&way| self.hat.towards(way) > 0.5);
        let all = buttons.map(|&(_, control)| control).chain(hat.map(Control::DPad));
        // Some pads report their d-pad in two ways at once.
        all.chain(self.pointing.map(self.stick_as)).fold(Vec::new(), |mut controls, control| {
            controls.extend((!controls.contains(&control)).then_some(control));
            controls
        })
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

    fn layout(keys: &[Key], axes: &[(Abs, i32, i32)]) -> Layout {
        let axes = axes.iter().map(|&(axis, least, most)| (axis, AbsInfo::new(least, most)));
        Layout::new(&keys.iter().copied().collect(), axes.collect())
    }

    #[test]
    fn a_keyboard_a_mouse_and_a_sensor_are_no_pads() {
        let is_pad = |keys: &[Key]| is_pad(&keys.iter().copied().collect());
        assert!(is_pad(&[Key::BTN_SOUTH]) && is_pad(&[Key::BTN_TRIGGER]));
        assert!(
            !is_pad(&[Key::KEY_Q, Key::BTN_SOUTH]) && !is_pad(&[Key::BTN_LEFT]) && !is_pad(&[])
        );
    }

    #[test]
    fn a_d_pad_is_a_hat_or_buttons_or_both() {
        for key in [Key::BTN_DPAD_UP, Key::BTN_TRIGGER_HAPPY3] {
            let mut pad = layout(&[Key::BTN_SOUTH, key], &[(Abs::HAT0Y, -1, 1)]);
            for (is_down, hat) in [(true, 0), (true, -1), (false, -1)] {
                pad.set_key(key, is_down);
                pad.set_axis(Abs::HAT0Y, hat);
                assert_eq!(pad.controls_down(), [Control::DPad(Direction::Up)]);
            }
            pad.set_axis(Abs::HAT0Y, 0);
            assert_eq!(pad.controls_down(), []);
        }
    }

    #[test]
    fn the_axes_are_the_d_pad_only_of_a_pad_that_has_no_other() {
        let plain = (vec![Key::BTN_TRIGGER], Control::DPad(Direction::Down));
        let full = (vec![Key::BTN_SOUTH, Key::BTN_DPAD_UP], Control::Stick(Direction::Down));
        for (keys, control) in [plain, full] {
            let mut pad = layout(&keys, &[(Abs::Y, 0, 255)]);
            pad.set_axis(Abs::Y, 127);
            assert_eq!(pad.controls_down(), []);
            pad.set_axis(Abs::Y, 255);
            assert_eq!(pad.controls_down(), [control]);
        }
    }

    #[test]
    fn other_axes_and_buttons_do_nothing() {
        let mut pad = layout(&[Key::BTN_SOUTH, Key::BTN_TL], &[(Abs::X, -9, 9)]);
        pad.set_axis(Abs::RX, 9);
        pad.set_key(Key::BTN_TL, true);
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
