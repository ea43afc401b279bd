//! From a key's code and the modifiers to its meaning, by the server's XKB map.

use x11rb::protocol::xkb::{GetMapReply, KeySymMap, KeyType};
use x11rb::protocol::xproto::{KeyButMask, Keycode};

use super::{Chord, Key};

const GROUPS: usize = 4;
const GROUP_SHIFT: u16 = 13;
const GROUP_COUNT_MASK: u8 = 0x0f;
const NO_SYMBOL: u32 = 0;
/// A layout that has at least so many of a to z is Latin.
const FEWEST_LATIN_LETTERS: usize = 13;
/// The first code and the characters of each letter row of a US keyboard.
const US_ROWS: [(Keycode, &str); 3] =
    [(24, "qwertyuiop[]"), (38, "asdfghjkl;'"), (52, "zxcvbnm,./")];

pub(super) struct Keymap {
    first_code: Keycode,
    types: Vec<KeyType>,
    keys: Vec<KeySymMap>,
    is_latin: [bool; GROUPS],
}

impl Keymap {
    pub(super) fn new(reply: GetMapReply) -> Self {
        let mut keymap = Self {
            first_code: reply.first_key_sym,
            types: reply.map.types_rtrn.unwrap_or_default(),
            keys: reply.map.syms_rtrn.unwrap_or_default(),
            is_latin: [false; GROUPS],
        };
        keymap.is_latin = std::array::from_fn(|group| {
            let plain = (0..=Keycode::MAX).filter_map(|code| keymap.symbol(code, group, 0));
            let letters = plain.filter(|key| (u32::from(b'a')..=u32::from(b'z')).contains(&key.0));
            letters.count() >= FEWEST_LATIN_LETTERS
        });
        keymap
    }

    /// See [`super::KeyPress::meanings`].
    pub(super) fn meanings(&self, code: Keycode, state: KeyButMask) -> Option<[Key; 2]> {
        let group = usize::from(u16::from(state) >> GROUP_SHIFT) % GROUPS;
        let modifiers = u16::from(state) & !u16::from(KeyButMask::LOCK);
        let own = self.symbol(code, group, modifiers)?;
        if self.is_latin[group] {
            return Some([own, own]);
        }
        let latin = match self.is_latin.iter().position(|&is_latin| is_latin) {
            Some(latin_group) => self.symbol(code, latin_group, modifiers),
            None => by_place(code, state),
        };
        let latin = latin.unwrap_or(own);
        // Punctuation moves about on such layouts, so there the place comes first.
        let is_ascii = own.character().is_some_and(|character| character.is_ascii());
        Some(if is_ascii { [latin, own] } else { [own, latin] })
    }

    fn symbol(&self, code: Keycode, group: usize, modifiers: u16) -> Option<Key> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group = group.checked_rem(usize::from(key.group_info & GROUP_COUNT_MASK))?;
        let at_level = |level: u8| {
            let symbol = key.syms.get(group * usize::from(key.width) + usize::from(level));
            symbol.copied().filter(|&symbol| symbol != NO_SYMBOL).map(Key)
        };
        // The keypad is arrows whatever Num Lock says.
        if let Some(plain) = at_level(0).filter(|plain| plain.is_keypad()) {
            return Some(plain);
        }
        let kind = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let relevant = modifiers & u16::from(kind.mods_mask);
        let entry = kind.map.iter().find(|it| it.active && u16::from(it.mods_mask) == relevant);
        at_level(entry.map_or(0, |entry| entry.level)).or_else(|| at_level(0))
    }
}

fn by_place(code: Keycode, state: KeyButMask) -> Option<Key> {
    let in_row = |&(first, row): &(Keycode, &str)| row.chars().nth(code.checked_sub(first)?.into());
    let character = US_ROWS.iter().find_map(in_row)?;
    let is_shifted = state.contains(KeyButMask::SHIFT);
    Some(Key::typing(if is_shifted { character.to_ascii_uppercase() } else { character }))
}

pub(super) fn chord(state: KeyButMask) -> Chord {
    const ALT: KeyButMask = KeyButMask::MOD1;
    const SUPER: KeyButMask = KeyButMask::MOD4;
    if state.intersects(ALT | SUPER) {
        Chord::Other
    } else if state.contains(KeyButMask::CONTROL) {
        Chord::Ctrl
    } else {
        Chord::None
    }
}
