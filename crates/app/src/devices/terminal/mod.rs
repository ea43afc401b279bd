//! The terminal that the program was started from.

mod colours;
mod decoder;
mod environment;
mod job_control;
mod key_codes;
mod keyboard;
#[cfg(test)]
mod keyboard_tests;
mod motion;
mod paste;
mod picture;
mod program_mode;
mod screen;
mod slow_line;
mod template;
mod terminfo;
#[cfg(test)]
mod tests;
mod tty;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::{FrontEnd, pasted};
use crate::base::problem::{Outcome, Problem};
use crate::base::text::lines;
use crate::draw::grid::{At, Cell, Grid, Style};
use crate::game::Playable;
use crate::input::{Input, Lag};
use crate::session::{Effect, ViewState};
use decoder::TerminalEvent;
use environment::variable;
use job_control::{Job, JobSignal};
use key_codes::{KeyPhase, KeyReport};
use keyboard::TerminalKeyboard;
use picture::Medium;
use program_mode::ProgramMode;
use terminfo::Terminfo;
use tty::{HungUp, SizeInCells, Tty};

/// Draws a game's whole screen for so many columns and rows, or as small as it can be.
pub(crate) type GridPainter<G> = fn(&ViewState<'_, G>, usize, usize) -> Grid;

pub(crate) struct Terminal<G: Playable> {
    paint: GridPainter<G>,
    terminfo: Terminfo,
    medium: Medium,
    tty: Tty,
    job: Job,
    /// There is none while the terminal is the shell's.
    program_mode: Option<ProgramMode>,
    /// A handover is made at the next picture, once the game has been paused.
    handover: Option<Handover>,
    is_too_small: bool,
    /// A terminal that never reports the focus is taken to have it.
    has_focus: bool,
    keyboard: TerminalKeyboard,
    inputs: Vec<Input>,
}

/// What a signal has made due.
#[derive(Clone, Copy, PartialEq, Eq)]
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
    pub(crate) fn open(paint: GridPainter<G>) -> Outcome<Self> {
        if !is_at_hand() {
            let cause = "standard input and output must be a terminal; through ssh, use ssh -t";
            return Err(unusable(cause));
        }
        let tty = Tty::new(io::stdin(), io::stdout()).map_err(unusable)?;
        let terminfo = Terminfo::find(&variable("TERM").unwrap_or_default())?.at_speed(tty.baud());
        Ok(Self {
            paint,
            medium: Medium {
                depth: environment::depth(&terminfo),
                encoding: environment::encoding(),
                can_reverse: terminfo.reverse().is_some(),
            },
            terminfo,
            tty,
            job: Job::new().map_err(unusable)?,
            program_mode: None,
            handover: None,
            is_too_small: false,
            has_focus: true,
            keyboard: TerminalKeyboard::default(),
            inputs: Vec::new(),
        })
    }

    /// Where the kernel does not know the size, the environment or the terminal's entry may.
    fn size(&self) -> SizeInCells {
        let given = |name: &str| variable(name)?.parse().ok().filter(|&count| count > 0);
        let usual = self.terminfo.size();
        self.tty.size().unwrap_or_else(|| SizeInCells {
            columns: given("COLUMNS").unwrap_or(usual.columns),
            rows: given("LINES").unwrap_or(usual.rows),
        })
    }

    fn repaint(&mut self) {
        let size = self.size();
        if let Some(mode) = &mut self.program_mode {
            mode.start_afresh(size);
        }
    }

    fn on_signal(&mut self, signal: JobSignal) {
        match signal {
            JobSignal::Resized => self.repaint(),
            JobSignal::Suspend => {
                if Job::can_be_suspended() {
                    self.handover = Some(Handover::Suspend);
                }
                self.inputs.push(Input::Hidden);
            }
            JobSignal::Continued => {
                // Suspending ends in taking the terminal afresh anyway.
                if self.handover.is_none() {
                    self.handover = Some(Handover::Retake);
                }
                self.inputs.push(Input::Hidden);
            }
        }
    }

    fn on_event(&mut self, event: TerminalEvent) {
        match event {
            TerminalEvent::Key(report) => self.on_key(&report),
            TerminalEvent::Protocol { has_releases } => {
                self.inputs.push(Input::HasReleases(has_releases))
            }
            TerminalEvent::Pasted(text) => self.inputs.push(pasted(text)),
            TerminalEvent::FocusGained => self.has_focus = true,
            TerminalEvent::FocusLost => {
                self.has_focus = false;
                self.inputs.push(Input::FocusLost);
            }
            TerminalEvent::Answer => {}
        }
    }

    fn on_key(&mut self, report: &KeyReport) {
        // The kernel does not know Ctrl-C and Ctrl-Z once the terminal spells them out.
        let signal = keyboard::control_byte(report).and_then(|byte| self.tty.signal_for(byte));
        match (signal, report.phase) {
            (Some(signal), KeyPhase::Down) => Job::signal(signal),
            (Some(_), KeyPhase::Repeat) => {}
            (_, KeyPhase::Up) => self.inputs.extend(self.keyboard.inputs(report)),
            (None, KeyPhase::Down | KeyPhase::Repeat) | (_, KeyPhase::Tap) => {
                if !self.is_too_small {
                    self.has_focus = true;
                    self.inputs.extend(self.keyboard.inputs(report));
                }
            }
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

    fn show(&mut self, state: &ViewState<'_, G>) -> Outcome {
        let handover = self.handover.take();
        if handover.is_some() {
            self.program_mode = None;
        }
        let is_shut_out = self.program_mode.is_none() && self.tty.is_in_background();
        if handover == Some(Handover::Suspend) || is_shut_out {
            self.job.suspend();
            // The loop goes round first: it may have been `kill` that woke the job, and not `fg`.
            self.inputs.push(Input::Hidden);
            return Ok(());
        }
        self.keyboard.follow(state.keys);
        let size = match &self.program_mode {
            Some(mode) => mode.size(),
            None => self.size(),
        };
        let mut grid = (self.paint)(state, size.columns, size.rows);
        let needed = size_of_grid(&grid);
        let mut mode = match self.program_mode.take() {
            Some(mode) => mode,
            None => {
                let encoding = self.medium.encoding;
                ProgramMode::begin(&mut self.tty, &self.terminfo, encoding, size, needed.rows)
                    .map_err(unusable)?
            }
        };
        let was_too_small = self.is_too_small;
        self.is_too_small = size.columns < needed.columns || size.rows < needed.rows;
        if self.is_too_small {
            let smallest = size_of_grid(&(self.paint)(state, 0, 0));
            grid = too_small_message(size, smallest);
            if !was_too_small {
                self.inputs.push(Input::Hidden);
            }
        }
        let picture = self.medium.picture(&grid, state.look.theme);
        mode.show(picture, &self.terminfo);
        self.program_mode = Some(mode);
        Ok(())
    }

    fn sources(&self) -> Vec<PollFd<'_>> {
        let mut sources = match &self.program_mode {
            Some(mode) => mode.sources(),
            None => Vec::new(),
        };
        sources.push(PollFd::new(&self.job, PollFlags::IN));
        sources
    }

    fn inputs(&mut self, is_ready: bool) -> Outcome<Vec<Input>> {
        if is_ready {
            for signal in self.job.take_signals() {
                self.on_signal(signal);
            }
        }
        if let Some(mode) = &mut self.program_mode {
            match mode.exchange(is_ready) {
                Ok(events) => {
                    for event in events {
                        self.on_event(event);
                    }
                }
                Err(HungUp) => self.inputs.push(Input::Closed),
            }
        }
        Ok(std::mem::take(&mut self.inputs))
    }

    fn needs_showing(&self) -> bool {
        self.program_mode.as_ref().is_none_or(ProgramMode::needs_showing)
    }

    fn timeout(&self) -> Option<Duration> {
        let deadline = self.program_mode.as_ref()?.deadline()?;
        Some(deadline.saturating_duration_since(Instant::now()))
    }

    fn lag(&self) -> Lag {
        self.program_mode.as_ref().map(ProgramMode::lag).unwrap_or_default()
    }

    fn is_remote(&self) -> bool {
        environment::is_over_ssh(environment::is_set)
    }

    fn has_focus(&self) -> bool {
        self.has_focus && self.program_mode.is_some()
    }

    fn close(self: Box<Self>, last: &ViewState<'_, G>) {
        if let Some(mode) = self.program_mode
            && let Some(line) = &last.status.farewell
        {
            mode.end_with(line);
        }
    }
}

fn size_of_grid(grid: &Grid) -> SizeInCells {
    SizeInCells { columns: grid.rows().next().map_or(0, <[Cell]>::len), rows: grid.rows().count() }
}

/// What is shown in place of a picture that does not fit.
fn too_small_message(size: SizeInCells, needed: SizeInCells) -> Grid {
    let text = [
        format!("This needs {} columns and {} rows.", needed.columns, needed.rows),
        format!("The terminal has {} and {}.", size.columns, size.rows),
        "Enlarge it, or press Ctrl-C to save and quit.".to_owned(),
    ];
    let columns = size.columns.clamp(1, needed.columns);
    let rows = size.rows.min(needed.rows);
    let mut grid = Grid::new(columns as i32, rows as i32);
    let wrapped = text.iter().flat_map(|sentence| lines(sentence, columns));
    for (line, row) in wrapped.zip(0..) {
        grid.print(At { row, column: 0 }, &line, Style::PLAIN);
    }
    grid
}

fn unusable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot play in the terminal: {cause}"))
}
