//! The one loop: carry out effects, show the picture, sleep, and tell the shell what came of that.

use rustix::event::{PollFd, PollFlags};

use super::clock::now;
use super::devices::Devices;
use super::exit::Failure;
use super::signals::{Alarm, Bell};
use super::watchdog::Watchdog;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::devices::FrontEnd;
use crate::model::input::Input;
use crate::model::storage::Report;
use crate::shell::{Effect, Playable, Shell};
use crate::store::{Archive, Closed, Keeper, RecordFile};

/// Runs until the player, a signal or the server ends it, and stores the game either way.
pub(super) fn run<G: Playable>(
    mut front_end: Box<dyn FrontEnd<G>>,
    mut shell: Shell<G>,
    archive: Archive<G>,
) -> Result<(), Failure> {
    let cannot_start = |error| Problem::new(format!("cannot start: {error}"));
    let (alarm, bell) = Alarm::new().map_err(cannot_start)?;
    let speakers_bell = bell.clone();
    let keeper = Keeper::start(archive, move || bell.ring()).map_err(cannot_start)?;
    let watchdog = alarm.stop().and_then(|stop| Watchdog::start(stop, &front_end.sources()));
    let watchdog = watchdog.map_err(cannot_start)?;

    let served = serve(&mut *front_end, &mut shell, &keeper, &alarm, speakers_bell);
    // The picture goes at once, even if a lock keeps the last score waiting.
    front_end.close(&shell.showing());
    watchdog.forget_connections();
    shell.close();
    while let Some(effect) = shell.next_effect() {
        if let Effect::Store(request) = effect {
            keeper.send(request);
        }
    }
    let Closed { reports, stored, record } = keeper.finish();
    drop(watchdog);
    reports.into_iter().for_each(|report| pass_on(&mut shell, report));
    let told = |outcome: Outcome| outcome.map_err(|problem| streams::say(G::NAME, problem));
    // After a signal, it may be the watchdog that broke the connection.
    let served = if alarm.has_signal() { Ok(()) } else { told(served) };
    let outcomes = [served, told(stored), told(record.map_or(Ok(()), RecordFile::close))];
    alarm.obey_signal();
    if outcomes.contains(&Err(())) { Err(Failure::Reported) } else { Ok(()) }
}

fn serve<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    shell: &mut Shell<G>,
    keeper: &Keeper<G>,
    alarm: &Alarm,
    bell: Bell,
) -> Outcome {
    let mut devices = Devices::new(front_end, shell, bell);
    loop {
        while let Some(effect) = shell.next_effect() {
            match effect {
                Effect::Store(request) => keeper.send(request),
                Effect::Sound(occasions) => devices.play(&occasions),
                effect => front_end.carry_out(effect)?,
            }
        }
        if shell.is_closed() {
            return Ok(());
        }
        shell.set_refreshes(front_end.follow_refreshes(shell.wants_refreshes()));
        if let Some(notice) = devices.follow(front_end, shell) {
            pass_on(shell, Report::Notice(notice));
        }
        front_end.show(&shell.showing())?;
        let mut inputs = sleep(front_end, &mut devices, shell, alarm)?;
        devices.add_inputs(&mut inputs, front_end, shell)?;
        shell.wake(now(), front_end.lag(), inputs);
        if alarm.take() {
            shell.close();
        }
        keeper.reports().for_each(|report| pass_on(shell, report));
    }
}

/// Sleeps until the shell or the picture has something to do.
fn sleep<G: Playable>(
    front_end: &mut dyn FrontEnd<G>,
    devices: &mut Devices,
    shell: &Shell<G>,
    alarm: &Alarm,
) -> Outcome<Vec<Input>> {
    let mut inputs = front_end.inputs(false)?;
    let alarm = || vec![PollFd::new(alarm, PollFlags::IN)];
    let time_left = || shell.deadline().map(|deadline| deadline.saturating_sub(now()));
    if let Some(timeout) = time_left().filter(|_| shell.can_inputs_wait()) {
        // Between two frames that are close together, not watching for keys halves the wake-ups.
        devices.poll([alarm()], Some(timeout));
        inputs.extend(front_end.inputs(true)?);
        return Ok(inputs);
    }
    while inputs.is_empty() && !front_end.needs_showing() {
        devices.follow_focus(front_end.has_focus());
        let timeout = time_left().into_iter().chain(front_end.timeout()).min();
        let [is_ready, is_ringing] = devices.poll([front_end.sources(), alarm()], timeout);
        inputs = front_end.inputs(is_ready)?;
        // Mostly the server has only said that a frame has arrived, and the sleep goes on.
        if is_ringing || !is_ready {
            break;
        }
    }
    Ok(inputs)
}

/// Gives the shell a report. A notice goes to standard error too, when it is news.
pub(super) fn pass_on<G: Playable>(shell: &mut Shell<G>, report: Report<G>) {
    if let Some(problem) = shell.on_report(report) {
        streams::say(G::NAME, problem);
    }
}
