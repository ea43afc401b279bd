//! What the player has been told.

use std::time::Duration;

use crate::base::problem::Notice;

use crate::input::Moment;

const MOST_KEPT: usize = 50;
/// On a screen with only one line for them, each line of the notices is shown for so long.
const TURN: Duration = Duration::from_millis(2500);
/// After so many turns the line rests, and so does the program.
const MOST_TURNS: u32 = 12;

#[derive(Default)]
pub(super) struct Notices {
    /// These notices stay until the player goes on from a prompt or a pause. The oldest are first.
    pub(super) on_show: Vec<Notice>,
    /// Every notice so far, with whole paths, for the page that lists them.
    pub(super) all: Vec<String>,
    /// When the latest notice came. It is `None` until the clock has been asked.
    since: Option<Moment>,
}

impl Notices {
    /// Returns whether it was not on show already.
    pub(super) fn add(&mut self, notice: Notice) -> bool {
        let is_new = !self.on_show.contains(&notice);
        if is_new {
            let in_full = match &notice {
                Notice::Fault(problem) => problem.to_string(),
                Notice::News(text) => text.clone(),
            };
            keep(&mut self.all, in_full);

            keep(&mut self.on_show, notice);
            self.since = None;
        }
        is_new
    }

    pub(super) fn note_time(&mut self, now: Moment) {
        self.since.get_or_insert(now);
    }

    /// How many turns have passed, or `None` once they are over.
    pub(super) fn turn(&self, now: Moment) -> Option<u32> {
        let turn = now.saturating_sub(self.since.unwrap_or(now)).div_duration_f64(TURN) as u32;
        (turn < MOST_TURNS).then_some(turn)
    }

    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        let turn = self.turn(now).filter(|_| !self.on_show.is_empty())?;
        Some(self.since.unwrap_or(now) + TURN * (turn + 1))
    }

    pub(super) fn dismiss(&mut self) {
        self.on_show.clear();
    }
}

fn keep<T: PartialEq>(list: &mut Vec<T>, new: T) {
    list.retain(|known| *known != new);
    list.push(new);
    list.drain(..list.len().saturating_sub(MOST_KEPT));
}
