//! The pads among Linux's input devices.

mod diagonal_guard;
mod discovery;
mod gestures;
mod guess;
mod jitter;
mod open_pad;
mod repeater;
mod state;
mod stick;
mod turns;

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use crate::input::{PadId, PadInput, PadMode, TaughtPads};
use diagonal_guard::DiagonalGuard;
use discovery::FolderWatch;
use open_pad::OpenPad;
use repeater::Repeater;
use turns::Turns;

/// The copy that Steam makes of a pad. It is read last, so that the pad itself has the turn.
const STEAMS_COPY: PadId = PadId { vendor: 0x28de, product: 0x11ff };

/// Every pad that is plugged in, as one.
pub(crate) struct Pads {
    /// Without a watch, only the pads that were there at the start are found.
    watch: Option<FolderWatch>,
    devices: Vec<OpenPad>,
    /// The name of the pad that was pressed last, unless a key has been pressed since.
    in_use: Option<OsString>,
    is_heeded: bool,
    taught: TaughtPads,
    mode: PadMode,
    /// A pad with doubtful buttons has been found, and that is still to be said.
    has_doubt: bool,
    turns: Turns,
    diagonal_guard: DiagonalGuard,
    repeater: Repeater,
}

impl Pads {
    pub(crate) fn open(taught: &TaughtPads) -> Self {
        let mut pads = Self {
            watch: FolderWatch::new(),
            devices: Vec::new(),
            in_use: None,
            is_heeded: true,
            taught: taught.clone(),
            mode: PadMode::Plain,
            has_doubt: false,
            turns: Turns::default(),
            diagonal_guard: DiagonalGuard::default(),
            repeater: Repeater::default(),
        };
        pads.open_new();
        pads
    }

    pub(crate) fn follow(&mut self, taught: &TaughtPads, mode: PadMode) {
        if self.taught != *taught {
            self.taught = taught.clone();
            for device in &mut self.devices {
                device.learn(taught);
            }
        }
        self.mode = mode;
        for device in &mut self.devices {
            device.set_teaching(mode == PadMode::Teaching);
        }
    }

    /// Begins or stops listening. Returns the releases that stopping makes.
    pub(crate) fn heed(&mut self, is_heeded: bool) -> Vec<PadInput> {
        if self.is_heeded == is_heeded {
            return Vec::new();
        }
        self.is_heeded = is_heeded;
        if is_heeded {
            self.start_afresh();
            Vec::new()
        } else {
            self.turns.release_all()
        }
    }

    /// Forgets all that the pads said while they were not heeded, which was for another program.
    fn start_afresh(&mut self) {
        self.read_devices(Instant::now());
        for device in &mut self.devices {
            device.forget_gestures();
        }
        self.turns = Turns::default();
        self.diagonal_guard = DiagonalGuard::default();
        self.repeater = Repeater::default();
        self.put_down();
    }

    /// What to poll before calling [`Self::read`].
    pub(crate) fn sources(&self) -> impl Iterator<Item = PollFd<'_>> {
        let devices = self.devices.iter().filter_map(OpenPad::source);
        let all =
            self.watch.iter().map(FolderWatch::as_fd).chain(devices).filter(|_| self.is_heeded);
        all.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
    }

    /// How soon [`Self::read`] must be called even if nothing is ready.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        if !self.is_heeded {
            return None;
        }
        if self.has_doubt {
            return Some(Duration::ZERO);
        }
        let own = [self.repeater.due(), self.diagonal_guard.due()];
        let soonest = self.devices.iter().map(OpenPad::due).chain(own).flatten().min()?;
        Some(soonest.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn read(&mut self) -> Vec<PadInput> {
        let now = Instant::now();
        let heard = self.read_devices(now);
        let mut inputs = self.diagonal_guard.pass(heard, self.mode == PadMode::Dropping, now);
        if let Some(repeat) = self.repeater.follow(&inputs, now) {
            inputs.push(repeat);
        }
        if self.has_doubt {
            self.has_doubt = false;
            inputs.push(PadInput::Doubtful);
        }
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
            if own.iter().any(|input| matches!(input, PadInput::Down(_) | PadInput::Touched(..))) {
                self.in_use = Some(device.name.clone());
            }
            inputs.extend(own);
            if !is_there {
                inputs.extend(self.turns.release_pad(&device.name));
                if self.in_use.as_ref() == Some(&device.name) {
                    self.in_use = None;
                    inputs.push(PadInput::Unplugged);
                }
            }
            is_there
        });
        if self.watch.as_mut().is_some_and(FolderWatch::take_change) {
            self.open_new();
        }
        inputs
    }

    /// Somebody is playing, so a stick that was silenced for its jitter is heard again.
    pub(crate) fn rouse(&mut self) {
        for device in &mut self.devices {
            device.rouse();
        }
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
                && let Some(mut device) = OpenPad::open(&name, &self.taught)
            {
                device.set_teaching(self.mode == PadMode::Teaching);
                self.has_doubt |= device.is_doubtful();
                self.devices.push(device);
            }
        }
        self.devices.sort_by_key(|device| device.id == STEAMS_COPY);
    }
}
