//! What can be told of a pad with no knowledge of its parts: that one was pressed and let go, or
//! that two buttons are held.

use std::time::{Duration, Instant};

use crate::input::Part;

const LONG_HOLD: Duration = Duration::from_secs(2);
const BUTTONS_IN_A_HOLD: usize = 2;

#[derive(Default)]
pub(super) struct PadGestures {
    /// The ends at which axes rest, as a trigger's does. Going back there is no press.
    at_rest: Vec<Part>,
    /// The first part that went down. One press can move several, as on a d-pad that is a hat too.
    touched: Option<Part>,
    /// The buttons that were seen to go down, which leaves out a switch that is always on.
    held: Vec<Part>,
    hold_due: Option<Instant>,
}

impl PadGestures {
    /// Begins afresh, with these parts down.
    pub(super) fn new(down: &[Part]) -> Self {
        let at_rest = down.iter().copied().filter(|part| part.axis().is_some()).collect();
        Self { at_rest, ..Self::default() }
    }

    pub(super) fn press(&mut self, part: Part, is_direction: bool, now: Instant) {
        let is_button = part.axis().is_none();
        // A button comes before an axis, which may be a sensor that never goes back.
        let is_first = self.touched.is_none_or(|touched| is_button && touched.axis().is_some());
        if is_first && !self.at_rest.contains(&part) {
            self.touched = Some(part);
        }
        if is_button && !is_direction {
            self.held.push(part);
            let is_hold = self.held.len() >= BUTTONS_IN_A_HOLD;
            self.hold_due = if is_hold { Some(now + LONG_HOLD) } else { None };
        }
    }

    /// Returns whether that ends a touch of this part.
    pub(super) fn release(&mut self, part: Part) -> bool {
        self.held.retain(|&held| held != part);
        if self.held.len() < BUTTONS_IN_A_HOLD {
            self.hold_due = None;
        }
        let ends_touch = self.touched == Some(part);
        if ends_touch {
            self.touched = None;
        }
        ends_touch
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.hold_due
    }

    /// Whether two buttons have been held for long enough. It says so once.
    pub(super) fn take_hold(&mut self, now: Instant) -> bool {
        let is_due = self.hold_due.is_some_and(|due| due <= now);
        if is_due {
            self.hold_due = None;
            // Letting go of a hold is no touch.
            self.touched = None;
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Part::{AxisHigh, AxisLow, Button};

    /// Each part goes down, or up if it is down. Returns those that were touched.
    fn touches(mut down: Vec<Part>, changes: &[Part]) -> Vec<Part> {
        let mut gestures = PadGestures::new(&down);
        let mut touched = Vec::new();
        for &part in changes {
            if down.contains(&part) {
                down.retain(|&other| other != part);
                if gestures.release(part) {
                    touched.push(part);
                }
            } else {
                down.push(part);
                gestures.press(part, false, Instant::now());
            }
        }
        touched
    }

    #[test]
    fn a_trigger_that_rests_at_one_end_is_touched_only_at_the_other() {
        let pull = [AxisLow(2), AxisHigh(2), AxisHigh(2), AxisLow(2)];
        assert_eq!(touches(vec![AxisLow(2)], &pull.repeat(2)), [AxisHigh(2); 2]);
    }

    #[test]
    fn one_press_that_moves_two_parts_is_one_touch() {
        assert_eq!(touches(vec![], &[AxisLow(16), AxisHigh(17)].repeat(2)), [AxisLow(16)]);
        assert_eq!(touches(vec![], &[AxisHigh(2), Button(312)].repeat(2)), [Button(312)]);
    }

    #[test]
    fn the_button_that_opened_the_page_is_no_answer_until_it_is_pressed_again() {
        assert_eq!(touches(vec![Button(304)], &[Button(304); 3]), [Button(304)]);
    }

    #[test]
    fn only_two_buttons_that_stay_down_are_a_hold() {
        let mut gestures = PadGestures::default();
        let start = Instant::now();
        gestures.press(Button(1), false, start);
        gestures.press(Button(2), true, start);
        gestures.press(AxisLow(0), false, start);
        assert_eq!(gestures.due(), None);
        gestures.press(Button(3), false, start);
        gestures.release(Button(3));
        assert_eq!(gestures.due(), None);
        gestures.press(Button(3), false, start);
        let holds = [1, 2, 3].map(|second| gestures.take_hold(start + Duration::from_secs(second)));
        assert_eq!(holds, [false, true, false]);
        assert!(!gestures.release(Button(1)));
    }
}
