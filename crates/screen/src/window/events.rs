//! From the server's many events to a few of our own.

use std::time::Duration;

use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    Button, ButtonPressEvent, ClientMessageEvent, KeyButMask, Visibility,
};
use x11rb::protocol::{ErrorKind, Event as XEvent};

use super::{Window, focus, manager};
use crate::desktop::{Manager, WORD_FORMAT};
use crate::error::Outcome;
use crate::{Error, Event, Point, Pointer, PointerAction};

const MAIN_BUTTON: Button = 1;
const WHEEL_UP: Button = 4;
const WHEEL_DOWN: Button = 5;

impl Window {
    /// What has happened. It never waits, and reads the connection only if that `is_readable`.
    ///
    /// Sending reads ahead, and what has been read would not end a `poll`. So a loop calls
    /// [`Window::flush`], then this with `false`, and sleeps only if there are no events and
    /// [`Window::needs_showing`] says no, for at most [`Window::timeout`].
    pub fn events(&mut self, is_readable: bool) -> Result<Vec<Event>, Error> {
        // Before giving up on something, see whether it has come.
        if is_readable || self.timeout() == Some(Duration::ZERO) {
            self.link.conn.stream().expect_input();
        }
        let mut events = Vec::new();
        while self.take_events(&mut events)? {
            self.flush()?;
        }
        self.keyboard.settle();
        self.keyboard.report(&mut events);
        if self.focus.take_long_grab() {
            events.push(Event::Hidden);
        }
        if let Some(pasted) = self.clipboard.end_overdue_paste() {
            events.push(Event::Pasted(pasted));
        }
        if self.sizing.take_change() {
            events.push(Event::Resized);
        }
        if self.activity.take_lapse() {
            self.wants_show = true;
        }
        Ok(events)
    }

    /// How soon [`Window::events`] must be called even if nothing arrives.
    pub fn timeout(&self) -> Option<Duration> {
        let timeouts = [self.focus.timeout(), self.activity.timeout(), self.clipboard.timeout()];
        timeouts.into_iter().flatten().min()
    }

    /// Takes all that has arrived. Returns whether anything had, even if it made no event.
    fn take_events(&mut self, events: &mut Vec<Event>) -> Outcome<bool> {
        let mut any = false;
        while let Some(event) = self.link.next_event()? {
            any = true;
            self.keyboard.observe(&event);
            self.painter.refreshes.observe(&event);
            self.wm_state.observe(&event, &self.desktop);
            self.desktop_watch.observe(&event, &mut self.desktop);
            self.activity.observe(&self.link.conn, &self.desktop.atoms, self.id, &event)?;
            self.collect_answers(events)?;
            let atoms = &self.desktop.atoms;
            if let Some(change) = self.focus.observe(&self.link.conn, atoms, self.id, &event)? {
                events.push(change);
            }
            if let Some(pasted) = self.clipboard.observe(&mut self.link, atoms, &event)? {
                events.push(Event::Pasted(pasted));
            }
            if let Some(translated) = self.translate(event)? {
                events.push(translated);
            }
            self.ask_questions()?;
            self.keyboard.report(events);
        }
        Ok(any)
    }

    fn collect_answers(&mut self, events: &mut Vec<Event>) -> Outcome {
        if let Some(state) = self.wm_state.answer(&self.link, &self.desktop)? {
            if state.is_hidden {
                events.push(Event::Hidden);
            }
            self.sizing.note_fullscreen(&self.link.conn, &self.desktop, state.is_fullscreen)?;
        }
        let had_manager = self.desktop.manager != Manager::None;
        if let Some(corner) = self.desktop_watch.answer(&self.link, &mut self.desktop)? {
            self.sizing.note_corner(corner);
            if had_manager && self.desktop.manager == Manager::None {
                self.take_focus()?;
            }
            if self.desktop_watch.is_current() {
                self.sizing.suit(&self.link.conn, &self.desktop)?;
            }
        }
        Ok(())
    }

    fn translate(&mut self, event: XEvent) -> Outcome<Option<Event>> {
        match event {
            XEvent::Expose(exposure) if exposure.count == 0 => self.painter.expose(),
            XEvent::ConfigureNotify(change) if change.window == self.id => {
                let before = self.sizing.size();
                self.sizing.note_configuration(&self.desktop, &change);
                if self.sizing.size() != before {
                    self.painter.expose();
                }
            }
            XEvent::MapNotify(_) if self.desktop.manager == Manager::None => self.take_focus()?,
            XEvent::UnmapNotify(_) => return Ok(Some(Event::Hidden)),
            XEvent::VisibilityNotify(change) => {
                // A window manager may map a new window before it raises it.
                let was_in_view = self.is_in_view;
                self.is_in_view = change.state != Visibility::FULLY_OBSCURED;
                if was_in_view && !self.is_in_view {
                    return Ok(Some(Event::Hidden));
                }
            }
            XEvent::ButtonPress(press) => return self.press_button(&press),
            XEvent::MotionNotify(to) if self.follows_pointer => {
                let is_held = to.state.contains(KeyButMask::BUTTON1);
                let action = if is_held { PointerAction::Dragged } else { PointerAction::Moved };
                return Ok(Some(self.pointer_event(to.event_x, to.event_y, action)));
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
        if message.type_ != atoms.WM_PROTOCOLS {
            return Ok(None);
        }
        let [protocol, ..] = message.data.as_data32();
        if protocol == atoms._NET_WM_PING {
            let root = self.desktop.root;
            let pong = ClientMessageEvent::new(WORD_FORMAT, root, message.type_, message.data);
            manager::tell(&self.link.conn, &self.desktop, pong)?;
        } else if protocol == atoms.WM_DELETE_WINDOW {
            return Ok(Some(Event::Closed));
        }
        Ok(None)
    }

    fn take_focus(&self) -> Outcome {
        focus::take(&self.link.conn, self.id, self.activity.server_time())
    }

    fn pointer_event(&self, x: i16, y: i16, action: PointerAction) -> Event {
        let at = self.painter.scene_point(Point::new(x.into(), y.into()), self.sizing.size());
        Event::Pointer(Pointer { at, action })
    }

    fn press_button(&mut self, press: &ButtonPressEvent) -> Outcome<Option<Event>> {
        let action = match press.detail {
            MAIN_BUTTON => {
                if self.spend_on_focus(press)? {
                    return Ok(None);
                }
                PointerAction::Clicked
            }
            WHEEL_UP => PointerAction::WheelUp,
            WHEEL_DOWN => PointerAction::WheelDown,
            _ => return Ok(None),
        };
        Ok(Some(self.pointer_event(press.event_x, press.event_y, action)))
    }

    /// Returns whether all that a click does is to bring the focus.
    fn spend_on_focus(&mut self, click: &ButtonPressEvent) -> Outcome<bool> {
        if self.has_focus() {
            return Ok(self.focus.came_with(click.time));
        }
        match self.desktop.manager {
            Manager::None => self.take_focus()?,
            // Under twm and its like, a click never brings the focus.
            Manager::WithoutFullscreen => return Ok(false),
            Manager::WithFullscreen => self.desktop_watch.doubt(),
        }
        Ok(true)
    }
}
