//! Filling the monitor, through the window manager or without one.

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, Gravity, StackMode};

use super::placement::{Frame, Position, centred};
use super::resizing::{Extent, middle, moving_to};
use super::{Window, hints};
use crate::error::Outcome;
use crate::server::Manager;
use crate::{Error, Rect};

const FROM_APPLICATION: u32 = 1;

/// The numbers are those of a `_NET_WM_STATE` message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Leave = 0,
    Enter = 1,
    Toggle = 2,
}

impl Window {
    /// Whether it fills its monitor. That changes a moment after it is asked for.
    pub fn is_fullscreen(&self) -> bool {
        self.sizing.extent != Extent::Windowed
    }

    /// Asks to fill the monitor, or not to.
    pub fn set_fullscreen(&mut self, fills: bool) -> Result<(), Error> {
        Ok(self.wish(if fills { Wish::Enter } else { Wish::Leave })?)
    }

    /// Asks to fill the monitor, or to stop filling it.
    pub fn toggle_fullscreen(&mut self) -> Result<(), Error> {
        Ok(self.wish(Wish::Toggle)?)
    }

    fn wish(&mut self, wish: Wish) -> Outcome {
        self.sizing.wishes.push(wish);
        self.surroundings.doubt();
        self.ask_questions()
    }

    /// Acts on fresh knowledge of the monitors and the window manager.
    pub(super) fn suit_surroundings(&mut self) -> Outcome {
        if self.sizing.extent == Extent::Fullscreen && !self.can_manager_fill() {
            self.link.conn.delete_property(self.id, self.desktop.atoms._NET_WM_STATE)?;
            self.sizing.extent = Extent::MonitorSized;
        }
        let monitor = self.monitor();
        if self.sizing.extent == Extent::MonitorSized && self.rect.size() != monitor.size() {
            self.occupy(monitor)?;
        }
        std::mem::take(&mut self.sizing.wishes).into_iter().try_for_each(|wish| self.grant(wish))
    }

    /// Takes the window manager's word for it.
    pub(super) fn note_fullscreen(&mut self, is_fullscreen: bool) -> Outcome {
        match (self.sizing.extent, is_fullscreen) {
            (Extent::Windowed, true) => self.sizing.extent = Extent::Fullscreen,
            (Extent::Fullscreen, false) => {
                self.sizing.extent = Extent::Windowed;
                match self.sizing.after_fullscreen.take() {
                    Some(change) => self.configure(&change)?,
                    None => self.note_windowed_rect(),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn can_manager_fill(&self) -> bool {
        self.desktop.manager == Manager::WithFullscreen
    }

    fn grant(&mut self, wish: Wish) -> Outcome {
        match (self.sizing.extent, wish) {
            (Extent::MonitorSized, Wish::Enter) => Ok(()),
            (Extent::MonitorSized, _) => {
                (self.sizing.extent, self.sizing.after_fullscreen) = (Extent::Windowed, None);
                let before = self.sizing.windowed;
                // Its monitor may have gone in the meantime.
                let monitor = self.desktop.monitor_at(middle(before));
                let is_in_view = monitor.overlaps(before);
                self.occupy(if is_in_view { before } else { centred(before.size(), monitor) })
            }
            _ if self.can_manager_fill() => {
                let atoms = &self.desktop.atoms;
                let data = [wish as u32, atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
                self.tell_manager(ClientMessageEvent::new(32, self.id, atoms._NET_WM_STATE, data))
            }
            (_, Wish::Leave) => Ok(()),
            _ => {
                (self.sizing.extent, self.sizing.windowed) = (Extent::MonitorSized, self.rect);
                self.occupy(self.monitor())
            }
        }
    }

    fn occupy(&self, rect: Rect) -> Outcome {
        // Static gravity makes the place that of the window itself, not of a frame around it.
        let frame =
            Frame { rect, is_size_chosen: true, position: Position::Chosen(Gravity::STATIC) };
        hints::declare_frame(&self.link.conn, self.id, frame, self.natural)?;
        self.configure(&moving_to(rect).stack_mode(StackMode::ABOVE))
    }
}
