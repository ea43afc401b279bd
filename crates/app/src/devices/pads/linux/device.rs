//! One open pad, and how much of it may wake the game.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use evdevil::bits::BitSet;
use evdevil::event::{Abs, EventType, InputEvent, Key, Syn};
use evdevil::{Evdev, InputProp};

use super::gestures::Gestures;
use super::layout::Layout;
use super::{discovery, guess};
use crate::input::{Control, PadId, PadInput, Part, TaughtPads};

const HAT: [Abs; 2] = [Abs::HAT0X, Abs::HAT0Y];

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
    pub(super) id: PadId,
    file: Evdev,
    keys: BitSet<Key>,
    /// Those of its keys that belong to a keyboard, and are ignored.
    typing_keys: BitSet<Key>,
    axes: BitSet<Abs>,
    is_taught: bool,
    is_teaching: bool,
    layout: Layout,
    gestures: Gestures,
    /// As last reported.
    parts_down: Vec<Part>,
    controls_down: Vec<Control>,
    /// Events were lost, so the rest of this report means nothing.
    has_overrun: bool,
    jitter: Jitter,
    attention: Attention,
}

impl Device {
    /// `None` for what is no pad or may not be read.
    pub(super) fn open(name: &OsStr, taught: &TaughtPads) -> Option<Self> {
        let file = Evdev::open(discovery::path_of(name)).ok()?;
        let keys = file.supported_keys().ok()?;
        let axes = file.supported_abs_axes().unwrap_or_default();
        let is_sensor = file.props().is_ok_and(|it| it.contains(InputProp::ACCELEROMETER));
        if is_sensor || !guess::is_pad(&keys, &axes) {
            return None;
        }
        file.set_nonblocking(true).ok()?;
        let id = file.input_id().map(|it| PadId { vendor: it.vendor(), product: it.product() });
        let mut device = Self {
            name: name.to_owned(),
            id: id.unwrap_or_default(),
            typing_keys: guess::typing_keys(&keys),
            keys,
            axes,
            file,
            is_taught: false,
            is_teaching: false,
            layout: Layout::default(),
            gestures: Gestures::default(),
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
        self.layout.map = map.unwrap_or_else(|| guess::guess(&self.keys, &self.axes));
        self.listen_to_axes();
    }

    pub(super) fn is_doubtful(&self) -> bool {
        !self.is_taught && guess::is_doubtful(&self.keys)
    }

    pub(super) fn set_teaching(&mut self, is_teaching: bool) {
        if std::mem::replace(&mut self.is_teaching, is_teaching) != is_teaching {
            self.listen_to_axes();
            self.forget_gestures();
        }
    }

    pub(super) fn forget_gestures(&mut self) {
        self.gestures = Gestures::new(&Vec::from_iter(self.layout.parts_down.iter().copied()));
    }

    /// Triggers, sensors and the other stick need not wake us. Unmasked, they are ignored.
    fn listen_to_axes(&mut self) {
        let is_wanted =
            |axis: &Abs| self.is_teaching || self.layout.axes_in_use().any(|it| it == *axis);
        let _ = self.file.set_abs_mask(self.axes.iter().filter(is_wanted));
        self.attention = Attention::Whole;
        self.ask_axes();
    }

    pub(super) fn source(&self) -> Option<BorrowedFd<'_>> {
        self.nap_end().is_none().then(|| self.file.as_fd())
    }

    /// When it must be read, even if it is not ready.
    pub(super) fn due(&self) -> Option<Instant> {
        self.nap_end().into_iter().chain(self.gestures.due()).min()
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
        let (mut events, mut has_spoken) = ([InputEvent::zeroed(); 32], false);
        loop {
            match self.file.read_events(&mut events) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => {
                    events[..count].iter().for_each(|event| self.apply(event, now, inputs))
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
            has_spoken = true;
        }
        inputs.extend(self.gestures.take_hold(now).then_some(PadInput::TwoHeld));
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
        if std::mem::replace(&mut self.attention, Attention::Whole) == Attention::WithoutStick {
            self.listen_to_axes();
        }
    }

    fn apply(&mut self, event: &InputEvent, now: Instant, inputs: &mut Vec<PadInput>) {
        let (code, value) = (event.raw_code(), event.raw_value());
        match (event.event_type(), Syn::from_raw(code)) {
            (EventType::SYN, Syn::DROPPED) => self.has_overrun = true,
            (EventType::SYN, Syn::REPORT) => {
                if std::mem::take(&mut self.has_overrun) {
                    self.ask_state();
                }
                self.report(now, inputs);
            }
            (EventType::KEY, _) if self.is_button(Key::from_raw(code)) => {
                self.layout.set_part(Part::Button(code), value != 0);
            }
            (EventType::ABS, _) => self.layout.set_axis(Abs::from_raw(code), value),
            _ => {}
        }
    }

    fn ask_state(&mut self) {
        let keys_down = self.file.key_state().unwrap_or_default();
        let buttons_down = keys_down.iter().filter(|&key| self.is_button(key));
        self.layout.parts_down = buttons_down.map(|key| Part::Button(key.raw())).collect();
        self.ask_axes();
    }

    fn ask_axes(&mut self) {
        for axis in self.axes.iter() {
            if let Ok(state) = self.file.abs_info(axis) {
                self.layout.describe_axis(axis, state);
            }
        }
    }

    fn report(&mut self, now: Instant, inputs: &mut Vec<PadInput>) {
        let parts = self.layout.parts_down.iter().copied().collect();
        let Changes { released, pressed } = Changes::update(&mut self.parts_down, parts);
        for part in released {
            if self.gestures.release(part) && self.is_teaching {
                inputs.push(PadInput::Touched(self.id, part));
            }
        }
        for part in pressed {
            let control = self.layout.map.control_of(part);
            self.gestures.press(part, control.and_then(Control::direction).is_some(), now);
            let is_idle_button = control.is_none() && part.axis().is_none();
            if is_idle_button && !self.is_taught && !self.is_teaching {
                inputs.push(PadInput::Doubtful);
            }
        }
        let controls = self.layout.controls_down();
        let Changes { released, pressed } = Changes::update(&mut self.controls_down, controls);
        inputs.extend(released.into_iter().map(PadInput::Up));
        inputs.extend(pressed.into_iter().filter(|_| !self.is_teaching).map(PadInput::Down));
    }
}

struct Changes<T> {
    released: Vec<T>,
    pressed: Vec<T>,
}

impl<T: Copy + PartialEq> Changes<T> {
    fn update(down: &mut Vec<T>, new: Vec<T>) -> Self {
        let old = std::mem::replace(down, new);
        let pressed = down.iter().copied().filter(|it| !old.contains(it)).collect();
        Self { released: old.into_iter().filter(|it| !down.contains(it)).collect(), pressed }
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
