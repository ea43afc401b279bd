//! The pads among Linux's input devices.

mod device;
mod discovery;
mod drop_guard;
mod gestures;
mod guess;
mod layout;
mod repeater;
mod turns;

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use crate::input::{PadId, PadInput, PadMode, TaughtPads};
use device::Device;
use discovery::Watch;
use drop_guard::DropGuard;
use repeater::Repeater;
use turns::Turns;

/// The copy that Steam makes of a pad. It is read last, so that the pad itself has the turn.
const STEAMS_COPY: PadId = PadId { vendor: 0x28de, product: 0x11ff };

/// Every pad that is plugged in, as one.
pub(crate) struct Pads {
    /// Without it, only the pads that were there at the start are found.
    watch: Option<Watch>,
    devices: Vec<Device>,
    /// The name of the one that was pressed last, unless a key has been pressed since.
    in_use: Option<OsString>,
    is_heeded: bool,
    taught: TaughtPads,
    mode: PadMode,
    /// A pad with doubtful buttons has been found, and that is still to be said.
    has_doubt: bool,
    turns: Turns,
    drop_guard: DropGuard,
    repeater: Repeater,
}

impl Pads {
    pub(crate) fn open(taught: &TaughtPads) -> Self {
        let mut pads = Self {
            watch: Watch::new(),
            devices: Vec::new(),
            in_use: None,
            is_heeded: true,
            taught: taught.clone(),
            mode: PadMode::Plain,
            has_doubt: false,
            turns: Turns::default(),
            drop_guard: DropGuard::default(),
            repeater: Repeater::default(),
        };
        pads.open_new();
        pads
    }

    pub(crate) fn follow(&mut self, taught: &TaughtPads, mode: PadMode) {
        if self.taught != *taught {
            self.taught = taught.clone();
            self.devices.iter_mut().for_each(|device| device.learn(taught));
        }
        self.mode = mode;
        self.devices.iter_mut().for_each(|device| device.set_teaching(mode == PadMode::Teaching));
    }

    /// Begins or stops listening. Returns the releases that stopping makes.
    pub(crate) fn heed(&mut self, is_heeded: bool) -> Vec<PadInput> {
        match (std::mem::replace(&mut self.is_heeded, is_heeded), is_heeded) {
            (true, false) => return self.turns.release(None),
            (false, true) => {
                // All that was said meanwhile was said to another program.
                self.read_devices(Instant::now());
                self.devices.iter_mut().for_each(Device::forget_gestures);
                self.turns = Turns::default();
                self.drop_guard = DropGuard::default();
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
        let own = [self.repeater.due(), self.drop_guard.due(), self.has_doubt.then(Instant::now)];
        let soonest = self.devices.iter().map(Device::due).chain(own).flatten().min();
        Some(soonest.filter(|_| self.is_heeded)?.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn read(&mut self) -> Vec<PadInput> {
        let now = Instant::now();
        let heard = self.read_devices(now);
        let mut inputs = self.drop_guard.pass(heard, self.mode == PadMode::Dropping, now);
        inputs.extend(self.repeater.follow(&inputs, now));
        inputs.extend(std::mem::take(&mut self.has_doubt).then_some(PadInput::Doubtful));
        if !inputs.is_empty() {
            self.rouse();
        }
        inputs
    }

    fn read_devices(&mut self, now: Instant) -> Vec<PadInput> {
        let mut inputs = Vec::new();
        self.devices.retain_mut(|device| {
            let mut own = Vec::new();
            let is_there = device.read(now, &mut own).is_ok();
            own.retain(|&input| self.turns.admits(&device.name, input, now));
            if own.iter().any(|it| matches!(it, PadInput::Down(_) | PadInput::Touched(..))) {
                self.in_use = Some(device.name.clone());
            }
            inputs.extend(own);
            if !is_there {
                inputs.extend(self.turns.release(Some(&device.name)));
                let was_in_use = self.in_use.take_if(|name| *name == device.name);
                inputs.extend(was_in_use.map(|_| PadInput::Unplugged));
            }
            is_there
        });
        if self.watch.as_mut().is_some_and(Watch::take_change) {
            self.open_new();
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
            if !self.devices.iter().any(|device| device.name == name)
                && let Some(mut device) = Device::open(&name, &self.taught)
            {
                device.set_teaching(self.mode == PadMode::Teaching);
                self.has_doubt |= device.is_doubtful();
                self.devices.push(device);
            }
        }
        self.devices.sort_by_key(|device| device.id == STEAMS_COPY);
    }
}
