//! Real key events, through XTEST.

use kbvm::Keysym;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::{Desktop, WindowId, wait_until};

impl Desktop {
    /// Presses and releases keys, with spaces between them. A key is an X name, or `#` and a
    /// code, and `+` joins keys that are held together: `"Left #24 Control_L+l"`.
    pub fn tap(&self, keys: &str) {
        for chord in keys.split_whitespace() {
            let codes: Vec<u8> = chord.split('+').map(|key| self.code_of(key)).collect();
            codes.iter().for_each(|&code| self.fake(KEY_PRESS_EVENT, code));
            codes.iter().rev().for_each(|&code| self.fake(KEY_RELEASE_EVENT, code));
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

    /// Gives a window the keyboard.
    pub fn focus(&self, window: WindowId) {
        self.conn
            .set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Waits until a window has the keyboard.
    pub fn wait_for_focus(&self, window: WindowId) {
        wait_until("the focus", || {
            self.conn.get_input_focus().unwrap().reply().unwrap().focus == window
        });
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
        let (first, last) = (self.conn.setup().min_keycode, self.conn.setup().max_keycode);
        let map = self.conn.get_keyboard_mapping(first, last - first + 1).unwrap().reply().unwrap();
        let place =
            map.keysyms.chunks(map.keysyms_per_keycode.into()).position(|it| it[level] == symbol.0);
        Some(first + place? as u8)
    }

    pub(crate) fn fake(&self, event: u8, code: u8) {
        self.conn.xtest_fake_input(event, code, CURRENT_TIME, NONE, 0, 0, 0).unwrap();
    }
}
