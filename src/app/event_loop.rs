//! The one loop: carry out effects, show the picture, sleep, and tell the shell what came of that.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::clock::now;
use super::exit::Failure;
use super::signals::Alarm;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::frontend::window::GameWindow;
use crate::model::input::Input;
use crate::model::storage::Report;
use crate::shell::{Effect, Playable, Shell};
use crate::store::{Archive, Keeper};
use crate::ui::view::View;

/// Runs until the player, a signal or the server ends it, and stores the game either way.
pub(super) fn run<V: View>(
    mut window: GameWindow<V>,
    mut shell: Shell<V::Game>,
    archive: Archive,
) -> Result<(), Failure> {
    let cannot_start = |error| Problem::new(format!("cannot start: {error}"));
    let (alarm, bell) = Alarm::new().map_err(cannot_start)?;
    let keeper = Keeper::start(archive, move || bell.ring()).map_err(cannot_start)?;

    let outcome = serve(&mut window, &mut shell, &keeper, &alarm);
    // The window goes at once, even if a lock keeps the last score waiting.
    drop(window);
    shell.close();
    while let Some(effect) = shell.next_effect() {
        if let Effect::Store(request) = effect {
            keeper.send(request);
        }
    }
    let recorded = keeper.finish(|report| pass_on(&mut shell, report));
    if let Err(problem) = &recorded {
        pass_on(&mut shell, Report::Notice(problem.clone()));
    }
    alarm.obey_signal();
    outcome?;
    recorded.map_err(|_| Failure::Reported)
}

fn serve<V: View>(
    window: &mut GameWindow<V>,
    shell: &mut Shell<V::Game>,
    keeper: &Keeper<V::Game>,
    alarm: &Alarm,
) -> Outcome {
    loop {
        while let Some(effect) = shell.next_effect() {
            match effect {
                Effect::Store(request) => keeper.send(request),
                Effect::ToggleFullscreen => window.toggle_fullscreen()?,
                Effect::Zoom(zoom) => window.zoom(zoom)?,
                Effect::Repaint => window.repaint(),
            }
        }
        if shell.is_closed() {
            return Ok(());
        }
        window.show(&shell.showing())?;
        let inputs = sleep(window, shell, alarm)?;
        shell.wake(now(), window.lag(), inputs);
        if alarm.take() {
            shell.close();
        }
        keeper.reports().for_each(|report| pass_on(shell, report));
    }
}

/// Sleeps until the shell or the picture has something to do.
fn sleep<V: View>(
    window: &mut GameWindow<V>,
    shell: &Shell<V::Game>,
    alarm: &Alarm,
) -> Outcome<Vec<Input>> {
    let mut inputs = window.inputs(false)?;
    let time_left = || shell.deadline().map(|deadline| deadline.saturating_sub(now()));
    if let Some(timeout) = time_left().filter(|_| shell.can_inputs_wait()) {
        // Between two frames that are close together, not watching the window halves the wake-ups.
        poll([alarm.as_fd()], Some(timeout));
        inputs.extend(window.inputs(true)?);
        return Ok(inputs);
    }
    while inputs.is_empty() && !window.needs_showing() {
        let timeout = time_left().into_iter().chain(window.timeout()).min();
        let [has_sent, is_ringing] = poll([window.as_fd(), alarm.as_fd()], timeout);
        inputs = window.inputs(has_sent)?;
        // Mostly the server has only said that a frame has arrived, and the sleep goes on.
        if is_ringing || !has_sent {
            break;
        }
    }
    Ok(inputs)
}

/// Returns which of the sources can be read.
fn poll<const COUNT: usize>(
    sources: [BorrowedFd<'_>; COUNT],
    timeout: Option<Duration>,
) -> [bool; COUNT] {
    let mut sources = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    // An interrupted sleep is only a short one, and a dead source shows when it is read.
    let _ = rustix::event::poll(&mut sources, timeout.as_ref());
    sources.map(|source| !source.revents().is_empty())
}

/// Gives the shell a report. A notice goes to standard error too, when it is news.
pub(super) fn pass_on<G: Playable>(shell: &mut Shell<G>, report: Report) {
    if let Some(problem) = shell.on_report(report) {
        streams::say(G::NAME, problem);
    }
}
