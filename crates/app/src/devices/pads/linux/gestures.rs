//! What can be told of a pad with no knowledge of its parts: that one was pressed and let go, or
//! that two buttons are held.

use std::time::{Duration, Instant};

use crate::input::Part;

const LONG_HOLD: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Gestures {
    /// The ends at which axes rest, as a trigger's does. Going back there is no press.
    at_rest: Vec<Part>,
    /// The first that went down. One press can move several, as on a d-pad that is a hat too.
    touched: Option<Part>,
    /// The buttons that were seen to go down, which leaves out a switch that is always on.
    held: Vec<Part>,
    hold_due: Option<Instant>,
}

impl Gestures {
    /// Begins afresh, with these parts down.
    pub(super) fn new(down: &[Part]) -> Self {
        let at_rest = down.iter().copied().filter(|part| part.axis().is_some()).collect();
        Self { at_rest, ..Self::default() }
    }

    pub(super) fn press(&mut self, part: Part, is_direction: bool, now: Instant) {
        let is_button = part.axis().is_none();
        // A button comes before an axis, which may be a sensor that never goes back.
        let is_first = self.touched.is_none_or(|it| is_button && it.axis().is_some());
        if is_first && !self.at_rest.contains(&part) {
            self.touched = Some(part);
        }
        if is_button && !is_direction {
            self.held.push(part);
            self.hold_due = (self.held.len() >= 2).then(|| now + LONG_HOLD);
        }
    }

    /// Returns whether that ends a touch of this part.
    pub(super) fn release(&mut self, part: Part) -> bool {
        self.held.retain(|&it| it != part);
        self.hold_due.take_if(|_| self.held.len() < 2);
        self.touched.take_if(|it| *it == part).is_some()
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.hold_due
    }

    /// Whether two buttons have been held for long enough. It says so once.
    pub(super) fn take_hold(&mut self, now: Instant) -> bool {
        let is_due = self.hold_due.take_if(|due| *due <= now).is_some();
        self.touched.take_if(|_| is_due);
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Part::{AxisHigh, AxisLow, Button};

    /// Each part goes down, or up if it is down. Returns those that were touched.
    fn touches(mut down: Vec<Part>, changes: &[Part]) -> Vec<Part> {
        let mut gestures = Gestures::new(&down);
        let touched = changes.iter().copied().filter(|&part| {
            if down.extract_if(.., |it| *it == part).count() > 0 {
                return gestures.release(part);
            }
            down.push(part);
            gestures.press(part, false, Instant::now());
            false
        });
        touched.collect()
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
        let (mut gestures, start) = (Gestures::default(), Instant::now());
        gestures.press(Button(1), false, start);
        gestures.press(Button(2), true, start);
        gestures.press(AxisLow(0), false, start);
        assert_eq!(gestures.due(), None);
        gestures.press(Button(3), false, start);
        gestures.release(Button(3));
        assert_eq!(gestures.due(), None);
        gestures.press(Button(3), false, start);
        let holds = [1, 2, 3].map(|it| gestures.take_hold(start + Duration::from_secs(it)));
        assert_eq!((holds, gestures.release(Button(1))), ([false, true, false], false));
    }
}
