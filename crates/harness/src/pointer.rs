//! A real pointer, through XTEST.

use std::thread::sleep;
use std::time::Duration;

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, MOTION_NOTIFY_EVENT};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::wrapper::ConnectionExt as _;
use xclassics_screen::Point;

use crate::{Desktop, Window};

/// A click sooner than this after the focus is taken for the one that gave it.
const AFTER_FOCUS: Duration = Duration::from_millis(60);

/// A button of the pointer, or a step of its wheel.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    /// The one that clicks.
    Main = 1,
    /// The one for menus.
    Right = 3,
    /// Away from the user.
    WheelUp = 4,
    /// Towards the user.
    WheelDown = 5,
}

impl Desktop {
    /// Moves the pointer to a pixel of the screen.
    pub fn move_pointer(&self, to: Point) {
        let (x, y) = (to.x as i16, to.y as i16);
        let moved =
            self.conn.xtest_fake_input(MOTION_NOTIFY_EVENT, 0, CURRENT_TIME, self.root, x, y, 0);
        moved.unwrap().check().unwrap();
    }

    /// Presses and releases a button, where the pointer is.
    pub fn press(&self, button: Button) {
        self.fake(BUTTON_PRESS_EVENT, button as u8);
        self.fake(BUTTON_RELEASE_EVENT, button as u8);
        self.conn.sync().unwrap();
    }

    /// Lets the focus grow old enough for a click to count, once the window has heard of it.
    pub fn let_focus_settle(&self) {
        self.conn.sync().unwrap();
        sleep(AFTER_FOCUS);
    }
}

impl Window<'_> {
    /// Moves the pointer to one of its pixels.
    pub fn point_at(&self, pixel: Point) {
        self.desktop.move_pointer(self.rect().corner().moved(pixel.x, pixel.y));
    }

    /// Clicks one of its pixels.
    pub fn click(&self, pixel: Point) {
        self.point_at(pixel);
        self.ping();
        self.desktop.let_focus_settle();
        self.desktop.press(Button::Main);
    }
}
