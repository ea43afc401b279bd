//! One pad speaks at a time. So a virtual copy of a pad, as Steam makes, adds no second press,
//! even where it gives the buttons other jobs.

use std::ffi::{OsStr, OsString};
use std::time::{Duration, Instant};

use crate::input::{Control, PadInput};

/// A copy is quicker than this, and a hand that takes another pad is slower.
const ECHO: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Turns {
    /// The turn of the pad that spoke last.
    last_turn: Option<Turn>,
    /// The presses that counted, and have not been released.
    down: Vec<CountedPress>,
}

struct Turn {
    pad: OsString,
    at: Instant,
}

struct CountedPress {
    control: Control,
    pad: OsString,
}

impl Turns {
    /// Whether an input of the pad with this name counts.
    pub(super) fn admits(&mut self, pad: &OsStr, input: PadInput, now: Instant) -> bool {
        let is_echo =
            self.last_turn.as_ref().is_some_and(|turn| turn.pad != pad && now - turn.at < ECHO);
        let counts = match input {
            PadInput::Down(control) => !is_echo && self.press(pad, control),
            PadInput::Up(control) => self.release(pad, control),
            // It is only advice, and takes no turn from a copy that knows the button.
            PadInput::Doubtful => return !is_echo,
            _ => !is_echo,
        };
        if counts && !is_echo {
            self.last_turn = Some(Turn { pad: pad.to_owned(), at: now });
        }
        counts
    }

    /// Returns whether the control was up on every pad until now.
    fn press(&mut self, pad: &OsStr, control: Control) -> bool {
        if self.down.iter().any(|press| press.control == control) {
            return false;
        }
        self.down.push(CountedPress { control, pad: pad.to_owned() });
        true
    }

    /// Returns whether this pad's press of the control had counted.
    fn release(&mut self, pad: &OsStr, control: Control) -> bool {
        let count_before = self.down.len();
        self.down.retain(|press| press.control != control || press.pad != pad);
        self.down.len() < count_before
    }

    /// Lets go of all that is down on one pad.
    pub(super) fn release_pad(&mut self, pad: &OsStr) -> Vec<PadInput> {
        let released = self.down.extract_if(.., |press| press.pad == pad);
        released.map(|press| PadInput::Up(press.control)).collect()
    }

    pub(super) fn release_all(&mut self) -> Vec<PadInput> {
        self.down.drain(..).map(|press| PadInput::Up(press.control)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Control::{East, South};
    use crate::input::PadInput::{Down, TwoHeld, Up};

    /// The names of the pads whose inputs count. The times are in milliseconds.
    fn heard(story: &[(u64, &str, PadInput)]) -> String {
        let mut turns = Turns::default();
        let start = Instant::now();
        let mut names = String::new();
        for &(at, name, input) in story {
            if turns.admits(name.as_ref(), input, start + Duration::from_millis(at)) {
                names.push_str(name);
            }
        }
        names
    }

    #[test]
    fn a_copy_adds_nothing_whatever_it_calls_the_button() {
        for copied in [East, South] {
            let down = Down(copied);
            let up = Up(copied);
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
