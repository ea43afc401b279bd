//! One open pad, and how much of it may wake the game.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use evdevil::bits::BitSet;
use evdevil::event::{Abs, EventType, InputEvent, Key, Syn};
use evdevil::{Evdev, InputProp};

use super::gestures::PadGestures;
use super::jitter::Jitter;
use super::state::PadState;
use super::{discovery, guess};
use crate::input::{Control, PadId, PadInput, Part, TaughtPads};

const HAT: [Abs; 2] = [Abs::HAT0X, Abs::HAT0Y];
const EVENTS_IN_A_READ: usize = 32;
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

pub(super) struct OpenPad {
    /// Its name in the folder of devices.
    pub(super) name: OsString,
    pub(super) id: PadId,
    file: Evdev,
    keys: BitSet<Key>,
    /// Those of its keys that belong to a keyboard, and are ignored.
    typing_keys: BitSet<Key>,
    axes: BitSet<Abs>,
    is_taught: bool,
    is_teaching: bool,
    state: PadState,
    gestures: PadGestures,
    /// The parts that were down at the last report.
    parts_down: Vec<Part>,
    /// The controls that were down at the last report.
    controls_down: Vec<Control>,
    /// Events were lost, so the rest of this report means nothing.
    has_overrun: bool,
    jitter: Jitter,
    attention: Attention,
}

impl OpenPad {
    /// Opens a device, unless it is no pad or may not be read.
    pub(super) fn open(name: &OsStr, taught: &TaughtPads) -> Option<Self> {
        let file = Evdev::open(discovery::path_of(name)).ok()?;
        let keys = file.supported_keys().ok()?;
        let axes = file.supported_abs_axes().unwrap_or_default();
        let is_sensor = file.props().is_ok_and(|props| props.contains(InputProp::ACCELEROMETER));
        if is_sensor || !guess::is_pad(&keys, &axes) {
            return None;
        }
        file.set_nonblocking(true).ok()?;
        let id = file.input_id().map(|id| PadId { vendor: id.vendor(), product: id.product() });
        let mut device = Self {
            name: name.to_owned(),
            id: id.unwrap_or_default(),
            typing_keys: guess::typing_keys(&keys),
            keys,
            axes,
            file,
            is_taught: false,
            is_teaching: false,
            state: PadState::default(),
            gestures: PadGestures::default(),
            parts_down: Vec::new(),
            controls_down: Vec::new(),
            has_overrun: false,
            jitter: Jitter::default(),
            attention: Attention::Whole,
        };
        let _ = device.file.set_event_mask([EventType::SYN, EventType::KEY, EventType::ABS]);
        let buttons = device.keys.iter().filter(|&key| device.is_button(key));
        let _ = device.file.set_key_mask(buttons);
        device.learn(taught);
        // What is down already is no press.
        device.ask_state();
        device.report(Instant::now(), &mut Vec::new());
        device.forget_gestures();
        Some(device)
    }

    fn is_button(&self, key: Key) -> bool {
        !self.typing_keys.contains(key)
    }

    pub(super) fn learn(&mut self, taught: &TaughtPads) {
        let map = taught.get(&self.id).cloned();
        self.is_taught = map.is_some();
        self.state.map = map.unwrap_or_else(|| guess::guess(&self.keys, &self.axes));
        self.listen_to_axes();
    }

    pub(super) fn is_doubtful(&self) -> bool {
        !self.is_taught && guess::is_doubtful(&self.keys)
    }

    pub(super) fn set_teaching(&mut self, is_teaching: bool) {
        if self.is_teaching != is_teaching {
            self.is_teaching = is_teaching;
            self.listen_to_axes();
            self.forget_gestures();
        }
    }

    pub(super) fn forget_gestures(&mut self) {
        self.gestures = PadGestures::new(&Vec::from_iter(self.state.parts_down.iter().copied()));
    }

    /// Triggers, sensors and the other stick need not wake us. Unmasked, they are ignored.
    fn listen_to_axes(&mut self) {
        let is_wanted =
            |axis: &Abs| self.is_teaching || self.state.axes_in_use().any(|used| used == *axis);
        let _ = self.file.set_abs_mask(self.axes.iter().filter(is_wanted));
        self.attention = Attention::Whole;
        self.ask_axes();
    }

    /// What to poll for it. A pad that naps has nothing.
    pub(super) fn source(&self) -> Option<BorrowedFd<'_>> {
        if self.nap_end().is_some() { None } else { Some(self.file.as_fd()) }
    }

    /// When it must be read, even if it is not ready.
    pub(super) fn due(&self) -> Option<Instant> {
        [self.nap_end(), self.gestures.due()].into_iter().flatten().min()
    }

    fn nap_end(&self) -> Option<Instant> {
        let Attention::Napping { until } = self.attention else { return None };
        Some(until)
    }

    /// Adds what has changed to `inputs`. An error means that the pad has gone.
    pub(super) fn read(&mut self, now: Instant, inputs: &mut Vec<PadInput>) -> io::Result<()> {
        if self.nap_end().is_some_and(|end| end <= now) {
            self.attention = Attention::Whole;
        }
        let mut events = [InputEvent::zeroed(); EVENTS_IN_A_READ];
        let mut has_spoken = false;
        loop {
            let count = match self.file.read_events(&mut events) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            };
            for event in &events[..count] {
                self.apply(event, now, inputs);
            }
            has_spoken = true;
        }
        if self.gestures.take_hold(now) {
            inputs.push(PadInput::TwoHeld);
        }
        if has_spoken && !self.is_teaching && self.jitter.is_tiresome(now) {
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
        match self.attention {
            Attention::Whole => {}
            Attention::WithoutStick => self.listen_to_axes(),
            Attention::Napping { .. } => self.attention = Attention::Whole,
        }
    }

    fn apply(&mut self, event: &InputEvent, now: Instant, inputs: &mut Vec<PadInput>) {
        let code = event.raw_code();
        let value = event.raw_value();
        match (event.event_type(), Syn::from_raw(code)) {
            (EventType::SYN, Syn::DROPPED) => self.has_overrun = true,
            (EventType::SYN, Syn::REPORT) => {
                if self.has_overrun {
                    self.has_overrun = false;
                    self.ask_state();
                }
                self.report(now, inputs);
            }
            (EventType::KEY, _) if self.is_button(Key::from_raw(code)) => {
                self.state.set_part(Part::Button(code), value != 0);
            }
            (EventType::ABS, _) => self.state.set_axis(Abs::from_raw(code), value),
            _ => {}
        }
    }

    fn ask_state(&mut self) {
        let keys_down = self.file.key_state().unwrap_or_default();
        let buttons_down = keys_down.iter().filter(|&key| self.is_button(key));
        self.state.parts_down = buttons_down.map(|key| Part::Button(key.raw())).collect();
        self.ask_axes();
    }

    fn ask_axes(&mut self) {
        for axis in self.axes.iter() {
            if let Ok(info) = self.file.abs_info(axis) {
                self.state.describe_axis(axis, info);
            }
        }
    }

    fn report(&mut self, now: Instant, inputs: &mut Vec<PadInput>) {
        self.report_parts(now, inputs);
        self.report_controls(inputs);
    }

    fn report_parts(&mut self, now: Instant, inputs: &mut Vec<PadInput>) {
        let parts: Vec<Part> = self.state.parts_down.iter().copied().collect();
        let released = only_in(&self.parts_down, &parts);
        let pressed = only_in(&parts, &self.parts_down);
        self.parts_down = parts;
        for part in released {
            if self.gestures.release(part) && self.is_teaching {
                inputs.push(PadInput::Touched(self.id, part));
            }
        }
        for part in pressed {
            let control = self.state.map.control_of(part);
            let is_direction = control.and_then(Control::direction).is_some();
            self.gestures.press(part, is_direction, now);
            let is_idle_button = control.is_none() && part.axis().is_none();
            if is_idle_button && !self.is_taught && !self.is_teaching {
                inputs.push(PadInput::Doubtful);
            }
        }
    }

    fn report_controls(&mut self, inputs: &mut Vec<PadInput>) {
        let controls = self.state.controls_down();
        for released in only_in(&self.controls_down, &controls) {
            inputs.push(PadInput::Up(released));
        }
        if !self.is_teaching {
            for pressed in only_in(&controls, &self.controls_down) {
                inputs.push(PadInput::Down(pressed));
            }
        }
        self.controls_down = controls;
    }
}

/// The items of `list` that are not in `other`.
fn only_in<T: Copy + PartialEq>(list: &[T], other: &[T]) -> Vec<T> {
    list.iter().copied().filter(|item| !other.contains(item)).collect()
}
