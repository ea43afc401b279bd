//! Game pads, read from Linux's input devices.

mod device;
mod discovery;
mod layout;

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use crate::input::{Control, PadInput};
use device::Device;
use discovery::Watch;

/// Every pad that is plugged in, as one.
pub(crate) struct Pads {
    /// Without it, only the pads that were there at the start are found.
    watch: Option<Watch>,
    devices: Vec<Device>,
    /// The name of the one that was pressed last, unless a key has been pressed since.
    in_use: Option<OsString>,
    is_heeded: bool,
    repeater: Repeater,
}

impl Pads {
    pub(crate) fn open() -> Self {
        let mut pads = Self {
            watch: Watch::new(),
            devices: Vec::new(),
            in_use: None,
            is_heeded: true,
            repeater: Repeater::default(),
        };
        pads.open_new();
        pads
    }

    /// Begins or stops listening. Returns the releases that stopping makes.
    pub(crate) fn heed(&mut self, is_heeded: bool) -> Vec<PadInput> {
        match (std::mem::replace(&mut self.is_heeded, is_heeded), is_heeded) {
            (true, false) => return self.devices.iter().flat_map(Device::releases).collect(),
            (false, true) => {
                // All that was said meanwhile was said to another program.
                self.read();
                self.repeater = Repeater::default();
                self.put_down();
            }
            _ => {}
        }
        Vec::new()
    }

    /// What to poll before calling [`Self::read`].
    pub(crate) fn sources(&self) -> impl Iterator<Item = PollFd<'_>> {
        let devices = self.devices.iter().filter_map(Device::source);
        let all = self.watch.iter().map(Watch::as_fd).chain(devices).filter(|_| self.is_heeded);
        all.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
    }

    /// How soon [`Self::read`] must be called even if nothing is ready.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        let soonest =
            self.devices.iter().filter_map(Device::nap_end).chain(self.repeater.due()).min();
        Some(soonest.filter(|_| self.is_heeded)?.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn read(&mut self) -> Vec<PadInput> {
        let (now, mut inputs) = (Instant::now(), Vec::new());
        self.devices.retain_mut(|device| {
            let known = inputs.len();
            let is_there = device.read(now, &mut inputs).is_ok();
            if inputs[known..].iter().any(|input| matches!(input, PadInput::Down(_))) {
                self.in_use = Some(device.name.clone());
            }
            if !is_there {
                inputs.extend(device.releases());
                let was_in_use = self.in_use.take_if(|name| *name == device.name);
                inputs.extend(was_in_use.map(|_| PadInput::Unplugged));
            }
            is_there
        });
        if self.watch.as_mut().is_some_and(Watch::take_change) {
            self.open_new();
        }
        inputs.extend(self.repeater.follow(&inputs, now));
        if !inputs.is_empty() {
            self.rouse();
        }
        inputs
    }

    /// Somebody is playing, so a stick that was silenced for its jitter is heard again.
    pub(crate) fn rouse(&mut self) {
        self.devices.iter_mut().for_each(Device::rouse);
    }

    pub(crate) fn is_in_use(&self) -> bool {
        self.is_heeded && self.in_use.is_some()
    }

    /// The player has turned to the keyboard, and will not miss a pad that switches itself off.
    pub(crate) fn put_down(&mut self) {
        self.in_use = None;
        self.rouse();
    }

    fn open_new(&mut self) {
        for name in discovery::possible_pads() {
            if !self.devices.iter().any(|device| device.name == name) {
                self.devices.extend(Device::open(&name));
            }
        }
    }
}

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
/// Nobody holds a direction for longer: the pad is lying on its stick.
const LONGEST_HOLD: Duration = Duration::from_secs(30);

struct Hold {
    control: Control,
    since: Instant,
    due: Instant,
}

/// Repeats the direction that was pressed last while it is down, as a keyboard does by itself.
#[derive(Default)]
struct Repeater(Option<Hold>);

impl Repeater {
    fn due(&self) -> Option<Instant> {
        self.0.as_ref().map(|hold| hold.due)
    }

    /// Follows the latest inputs, and returns a repeat if one is due.
    fn follow(&mut self, inputs: &[PadInput], now: Instant) -> Option<PadInput> {
        for &input in inputs {
            match input {
                PadInput::Down(control) => {
                    let hold = Hold { control, since: now, due: now + REPEAT_DELAY };
                    self.0 = (control.direction().is_some() || control == Control::Select)
                        .then_some(hold);
                }
                PadInput::Up(control) => self.0 = self.0.take().filter(|it| it.control != control),
                PadInput::Repeat(_) | PadInput::Unplugged => {}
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
    fn a_release_or_a_button_ends_the_repeat() {
        assert_eq!(repeats(&[PadInput::Down(UP), PadInput::Up(UP)]), []);
        assert_eq!(repeats(&[PadInput::Down(UP), PadInput::Down(Control::South)]), []);
    }
}
