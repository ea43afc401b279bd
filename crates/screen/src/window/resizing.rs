//! The window's size. The window manager has the last word.

use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{ConfigureNotifyEvent, ConfigureWindowAux, ConnectionExt};

use super::fullscreen::Wish;
use super::{Event, Window};
use crate::error::Outcome;
use crate::server::Manager;
use crate::{Error, Point, Rect, Scale, Size};

/// Set in the type of an event that a client sent.
const SENT_EVENT: u8 = 0x80;
/// Steps this close together add up, whichever of them the window manager has answered so far.
const QUICK_STEPS: Duration = Duration::from_secs(1);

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
    MonitorSized,
}

pub(super) struct Sizing {
    pub(super) extent: Extent,
    /// Where it is when it does not fill the monitor.
    pub(super) windowed: Rect,
    /// What the window manager would not put back by itself.
    pub(super) after_fullscreen: Option<ConfigureWindowAux>,
    /// They wait for word of whether there is a window manager.
    pub(super) wishes: Vec<Wish>,
    /// The scale that was last asked for, and when.
    asked_scale: Option<(Scale, Instant)>,
    /// The scale, and whether it was fullscreen, as the owner knows them.
    reported: (Scale, bool),
}

impl Sizing {
    pub(super) fn new(extent: Extent, windowed: Rect, natural: Size) -> Self {
        Self {
            extent,
            windowed,
            // A window that began fullscreen never had a frame. Left to guess, mutter takes the
            // frame out of its size, and xfwm4 puts the title bar off the screen.
            after_fullscreen: (extent == Extent::Fullscreen).then(|| moving_to(windowed)),
            wishes: Vec::new(),
            asked_scale: None,
            reported: (Scale::fitting(natural, windowed.size()), extent != Extent::Windowed),
        }
    }
}

impl Window {
    /// The largest whole scale that fits the window when it is not fullscreen.
    pub fn scale(&self) -> Scale {
        Scale::fitting(self.natural, self.sizing.windowed.size())
    }

    /// Asks for the size of a scale. A fullscreen window takes it when it stops being so.
    pub fn set_scale(&mut self, scale: Scale) -> Result<(), Error> {
        let size = self.natural.times(scale.factor());
        if self.is_fullscreen() {
            let sizing = &mut self.sizing;
            sizing.windowed = size.at(sizing.windowed.corner());
            sizing.after_fullscreen =
                Some(sized(sizing.after_fullscreen.unwrap_or_default(), size));
        } else {
            self.sizing.asked_scale = Some((scale, Instant::now()));
            self.configure(&sized(ConfigureWindowAux::new(), size))?;
        }
        Ok(())
    }

    /// Asks for the size of the next scale, unless the window is fullscreen. One that has outgrown
    /// its monitor grows no more.
    pub fn zoom(&mut self, zoom: Zoom) -> Result<(), Error> {
        let now = match self.sizing.asked_scale {
            Some((scale, asked_at)) if asked_at.elapsed() < QUICK_STEPS => scale,
            _ => Scale::fitting(self.natural, self.rect.size()),
        };
        let has_outgrown = now > Scale::fitting(self.natural, self.monitor().size());
        if self.is_fullscreen() || (zoom == Zoom::In && has_outgrown) {
            return Ok(());
        }
        self.set_scale(Scale::nearest(now.factor() + if zoom == Zoom::In { 1 } else { -1 }))
    }

    pub(super) fn reshape(&mut self, change: &ConfigureNotifyEvent) {
        let size = Size::new(change.width.into(), change.height.into());
        // Inside a frame, only the window manager's own notices give the place on the screen.
        let is_on_root =
            change.response_type & SENT_EVENT != 0 || self.desktop.manager == Manager::None;
        let corner = Point::new(change.x.into(), change.y.into());
        if size != self.rect.size() {
            self.painter.expose();
        }
        self.rect = size.at(if is_on_root { corner } else { self.rect.corner() });
        self.note_windowed_rect();
    }

    /// The monitor's size can come before word that the window is fullscreen, so it never counts.
    pub(super) fn note_windowed_rect(&mut self) {
        let mut monitors = self.desktop.monitors.iter().chain([&self.desktop.whole]);
        if !self.is_fullscreen() && monitors.all(|monitor| monitor.size() != self.rect.size()) {
            self.sizing.windowed = self.rect;
        }
    }

    pub(super) fn take_resizing(&mut self) -> Option<Event> {
        let now = (self.scale(), self.is_fullscreen());
        (std::mem::replace(&mut self.sizing.reported, now) != now).then_some(Event::Resized)
    }

    pub(super) fn monitor(&self) -> Rect {
        self.desktop.monitor_at(middle(self.rect))
    }

    pub(super) fn configure(&self, change: &ConfigureWindowAux) -> Outcome {
        self.link.conn.configure_window(self.id, change)?;
        Ok(())
    }
}

pub(super) fn middle(rect: Rect) -> Point {
    rect.corner().moved(rect.width / 2, rect.height / 2)
}

pub(super) fn moving_to(rect: Rect) -> ConfigureWindowAux {
    sized(ConfigureWindowAux::new().x(rect.x).y(rect.y), rect.size())
}

fn sized(change: ConfigureWindowAux, size: Size) -> ConfigureWindowAux {
    change.width(size.width as u32).height(size.height as u32)
}
