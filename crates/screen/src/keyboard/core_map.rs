//! The core protocol's keyboard map, put in XKB's terms.
//!
//! A key has two columns for each of two groups. A server that has XKB but hides it goes on with the
//! third and fourth levels, and gives AltGr and the second group the same modifier. So that modifier
//! means the second group on a key that has one of its own, and AltGr on any other.

use kbvm::{Keysym, syms};
use x11rb::protocol::xkb::{KTMapEntry, KeyModMap, KeySymMap, KeyType};
use x11rb::protocol::xproto::{GetKeyboardMappingReply, GetModifierMappingReply, Keycode, ModMask};

use super::keymap::{Description, ModeSwitch, NO_SYMBOL};

const LEVELS: u8 = 4;
const GROUPS: u8 = 2;
const MODIFIERS: usize = 8;

/// In the order of the description's types.
enum Kind {
    Plain,
    Keypad,
}

pub(super) fn describe(
    first_code: Keycode,
    symbols: &GetKeyboardMappingReply,
    modifiers: &GetModifierMappingReply,
) -> Description {
    let columns = usize::from(symbols.keysyms_per_keycode).max(1);
    let rows: Vec<&[u32]> = symbols.keysyms.chunks(columns).collect();
    let codes = modifiers.keycodes.chunks((modifiers.keycodes.len() / MODIFIERS).max(1));
    let modifier_keys: Vec<KeyModMap> = codes
        .zip(0..MODIFIERS)
        .flat_map(|(codes, bit)| {
            codes.iter().map(move |&keycode| KeyModMap { keycode, mods: (1_u16 << bit).into() })
        })
        .collect();
    let mask_of = |symbol: Keysym| -> u16 {
        let row = |code: Keycode| rows.get(usize::from(code.checked_sub(first_code)?));
        let has_it = |it: &&KeyModMap| row(it.keycode).is_some_and(|row| row[0] == symbol.0);
        modifier_keys.iter().filter(has_it).fold(0, |mask, it| mask | u16::from(it.mods))
    };
    let shift = u16::from(ModMask::SHIFT);
    let (alt_gr, num_lock) = (mask_of(syms::ISO_Level3_Shift), mask_of(syms::Num_Lock));
    Description {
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

/// From the modifiers that choose each level.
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
    let [first, second, alt_gr] = [0, 2, 4].map(|column| pair(row, column));
    let has_second = second != first && second[0] != NO_SYMBOL;
    let levels =
        if has_second { [first, first, second, second] } else { [first, alt_gr, first, alt_gr] };
    let kind = if Keysym(first[1]).is_keypad() { Kind::Keypad } else { Kind::Plain };
    KeySymMap {
        kt_index: [kind as u8; _],
        group_info: GROUPS,
        width: LEVELS,
        syms: levels.concat(),
    }
}

/// The symbols without Shift and with it. A letter that stands alone means both its cases.
fn pair(row: &[u32], column: usize) -> [u32; 2] {
    match [column, column + 1].map(|column| row.get(column).copied().unwrap_or(NO_SYMBOL)) {
        [only, NO_SYMBOL] => [Keysym(only).to_lowercase().0, Keysym(only).to_uppercase().0],
        both => both,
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
        let (shift, mode) = (KeyButMask::SHIFT, KeyButMask::MOD3);
        let states = [KeyButMask::default(), shift, KeyButMask::LOCK, mode, shift | mode];
        let typed = states.map(|state| keymap.typed(8, state).unwrap().char().unwrap());
        assert_eq!(typed, ['a', 'A', 'A', 'ä', 'Ä']);
    }
}
