//! A drop cannot be undone, and a turn spoils a move. So each must come from a press that was
//! meant, and once for each.

use std::time::{Duration, Instant};

use crate::input::{Control, Direction, PadInput};

const UP: Control = Control::DPad(Direction::Up);
const DOWN: Control = Control::DPad(Direction::Down);
/// A thumb that rolls, or a contact that bounces, is quicker than this. A second press is slower.
const SLIP: Duration = Duration::from_millis(40);

/// A press of Up or Down that has yet to show that it is no corner of a diagonal.
struct PendingPress {
    control: Control,
    due: Instant,
    /// If it ends before it is due, it was the thumb rolling off Left or Right.
    follows_sideways: bool,
}

#[derive(Default)]
pub(super) struct DiagonalGuard {
    /// How many of Left and Right are down.
    sideways: usize,
    /// The releases of the last [`SLIP`], each with its time.
    releases: Vec<(Control, Instant)>,
    pending: Option<PendingPress>,
}

impl DiagonalGuard {
    pub(super) fn due(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    /// The inputs that count. While nothing `can_drop`, they all do, and at once.
    pub(super) fn pass(
        &mut self,
        inputs: Vec<PadInput>,
        can_drop: bool,
        now: Instant,
    ) -> Vec<PadInput> {
        self.releases.retain(|&(_, at)| now - at < SLIP);
        if !can_drop {
            self.pending = None;
        }
        let mut passed = Vec::new();
        for input in inputs {
            match input {
                PadInput::Down(control) => self.press(control, can_drop, now, &mut passed),
                PadInput::Up(control) => self.release(control, now, &mut passed),
                other => passed.push(other),
            }
        }
        if let Some(pending) = self.pending.take_if(|pending| pending.due <= now) {
            passed.push(PadInput::Down(pending.control));
        }
        passed
    }

    fn press(
        &mut self,
        control: Control,
        can_drop: bool,
        now: Instant,
        passed: &mut Vec<PadInput>,
    ) {
        let is_guarded = can_drop && matches!(control, UP | DOWN | Control::East);
        let is_bounce = is_guarded && self.has_just_released(|released| released == control);
        if is_bounce {
            return;
        }
        if is_sideways(control) {
            self.sideways += 1;
            self.pending = None;
            passed.push(PadInput::Down(control));
            return;
        }
        // A turn that comes after a drop is for the next piece, so the presses keep their order.
        if let Some(earlier) = self.pending.take() {
            passed.push(PadInput::Down(earlier.control));
        }
        if !can_drop || !matches!(control, UP | DOWN) {
            passed.push(PadInput::Down(control));
        } else if self.sideways == 0 {
            let follows_sideways = self.has_just_released(is_sideways);
            self.pending = Some(PendingPress { control, due: now + SLIP, follows_sideways });
        }
    }

    fn release(&mut self, control: Control, now: Instant, passed: &mut Vec<PadInput>) {
        if is_sideways(control) {
            self.sideways = self.sideways.saturating_sub(1);
        }
        self.releases.push((control, now));
        if let Some(pending) = self.pending.take_if(|pending| pending.control == control) {
            let was_meant = pending.due <= now || !pending.follows_sideways;
            if was_meant {
                passed.push(PadInput::Down(control));
            }
        }
        passed.push(PadInput::Up(control));
    }

    fn has_just_released(&self, which: impl Fn(Control) -> bool) -> bool {
        self.releases.iter().any(|&(control, _)| which(control))
    }
}

fn is_sideways(control: Control) -> bool {
    matches!(control, Control::DPad(Direction::Left | Direction::Right))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LETTERS: [(char, Control); 6] = [
        ('U', UP),
        ('L', Control::DPad(Direction::Left)),
        ('R', Control::DPad(Direction::Right)),
        ('D', DOWN),
        ('E', Control::East),
        ('S', Control::South),
    ];

    /// A capital is a press, a small letter is its release, and a dot is no input.
    fn inputs_of(letter: char) -> Vec<PadInput> {
        match LETTERS.iter().find(|(capital, _)| capital.eq_ignore_ascii_case(&letter)) {
            Some(&(_, control)) if letter.is_uppercase() => vec![PadInput::Down(control)],
            Some(&(_, control)) => vec![PadInput::Up(control)],
            None => Vec::new(),
        }
    }

    /// The presses that count, of a story in [`LETTERS`] with a step every 10 ms.
    fn presses(story: &str, can_drop: bool) -> String {
        let mut guard = DiagonalGuard::default();
        let mut now = Instant::now();
        let mut counted = String::new();
        // The dots give a pending drop the time to come.
        for letter in format!("{story}.....").chars() {
            for input in guard.pass(inputs_of(letter), can_drop, now) {
                let pressed =
                    LETTERS.iter().find(|&&(_, control)| input == PadInput::Down(control));
                if let Some(&(capital, _)) = pressed {
                    counted.push(capital);
                }
            }
            now += Duration::from_millis(10);
        }
        counted
    }

    #[test]
    fn no_corner_of_a_diagonal_drops_or_turns() {
        let brushes =
            ["L.....D..d....l", "L...D..l.......d", "D.L..d....l", "L....lD.d", "L.D....d.D"];
        for story in brushes {
            assert_eq!(presses(story, true), "L", "{story}");
            let upwards = story.replace('D', "U").replace('d', "u");
            assert_eq!(presses(&upwards, true), "L", "{upwards}");
        }
        assert_eq!(presses("L....lD.R.d", true), "LR");
    }

    #[test]
    fn down_alone_drops_once_however_long_it_is_held() {
        for story in ["Dd", "D", "D..........d"] {
            assert_eq!(presses(story, true), "D", "{story}");
        }
        assert_eq!(presses("L...lD......d", true), "LD");
        assert_eq!(presses("D......L.l....d", true), "DL");
    }

    #[test]
    fn a_bounce_is_one_press_and_a_quick_second_tap_is_two() {
        assert_eq!(presses("DdD......dDd.....EeE....e.Ee", true), "DE");
        assert_eq!(presses("D....d.....D....d.E....e.....E", true), "DDEE");
    }

    #[test]
    fn a_drop_keeps_its_place_among_the_presses() {
        assert_eq!(presses("DS", true), "DS");
        assert_eq!(presses("UuDd.....UE", true), "UDUE");
        assert_eq!(presses("L..E", true), "LE");
    }

    #[test]
    fn where_nothing_can_drop_a_diagonal_counts() {
        assert_eq!(presses("LDdDEeE", false), "LDDEE");
    }
}
