//! The clipboard, by the ICCCM. Long texts go in pieces, and nothing waits for the other side until
//! the window closes.

mod offer;
mod paste;

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Timestamp, Window};

use crate::Pasted;
use crate::connection::Conn;
use crate::desktop::Atoms;
use crate::error::Outcome;
use crate::link::Link;
use offer::Offer;
use paste::PendingPaste;

/// How long a clipboard manager may keep the program from ending.
const LONGEST_HANDOVER: Duration = Duration::from_secs(2);

pub(crate) struct Clipboard {
    window: Window,
    offer: Offer,
    paste: Option<PendingPaste>,
}

impl Clipboard {
    pub(crate) fn new(window: Window) -> Self {
        Self { window, offer: Offer::new(window), paste: None }
    }

    pub(crate) fn copy(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        text: String,
        now: Timestamp,
    ) -> Outcome {
        self.offer.open(conn, atoms, text, now)
    }

    /// Asks for the text, unless it is on its way.
    pub(crate) fn paste(&mut self, link: &Link, atoms: &Atoms, now: Timestamp) -> Outcome {
        if self.paste.is_none() {
            self.paste = Some(PendingPaste::begin(link, atoms, self.window, now)?);
        }
        Ok(())
    }

    /// Returns the outcome of a paste, if this event ends one.
    pub(crate) fn observe(
        &mut self,
        link: &mut Link,
        atoms: &Atoms,
        event: &Event,
    ) -> Outcome<Option<Pasted>> {
        self.offer.observe(link, atoms, event)?;
        let Some(paste) = &mut self.paste else { return Ok(None) };
        let pasted = paste.observe(link, atoms, event)?;
        if pasted.is_some() {
            self.paste = None;
        } else {
            paste.read(link, atoms)?;
        }
        Ok(pasted)
    }

    /// How long until a paste is overdue.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.paste.as_ref().and_then(PendingPaste::timeout)
    }

    pub(crate) fn end_overdue_paste(&mut self) -> Option<Pasted> {
        let paste = self.paste.take_if(|paste| paste.timeout() == Some(Duration::ZERO))?;
        Some(paste.give_up())
    }

    /// Lets a clipboard manager take our text. If there is none, the server says so at once.
    pub(crate) fn hand_over(&mut self, link: &mut Link, atoms: &Atoms, now: Timestamp) -> Outcome {
        let began = Instant::now();
        self.offer.ask_to_be_saved(&link.conn, atoms, now)?;
        while self.offer.is_open()
            && let Some(left) = LONGEST_HANDOVER.checked_sub(began.elapsed())
        {
            link.conn.flush()?;
            match link.next_event()? {
                Some(Event::SelectionNotify(answer))
                    if answer.selection == atoms.CLIPBOARD_MANAGER =>
                {
                    break;
                }
                Some(event) => self.offer.observe(link, atoms, &event)?,
                None => link.conn.stream().wait_for_input(left),
            }
        }
        Ok(())
    }
}
