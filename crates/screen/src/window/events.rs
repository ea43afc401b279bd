//! From the server's many events to a few of our own.

use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, Visibility};
use x11rb::protocol::{ErrorKind, Event as XEvent};

use super::Window;
use crate::error::Outcome;
use crate::server::Manager;
use crate::{KeyPress, Pointer, PointerAction};

/// What the owner of a window has to deal with. Exposure and resizing are dealt with for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key other than a modifier went down.
    Key(KeyPress),
    /// The window was unmapped, iconified, rolled up, wholly covered or left on another workspace,
    /// or another client, such as a screen locker, has held the keyboard for 300 ms.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The user wants it closed, or it has been destroyed.
    Closed,
    /// A key went up. This is its first press, whatever the modifiers and the layout are now. If it
    /// went up while the focus was elsewhere, this comes when the focus returns.
    KeyUp(KeyPress),
    /// The [`Event::Key`] before this one typed a character. See [`Window::set_typing`].
    Typed(char),
    /// The pointer did something.
    Pointer(Pointer),
    /// [`Window::paste`] has its answer, which [`Window::take_pasted`] gives.
    Pasted,
    /// [`Window::scale`] or [`Window::is_fullscreen`] has changed.
    Resized,
}

impl Window {
    /// Takes all that has arrived. Returns whether anything had, even if it made no event.
    pub(super) fn take_events(&mut self, events: &mut Vec<Event>) -> Outcome<bool> {
        let mut any = false;
        while let Some(event) = self.link.next_event()? {
            any = true;
            self.keyboard.observe(&event);
            self.painter.refreshes.observe(&event);
            self.wm_state.observe(&event, &self.desktop);
            self.surroundings.observe(&event, &mut self.desktop);
            self.follow_time(&event)?;
            self.collect_answers(events)?;
            events.extend(self.follow_focus(&event)?);
            events.extend(self.follow_clipboard(&event)?);
            events.extend(self.translate(event)?);
            self.ask_questions()?;
            self.keyboard.report(events);
        }
        Ok(any)
    }

    fn collect_answers(&mut self, events: &mut Vec<Event>) -> Outcome {
        if let Some(state) = self.wm_state.answer(&self.link, &self.desktop)? {
            events.extend(state.is_hidden.then_some(Event::Hidden));
            self.note_fullscreen(state.is_fullscreen)?;
        }
        let had_manager = self.desktop.manager != Manager::None;
        if let Some(corner) = self.surroundings.answer(&self.link, &mut self.desktop)? {
            self.rect = self.rect.size().at(corner);
            if had_manager && self.desktop.manager == Manager::None {
                self.take_focus()?;
            }
            if self.surroundings.is_current() {
                self.suit_surroundings()?;
            }
        }
        Ok(())
    }

    /// Asks about whatever has gone stale. The fence's return shows that the answers are in.
    pub(super) fn ask_questions(&mut self) -> Outcome {
        let asked = [
            self.wm_state.ask(&self.link, &self.desktop, self.id)?,
            self.surroundings.ask(&self.link, &self.desktop, self.id)?,
            self.keyboard.refresh(&self.link)?,
        ];
        if asked.contains(&true) {
            self.painter.fence(&mut self.link)?;
        }
        Ok(())
    }

    fn translate(&mut self, event: XEvent) -> Outcome<Option<Event>> {
        match event {
            XEvent::Expose(exposure) if exposure.count == 0 => self.painter.expose(),
            XEvent::ConfigureNotify(change) if change.window == self.id => self.reshape(&change),
            XEvent::MapNotify(_) if self.desktop.manager == Manager::None => self.take_focus()?,
            XEvent::UnmapNotify(_) => return Ok(Some(Event::Hidden)),
            XEvent::VisibilityNotify(change) => {
                // A window manager may map a new window before it raises it.
                let is_in_view = change.state != Visibility::FULLY_OBSCURED;
                let was_in_view = std::mem::replace(&mut self.is_in_view, is_in_view);
                return Ok((was_in_view && !is_in_view).then_some(Event::Hidden));
            }
            XEvent::ButtonPress(press) => return self.press_button(&press),
            XEvent::MotionNotify(to) if self.follows_pointer => {
                return Ok(Some(self.pointer_event(to.event_x, to.event_y, PointerAction::Moved)));
            }
            XEvent::DestroyNotify(_) => return Ok(Some(Event::Closed)),
            XEvent::ClientMessage(message) => return self.answer(message),
            // Other errors come of races, such as drawing in a window that has just gone.
            XEvent::Error(error) if error.error_kind == ErrorKind::Alloc => {
                return Err(ReplyError::X11Error(error).into());
            }
            _ => {}
        }
        Ok(None)
    }

    fn answer(&self, message: ClientMessageEvent) -> Outcome<Option<Event>> {
        let atoms = &self.desktop.atoms;
        let protocol = (message.type_ == atoms.WM_PROTOCOLS).then(|| message.data.as_data32()[0]);
        if protocol == Some(atoms._NET_WM_PING) {
            self.tell_manager(ClientMessageEvent::new(
                32,
                self.desktop.root,
                message.type_,
                message.data,
            ))?;
        }
        Ok((protocol == Some(atoms.WM_DELETE_WINDOW)).then_some(Event::Closed))
    }

    pub(super) fn tell_manager(&self, message: ClientMessageEvent) -> Outcome {
        let listeners = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
        self.link.conn.send_event(false, self.desktop.root, listeners, message)?;
        Ok(())
    }
}
