//! A drop cannot be undone, so it must come from a press that was meant, and once for each.

use std::time::{Duration, Instant};

use crate::input::{Control, Direction, PadInput};

const DOWN: Control = Control::DPad(Direction::Down);
/// A thumb that rolls, or a contact that bounces, is quicker than this. A second press is slower.
const SLIP: Duration = Duration::from_millis(40);

/// A press of Down that has yet to show that it is no corner of a diagonal.
struct PendingDrop {
    due: Instant,
    /// If it ends before it is due, it was the thumb rolling off Left or Right.
    follows_sideways: bool,
}

#[derive(Default)]
pub(super) struct DropGuard {
    /// How many of Left and Right are down.
    sideways: usize,
    /// The releases of the last [`SLIP`], each with its time.
    releases: Vec<(Control, Instant)>,
    pending: Option<PendingDrop>,
}

impl DropGuard {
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
        if self.due().is_some_and(|due| due <= now) {
            self.pending = None;
            passed.push(PadInput::Down(DOWN));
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
        let drops = can_drop && matches!(control, DOWN | Control::East);
        let is_bounce = drops && self.has_just_released(|released| released == control);
        if is_bounce {
            return;
        }
        if is_sideways(control) {
            self.sideways += 1;
            self.pending = None;
            passed.push(PadInput::Down(control));
        } else if can_drop && control == DOWN {
            let follows_sideways = self.has_just_released(is_sideways);
            let is_diagonal = self.sideways > 0;
            self.pending = if is_diagonal {
                None
            } else {
                Some(PendingDrop { due: now + SLIP, follows_sideways })
            };
        } else {
            // A rotation that comes after a drop is for the next piece, so the drop goes first.
            if self.pending.take().is_some() {
                passed.push(PadInput::Down(DOWN));
            }
            passed.push(PadInput::Down(control));
        }
    }

    fn release(&mut self, control: Control, now: Instant, passed: &mut Vec<PadInput>) {
        if is_sideways(control) {
            self.sideways = self.sideways.saturating_sub(1);
        }
        self.releases.push((control, now));
        if control == DOWN
            && let Some(pending) = self.pending.take()
        {
            let was_meant = pending.due <= now || !pending.follows_sideways;
            if was_meant {
                passed.push(PadInput::Down(DOWN));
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

    const LETTERS: [(char, Control); 5] = [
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
        let mut guard = DropGuard::default();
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
    fn no_corner_of_a_diagonal_drops() {
        let brushes =
            ["L.....D..d....l", "L...D..l.......d", "D.L..d....l", "L....lD.d", "L.D....d.D"];
        for story in brushes {
            assert_eq!(presses(story, true), "L", "{story}");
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
        assert_eq!(presses("L..E", true), "LE");
    }

    #[test]
    fn where_nothing_can_drop_a_diagonal_counts() {
        assert_eq!(presses("LDdDEeE", false), "LDDEE");
    }
}
