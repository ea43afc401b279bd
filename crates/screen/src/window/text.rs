//! Text in and out: typing and the clipboard.

use super::{Event, Window};
use crate::clipboard::Paste;
use crate::error::Outcome;
use crate::{Error, Pasted};

impl Window {
    /// Whether keys also give [`Event::Typed`]. At first they do not.
    pub fn set_typing(&mut self, is_typing: bool) {
        self.keyboard.set_typing(is_typing);
    }

    /// Puts text on the clipboard, until something else is copied or the window is dropped.
    pub fn copy(&mut self, text: String) -> Result<(), Error> {
        let now = self.activity.server_time();
        Ok(self.offer.own(&self.link.conn, &self.desktop.atoms, text, now)?)
    }

    /// Asks for the clipboard's text, unless it is on its way. [`Event::Pasted`] always follows.
    pub fn paste(&mut self) -> Result<(), Error> {
        if self.paste.is_none() {
            let now = self.activity.server_time();
            self.paste = Some(Paste::begin(&self.link, &self.desktop.atoms, self.id, now)?);
        }
        Ok(())
    }

    /// What [`Event::Pasted`] announced. It can be taken once.
    pub fn take_pasted(&mut self) -> Pasted {
        std::mem::replace(&mut self.pasted, Pasted::Nothing)
    }

    pub(super) fn follow_clipboard(
        &mut self,
        event: &x11rb::protocol::Event,
    ) -> Outcome<Option<Event>> {
        self.offer.observe(&self.link.conn, &self.desktop.atoms, event)?;
        let Some(paste) = &mut self.paste else { return Ok(None) };
        let pasted = paste.observe(&self.link, &self.desktop.atoms, event)?;
        if pasted.is_none() && paste.read(&self.link, &self.desktop.atoms)? {
            self.painter.fence(&mut self.link)?;
        }
        Ok(pasted.map(|pasted| self.end_paste(pasted)))
    }

    pub(super) fn end_overdue_paste(&mut self) -> Option<Event> {
        let paste =
            self.paste.take_if(|paste| paste.timeout().is_some_and(|left| left.is_zero()))?;
        Some(self.end_paste(paste.give_up()))
    }

    fn end_paste(&mut self, pasted: Pasted) -> Event {
        (self.paste, self.pasted) = (None, pasted);
        Event::Pasted
    }
}
