//! One open pad, and how much of it may wake the game.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use evdevil::event::{Abs, EventType, InputEvent, Key, Syn};
use evdevil::{Evdev, InputProp};

use super::discovery;
use super::layout::{self, HAT, Layout, STICK};
use crate::input::{Control, PadInput};

/// Where the kernel cannot hold a stick's jitter back, the pad is read only this often.
const NAP: Duration = Duration::from_millis(250);

/// How much of the pad can wake the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attention {
    Whole,
    /// The kernel reports only the buttons and the d-pad.
    WithoutStick,
    Napping {
        until: Instant,
    },
}

pub(super) struct Device {
    /// Its name in the folder of devices.
    pub(super) name: OsString,
    file: Evdev,
    layout: Layout,
    down: Vec<Control>,
    /// Events were lost, so the rest of this report means nothing.
    has_overrun: bool,
    jitter: Jitter,
    attention: Attention,
}

impl Device {
    /// `None` for what is no pad or may not be read.
    pub(super) fn open(name: &OsStr) -> Option<Self> {
        let file = Evdev::open(discovery::path_of(name)).ok()?;
        let keys = file.supported_keys().ok()?;
        let is_sensor = file.props().is_ok_and(|it| it.contains(InputProp::ACCELEROMETER));
        if is_sensor || !layout::is_pad(&keys) {
            return None;
        }
        file.set_nonblocking(true).ok()?;
        let present = file.supported_abs_axes().unwrap_or_default();
        let axes = STICK.into_iter().chain(HAT).filter(|&axis| present.contains(axis));
        let axes = axes.filter_map(|axis| Some((axis, file.abs_info(axis).ok()?)));
        let mut device = Self {
            name: name.to_owned(),
            layout: Layout::new(&keys, axes.collect()),
            file,
            down: Vec::new(),
            has_overrun: false,
            jitter: Jitter::default(),
            attention: Attention::Whole,
        };
        // Triggers, sensors and the other stick need never wake us. Unmasked, they are ignored.
        let _ = device.file.set_event_mask([EventType::SYN, EventType::KEY, EventType::ABS]);
        let _ = device.file.set_abs_mask(STICK.into_iter().chain(HAT));
        // What is down already is no press.
        device.ask_state(&mut Vec::new());
        Some(device)
    }

    pub(super) fn source(&self) -> Option<BorrowedFd<'_>> {
        self.nap_end().is_none().then(|| self.file.as_fd())
    }

    pub(super) fn nap_end(&self) -> Option<Instant> {
        let Attention::Napping { until } = self.attention else { return None };
        Some(until)
    }

    /// Adds what has changed to `inputs`. An error means that the pad has gone.
    pub(super) fn read(&mut self, now: Instant, inputs: &mut Vec<PadInput>) -> io::Result<()> {
        if self.nap_end().is_some_and(|end| end <= now) {
            self.attention = Attention::Whole;
        }
        let (mut events, mut has_spoken) = ([InputEvent::zeroed(); 32], false);
        loop {
            match self.file.read_events(&mut events) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => events[..count].iter().for_each(|event| self.apply(event, inputs)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
            has_spoken = true;
        }
        if has_spoken && self.jitter.is_tiresome(now) {
            self.attention = match self.file.set_abs_mask(HAT) {
                Ok(()) => Attention::WithoutStick,
                Err(_) => Attention::Napping { until: now + NAP },
            };
        }
        Ok(())
    }

    /// Somebody is there, so the whole pad is heard again.
    pub(super) fn rouse(&mut self) {
        self.jitter = Jitter::default();
        if std::mem::replace(&mut self.attention, Attention::Whole) == Attention::WithoutStick {
            let _ = self.file.set_abs_mask(STICK.into_iter().chain(HAT));
            self.ask_axes();
        }
    }

    /// The release of everything that is down.
    pub(super) fn releases(&self) -> impl Iterator<Item = PadInput> {
        self.down.iter().copied().map(PadInput::Up)
    }

    fn apply(&mut self, event: &InputEvent, inputs: &mut Vec<PadInput>) {
        let (code, value) = (event.raw_code(), event.raw_value());
        match (event.event_type(), Syn::from_raw(code)) {
            (EventType::SYN, Syn::DROPPED) => self.has_overrun = true,
            (EventType::SYN, Syn::REPORT) if self.has_overrun => self.ask_state(inputs),
            (EventType::SYN, Syn::REPORT) => self.report(inputs),
            (EventType::KEY, _) => self.layout.set_key(Key::from_raw(code), value != 0),
            (EventType::ABS, _) => self.layout.set_axis(Abs::from_raw(code), value),
            _ => {}
        }
    }

    fn ask_state(&mut self, inputs: &mut Vec<PadInput>) {
        let keys_down = self.file.key_state().unwrap_or_default();
        self.layout.keys().for_each(|key| self.layout.set_key(key, keys_down.contains(key)));
        self.ask_axes();
        self.has_overrun = false;
        self.report(inputs);
    }

    fn ask_axes(&mut self) {
        for axis in STICK.into_iter().chain(HAT) {
            if let Ok(state) = self.file.abs_info(axis) {
                self.layout.set_axis(axis, state.value());
            }
        }
    }

    fn report(&mut self, inputs: &mut Vec<PadInput>) {
        let before = std::mem::replace(&mut self.down, self.layout.controls_down());
        inputs
            .extend(before.iter().filter(|it| !self.down.contains(it)).copied().map(PadInput::Up));
        inputs.extend(
            self.down.iter().filter(|it| !before.contains(it)).copied().map(PadInput::Down),
        );
    }
}

/// Reports that change no control, and go on for so long, are jitter.
const JITTER_PATIENCE: Duration = Duration::from_secs(20);
/// After a longer silence they are counted afresh: a push begins with a few of them.
const LONGEST_GAP: Duration = Duration::from_secs(10);

/// The latest run of reports that changed no control, while the game had nothing to do.
#[derive(Default)]
struct Jitter {
    run: Option<(Instant, Instant)>,
}

impl Jitter {
    /// Counts one more, and returns whether they have gone on too long.
    fn is_tiresome(&mut self, now: Instant) -> bool {
        let unbroken = self.run.filter(|&(_, last)| now - last <= LONGEST_GAP);
        let first = unbroken.map_or(now, |(first, _)| first);
        self.run = Some((first, now));
        now - first >= JITTER_PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_tiresome(seconds: impl IntoIterator<Item = u64>) -> Option<u64> {
        let (mut jitter, start) = (Jitter::default(), Instant::now());
        seconds.into_iter().find(|&at| jitter.is_tiresome(start + Duration::from_secs(at)))
    }

    #[test]
    fn steady_jitter_is_borne_for_twenty_seconds() {
        assert_eq!(first_tiresome(5..60), Some(25));
    }

    #[test]
    fn a_push_after_a_long_rest_is_not_jitter() {
        assert_eq!(first_tiresome([0, 1, 2, 600, 600, 601]), None);
    }
}
