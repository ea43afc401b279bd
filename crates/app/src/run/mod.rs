//! The one loop: carry out effects, show the picture, sleep, and tell the session what came of that.

mod clock;
mod devices;
pub(crate) mod gifs;
mod signals;
mod watchdog;

pub(crate) use clock::now;
pub(crate) use signals::survive_file_size_limit;

use rustix::event::{PollFd, PollFlags};

use crate::base::problem::Outcome;
use crate::base::streams;
use crate::devices::FrontEnd;
use crate::game::Playable;
use crate::input::Input;
use crate::session::{Effect, Session};
use crate::store::requests::{Report, Request};
use crate::store::{Closed, RecordFile, Store, StoreThread};
use devices::Devices;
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
    let cannot_start = |error| streams::say(G::NAME, format!("cannot start: {error}"));
    let (alarm, bell) = Alarm::new().map_err(cannot_start).ok()?;
    let stores_bell = bell.clone();
    let thread =
        StoreThread::start(store, move || stores_bell.ring()).map_err(cannot_start).ok()?;
    let watchdog = alarm.stop().and_then(|stop| Watchdog::start(stop, &front_end.sources()));
    let watchdog = watchdog.map_err(cannot_start).ok()?;

    let served = serve(&mut *front_end, &mut session, &thread, &mut gifs, &alarm, &bell);
    session.close();
    while let Some(effect) = session.next_effect() {
        match effect {
            Effect::Store(Request::Read(_)) => {}
            Effect::Store(request) => thread.send(request),
            Effect::Gif(replay) => gifs.start(*replay, session.preferences(), &bell),
            _ => {}
        }
    }
    // The picture goes at once, even if a lock keeps the last score waiting.
    front_end.close(&session.view_state());
    watchdog.forget_connections();
    let Closed { mut reports, stored, record } = thread.finish();
    reports.extend(gifs.finish());
    drop(watchdog);
    reports.into_iter().for_each(|report| pass_on(&mut session, report));
    let told = |outcome: Outcome| outcome.map_err(|problem| streams::say(G::NAME, problem));
    // After a signal, it may be the watchdog that broke the connection.
    let served = if alarm.has_signal() { Ok(()) } else { told(served) };
    let outcomes = [served, told(stored), told(record.map_or(Ok(()), RecordFile::close))];
    alarm.obey_signal();
    outcomes.iter().all(Result::is_ok).then_some(())
}

fn serve<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    session: &mut Session<G>,
    thread: &StoreThread<G>,
    gifs: &mut GifThreads<G>,
    alarm: &Alarm,
    bell: &Bell,
) -> Outcome {
    let mut devices = Devices::new(front_end, session, bell.clone());
    loop {
        while let Some(effect) = session.next_effect() {
            match effect {
                Effect::Store(request) => thread.send(request),
                Effect::Sound(occasions) => devices.play(&occasions),
                Effect::Gif(replay) => gifs.start(*replay, session.preferences(), bell),
                effect => front_end.carry_out(effect)?,
            }
        }
        if session.is_closed() {
            return Ok(());
        }
        session.set_refreshes(front_end.follow_refreshes(session.wants_refreshes()));
        if let Some(notice) = devices.follow(front_end, session) {
            pass_on(session, Report::Notice(notice));
        }
        front_end.show(&session.view_state())?;
        let mut inputs = sleep(front_end, &mut devices, session, alarm)?;
        devices.add_inputs(&mut inputs, front_end, session)?;
        session.wake(now(), front_end.lag(), inputs);
        if alarm.has_signal() {
            session.close();
        }
        thread.reports().chain(gifs.reports()).for_each(|report| pass_on(session, report));
    }
}

/// Sleeps until the session or the picture has something to do.
fn sleep<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    devices: &mut Devices,
    session: &Session<G>,
    alarm: &Alarm,
) -> Outcome<Vec<Input>> {
    let sources = || vec![PollFd::new(alarm, PollFlags::IN)];
    let time_left = || session.deadline().map(|deadline| deadline.saturating_sub(now()));
    if let Some(timeout) = time_left().filter(|_| session.can_inputs_wait()) {
        // Between two frames that are close together, not watching for keys halves the wake-ups.
        if devices.poll([sources()], Some(timeout)) == [true] {
            alarm.silence();
        }
        return front_end.inputs(true);
    }
    let mut inputs = front_end.inputs(false)?;
    while inputs.is_empty() && !front_end.needs_showing() {
        devices.follow_focus(front_end.has_focus());
        let timeout = time_left().into_iter().chain(front_end.timeout()).min();
        let [is_ready, is_ringing] = devices.poll([front_end.sources(), sources()], timeout);
        inputs = front_end.inputs(is_ready)?;
        if is_ringing {
            alarm.silence();
        }
        // Mostly the server has only said that a frame has arrived, and the sleep goes on.
        if is_ringing || !is_ready {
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
