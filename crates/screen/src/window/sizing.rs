//! The window's size: zooming, and filling the monitor through the window manager or without one.
//! The window manager has the last word.

use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureNotifyEvent, ConfigureWindowAux, ConnectionExt as _,
    Gravity, PropMode, StackMode, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::manager;
use super::placement::{Placement, PositionChoice, WantedPlace, centred};
use crate::connection::Conn;
use crate::desktop::{Desktop, Manager, WORD_FORMAT};
use crate::error::Outcome;
use crate::{Point, Rect, Scale, Size};

/// This bit is set in the type of an event that a client sent.
const SENT_EVENT: u8 = 0x80;
/// Steps this close together add up, whichever of them the window manager has answered so far.
const QUICK_STEPS: Duration = Duration::from_secs(1);
/// The action of a `_NET_WM_STATE` message that turns a state on or off.
const TOGGLE: u32 = 2;
const FROM_APPLICATION: u32 = 1;

/// A step to the next whole scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// The window grows.
    In,
    /// The window shrinks.
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Windowed,
    /// The window manager made the window fullscreen, and will put it back.
    Fullscreen,
    /// The window took the monitor's size itself.
    MonitorSized,
}

pub(super) struct Sizing {
    window: Window,
    natural: Size,
    /// Where it is on the screen.
    rect: Rect,
    extent: Extent,
    /// Where it is when it does not fill the monitor.
    windowed: Rect,
    /// A window that began fullscreen never had a frame. Left to guess, mutter takes the frame out
    /// of its size, and xfwm4 puts the title bar off the screen.
    needs_first_place: bool,
    /// Toggles of fullscreen that wait for word of whether there is a window manager.
    waiting_toggles: usize,
    /// The scale that was last asked for, and when.
    asked_scale: Option<(Scale, Instant)>,
    /// The scale, and whether it was fullscreen, as the owner knows them.
    reported: (Scale, bool),
}

impl Sizing {
    /// Chooses the first place of a window that is yet to be made.
    pub(super) fn new(
        desktop: &Desktop,
        window: Window,
        natural: Size,
        placement: &Placement,
    ) -> (Self, WantedPlace) {
        let screen = desktop.whole.size();
        let monitor = desktop.monitor_at(placement.chosen_point(screen).unwrap_or(desktop.pointer));
        let mut place = placement.first_place(natural, screen, monitor, desktop.dots_per_inch);
        let windowed = place.rect;
        let extent = if !placement.fullscreen {
            Extent::Windowed
        } else if desktop.manager == Manager::WithFullscreen {
            Extent::Fullscreen
        } else {
            place.rect = monitor;
            place.position = PositionChoice::Chosen(Gravity::STATIC);
            Extent::MonitorSized
        };
        let sizing = Self {
            window,
            natural,
            rect: place.rect,
            extent,
            windowed,
            needs_first_place: extent == Extent::Fullscreen,
            waiting_toggles: 0,
            asked_scale: None,
            reported: (Scale::fitting(natural, windowed.size()), placement.fullscreen),
        };
        (sizing, place)
    }

    /// Tells the window manager how the window begins.
    pub(super) fn declare(&self, conn: &Conn, desktop: &Desktop, place: WantedPlace) -> Outcome {
        manager::declare_place(conn, self.window, place, self.natural)?;
        if self.extent == Extent::Fullscreen {
            let name = desktop.atoms._NET_WM_STATE;
            let states = [desktop.atoms._NET_WM_STATE_FULLSCREEN];
            conn.change_property32(PropMode::REPLACE, self.window, name, AtomEnum::ATOM, &states)?;
        }
        Ok(())
    }

    pub(super) fn size(&self) -> Size {
        self.rect.size()
    }

    pub(super) fn scale(&self) -> Scale {
        Scale::fitting(self.natural, self.windowed.size())
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        self.extent != Extent::Windowed
    }

    /// Whether the scale or fullscreen has changed. It says so once.
    pub(super) fn take_change(&mut self) -> bool {
        let now = (self.scale(), self.is_fullscreen());
        let has_changed = self.reported != now;
        self.reported = now;
        has_changed
    }

    pub(super) fn zoom(&mut self, conn: &Conn, desktop: &Desktop, zoom: Zoom) -> Outcome {
        let now = match self.asked_scale {
            Some((scale, asked_at)) if asked_at.elapsed() < QUICK_STEPS => scale,
            _ => Scale::fitting(self.natural, self.size()),
        };
        let is_largest = now >= Scale::fitting(self.natural, self.monitor(desktop).size());
        if self.is_fullscreen() || (zoom == Zoom::In && is_largest) {
            return Ok(());
        }
        let scale = match zoom {
            Zoom::In => Scale::nearest(now.factor() + 1),
            Zoom::Out => Scale::nearest(now.factor() - 1),
        };
        self.asked_scale = Some((scale, Instant::now()));
        conn.configure_window(self.window, &resizing_to(self.natural.times(scale.factor())))?;
        Ok(())
    }

    /// The next [`Sizing::suit`] carries the toggle out.
    pub(super) fn queue_fullscreen_toggle(&mut self) {
        self.waiting_toggles += 1;
    }

    /// Acts on fresh knowledge of the monitors and the window manager.
    pub(super) fn suit(&mut self, conn: &Conn, desktop: &Desktop) -> Outcome {
        if self.extent == Extent::Fullscreen && desktop.manager != Manager::WithFullscreen {
            conn.delete_property(self.window, desktop.atoms._NET_WM_STATE)?;
            self.extent = Extent::MonitorSized;
        }
        let monitor = self.monitor(desktop);
        if self.extent == Extent::MonitorSized && self.size() != monitor.size() {
            self.occupy(conn, monitor)?;
        }
        for _ in 0..std::mem::take(&mut self.waiting_toggles) {
            self.toggle_fullscreen(conn, desktop)?;
        }
        Ok(())
    }

    /// Takes the window manager's word for whether the window is fullscreen.
    pub(super) fn note_fullscreen(
        &mut self,
        conn: &Conn,
        desktop: &Desktop,
        is_fullscreen: bool,
    ) -> Outcome {
        match (self.extent, is_fullscreen) {
            (Extent::Windowed, true) => self.extent = Extent::Fullscreen,
            (Extent::Fullscreen, false) => {
                self.extent = Extent::Windowed;
                if std::mem::take(&mut self.needs_first_place) {
                    conn.configure_window(self.window, &moving_to(self.windowed))?;
                } else {
                    self.note_windowed_rect(desktop);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn note_corner(&mut self, corner: Point) {
        self.rect = self.size().at(corner);
    }

    pub(super) fn note_configuration(&mut self, desktop: &Desktop, change: &ConfigureNotifyEvent) {
        let size = Size::new(change.width.into(), change.height.into());
        // Inside a frame, only the window manager's own notices give the place on the screen.
        let is_on_root = change.response_type & SENT_EVENT != 0 || desktop.manager == Manager::None;
        let corner = Point::new(change.x.into(), change.y.into());
        self.rect = size.at(if is_on_root { corner } else { self.rect.corner() });
        self.note_windowed_rect(desktop);
    }

    /// The monitor's size can come before word that the window is fullscreen, so it never counts.
    fn note_windowed_rect(&mut self, desktop: &Desktop) {
        let mut monitors = desktop.monitors.iter().chain([&desktop.whole]);
        if !self.is_fullscreen() && monitors.all(|monitor| monitor.size() != self.size()) {
            self.windowed = self.rect;
        }
    }

    fn toggle_fullscreen(&mut self, conn: &Conn, desktop: &Desktop) -> Outcome {
        if self.extent == Extent::MonitorSized {
            self.extent = Extent::Windowed;
            self.needs_first_place = false;
            // The window's monitor may have gone in the meantime.
            let before = self.windowed;
            let monitor = desktop.monitor_at(middle(self.windowed));
            let is_in_view = monitor.overlaps(before);
            self.occupy(conn, if is_in_view { before } else { centred(before.size(), monitor) })
        } else if desktop.manager == Manager::WithFullscreen {
            let atoms = &desktop.atoms;
            let data = [TOGGLE, atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
            let message =
                ClientMessageEvent::new(WORD_FORMAT, self.window, atoms._NET_WM_STATE, data);
            manager::tell(conn, desktop, message)
        } else {
            self.extent = Extent::MonitorSized;
            self.windowed = self.rect;
            self.occupy(conn, self.monitor(desktop))
        }
    }

    fn occupy(&self, conn: &Conn, rect: Rect) -> Outcome {
        // Static gravity makes the place that of the window itself, not of a frame around it.
        let place = WantedPlace {
            rect,
            is_size_chosen: true,
            position: PositionChoice::Chosen(Gravity::STATIC),
        };
        manager::declare_place(conn, self.window, place, self.natural)?;
        conn.configure_window(self.window, &moving_to(rect).stack_mode(StackMode::ABOVE))?;
        Ok(())
    }

    fn monitor(&self, desktop: &Desktop) -> Rect {
        desktop.monitor_at(middle(self.rect))
    }
}

fn middle(rect: Rect) -> Point {
    rect.corner().moved(rect.width / 2, rect.height / 2)
}

fn moving_to(rect: Rect) -> ConfigureWindowAux {
    resizing_to(rect.size()).x(rect.x).y(rect.y)
}

fn resizing_to(size: Size) -> ConfigureWindowAux {
    ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32)
}
