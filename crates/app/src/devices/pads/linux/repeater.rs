//! Repeats a direction or Select while it is down, as a keyboard does by itself.

use std::time::{Duration, Instant};

use crate::input::{Control, PadInput};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
/// Nobody holds a direction for longer: the pad is lying on its stick.
const LONGEST_HOLD: Duration = Duration::from_secs(30);

struct HeldControl {
    control: Control,
    since: Instant,
    due: Instant,
}

#[derive(Default)]
pub(super) struct Repeater {
    held: Option<HeldControl>,
}

impl Repeater {
    pub(super) fn due(&self) -> Option<Instant> {
        self.held.as_ref().map(|held| held.due)
    }

    /// Follows the latest inputs, and returns a repeat if one is due.
    pub(super) fn follow(&mut self, inputs: &[PadInput], now: Instant) -> Option<PadInput> {
        for &input in inputs {
            match input {
                PadInput::Down(control) if repeats_when_held(control) => {
                    self.held = Some(HeldControl { control, since: now, due: now + REPEAT_DELAY });
                }
                PadInput::Down(_) => self.held = None,
                PadInput::Up(control) if self.is_holding(control) => self.held = None,
                _ => {}
            }
        }
        let held = self.held.as_mut()?;
        if now - held.since > LONGEST_HOLD {
            self.held = None;
            None
        } else if held.due <= now {
            held.due = now + REPEAT_INTERVAL;
            Some(PadInput::Repeat(held.control))
        } else {
            None
        }
    }

    fn is_holding(&self, control: Control) -> bool {
        self.held.as_ref().is_some_and(|held| held.control == control)
    }
}

fn repeats_when_held(control: Control) -> bool {
    control.direction().is_some() || control == Control::Select
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Direction;

    const UP: Control = Control::DPad(Direction::Up);

    /// When it repeats after these inputs, in milliseconds.
    fn repeats(inputs: &[PadInput]) -> Vec<u128> {
        let mut repeater = Repeater::default();
        let start = Instant::now();
        assert_eq!(repeater.follow(inputs, start), None);
        let mut times = Vec::new();
        while let Some(due) = repeater.due()
            && repeater.follow(&[], due).is_some()
        {
            times.push((due - start).as_millis());
        }
        times
    }

    #[test]
    fn a_held_direction_repeats_but_not_for_ever() {
        let times = repeats(&[PadInput::Down(UP)]);
        assert_eq!(times[..3], [400, 500, 600]);
        assert_eq!(times.last(), Some(&30_000));
    }

    #[test]
    fn a_held_select_repeats() {
        assert_eq!(repeats(&[PadInput::Down(Control::Select)])[..2], [400, 500]);
    }

    #[test]
    fn a_release_or_a_button_ends_the_repeat() {
        assert_eq!(repeats(&[PadInput::Down(UP), PadInput::Up(UP)]), []);
        assert_eq!(repeats(&[PadInput::Down(UP), PadInput::Down(Control::South)]), []);
    }
}
