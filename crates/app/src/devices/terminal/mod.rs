//! The terminal that the program was started from.

mod colours;
mod farewell;
mod job;
mod keys;
mod line;
mod motion;
mod paste;
mod picture;
mod screen;
mod session;
mod size;
mod stand_ins;
mod template;
mod terminfo;
#[cfg(test)]
mod tests;
mod too_small;
mod tty;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::FrontEnd;
use super::pasted::input_of;
use crate::base::problem::{Outcome, Problem};
use crate::model::input::{Input, is_for_typing};
use crate::model::lag::Lag;
use crate::shell::{Effect, Playable, Showing};
use crate::ui::grid::Grid;
use colours::Depth;
use job::{Job, Notice};
use keys::Event;
use picture::{Encoding, Medium};
use session::Session;
use size::Size;
use stand_ins::StandIns;
use terminfo::Terminfo;
use tty::{HungUp, Tty};

/// The variables that can name the locale of characters, the strongest first.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];
const SSH_VARIABLES: [&str; 3] = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];

/// Draws a game's whole screen.
pub(crate) type Painter<G> = fn(&Showing<'_, G>) -> Grid;

pub(crate) struct Terminal<G: Playable> {
    paint: Painter<G>,
    terminfo: Terminfo,
    medium: Medium,
    tty: Tty,
    job: Job,
    /// `None` while the terminal is the shell's.
    session: Option<Session>,
    /// It is made at the next picture, once the game has been paused.
    handover: Option<Handover>,
    is_too_small: bool,
    /// A terminal that never reports the focus is taken to have it.
    has_focus: bool,
    stand_ins: StandIns,
    inputs: Vec<Input>,
}

/// What a signal has made due. The greater includes the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Handover {
    /// Giving the terminal back, and taking it afresh.
    Retake,
    Suspend,
}

/// Whether there is a terminal to play on.
pub(crate) fn is_at_hand() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl<G: Playable> Terminal<G> {
    /// The terminal is left as it is until the first picture.
    pub(crate) fn open(paint: Painter<G>) -> Outcome<Self> {
        if !is_at_hand() {
            let cause = "standard input and output must be a terminal; through ssh, use ssh -t";
            return Err(unusable(cause));
        }
        let tty = Tty::new(io::stdin(), io::stdout()).map_err(unusable)?;
        let terminfo = Terminfo::find(&variable("TERM").unwrap_or_default())?.at_speed(tty.baud());
        let depth = match variable("NO_COLOR") {
            Some(_) => Depth::None,
            None => Depth::of(&terminfo, &variable("COLORTERM").unwrap_or_default()),
        };
        let locale = LOCALE_VARIABLES.into_iter().find_map(variable).unwrap_or_default();
        Ok(Self {
            paint,
            medium: Medium {
                depth,
                encoding: Encoding::of(&locale),
                can_reverse: terminfo.reverse().is_some(),
            },
            terminfo,
            tty,
            job: Job::new().map_err(unusable)?,
            session: None,
            handover: None,
            is_too_small: false,
            has_focus: true,
            stand_ins: StandIns::default(),
            inputs: Vec::new(),
        })
    }

    /// Where the kernel does not know it, the environment or the entry may.
    fn size(&self) -> Size {
        let given = |name: &str| variable(name)?.parse().ok().filter(|&it| it > 0);
        let usual = self.terminfo.size();
        self.tty.size().unwrap_or_else(|| Size {
            columns: given("COLUMNS").unwrap_or(usual.columns),
            rows: given("LINES").unwrap_or(usual.rows),
        })
    }

    fn repaint(&mut self) {
        let size = self.size();
        self.session.iter_mut().for_each(|session| session.start_afresh(size));
    }

    fn on_notice(&mut self, notice: Notice) {
        let handover = match notice {
            Notice::Resized => return self.repaint(),
            Notice::Suspend => Job::can_be_suspended().then_some(Handover::Suspend),
            Notice::Continued => Some(Handover::Retake),
        };
        self.handover = self.handover.max(handover);
        self.inputs.push(Input::Hidden);
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Key(key, chord) if !self.is_too_small => {
                self.has_focus = true;
                let press = self.stand_ins.press(key, chord);
                let typed = key.character().filter(|_| is_for_typing(press));
                self.inputs.push(Input::Key(press));
                self.inputs.extend(typed.map(Input::Typed));
            }
            Event::Pasted(pasted) => self.inputs.push(input_of(pasted)),
            Event::FocusGained => self.has_focus = true,
            Event::FocusLost => {
                self.has_focus = false;
                self.inputs.push(Input::FocusLost);
            }
            Event::Key(..) | Event::Answer => {}
        }
    }
}

impl<G: Playable> FrontEnd<G> for Terminal<G> {
    fn carry_out(&mut self, effect: Effect<G>) -> Outcome {
        if let Effect::Repaint = effect {
            self.repaint();
        }
        Ok(())
    }

    fn show(&mut self, showing: &Showing<'_, G>) -> Outcome {
        let handover = self.handover.take();
        if handover.is_some() {
            self.session = None;
        }
        let is_shut_out = self.session.is_none() && self.tty.is_in_background();
        if handover == Some(Handover::Suspend) || is_shut_out {
            self.job.suspend();
            // The loop goes round first: it may have been `kill` that woke the job, and not `fg`.
            self.inputs.push(Input::Hidden);
            return Ok(());
        }
        self.stand_ins = StandIns::beside(showing.keys);
        let mut grid = (self.paint)(showing);
        let needed = Size::of(&grid);
        let mut session = match self.session.take() {
            Some(session) => session,
            None => {
                let (size, encoding) = (self.size(), self.medium.encoding);
                Session::begin(&mut self.tty, &self.terminfo, encoding, size, needed.rows)
                    .map_err(unusable)?
            }
        };
        let size = session.size();
        let was_too_small = self.is_too_small;
        self.is_too_small = size.columns < needed.columns || size.rows < needed.rows;
        if self.is_too_small {
            grid = too_small::message(size, needed);
            self.inputs.extend((!was_too_small).then_some(Input::Hidden));
        }
        let picture = self.medium.picture(&grid, showing.look.theme);
        // Drawing then needs no more memory.
        drop(grid);
        session.show(picture, &self.terminfo);
        self.session = Some(session);
        Ok(())
    }

    fn sources(&self) -> Vec<PollFd<'_>> {
        let of_session = self.session.iter().flat_map(Session::sources);
        of_session.chain([PollFd::new(&self.job, PollFlags::IN)]).collect()
    }

    fn inputs(&mut self, is_ready: bool) -> Outcome<Vec<Input>> {
        if is_ready {
            self.job.take_notices().into_iter().for_each(|notice| self.on_notice(notice));
        }
        match self.session.as_mut().map_or(Ok(Vec::new()), |session| session.exchange(is_ready)) {
            Ok(events) => events.into_iter().for_each(|event| self.on_event(event)),
            Err(HungUp) => self.inputs.push(Input::Closed),
        }
        Ok(std::mem::take(&mut self.inputs))
    }

    fn needs_showing(&self) -> bool {
        self.session.as_ref().is_none_or(Session::needs_showing)
    }

    fn timeout(&self) -> Option<Duration> {
        Some(self.session.as_ref()?.deadline()?.saturating_duration_since(Instant::now()))
    }

    fn lag(&self) -> Lag {
        self.session.as_ref().map(Session::lag).unwrap_or_default()
    }

    fn is_remote(&self) -> bool {
        SSH_VARIABLES.into_iter().any(|name| variable(name).is_some())
    }

    fn has_focus(&self) -> bool {
        self.has_focus && self.session.is_some()
    }

    fn close(self: Box<Self>, last: &Showing<'_, G>) {
        if let Some((session, line)) = self.session.zip(farewell::line(last)) {
            session.end_with(&line);
        }
    }
}

/// One that is empty counts as not set.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

fn unusable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot play in the terminal: {cause}"))
}
