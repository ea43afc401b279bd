//! Asking for another size. The window manager has the last word.

use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, Gravity, StackMode,
};

use super::placement::Frame;
use super::{Window, hints};
use crate::error::{Failure, Outcome};
use crate::server::Manager;
use crate::{Error, Rect, Scale};

const TOGGLE_STATE: u32 = 2;
const FROM_APPLICATION: u32 = 1;

/// A step to the next whole scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Larger.
    In,
    /// Smaller.
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Windowed,
    /// The window manager made it so, and will put it back.
    Fullscreen,
    /// It took the monitor's size itself.
    MonitorSized {
        before: Rect,
    },
}

impl Window {
    /// Asks for the size of the next scale, unless the window is fullscreen. One that has outgrown
    /// its monitor grows no more.
    pub fn zoom(&mut self, zoom: Zoom) -> Result<(), Error> {
        let now = self.asked_scale.unwrap_or(Scale::fitting(self.natural, self.rect.size()));
        let has_outgrown = now > Scale::fitting(self.natural, self.monitor().size());
        if self.extent != Extent::Windowed || (zoom == Zoom::In && has_outgrown) {
            return Ok(());
        }
        let scale = Scale::nearest(now.factor() + if zoom == Zoom::In { 1 } else { -1 });
        self.asked_scale = Some(scale);
        let size = self.natural.times(scale.factor());
        let change = ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32);
        self.link.conn.configure_window(self.id, &change).map_err(Failure::from)?;
        Ok(())
    }

    /// Asks to fill the monitor, or to stop filling it.
    pub fn toggle_fullscreen(&mut self) -> Result<(), Error> {
        if self.desktop.manager == Manager::WithFullscreen {
            let atoms = &self.desktop.atoms;
            let data = [TOGGLE_STATE, atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
            self.tell_manager(ClientMessageEvent::new(32, self.id, atoms._NET_WM_STATE, data))?;
        } else if let Extent::MonitorSized { before } = self.extent {
            self.extent = Extent::Windowed;
            self.occupy(before)?;
        } else {
            self.extent = Extent::MonitorSized { before: self.rect };
            self.occupy(self.monitor())?;
        }
        Ok(())
    }

    fn monitor(&self) -> Rect {
        self.desktop.monitor_at(self.rect.corner().moved(self.rect.width / 2, self.rect.height / 2))
    }

    fn occupy(&self, rect: Rect) -> Outcome {
        // Static gravity makes the place that of the window itself, not of a frame around it.
        let frame = Frame { rect, is_size_chosen: true, anchor: Some(Gravity::STATIC) };
        hints::declare_frame(&self.link.conn, self.id, frame, self.natural)?;
        let change = ConfigureWindowAux::new().x(rect.x).y(rect.y).stack_mode(StackMode::ABOVE);
        let change = change.width(rect.width as u32).height(rect.height as u32);
        self.link.conn.configure_window(self.id, &change)?;
        Ok(())
    }
}
