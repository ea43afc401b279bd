//! A drop cannot be undone, so it must come from a press that was meant, and once for each.

use std::time::{Duration, Instant};

use crate::input::{Control, Direction, PadInput};

const DOWN: Control = Control::DPad(Direction::Down);
/// A thumb that rolls, or a contact that bounces, is quicker than this. A second press is slower.
const SLIP: Duration = Duration::from_millis(40);

/// A press of Down that has yet to show that it is no corner of a diagonal.
struct Waiting {
    due: Instant,
    /// If it ends before it is due, it was the thumb rolling off Left or Right.
    follows_sideways: bool,
}

#[derive(Default)]
pub(super) struct DropGuard {
    /// How many of Left and Right are down.
    sideways: usize,
    /// Those of the last [`SLIP`].
    releases: Vec<(Control, Instant)>,
    waiting: Option<Waiting>,
}

impl DropGuard {
    pub(super) fn due(&self) -> Option<Instant> {
        self.waiting.as_ref().map(|waiting| waiting.due)
    }

    /// The inputs that count. While nothing `can_drop`, they all do, and at once.
    pub(super) fn pass(
        &mut self,
        inputs: Vec<PadInput>,
        can_drop: bool,
        now: Instant,
    ) -> Vec<PadInput> {
        self.releases.retain(|&(_, at)| now - at < SLIP);
        self.waiting.take_if(|_| !can_drop);
        let mut passed = Vec::new();
        for input in inputs {
            match input {
                PadInput::Down(control) if is_sideways(control) => {
                    self.sideways += 1;
                    self.waiting = None;
                }
                PadInput::Down(control @ (DOWN | Control::East))
                    if can_drop && self.has_just_released(|it| it == control) =>
                {
                    continue;
                }
                PadInput::Down(DOWN) if can_drop => {
                    let follows_sideways = self.has_just_released(is_sideways);
                    self.waiting =
                        (self.sideways == 0).then(|| Waiting { due: now + SLIP, follows_sideways });
                    continue;
                }
                // A rotation that comes next is for the next piece.
                PadInput::Down(_) => {
                    passed.extend(self.waiting.take().map(|_| PadInput::Down(DOWN)))
                }
                PadInput::Up(control) => {
                    self.sideways = self.sideways.saturating_sub(is_sideways(control).into());
                    self.releases.push((control, now));
                    let ended = self.waiting.take_if(|_| control == DOWN);
                    let meant = ended.filter(|it| it.due <= now || !it.follows_sideways);
                    passed.extend(meant.map(|_| PadInput::Down(DOWN)));
                }
                _ => {}
            }
            passed.push(input);
        }
        passed.extend(self.waiting.take_if(|it| it.due <= now).map(|_| PadInput::Down(DOWN)));
        passed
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

    /// The presses that count, of a story with a step every 10 ms. A capital is a press of Left,
    /// Right, Down, East or South, and a small letter is its release.
    fn presses(story: &str, can_drop: bool) -> String {
        let (left, right) = (Control::DPad(Direction::Left), Control::DPad(Direction::Right));
        let controls =
            [('L', left), ('R', right), ('D', DOWN), ('E', Control::East), ('S', Control::South)];
        let (mut guard, start) = (DropGuard::default(), Instant::now());
        let passed = (0..).zip(story.chars().chain(".....".chars())).flat_map(|(step, letter)| {
            let control = controls.iter().find(|(its, _)| its.eq_ignore_ascii_case(&letter));
            let way = if letter.is_uppercase() { PadInput::Down } else { PadInput::Up };
            let inputs = Vec::from_iter(control.map(|&(_, control)| way(control)));
            guard.pass(inputs, can_drop, start + Duration::from_millis(10 * step))
        });
        let pressed =
            passed.filter_map(|it| controls.iter().find(|its| PadInput::Down(its.1) == it));
        pressed.map(|&(letter, _)| letter).collect()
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
