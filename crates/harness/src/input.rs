//! Real keys and a real pointer, through XTEST.

use std::thread::sleep;
use std::time::Duration;

use kbvm::Keysym;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt as _, KEY_PRESS_EVENT,
    KEY_RELEASE_EVENT, MOTION_NOTIFY_EVENT,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};
use xclassics_screen::Point;

use crate::Desktop;

/// A click sooner than this after the focus is taken for the one that gave it.
const AFTER_FOCUS: Duration = Duration::from_millis(60);

/// A button of the pointer, or a step of its wheel.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    /// The button that clicks.
    Main = 1,
    /// The button for menus.
    Right = 3,
    /// The wheel turns away from the user.
    WheelUp = 4,
    /// The wheel turns towards the user.
    WheelDown = 5,
}

impl Desktop {
    /// Presses and releases keys, with spaces between them. A key is an X name, or `#` and a
    /// code, and `+` joins keys that are held together: `"Left #24 Control_L+l"`.
    pub fn tap(&self, keys: &str) {
        for chord in keys.split_whitespace() {
            let codes: Vec<u8> = chord.split('+').map(|key| self.code_of(key)).collect();
            for &code in &codes {
                self.fake(KEY_PRESS_EVENT, code);
            }
            for &code in codes.iter().rev() {
                self.fake(KEY_RELEASE_EVENT, code);
            }
            self.conn.flush().unwrap();
        }
    }

    /// Types text whose characters all have a key on the present layout, with Shift or without.
    pub fn type_text(&self, text: &str) {
        for character in text.chars() {
            let symbol = Keysym::from_char(character);
            let plain = self.find_key(symbol, 0).map(|code| format!("#{code}"));
            let shifted = || self.find_key(symbol, 1).map(|code| format!("Shift_L+#{code}"));
            self.tap(&plain.or_else(shifted).unwrap_or_else(|| panic!("no key types {character}")));
        }
    }

    /// Presses a key and keeps it down, so that the server repeats it.
    pub fn hold(&self, key: &str) {
        self.fake(KEY_PRESS_EVENT, self.code_of(key));
        self.conn.flush().unwrap();
    }

    /// Lets a held key go.
    pub fn release(&self, key: &str) {
        self.fake(KEY_RELEASE_EVENT, self.code_of(key));
        self.conn.flush().unwrap();
    }

    /// The code of the key whose plain symbol has this name on the present layout.
    pub fn code_of(&self, key: &str) -> u8 {
        if let Some(code) = key.strip_prefix('#') {
            return code.parse().unwrap();
        }
        let symbol = Keysym::from_str(key).unwrap_or_else(|| panic!("no key is named {key}"));
        self.find_key(symbol, 0).unwrap_or_else(|| panic!("the layout has no {key}"))
    }

    fn find_key(&self, symbol: Keysym, level: usize) -> Option<u8> {
        let first = self.conn.setup().min_keycode;
        let last = self.conn.setup().max_keycode;
        let map = self.conn.get_keyboard_mapping(first, last - first + 1).unwrap().reply().unwrap();
        let place =
            map.keysyms.chunks(map.keysyms_per_keycode.into()).position(|it| it[level] == symbol.0);
        Some(first + place? as u8)
    }

    /// Moves the pointer to a pixel of the screen.
    pub fn move_pointer(&self, to: Point) {
        let x = to.x as i16;
        let y = to.y as i16;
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

    fn fake(&self, event: u8, code: u8) {
        self.conn.xtest_fake_input(event, code, CURRENT_TIME, NONE, 0, 0, 0).unwrap();
    }
}
