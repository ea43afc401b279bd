//! The one loop: carry out effects, show the picture, sleep, and tell the session what came of
//! that.

mod clock;
mod devices;
pub(crate) mod gifs;
mod signals;
mod watchdog;

pub(crate) use clock::now;
pub(crate) use signals::survive_file_size_limit;

use std::io;

use crate::base::problem::Outcome;
use crate::base::streams;
use crate::devices::FrontEnd;
use crate::game::Playable;
use crate::input::Input;
use crate::session::{Effect, Session};
use crate::store::requests::{Report, Request};
use crate::store::{Closed, Store, StoreThread};
use devices::{Devices, sooner};
use gifs::GifThreads;
use signals::{Alarm, Bell};
use watchdog::Watchdog;

/// Runs until the player, a signal or the server ends it, and stores the game either way.
/// Returns `None` if something failed, which has then been said.
pub(crate) fn run<G: Playable>(
    mut front_end: Box<dyn FrontEnd<G>>,
    mut session: Session<G>,
    store: Store<G>,
    mut gifs: GifThreads<G>,
) -> Option<()> {
    let Companions { alarm, bell, store, watchdog } = match Companions::start(&*front_end, store) {
        Ok(companions) => companions,
        Err(error) => {
            streams::say(G::NAME, format!("cannot start: {error}"));
            return None;
        }
    };
    let served = serve(&mut *front_end, &mut session, &store, &mut gifs, &alarm, &bell);

    session.close();
    carry_out_last_effects(&mut session, &store, &mut gifs, &bell);
    // The picture goes at once, even if a lock keeps the last score waiting.
    front_end.close(&session.view_state());
    watchdog.forget_connections();
    let Closed { mut reports, stored, record } = store.finish();
    reports.extend(gifs.finish());
    drop(watchdog);
    for report in reports {
        pass_on(&mut session, report);
    }

    let mut has_failed = false;
    let mut tell = |outcome: Outcome| {
        if let Err(problem) = outcome {
            streams::say(G::NAME, problem);
            has_failed = true;
        }
    };
    // After a signal, it may be the watchdog that broke the connection.
    if !alarm.has_signal() {
        tell(served);
    }
    tell(stored);
    if let Some(record) = record {
        tell(record.close());
    }
    alarm.obey_signal();
    if has_failed { None } else { Some(()) }
}

/// The threads that run beside the loop, and the alarm by which they and signals wake it.
struct Companions<G: Playable> {
    alarm: Alarm,
    bell: Bell,
    store: StoreThread<G>,
    watchdog: Watchdog,
}

impl<G: Playable> Companions<G> {
    fn start(front_end: &dyn FrontEnd<G>, store: Store<G>) -> io::Result<Self> {
        let (alarm, bell) = Alarm::new()?;
        let stores_bell = bell.clone();
        let store = StoreThread::start(store, move || stores_bell.ring())?;
        let watchdog = Watchdog::start(alarm.stop_signals()?, &front_end.sources())?;
        Ok(Self { alarm, bell, store, watchdog })
    }
}

/// Carries out those of a closed session's effects that may leave a file behind.
fn carry_out_last_effects<G: Playable>(
    session: &mut Session<G>,
    store: &StoreThread<G>,
    gifs: &mut GifThreads<G>,
    bell: &Bell,
) {
    while let Some(effect) = session.next_effect() {
        match effect {
            Effect::Store(Request::Read(_)) => {}
            Effect::Store(request) => store.send(request),
            Effect::Gif(replay) => gifs.start(*replay, session.preferences(), bell),
            _ => {}
        }
    }
}

/// The loop itself. It ends when the session has closed, or the front end has failed.
fn serve<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    session: &mut Session<G>,
    store: &StoreThread<G>,
    gifs: &mut GifThreads<G>,
    alarm: &Alarm,
    bell: &Bell,
) -> Outcome {
    let mut devices = Devices::new(front_end, session, bell.clone());
    loop {
        while let Some(effect) = session.next_effect() {
            match effect {
                Effect::Store(request) => store.send(request),
                Effect::Sound(occasions) => devices.play(&occasions),
                Effect::Gif(replay) => gifs.start(*replay, session.preferences(), bell),
                effect => front_end.carry_out(effect)?,
            }
        }
        if session.is_closed() {
            return Ok(());
        }
        session.set_refreshes(front_end.follow_refreshes(session.wants_refreshes()));
        let sound_problem = devices.follow(front_end, session);
        if let Some(problem) = session.note_sound_problem(sound_problem) {
            streams::say(G::NAME, problem);
        }
        front_end.show(&session.view_state())?;
        let mut inputs = sleep(front_end, &mut devices, session, alarm)?;
        devices.add_inputs(&mut inputs, front_end, session)?;
        session.wake(now(), front_end.lag(), inputs);
        if alarm.has_signal() {
            session.close();
        }
        for report in store.reports().chain(gifs.reports()) {
            pass_on(session, report);
        }
    }
}

/// Sleeps until the session or the picture has something to do.
fn sleep<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    devices: &mut Devices,
    session: &Session<G>,
    alarm: &Alarm,
) -> Outcome<Vec<Input>> {
    let time_left = || session.deadline().map(|deadline| deadline.saturating_sub(now()));
    if session.can_inputs_wait()
        && let Some(timeout) = time_left()
    {
        // Between two frames that are close together, not watching for keys halves the wake-ups.
        let ready = devices.sleep(&[], alarm, Some(timeout));
        if ready.alarm {
            alarm.silence();
        }
        return front_end.inputs(true);
    }
    let mut inputs = front_end.inputs(false)?;
    while inputs.is_empty() && !front_end.needs_showing() {
        devices.follow_focus(front_end.has_focus());
        let timeout = sooner(time_left(), front_end.timeout());
        let ready = devices.sleep(&front_end.sources(), alarm, timeout);
        inputs = front_end.inputs(ready.front_end)?;
        if ready.alarm {
            alarm.silence();
        }
        // Mostly the server has only said that a frame has arrived, and the sleep goes on.
        if ready.alarm || !ready.front_end {
            break;
        }
    }
    Ok(inputs)
}

/// Gives the session a report. A notice goes to standard error too, when it is news.
pub(crate) fn pass_on<G: Playable>(session: &mut Session<G>, report: Report<G>) {
    if let Some(problem) = session.on_report(report) {
        streams::say(G::NAME, problem);
    }
}
