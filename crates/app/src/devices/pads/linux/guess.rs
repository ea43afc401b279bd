//! Which devices are pads, and what the parts of one that was never taught are likely to be.

use evdevil::bits::BitSet;
use evdevil::event::{Abs, Key};

use crate::input::{Control, Direction, PadMap, Part};

/// The buttons of a pad whose driver knows where they sit.
const NAMED_BUTTONS: [(Key, Control); 6] = [
    (Key::BTN_SOUTH, Control::South),
    (Key::BTN_EAST, Control::East),
    (Key::BTN_NORTH, Control::North),
    // Xbox pads give their top button this code, so both of the other two count.
    (Key::BTN_WEST, Control::North),
    (Key::BTN_SELECT, Control::Select),
    (Key::BTN_START, Control::Start),
];

/// A plain USB pad only numbers its buttons.
const NUMBERED_BUTTONS: [(Key, Control); 6] = [
    (Key::BTN_TRIGGER, Control::South),
    (Key::BTN_THUMB, Control::East),
    (Key::BTN_THUMB2, Control::South),
    (Key::BTN_TOP, Control::North),
    (Key::BTN_BASE3, Control::Select),
    (Key::BTN_BASE4, Control::Start),
];

/// The order of a d-pad's four parts.
const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
const D_PAD_BUTTONS: [Key; 4] =
    [Key::BTN_DPAD_LEFT, Key::BTN_DPAD_RIGHT, Key::BTN_DPAD_UP, Key::BTN_DPAD_DOWN];
/// The d-pad of the wireless Xbox 360 pad. On a pad that has another, they are paddles.
const SPARE_BUTTONS: [Key; 4] = [
    Key::BTN_TRIGGER_HAPPY1,
    Key::BTN_TRIGGER_HAPPY2,
    Key::BTN_TRIGGER_HAPPY3,
    Key::BTN_TRIGGER_HAPPY4,
];

/// The keys of an ordinary keyboard end here. Pads use later ones, such as `KEY_BACK`, as buttons.
const LAST_TYPING_KEY: Key = Key::KEY_COMPOSE;

/// Some keyboards claim a pad's buttons, and some pads a keyboard. Only the pads have a stick or a
/// hat.
pub(super) fn is_pad(keys: &BitSet<Key>, axes: &BitSet<Abs>) -> bool {
    let has_buttons = keys.contains(Key::BTN_SOUTH) || keys.contains(Key::BTN_TRIGGER);
    let has_stick = axes.contains(Abs::X) && axes.contains(Abs::Y);
    let has_hat = axes.contains(Abs::HAT0X) && axes.contains(Abs::HAT0Y);
    has_buttons && (has_stick || has_hat || !has_letters(keys))
}

/// The keys of the keyboard that a pad reports, if it does. What is typed is never ours to read.
pub(super) fn typing_keys(keys: &BitSet<Key>) -> BitSet<Key> {
    if has_letters(keys) {
        keys.iter().filter(|key| key.raw() <= LAST_TYPING_KEY.raw()).collect()
    } else {
        BitSet::new()
    }
}

fn has_letters(keys: &BitSet<Key>) -> bool {
    keys.contains(Key::KEY_Q)
}

/// Whether the kernel has only counted its buttons off. It does so from `BTN_SOUTH` too, and then
/// the third is `BTN_C`, which few drivers give to a button that they know.
pub(super) fn is_doubtful(keys: &BitSet<Key>) -> bool {
    !has_named_buttons(keys) || keys.contains(Key::BTN_C)
}

pub(super) fn guess(keys: &BitSet<Key>, axes: &BitSet<Abs>) -> PadMap {
    let mut map = Vec::new();
    for d_pad in d_pads(keys, axes) {
        for (part, direction) in d_pad.into_iter().zip(DIRECTIONS) {
            map.push((part, Control::DPad(direction)));
        }
    }
    let buttons = if has_named_buttons(keys) { NAMED_BUTTONS } else { NUMBERED_BUTTONS };
    for (key, control) in buttons {
        map.push((Part::Button(key.raw()), control));
    }
    PadMap(map)
}

fn has_named_buttons(keys: &BitSet<Key>) -> bool {
    keys.contains(Key::BTN_SOUTH)
}

/// The four parts of each d-pad. Some pads report theirs both as buttons and as a hat.
fn d_pads(keys: &BitSet<Key>, axes: &BitSet<Abs>) -> Vec<[Part; 4]> {
    let buttons = d_pad_of_buttons(keys, D_PAD_BUTTONS);
    let hat = d_pad_of_axes(axes, Abs::HAT0X, Abs::HAT0Y);
    if buttons.is_some() || hat.is_some() {
        [buttons, hat].into_iter().flatten().collect()
    } else if let Some(spare_buttons) = d_pad_of_buttons(keys, SPARE_BUTTONS) {
        vec![spare_buttons]
    } else if let Some(stick) = d_pad_of_axes(axes, Abs::X, Abs::Y) {
        vec![stick]
    } else {
        Vec::new()
    }
}

fn d_pad_of_buttons(keys: &BitSet<Key>, four: [Key; 4]) -> Option<[Part; 4]> {
    if !has_named_buttons(keys) || !four.iter().all(|&key| keys.contains(key)) {
        return None;
    }
    Some(four.map(|key| Part::Button(key.raw())))
}

fn d_pad_of_axes(axes: &BitSet<Abs>, x: Abs, y: Abs) -> Option<[Part; 4]> {
    if !axes.contains(x) && !axes.contains(y) {
        return None;
    }
    Some([
        Part::AxisLow(x.raw()),
        Part::AxisHigh(x.raw()),
        Part::AxisLow(y.raw()),
        Part::AxisHigh(y.raw()),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_pad_with(keys: &[Key], axes: &[Abs]) -> bool {
        is_pad(&keys.iter().copied().collect(), &axes.iter().copied().collect())
    }

    #[test]
    fn a_keyboard_a_mouse_and_a_sensor_are_no_pads() {
        assert!(is_pad_with(&[Key::BTN_SOUTH], &[]));
        assert!(is_pad_with(&[Key::BTN_TRIGGER], &[]));
        assert!(!is_pad_with(&[Key::KEY_Q, Key::BTN_SOUTH], &[Abs::VOLUME]));
        assert!(!is_pad_with(&[Key::KEY_Q, Key::BTN_LEFT], &[Abs::X, Abs::Y]));
        assert!(!is_pad_with(&[Key::BTN_LEFT], &[]));
        assert!(!is_pad_with(&[], &[Abs::X, Abs::Y]));
    }

    #[test]
    fn a_pad_with_a_stick_or_a_hat_may_have_letters_which_are_not_its_buttons() {
        let keys = [Key::KEY_ENTER, Key::KEY_Q, Key::KEY_BACK, Key::BTN_SOUTH];
        assert!(is_pad_with(&keys, &[Abs::X, Abs::Y]));
        assert!(is_pad_with(&keys, &[Abs::HAT0X, Abs::HAT0Y]));
        assert!(typing_keys(&BitSet::from_iter(keys)).iter().eq([Key::KEY_Q, Key::KEY_ENTER]));
        assert!(typing_keys(&BitSet::from_iter([Key::KEY_ENTER, Key::BTN_SOUTH])).is_empty());
    }

    /// The parts that are Down, on a pad with named buttons, a stick and these.
    fn downs(keys: &[Key], axes: &[Abs]) -> Vec<Part> {
        let keys = keys.iter().copied().chain([Key::BTN_SOUTH]).collect();
        let map = guess(&keys, &axes.iter().copied().chain([Abs::X, Abs::Y]).collect());
        let downs = map.0.into_iter().filter(|&(_, job)| job == Control::DPad(Direction::Down));
        downs.map(|(part, _)| part).collect()
    }

    const BUTTON: Part = Part::Button(Key::BTN_DPAD_DOWN.raw());
    const HAT: Part = Part::AxisHigh(Abs::HAT0Y.raw());

    #[test]
    fn a_d_pad_is_a_hat_or_buttons_or_both() {
        assert_eq!(downs(&[], &[Abs::HAT0Y]), [HAT]);
        assert_eq!(downs(&D_PAD_BUTTONS, &[]), [BUTTON]);
        assert_eq!(downs(&D_PAD_BUTTONS, &[Abs::HAT0Y]), [BUTTON, HAT]);
    }

    #[test]
    fn the_spare_buttons_are_the_d_pad_only_of_a_pad_that_has_no_other() {
        assert_eq!(downs(&SPARE_BUTTONS, &[]), [Part::Button(Key::BTN_TRIGGER_HAPPY4.raw())]);
        assert_eq!(downs(&SPARE_BUTTONS, &[Abs::HAT0Y]), [HAT]);
        assert_eq!(downs(&[SPARE_BUTTONS, D_PAD_BUTTONS].concat(), &[]), [BUTTON]);
    }

    #[test]
    fn the_axes_are_the_d_pad_of_a_pad_that_has_none() {
        assert_eq!(downs(&SPARE_BUTTONS[..2], &[]), [Part::AxisHigh(Abs::Y.raw())]);
    }

    #[test]
    fn only_buttons_that_were_counted_off_are_doubtful() {
        let is_doubtful = |keys: &[Key]| is_doubtful(&keys.iter().copied().collect());
        assert!(is_doubtful(&[Key::BTN_TRIGGER]) && is_doubtful(&[Key::BTN_SOUTH, Key::BTN_C]));
        assert!(!is_doubtful(&NAMED_BUTTONS.map(|(key, _)| key)));
    }
}
