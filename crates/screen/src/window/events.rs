//! From the server's many events to a few of our own.

use x11rb::CURRENT_TIME;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureNotifyEvent, ConnectionExt, EventMask, InputFocus,
};
use x11rb::protocol::{ErrorKind, Event as XEvent};

use super::Window;
use super::resizing::Extent;
use crate::error::Outcome;
use crate::server::Manager;
use crate::{KeyPress, Point, Size};

/// Set in the type of an event that a client sent.
const SENT_EVENT: u8 = 0x80;

/// What the owner of a window has to deal with. Exposure and resizing are dealt with for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key other than a modifier went down.
    Key(KeyPress),
    /// The window was unmapped, iconified, rolled up or left on another workspace, or another
    /// client, such as a screen locker, has held the keyboard for 300 ms.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The user wants it closed, or it has been destroyed.
    Closed,
}

impl Window {
    /// Takes all that has arrived. Returns whether anything had, even if it made no event.
    pub(super) fn take_events(&mut self, events: &mut Vec<Event>) -> Outcome<bool> {
        let mut any = false;
        while let Some(event) = self.link.next_event()? {
            any = true;
            self.keyboard.observe(&event);
            self.painter.refreshes.observe(&event);
            self.standing.observe(&event, &self.desktop);
            self.follow_up(events)?;
            events.extend(self.focus.observe(&event));
            events.extend(self.translate(event)?);
        }
        Ok(any)
    }

    /// Collects the answers to earlier questions, and asks new ones.
    fn follow_up(&mut self, events: &mut Vec<Event>) -> Outcome {
        if let Some(standing) = self.standing.answer(&self.link, &self.desktop)? {
            events.extend(standing.is_hidden.then_some(Event::Hidden));
            if self.desktop.manager == Manager::WithFullscreen {
                let is_fullscreen = standing.is_fullscreen;
                self.extent = if is_fullscreen { Extent::Fullscreen } else { Extent::Windowed };
            }
        }
        let asked_standing = self.standing.ask(&self.link, &self.desktop, self.id)?;
        if self.keyboard.refresh(&self.link)? || asked_standing {
            self.painter.fence(&mut self.link)?;
        }
        events.extend(std::iter::from_fn(|| self.keyboard.next_press()).map(Event::Key));
        Ok(())
    }

    fn translate(&mut self, event: XEvent) -> Outcome<Option<Event>> {
        match event {
            XEvent::Expose(exposure) if exposure.count == 0 => self.painter.expose(),
            XEvent::ConfigureNotify(change) => self.reshape(&change),
            // With nobody to give the focus, keys would come only under the pointer.
            XEvent::MapNotify(_) if self.desktop.manager == Manager::None => {
                self.link.conn.set_input_focus(InputFocus::POINTER_ROOT, self.id, CURRENT_TIME)?;
            }
            XEvent::UnmapNotify(_) => return Ok(Some(Event::Hidden)),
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

    fn reshape(&mut self, change: &ConfigureNotifyEvent) {
        let size = Size::new(change.width.into(), change.height.into());
        // Inside a frame, only the window manager's own notices give the place on the screen.
        let is_on_root =
            change.response_type & SENT_EVENT != 0 || self.desktop.manager == Manager::None;
        let corner = Point::new(change.x.into(), change.y.into());
        if size != self.rect.size() {
            self.painter.expose();
        }
        self.rect = size.at(if is_on_root { corner } else { self.rect.corner() });
        self.asked_scale = None;
    }

    fn answer(&self, message: ClientMessageEvent) -> Outcome<Option<Event>> {
        let atoms = &self.desktop.atoms;
        let protocol = (message.type_ == atoms.WM_PROTOCOLS).then(|| message.data.as_data32()[0]);
        if protocol == Some(atoms._NET_WM_PING) {
            self.tell_manager(ClientMessageEvent { window: self.desktop.root, ..message })?;
        }
        Ok((protocol == Some(atoms.WM_DELETE_WINDOW)).then_some(Event::Closed))
    }

    pub(super) fn tell_manager(&self, message: ClientMessageEvent) -> Outcome {
        let listeners = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
        self.link.conn.send_event(false, self.desktop.root, listeners, message)?;
        Ok(())
    }
}
