//! One pad speaks at a time. So a virtual copy of a pad, as Steam makes, adds no second press,
//! even where it gives the buttons other jobs.

use std::ffi::{OsStr, OsString};
use std::time::{Duration, Instant};

use crate::input::{Control, PadInput};

/// A copy is quicker than this, and a hand that takes another pad is slower.
const ECHO: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Turns {
    /// The pad that spoke last, and when.
    speaker: Option<(OsString, Instant)>,
    /// The presses that counted, and have not been released.
    down: Vec<(Control, OsString)>,
}

impl Turns {
    /// Whether an input of the pad with this `name` counts.
    pub(super) fn admits(&mut self, name: &OsStr, input: PadInput, now: Instant) -> bool {
        let is_echo = self.speaker.as_ref().is_some_and(|(it, at)| it != name && now - *at < ECHO);
        let counts = match input {
            PadInput::Up(control) => {
                self.down.extract_if(.., |(it, by)| *it == control && by == name).count() > 0
            }
            // It is only advice, and takes no turn from a copy that knows the button.
            PadInput::Doubtful => return !is_echo,
            PadInput::Down(control) if self.down.iter().any(|(it, _)| *it == control) => false,
            _ => !is_echo,
        };
        if counts && !is_echo {
            self.speaker = Some((name.to_owned(), now));
        }
        if let (PadInput::Down(control), true) = (input, counts) {
            self.down.push((control, name.to_owned()));
        }
        counts
    }

    /// Lets go of all that is down on one pad, or with no name on all.
    pub(super) fn release(&mut self, name: Option<&OsStr>) -> Vec<PadInput> {
        let released = self.down.extract_if(.., |(_, by)| name.is_none_or(|name| name == by));
        released.map(|(control, _)| PadInput::Up(control)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Control::{East, South};
    use crate::input::PadInput::{Down, TwoHeld, Up};

    /// The names of the pads whose inputs count. The times are in milliseconds.
    fn heard(story: &[(u64, &str, PadInput)]) -> String {
        let (mut turns, start) = (Turns::default(), Instant::now());
        let heard = story.iter().filter(|&&(at, name, input)| {
            turns.admits(name.as_ref(), input, start + Duration::from_millis(at))
        });
        heard.map(|&(_, name, _)| name).collect()
    }

    #[test]
    fn a_copy_adds_nothing_whatever_it_calls_the_button() {
        for copied in [East, South] {
            let (down, up) = (Down(copied), Up(copied));
            let held = [(0, "a", Down(East)), (8, "b", down), (900, "a", Up(East)), (908, "b", up)];
            let late = [(0, "a", Down(East)), (0, "a", Up(East)), (60, "b", down), (60, "b", up)];
            assert_eq!([heard(&held), heard(&late)], ["aa", "aa"]);
        }
        assert_eq!(heard(&[(0, "a", TwoHeld), (8, "b", TwoHeld)]), "a");
    }

    #[test]
    fn another_pad_can_take_over_even_from_one_with_a_stuck_button() {
        let story = [(0, "a", Down(East)), (300, "b", Down(South)), (350, "b", Up(South))];
        assert_eq!(heard(&story), "abb");
    }
}
