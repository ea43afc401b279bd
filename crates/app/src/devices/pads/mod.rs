//! Game pads, read from Linux's input devices.

mod device;
mod folder;
mod jitter;
mod layout;
mod repeat;
mod stick;

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use crate::model::pad::PadInput;
use device::Device;
use folder::Watch;
use repeat::Repeater;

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
        for name in folder::possible_pads() {
            if !self.devices.iter().any(|device| device.name == name) {
                self.devices.extend(Device::open(&name));
            }
        }
    }
}
