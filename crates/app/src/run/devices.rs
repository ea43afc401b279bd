//! The speaker and the pads: kept in step with the settings. The pads are read while the loop sleeps.

use std::time::Duration;

use rustix::event::{PollFd, Timespec};

use super::clock::now;
use super::signals::Bell;
use crate::base::problem::{Outcome, Problem};
use crate::devices::FrontEnd;
use crate::devices::pads::Pads;
use crate::devices::sound::Speaker;
use crate::game::Playable;
use crate::game::sound::{Occasion, SoundTable};
use crate::input::{Input, PadInput};
use crate::session::Session;
use crate::settings::common;

pub(super) struct Devices {
    speaker: Speaker,
    sounds: SoundTable,
    /// `None` while they are turned off, or the player is not at this machine.
    pads: Option<Pads>,
    pad_inputs: Vec<PadInput>,
}

impl Devices {
    pub(super) fn new<G: Playable>(
        front_end: &dyn FrontEnd<G>,
        session: &Session<G>,
        bell: Bell,
    ) -> Self {
        let sounds = G::SOUNDS;
        let mut speaker = Speaker::new(G::NAME, front_end.is_remote(), move || bell.ring());
        speaker.set_volume(session.preferences().volume());
        Self { speaker, sounds, pads: None, pad_inputs: Vec::new() }
    }

    pub(super) fn play(&mut self, occasions: &[Occasion]) {
        self.speaker.play(occasions.iter().filter_map(|&it| self.sounds.find(it)).collect());
    }

    /// Follows the settings and the focus. Returns what the player must be told.
    pub(super) fn follow<G: Playable>(
        &mut self,
        front_end: &dyn FrontEnd<G>,
        session: &Session<G>,
    ) -> Option<Problem> {
        if session.preferences().is_on(&common::PADS) && !front_end.is_remote() {
            let taught = session.preferences().taught_pads();
            let pads = self.pads.get_or_insert_with(|| Pads::open(taught));
            pads.follow(taught, session.pad_mode());
            if session.deadline().is_some() {
                pads.rouse();
            }
        } else if let Some(mut pads) = self.pads.take() {
            self.pad_inputs.extend(pads.heed(false));
        }
        if self.speaker.set_volume(session.preferences().volume()) {
            self.play(&[Occasion::NewVolume]);
        }
        self.speaker.take_notice()
    }

    /// Given the sources of other devices, sleeps until one is ready, the time is up, or ours
    /// have news. Returns which of the others are ready.
    pub(super) fn poll<const COUNT: usize>(
        &mut self,
        others: [Vec<PollFd<'_>>; COUNT],
        timeout: Option<Duration>,
    ) -> [bool; COUNT] {
        let deadline = timeout.map(|timeout| now() + timeout);
        let time_left = || deadline.map(|deadline| deadline.saturating_sub(now()));
        loop {
            let pads_due = self.pads.as_ref().and_then(Pads::timeout);
            let hurry = self.has_news().then_some(Duration::ZERO);
            let pads = self.pads.iter().flat_map(Pads::sources).collect();
            let all = [&others[..], &[pads]].concat();
            let ready = poll(&all, [time_left(), pads_due, hurry].into_iter().flatten().min());
            let are_pads_ready = ready[COUNT];
            if let Some(pads) = self.pads.as_mut().filter(|_| are_pads_ready || pads_due.is_some())
            {
                self.pad_inputs.extend(pads.read());
            }
            let ready = std::array::from_fn(|index| ready[index]);
            if ready.contains(&true) || self.has_news() || time_left() == Some(Duration::ZERO) {
                return ready;
            }
        }
    }

    /// Adds what the pads have said to the front end's `inputs`.
    pub(super) fn add_inputs<G: Playable>(
        &mut self,
        inputs: &mut Vec<Input>,
        front_end: &mut dyn FrontEnd<G>,
        session: &Session<G>,
    ) -> Outcome {
        self.follow_focus(front_end.has_focus());
        if let Some(pads) = &mut self.pads {
            if inputs.iter().any(|input| matches!(input, Input::Key(_))) {
                pads.put_down();
            }
            // The display knows nothing of pads, and would think that nobody is there.
            if pads.is_in_use() && (session.deadline().is_some() || !self.pad_inputs.is_empty()) {
                front_end.keep_awake()?;
            }
        }
        inputs.extend(self.pad_inputs.drain(..).map(Input::Pad));
        Ok(())
    }

    /// Pads speak to every program at once, so they count only while we have the focus.
    pub(super) fn follow_focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.pad_inputs.retain(|input| {
                matches!(input, PadInput::Up(_) | PadInput::Unplugged | PadInput::Doubtful)
            });
        }
        self.pad_inputs.extend(self.pads.iter_mut().flat_map(|pads| pads.heed(has_focus)));
    }

    fn has_news(&self) -> bool {
        !self.pad_inputs.is_empty()
    }
}

/// Given the sources of each device, returns which devices have one that is ready.
fn poll(devices: &[Vec<PollFd<'_>>], timeout: Option<Duration>) -> Vec<bool> {
    let mut sources = devices.concat();
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    // An interrupted sleep is only a short one, and a dead source shows when it is read.
    let _ = rustix::event::poll(&mut sources, timeout.as_ref());
    let mut results = sources.iter().map(PollFd::revents);
    let is_ready =
        |own: &Vec<_>| results.by_ref().take(own.len()).filter(|it| !it.is_empty()).count() > 0;
    devices.iter().map(is_ready).collect()
}
