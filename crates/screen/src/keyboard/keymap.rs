//! From a key's code and the modifiers to its meaning, by a map in XKB's terms.

use std::ops::RangeInclusive;

use kbvm::{Keysym, syms};
use x11rb::protocol::xkb::{KeyModMap, KeySymMap, KeyType};
use x11rb::protocol::xproto::{KeyButMask, Keycode};

use crate::Chord;

const GROUPS: usize = 4;
const GROUP_SHIFT: u16 = 13;
const GROUP_COUNT_MASK: u8 = 0x0f;
const CLAMP_INTO_RANGE: u8 = 0x40;
const REDIRECT_INTO_RANGE: u8 = 0x80;
const REDIRECT_MASK: u8 = 0x30;
/// Alt, Super and their older relatives, which X may put on any of Mod1 to Mod5.
const CHORD_KEYS: RangeInclusive<u32> = syms::Meta_L.0..=syms::Hyper_R.0;
const MOD1_TO_MOD5: u16 = 0xf8;
pub(super) const NO_SYMBOL: u32 = 0;
/// A layout that has at least so many of a to z is Latin.
const FEWEST_LATIN_LETTERS: usize = 13;
/// The first code and the characters of each letter row of a US keyboard.
const US_ROWS: [(Keycode, &str); 3] =
    [(24, "qwertyuiop[]"), (38, "asdfghjkl;'"), (52, "zxcvbnm,./")];

/// What the server has said of its keys.
pub(super) struct KeymapDescription {
    pub(super) first_code: Keycode,
    pub(super) types: Vec<KeyType>,
    pub(super) keys: Vec<KeySymMap>,
    pub(super) modifier_keys: Vec<KeyModMap>,
    pub(super) mode_switch: ModeSwitch,
}

/// How the second group shows in events that carry no group.
#[derive(Clone, Copy, Default)]
pub(super) struct ModeSwitch {
    /// The modifiers that choose the second group.
    pub(super) mask: u16,
    /// The modifiers that come on with the second group and then mean nothing, as Lock does if Caps
    /// Lock changes the layout.
    pub(super) echoes: u16,
}

pub(super) struct Keymap {
    first_code: Keycode,
    types: Vec<KeyType>,
    keys: Vec<KeySymMap>,
    mode_switch: ModeSwitch,
    is_latin: [bool; GROUPS],
    alt_and_super: u16,
}

impl Keymap {
    pub(super) fn new(description: KeymapDescription) -> Self {
        let KeymapDescription { first_code, types, keys, modifier_keys, mode_switch } = description;
        let is_latin = [false; GROUPS];
        let mut keymap = Self { first_code, types, keys, mode_switch, is_latin, alt_and_super: 0 };
        keymap.is_latin = std::array::from_fn(|group| keymap.has_latin_letters(group));
        for entry in modifier_keys {
            if keymap.is_chord_key(entry.keycode) {
                keymap.alt_and_super |= u16::from(entry.mods) & MOD1_TO_MOD5;
            }
        }
        keymap
    }

    fn has_latin_letters(&self, group: usize) -> bool {
        let plain = (0..=Keycode::MAX).filter_map(|code| self.symbol(code, group, 0));
        let letters = plain.filter(|key| (syms::a.0..=syms::z.0).contains(&key.0));
        letters.count() >= FEWEST_LATIN_LETTERS
    }

    fn is_chord_key(&self, code: Keycode) -> bool {
        let Some(key) = self.key(code) else { return false };
        key.syms.iter().any(|symbol| CHORD_KEYS.contains(symbol))
    }

    /// What a key means, as [`crate::KeyPress::meanings`] has it.
    pub(super) fn meanings(&self, code: Keycode, state: KeyButMask) -> Option<[Keysym; 2]> {
        let (group, state) = self.split(state);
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
        let is_ascii = own.char().is_some_and(|character| character.is_ascii());
        Some(if is_ascii { [latin, own] } else { [own, latin] })
    }

    /// What a key types, with Caps Lock and Num Lock as they are.
    pub(super) fn typed(&self, code: Keycode, state: KeyButMask) -> Option<Keysym> {
        let (group, state) = self.split(state);
        let levels = self.levels(code, group)?;
        let key = levels.chosen_by(state.into())?;
        // Where Caps Lock chooses no level, as for é on a French keyboard, it makes a capital.
        let is_lock_used = u16::from(levels.kind.mods_mask) & u16::from(KeyButMask::LOCK) != 0;
        let is_capital = state.contains(KeyButMask::LOCK) && !is_lock_used;
        Some(if is_capital { key.to_uppercase() } else { key })
    }

    pub(super) fn chord(&self, state: KeyButMask) -> Chord {
        let (_, state) = self.split(state);
        if u16::from(state) & self.alt_and_super != 0 {
            Chord::Other
        } else if state.contains(KeyButMask::CONTROL) {
            Chord::Ctrl
        } else {
            Chord::None
        }
    }

    /// The group, and the modifiers that count.
    fn split(&self, state: KeyButMask) -> (usize, KeyButMask) {
        let bits = u16::from(state);
        let ModeSwitch { mask, echoes } = self.mode_switch;
        if bits & mask != 0 {
            (1, (bits & !echoes).into())
        } else {
            (usize::from(bits >> GROUP_SHIFT) % GROUPS, state)
        }
    }

    fn symbol(&self, code: Keycode, group: usize, modifiers: u16) -> Option<Keysym> {
        let levels = self.levels(code, group)?;
        // The keypad is arrows whatever Num Lock says.
        match levels.at(0) {
            Some(plain) if plain.is_keypad() => Some(plain),
            _ => levels.chosen_by(modifiers),
        }
    }

    fn key(&self, code: Keycode) -> Option<&KeySymMap> {
        self.keys.get(usize::from(code.checked_sub(self.first_code)?))
    }

    fn levels(&self, code: Keycode, group: usize) -> Option<Levels<'_>> {
        let key = self.key(code)?;
        let group = in_range(group, key.group_info)?;
        Some(Levels {
            symbols: key.syms.get(group * usize::from(key.width)..)?,
            kind: self.types.get(usize::from(*key.kt_index.get(group)?))?,
        })
    }
}

/// One group of one key.
struct Levels<'a> {
    symbols: &'a [u32],
    kind: &'a KeyType,
}

impl Levels<'_> {
    fn at(&self, level: u8) -> Option<Keysym> {
        let symbol = *self.symbols.get(usize::from(level))?;
        if symbol == NO_SYMBOL { None } else { Some(Keysym(symbol)) }
    }

    fn chosen_by(&self, modifiers: u16) -> Option<Keysym> {
        let relevant = modifiers & u16::from(self.kind.mods_mask);
        let mut entries = self.kind.map.iter();
        let chosen = entries.find(|entry| entry.active && u16::from(entry.mods_mask) == relevant);
        let level = chosen.map_or(0, |entry| entry.level);
        self.at(level).or_else(|| self.at(0))
    }
}

/// A key may have fewer groups than the keyboard. Its `info` says which one stands in.
fn in_range(group: usize, info: u8) -> Option<usize> {
    let last = usize::from(info & GROUP_COUNT_MASK).checked_sub(1)?;
    Some(if group <= last {
        group
    } else if info & REDIRECT_INTO_RANGE != 0 {
        let target = usize::from((info & REDIRECT_MASK) >> REDIRECT_MASK.trailing_zeros());
        if target <= last { target } else { 0 }
    } else if info & CLAMP_INTO_RANGE != 0 {
        last
    } else {
        group % (last + 1)
    })
}

/// The symbol that a US keyboard has in this key's place.
fn by_place(code: Keycode, state: KeyButMask) -> Option<Keysym> {
    let in_row = |&(first, row): &(Keycode, &str)| row.chars().nth(code.checked_sub(first)?.into());
    let character = US_ROWS.iter().find_map(in_row)?;
    let is_shifted = state.contains(KeyButMask::SHIFT);
    Some(Keysym::from_char(if is_shifted { character.to_ascii_uppercase() } else { character }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_that_a_key_lacks_wraps_or_is_clamped_or_redirected_as_the_key_says() {
        let groups = |info: u8| [0, 1, 2, 3].map(|group| in_range(group, info).unwrap());
        assert_eq!(groups(2), [0, 1, 0, 1]);
        assert_eq!(groups(CLAMP_INTO_RANGE | 2), [0, 1, 1, 1]);
        assert_eq!(groups(REDIRECT_INTO_RANGE | 0x10 | 3), [0, 1, 2, 1]);
        assert_eq!(groups(REDIRECT_INTO_RANGE | 0x30 | 2), [0, 1, 0, 0]);
        assert_eq!(in_range(0, 0), None);
    }
}
