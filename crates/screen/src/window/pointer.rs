//! The pointer, in the scene's own pixels.

use x11rb::protocol::xproto::{
    Button, ButtonPressEvent, ChangeWindowAttributesAux, ConnectionExt, EventMask,
};

use super::{Event, Window, usual_events};
use crate::error::{Failure, Outcome};
use crate::server::Manager;
use crate::{Error, Point};

const MAIN_BUTTON: Button = 1;
const WHEEL_UP: Button = 4;
const WHEEL_DOWN: Button = 5;

/// What the pointer did, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// In the scene's pixels. On the window's border, it is outside the scene.
    pub at: Point,
    /// What it did.
    pub action: PointerAction,
}

/// What the pointer can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerAction {
    /// It moved, while [`Window::follow_pointer`] is on.
    Moved,
    /// The main button went down, and did more than give the window the focus.
    Clicked,
    /// The wheel turned a step away from the user.
    WheelUp,
    /// The wheel turned a step towards the user.
    WheelDown,
}

impl Window {
    /// Whether the pointer's motion is reported, and so wakes the program. At first it is not.
    pub fn follow_pointer(&mut self, follows: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.follows_pointer, follows) != follows {
            let motion = if follows { EventMask::POINTER_MOTION } else { EventMask::NO_EVENT };
            let change = ChangeWindowAttributesAux::new().event_mask(usual_events() | motion);
            self.link.conn.change_window_attributes(self.id, &change).map_err(Failure::from)?;
        }
        Ok(())
    }

    pub(super) fn pointer_event(&self, x: i16, y: i16, action: PointerAction) -> Event {
        let at = self.painter.scene_point(Point::new(x.into(), y.into()), self.rect.size());
        Event::Pointer(Pointer { at, action })
    }

    pub(super) fn press_button(&mut self, press: &ButtonPressEvent) -> Outcome<Option<Event>> {
        let action = match press.detail {
            MAIN_BUTTON if !self.spend_on_focus(press)? => PointerAction::Clicked,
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
            // Under twm and its like, a click never brings it.
            Manager::WithoutFullscreen => return Ok(false),
            Manager::WithFullscreen => self.surroundings.doubt(),
        }
        Ok(true)
    }
}
