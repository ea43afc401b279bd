//! Makes the GIFs of the Send page, each on a thread, so that the game is not held up.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use xclassics_rules::Replay;

use super::clip::{Clip, Stretch};
use crate::base::problem::{Outcome, Problem};
use crate::draw::View;
use crate::game::Playable;
use crate::run::signals::Bell;
use crate::settings::Preferences;
use crate::store::requests::Report;
use crate::store::{self, Places};

pub(crate) struct GifThreads<G: Playable> {
    /// Makes one GIF, and returns where it is.
    make: fn(Replay<G>, Preferences) -> Outcome<String>,
    started: Vec<(Replay<G>, JoinHandle<()>)>,
    outbox: Sender<Report<G>>,
    reports: Receiver<Report<G>>,
}

impl<G: Playable> GifThreads<G> {
    pub(crate) fn new<V: View<Game = G>>() -> Self {
        let (outbox, reports) = mpsc::channel();
        Self { make: make::<V>, started: Vec::new(), outbox, reports }
    }

    /// Rings when there is a report. A key that is held starts no second GIF of the same game.
    pub(in crate::run) fn start(&mut self, replay: Replay<G>, look: &Preferences, bell: &Bell) {
        self.started.retain(|(_, thread)| !thread.is_finished());
        if self.started.iter().any(|(other, _)| *other == replay) {
            return;
        }
        let make = self.make;
        let outbox = self.outbox.clone();
        let own_bell = bell.clone();
        let own_replay = replay.clone();
        let look = look.clone();
        let thread = thread::Builder::new().spawn(move || {
            let _ =
                outbox.send(make(own_replay, look).map_or_else(Report::Notice, Report::Exported));
            own_bell.ring();
        });
        match thread {
            Ok(thread) => self.started.push((replay, thread)),
            Err(error) => {
                let _ = self.outbox.send(Report::Notice(cannot_make(error)));
                bell.ring();
            }
        }
    }

    pub(in crate::run) fn reports(&self) -> impl Iterator<Item = Report<G>> {
        self.reports.try_iter()
    }

    /// Waits for those that are being made.
    pub(in crate::run) fn finish(mut self) -> Vec<Report<G>> {
        for (_, thread) in self.started.drain(..) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        self.reports().collect()
    }
}

/// No file is made until the GIF is whole.
fn make<V: View>(replay: Replay<V::Game>, preferences: Preferences) -> Outcome<String> {
    let clip = Clip::<V>::new(replay.clone(), Stretch::Ending, preferences, None)?;
    let mut gif = vec![];
    clip.write(&mut gif, |_| Ok(())).map_err(cannot_make)?;
    store::export_gif(&Places::find(), replay, &gif)
}

fn cannot_make(error: std::io::Error) -> Problem {
    Problem::new(format!("cannot make the GIF: {error}"))
}
