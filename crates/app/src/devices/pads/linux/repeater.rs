//! Repeats a direction or Select while it is down, as a keyboard does by itself.

use std::time::{Duration, Instant};

use crate::input::{Control, PadInput};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
/// Nobody holds a direction for longer: the pad is lying on its stick.
const LONGEST_HOLD: Duration = Duration::from_secs(30);

struct Hold {
    control: Control,
    since: Instant,
    due: Instant,
}

#[derive(Default)]
pub(super) struct Repeater(Option<Hold>);

impl Repeater {
    pub(super) fn due(&self) -> Option<Instant> {
        self.0.as_ref().map(|hold| hold.due)
    }

    /// Follows the latest inputs, and returns a repeat if one is due.
    pub(super) fn follow(&mut self, inputs: &[PadInput], now: Instant) -> Option<PadInput> {
        for &input in inputs {
            match input {
                PadInput::Down(control) => {
                    let hold = Hold { control, since: now, due: now + REPEAT_DELAY };
                    self.0 = (control.direction().is_some() || control == Control::Select)
                        .then_some(hold);
                }
                PadInput::Up(control) => self.0 = self.0.take().filter(|it| it.control != control),
                _ => {}
            }
        }
        self.0.take_if(|hold| now - hold.since > LONGEST_HOLD);
        let hold = self.0.as_mut().filter(|hold| hold.due <= now)?;
        hold.due = now + REPEAT_INTERVAL;
        Some(PadInput::Repeat(hold.control))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Direction;

    const UP: Control = Control::DPad(Direction::Up);

    /// When it repeats after these inputs, in milliseconds.
    fn repeats(inputs: &[PadInput]) -> Vec<u128> {
        let (mut repeater, start) = (Repeater::default(), Instant::now());
        assert_eq!(repeater.follow(inputs, start), None);
        let times = std::iter::from_fn(|| {
            let due = repeater.due()?;
            repeater.follow(&[], due).map(|_| (due - start).as_millis())
        });
        times.collect()
    }

    #[test]
    fn a_held_direction_repeats_but_not_for_ever() {
        let times = repeats(&[PadInput::Down(UP)]);
        assert_eq!((&times[..3], times.last()), (&[400, 500, 600][..], Some(&30_000)));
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
