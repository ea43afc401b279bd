//! The one loop: carry out effects, show the scene, sleep, and tell the shell what came of that.

use std::os::fd::AsFd;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use xclassics_rules::Game;
use xclassics_screen::Window;

use crate::app::cli::Failure;
use crate::app::signals::Alarm;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::model::cabinet::Cabinet;
use crate::shell::{Effect, Moment, Shell};
use crate::store::{Archive, Keeper, Report};

#[cfg(any(target_os = "linux", target_os = "android", target_os = "openbsd"))]
const CLOCK: ClockId = ClockId::Boottime;
#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "openbsd")))]
const CLOCK: ClockId = ClockId::Monotonic;

/// `Instant` will not do: it stands still during a suspend.
pub(crate) fn now() -> Moment {
    Duration::try_from(clock_gettime(CLOCK)).unwrap_or_default()
}

/// Runs until the player, a signal or the server ends it, and stores the game either way.
pub(crate) fn run<C: Cabinet>(
    cabinet: &C,
    mut window: Window,
    mut shell: Shell<C>,
    archive: Archive,
) -> Result<(), Failure> {
    let cannot_start = |error| Problem::new(format!("cannot start: {error}"));
    let (alarm, bell) = Alarm::new().map_err(cannot_start)?;
    let keeper = Keeper::start::<C>(archive, bell).map_err(cannot_start)?;

    let outcome = serve(cabinet, &mut window, &mut shell, &keeper, &alarm);
    // The window goes at once, even if a lock keeps the last score waiting.
    drop(window);
    shell.close();
    while let Some(effect) = shell.next_effect() {
        if let Effect::Store(request) = effect {
            keeper.send(request);
        }
    }
    let recorded = keeper.finish(|report| on_report(&mut shell, report));
    if let Err(problem) = &recorded {
        on_report(&mut shell, Report::Notice(problem.clone()));
    }
    alarm.obey_signal();
    outcome?;
    recorded.map_err(|_| Failure::Reported)
}

fn serve<C: Cabinet>(
    cabinet: &C,
    window: &mut Window,
    shell: &mut Shell<C>,
    keeper: &Keeper<C::Game>,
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
        window.show(cabinet.scene(shell))?;
        let timeout = shell.deadline().map(|deadline| deadline.saturating_sub(now()));
        let events = match timeout {
            Some(timeout) if shell.can_events_wait() => window.doze(timeout, alarm.as_fd())?,
            _ => window.wait(timeout, alarm.as_fd())?,
        };
        shell.wake(now(), window.lag(), events);
        if alarm.take() {
            shell.close();
        }
        keeper.reports().for_each(|report| on_report(shell, report));
    }
}

/// A notice goes to standard error too, when it is news.
pub(crate) fn on_report<C: Cabinet>(shell: &mut Shell<C>, report: Report) {
    if let Some(problem) = shell.on_report(report) {
        streams::say(C::Game::NAME, problem);
    }
}
