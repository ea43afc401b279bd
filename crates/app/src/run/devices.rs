//! Keeps the speaker and the pads in step with the settings, and reads the pads as the loop sleeps.

use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::clock::now;
use super::signals::{Alarm, Bell};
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
    /// There are no pads while they are turned off, or the player is not at this machine.
    pads: Option<Pads>,
    pad_inputs: Vec<PadInput>,
}

/// Which sources were ready when a sleep ended.
pub(super) struct Ready {
    pub(super) front_end: bool,
    pub(super) alarm: bool,
    pads: bool,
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
        self.speaker
            .play(occasions.iter().filter_map(|&occasion| self.sounds.find(occasion)).collect());
    }

    /// Follows the settings and the focus. Returns why there is no sound, if it is on.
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
        self.speaker.problem()
    }

    /// Sleeps until the front end or the alarm is ready, the time is up, or the pads have inputs.
    pub(super) fn sleep(
        &mut self,
        front_end: &[PollFd<'_>],
        alarm: &Alarm,
        timeout: Option<Duration>,
    ) -> Ready {
        let deadline = timeout.map(|timeout| now() + timeout);
        let time_left = || deadline.map(|deadline| deadline.saturating_sub(now()));
        loop {
            let pads_timeout = self.pads.as_ref().and_then(Pads::timeout);
            let timeout = if self.pad_inputs.is_empty() {
                sooner(time_left(), pads_timeout)
            } else {
                Some(Duration::ZERO)
            };
            let ready = self.poll(front_end, alarm, timeout);
            if let Some(pads) = &mut self.pads
                && (ready.pads || pads_timeout.is_some())
            {
                self.pad_inputs.extend(pads.read());
            }
            let is_time_up = time_left() == Some(Duration::ZERO);
            if ready.front_end || ready.alarm || is_time_up || !self.pad_inputs.is_empty() {
                return ready;
            }
        }
    }

    fn poll(&self, front_end: &[PollFd<'_>], alarm: &Alarm, timeout: Option<Duration>) -> Ready {
        let mut sources = front_end.to_vec();
        sources.push(PollFd::new(alarm, PollFlags::IN));
        if let Some(pads) = &self.pads {
            sources.extend(pads.sources());
        }
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        // An interrupted sleep is only a short one, and a dead source shows when it is read.
        let _ = rustix::event::poll(&mut sources, timeout.as_ref());

        let (of_front_end, others) = sources.split_at(front_end.len());
        let (of_alarm, of_pads) = others.split_at(1);
        Ready {
            front_end: is_any_ready(of_front_end),
            alarm: is_any_ready(of_alarm),
            pads: is_any_ready(of_pads),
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
        if let Some(pads) = &mut self.pads {
            self.pad_inputs.extend(pads.heed(has_focus));
        }
    }
}

fn is_any_ready(sources: &[PollFd<'_>]) -> bool {
    sources.iter().any(|source| !source.revents().is_empty())
}

/// The shorter of two timeouts, where `None` is for ever.
pub(super) fn sooner(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    [one, other].into_iter().flatten().min()
}
