//! Learning of the monitor's refreshes, through the Present extension.
//!
//! Only one is asked for at a time, and that request follows a frame. So an answer that comes soon
//! shows both that the link is fast and that the server has kept up.

use std::time::{Duration, Instant};

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::present::{self, ConnectionExt, EventMask};
use x11rb::protocol::xproto::Window;

use crate::connection::Conn;
use crate::error::Outcome;

/// An answer that takes longer would give too few pictures to be of use.
const LATE: Duration = Duration::from_millis(30);
/// A busy machine is late now and then. A slow link always is.
const MOST_LATE_IN_A_ROW: u32 = 3;
/// The time between two tries on a link that has been found slow.
const REST: Duration = Duration::from_secs(1);

pub(crate) struct Refreshes {
    /// The window whose refreshes are asked for, or `None` if the server lacks the extension.
    window: Option<Window>,
    pub(crate) are_wanted: bool,
    pace: RefreshPace,
}

impl Refreshes {
    pub(super) fn new(conn: &Conn, window: Window) -> Outcome<Self> {
        let has_extension = conn.extension_information(present::X11_EXTENSION_NAME)?.is_some();
        if has_extension {
            conn.present_select_input(conn.generate_id()?, window, EventMask::COMPLETE_NOTIFY)?;
        }
        Ok(Self {
            window: has_extension.then_some(window),
            are_wanted: false,
            pace: RefreshPace::default(),
        })
    }

    /// Whether refreshes are wanted, and come soon enough to draw by.
    pub(crate) fn are_flowing(&self) -> bool {
        self.are_wanted && self.pace.is_steady(Instant::now())
    }

    /// Whether a refresh has come since the last frame.
    pub(super) fn has_come(&self) -> bool {
        self.are_wanted && self.pace.state == RequestState::Answered
    }

    pub(crate) fn observe(&mut self, event: &Event) {
        if let Event::PresentCompleteNotify(_) = event {
            self.pace.answer(Instant::now());
        }
    }

    /// Asks for the next refresh, if that is wanted and due.
    pub(super) fn ask(&mut self, conn: &Conn) -> Outcome {
        if let Some(window) = self.window
            && self.are_wanted
            && self.pace.ask(Instant::now())
        {
            // This asks for the next refresh whose count is a multiple of one, which any is.
            conn.present_notify_msc(window, 0, 0, 1, 0)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum RequestState {
    #[default]
    Untried,
    Asked(Instant),
    Answered,
    RestingSince(Instant),
}

/// When to ask, and how well the answers come.
#[derive(Default)]
struct RefreshPace {
    state: RequestState,
    /// How many more answers may be late. It takes one in time to earn any.
    credit: u32,
}

impl RefreshPace {
    fn is_steady(&self, now: Instant) -> bool {
        match self.state {
            RequestState::Asked(then) => now - then < LATE * self.credit,
            _ => self.credit > 0,
        }
    }

    /// Returns whether it is time to ask.
    fn ask(&mut self, now: Instant) -> bool {
        let is_due = match self.state {
            RequestState::Untried | RequestState::Answered => true,
            RequestState::Asked(_) => false,
            RequestState::RestingSince(then) => now - then >= REST,
        };
        if is_due {
            self.state = RequestState::Asked(now);
        }
        is_due
    }

    fn answer(&mut self, now: Instant) {
        let RequestState::Asked(then) = self.state else { return };
        let is_late = now - then > LATE;
        self.credit = if is_late { self.credit.saturating_sub(1) } else { MOST_LATE_IN_A_ROW };
        self.state =
            if self.credit > 0 { RequestState::Answered } else { RequestState::RestingSince(now) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asks whenever it may, and is answered after each of so many milliseconds. Returns whether it
    /// was steady after each, and how many milliseconds it rested before.
    fn run<const N: usize>(delays: [u64; N]) -> [(bool, u128); N] {
        let mut pace = RefreshPace::default();
        let mut now = Instant::now();
        delays.map(|delay| {
            let ready = now;
            while !pace.ask(now) {
                now += Duration::from_millis(25);
            }
            let rest = now - ready;
            now += Duration::from_millis(delay);
            pace.answer(now);
            (pace.is_steady(now), rest.as_millis())
        })
    }

    #[test]
    fn a_slow_link_is_never_steady_and_is_tried_once_a_second() {
        assert_eq!(run([50, 50, 50]), [(false, 0), (false, 1000), (false, 1000)]);
    }

    #[test]
    fn it_takes_three_late_answers_in_a_row_to_fall_back_and_one_in_time_to_return() {
        let steady = run([16, 50, 50, 16, 50, 50, 50, 16]).map(|(is_steady, _)| is_steady);
        assert_eq!(steady, [true, true, true, true, true, true, false, true]);
    }

    #[test]
    fn an_answer_that_never_comes_is_not_waited_for_or_asked_for_again() {
        let mut pace = RefreshPace::default();
        let now = Instant::now();
        pace.ask(now);
        pace.answer(now);
        pace.ask(now);
        assert!(pace.is_steady(now + LATE));
        assert!(!pace.is_steady(now + 4 * LATE) && !pace.ask(now + 9 * REST));
    }
}
