//! The core protocol's keyboard map, put in XKB's terms.
//!
//! A key has two columns for each of two groups. A server that has XKB but hides it goes on with the
//! third and fourth levels, and gives AltGr and the second group the same modifier. So that modifier
//! means the second group on a key that has one of its own, and AltGr on any other.

use kbvm::{Keysym, syms};
use x11rb::protocol::xkb::{KTMapEntry, KeyModMap, KeySymMap, KeyType};
use x11rb::protocol::xproto::{GetKeyboardMappingReply, GetModifierMappingReply, Keycode, ModMask};

use super::keymap::{KeymapDescription, ModeSwitch, NO_SYMBOL};

const LEVELS: u8 = 4;
const GROUPS: u8 = 2;
const MODIFIERS: usize = 8;

// Each pair of symbols in a key's row begins in one of these columns.
const FIRST_GROUP_COLUMN: usize = 0;
const SECOND_GROUP_COLUMN: usize = 2;
const ALT_GR_COLUMN: usize = 4;

/// The index of a key's type among those that [`describe`] lists.
enum KeyTypeIndex {
    Plain,
    Keypad,
}

pub(super) fn describe(
    first_code: Keycode,
    symbols: &GetKeyboardMappingReply,
    modifiers: &GetModifierMappingReply,
) -> KeymapDescription {
    let columns = usize::from(symbols.keysyms_per_keycode).max(1);
    let rows: Vec<&[u32]> = symbols.keysyms.chunks(columns).collect();
    let modifier_keys = modifier_keys(modifiers);
    let first_symbol = |code: Keycode| -> Option<Keysym> {
        let row = rows.get(usize::from(code.checked_sub(first_code)?))?;
        Some(Keysym(row[0]))
    };
    let mask_of = |symbol: Keysym| -> u16 {
        let mut mask = 0;
        for key in &modifier_keys {
            if first_symbol(key.keycode) == Some(symbol) {
                mask |= u16::from(key.mods);
            }
        }
        mask
    };
    let shift = u16::from(ModMask::SHIFT);
    let alt_gr = mask_of(syms::ISO_Level3_Shift);
    let num_lock = mask_of(syms::Num_Lock);
    KeymapDescription {
        first_code,
        types: vec![
            key_type(&[(shift, 1), (alt_gr, 2), (shift | alt_gr, 3)]),
            key_type(&[(num_lock, 1), (shift | num_lock, 0)]),
        ],
        keys: rows.iter().map(|row| key(row)).collect(),
        mode_switch: ModeSwitch {
            mask: mask_of(syms::Mode_switch),
            echoes: mask_of(syms::ISO_Next_Group),
        },
        modifier_keys,
    }
}

/// The server lists the same number of keys for each modifier, one modifier after another.
fn modifier_keys(modifiers: &GetModifierMappingReply) -> Vec<KeyModMap> {
    let keys_per_modifier = (modifiers.keycodes.len() / MODIFIERS).max(1);
    let mut keys = Vec::new();
    for (codes, bit) in modifiers.keycodes.chunks(keys_per_modifier).zip(0..MODIFIERS) {
        for &keycode in codes {
            keys.push(KeyModMap { keycode, mods: (1_u16 << bit).into() });
        }
    }
    keys
}

/// The type of key in which each of these sets of modifiers chooses the level beside it.
fn key_type(levels: &[(u16, u8)]) -> KeyType {
    let entry = |&(modifiers, level): &(u16, u8)| KTMapEntry {
        // A keyboard need not have a key for every modifier.
        active: modifiers != 0,
        mods_mask: modifiers.into(),
        level,
        ..KTMapEntry::default()
    };
    let all = levels.iter().fold(0, |all, (modifiers, _)| all | modifiers);
    KeyType { mods_mask: all.into(), map: levels.iter().map(entry).collect(), ..KeyType::default() }
}

fn key(row: &[u32]) -> KeySymMap {
    let first = pair(row, FIRST_GROUP_COLUMN);
    let second = pair(row, SECOND_GROUP_COLUMN);
    let alt_gr = pair(row, ALT_GR_COLUMN);
    let has_second = second != first && second[0] != NO_SYMBOL;
    let levels =
        if has_second { [first, first, second, second] } else { [first, alt_gr, first, alt_gr] };
    let kind =
        if Keysym(first[1]).is_keypad() { KeyTypeIndex::Keypad } else { KeyTypeIndex::Plain };
    KeySymMap {
        kt_index: [kind as u8; _],
        group_info: GROUPS,
        width: LEVELS,
        syms: levels.concat(),
    }
}

/// The symbols without Shift and with it. A letter that stands alone means both its cases.
fn pair(row: &[u32], column: usize) -> [u32; 2] {
    let plain = row.get(column).copied().unwrap_or(NO_SYMBOL);
    let shifted = row.get(column + 1).copied().unwrap_or(NO_SYMBOL);
    if shifted == NO_SYMBOL {
        [Keysym(plain).to_lowercase().0, Keysym(plain).to_uppercase().0]
    } else {
        [plain, shifted]
    }
}

#[cfg(test)]
mod tests {
    use x11rb::protocol::xproto::KeyButMask;

    use super::super::keymap::Keymap;
    use super::*;

    #[test]
    fn a_map_from_before_xkb_has_lone_capitals_and_a_mode_switch() {
        let rows = [
            [syms::A.0, NO_SYMBOL, syms::adiaeresis.0, NO_SYMBOL],
            [syms::Mode_switch.0, NO_SYMBOL, NO_SYMBOL, NO_SYMBOL],
        ];
        let symbols =
            GetKeyboardMappingReply { keysyms_per_keycode: 4, sequence: 0, keysyms: rows.concat() };
        let keycodes = vec![0, 0, 0, 0, 0, 9, 0, 0];
        let modifiers = GetModifierMappingReply { keycodes, ..Default::default() };
        let keymap = Keymap::new(describe(8, &symbols, &modifiers));
        let shift = KeyButMask::SHIFT;
        let mode = KeyButMask::MOD3;
        let states = [KeyButMask::default(), shift, KeyButMask::LOCK, mode, shift | mode];
        let typed = states.map(|state| keymap.typed(8, state).unwrap().char().unwrap());
        assert_eq!(typed, ['a', 'A', 'A', 'ä', 'Ä']);
    }
}
