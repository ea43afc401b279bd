//! What the escape sequences for keys mean: the VT100's, xterm's, rxvt's and kitty's.

use kbvm::{Keysym, syms};

use crate::input::{Chord, Key};

/// A key's X name, its terminfo name, and what follows the escape on most terminals. The last is
/// understood whatever the entry says, since TERM is so often not quite true.
pub(super) const KEYS: [(&str, &str, &str); 41] = [
    ("Up", "kcuu1", "[A OA [a"),
    ("Down", "kcud1", "[B OB [b"),
    ("Right", "kcuf1", "[C OC [c"),
    ("Left", "kcub1", "[D OD [d"),
    ("Home", "khome", "[H OH [1~ [7~"),
    ("End", "kend", "[F OF [4~ [8~"),
    ("Prior", "kpp", "[5~"),
    ("Next", "knp", "[6~"),
    ("Insert", "kich1", "[2~"),
    ("Delete", "kdch1", "[3~"),
    ("ISO_Left_Tab", "kcbt", "[Z"),
    ("Menu", "", "[29~"),
    ("F1", "kf1", "OP [P [11~ [[A"),
    ("F2", "kf2", "OQ [Q [12~ [[B"),
    ("F3", "kf3", "OR [R [13~ [[C"),
    ("F4", "kf4", "OS [S [14~ [[D"),
    ("F5", "kf5", "[15~ [[E"),
    ("F6", "kf6", "[17~"),
    ("F7", "kf7", "[18~"),
    ("F8", "kf8", "[19~"),
    ("F9", "kf9", "[20~"),
    ("F10", "kf10", "[21~"),
    ("F11", "kf11", "[23~"),
    ("F12", "kf12", "[24~"),
    ("KP_Enter", "kent", "OM"),
    ("KP_Multiply", "", "Oj"),
    ("KP_Add", "", "Ok"),
    ("KP_Separator", "", "Ol"),
    ("KP_Subtract", "", "Om"),
    ("KP_Divide", "", "Oo"),
    // As in the window, the keypad is arrows whatever Num Lock says.
    ("KP_Delete", "", "On"),
    ("KP_Insert", "", "Op"),
    ("KP_End", "", "Oq"),
    ("KP_Down", "", "Or"),
    ("KP_Next", "", "Os"),
    ("KP_Left", "", "Ot"),
    ("KP_Begin", "", "Ou OE [E [57427~"),
    ("KP_Right", "", "Ov"),
    ("KP_Home", "", "Ow"),
    ("KP_Up", "", "Ox"),
    ("KP_Prior", "", "Oy"),
];

/// kitty numbers the keys that type nothing in a private part of Unicode. Each run of them has its
/// first number here.
const NUMBERED_KEYS: [(u32, &str); 4] = [
    (57358, "Caps_Lock Scroll_Lock Num_Lock Print Pause Menu"),
    (57376, "F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24"),
    (
        57399,
        "KP_Insert KP_End KP_Down KP_Next KP_Left KP_Begin KP_Right KP_Home KP_Up KP_Prior \
         KP_Delete KP_Divide KP_Multiply KP_Subtract KP_Add KP_Enter KP_Equal KP_Separator \
         KP_Left KP_Right KP_Up KP_Down KP_Prior KP_Next KP_Home KP_End KP_Insert KP_Delete \
         KP_Begin",
    ),
    (
        57441,
        "Shift_L Control_L Alt_L Super_L Hyper_L Meta_L Shift_R Control_R Alt_R Super_R Hyper_R \
         Meta_R ISO_Level3_Shift ISO_Level5_Shift",
    ),
];
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
/// The first number of a key in xterm's `modifyOtherKeys`.
const OTHER_KEY: u32 = 27;

const SHIFT: u32 = 0b1;
const CTRL: u32 = 0b100;
/// Alt, Super, Hyper and Meta. The bits above them are the locks.
const OTHER_MODIFIERS: u32 = 0b11_1010;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Mere text, which no release will follow on any terminal.
    Tap,
    Down,
    Repeat,
    Up,
}

/// What a terminal says of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Report {
    /// With no modifiers, and so the same when it goes up.
    pub(super) plain: Key,
    /// With Shift and AltGr, but without Caps Lock.
    pub(super) meaning: Key,
    /// What a US keyboard has in its place, if that is known and is something else.
    pub(super) place: Option<char>,
    pub(super) chord: Chord,
    pub(super) phase: Phase,
    pub(super) text: String,
}

impl Report {
    pub(super) fn new(key: Key, chord: Chord, phase: Phase) -> Self {
        let text = key.character().filter(|it| chord == Chord::None && !it.is_control());
        Self { plain: key, meaning: key, place: None, chord, phase, text: String::from_iter(text) }
    }

    /// That of a sequence with parameters, as in `Escape [ 1 ; 2 D`, given them and its last byte.
    pub(super) fn of_sequence(parameters: &str, last: char) -> Option<Self> {
        if !parameters.chars().all(|it| it.is_ascii_digit() || matches!(it, ';' | ':')) {
            return None;
        }
        let field = |index: usize| parameters.split(';').nth(index).unwrap_or_default().split(':');
        let number = |index: usize, part: usize| field(index).nth(part)?.parse::<u32>().ok();
        let modifiers = match last {
            // rxvt has these in place of the tilde.
            '$' => SHIFT,
            '^' | '@' => CTRL,
            _ => number(1, 0).unwrap_or(1).saturating_sub(1),
        };
        let chord = match modifiers {
            _ if modifiers & OTHER_MODIFIERS != 0 => Chord::Other,
            _ if modifiers & CTRL != 0 => Chord::Ctrl,
            _ => Chord::None,
        };
        let phase = match number(1, 1) {
            Some(2) => Phase::Repeat,
            Some(3) => Phase::Up,
            _ => Phase::Down,
        };
        let characters = field(2).filter_map(|it| char::from_u32(it.parse().ok()?));
        let text: String = characters.filter(|it| last == 'u' && !it.is_control()).collect();
        let key = match (last, number(0, 0)) {
            // Text from an input method, which is on no key.
            ('u', Some(0)) => {
                let key = Key::typing(text.chars().next()?);
                return Some(Self { text, ..Self::new(key, chord, Phase::Tap) });
            }
            ('u', code) => numbered(code?),
            ('~', Some(OTHER_KEY)) => numbered(number(2, 0)?),
            ('~' | '$' | '^' | '@', code) => with_tail(&format!("[{}~", code?)),
            (letter, _) => with_tail(&format!("[{letter}")),
        }?;
        let shifted = number(0, 1).and_then(numbered);
        let meaning = meaning(key, shifted, modifiers & SHIFT != 0, &text);
        let usual = Self::new(meaning, chord, phase);
        Some(Self {
            plain: key,
            place: number(0, 2).and_then(char::from_u32).filter(char::is_ascii_graphic),
            text: if text.is_empty() { usual.text } else { text },
            ..usual
        })
    }
}

fn meaning(plain: Key, shifted: Option<Key>, has_shift: bool, text: &str) -> Key {
    let key = match shifted {
        _ if !has_shift => plain,
        _ if plain.0 == syms::Tab => Key(syms::ISO_Left_Tab),
        _ => shifted.unwrap_or(Key(plain.0.to_uppercase())),
    };
    // Only the text shows what AltGr has chosen.
    let is_another = |typed: &Key| typed.lowercase() != key.lowercase() && !key.0.is_keypad();
    text.chars().next().map(Key::typing).filter(is_another).unwrap_or(key)
}

fn with_tail(tail: &str) -> Option<Key> {
    Key::named(KEYS.iter().find(|(.., tails)| tails.split(' ').any(|it| it == tail))?.0)
}

fn numbered(code: u32) -> Option<Key> {
    let in_run = |&(first, names): &(u32, &str)| {
        Key::named(names.split(' ').nth(code.checked_sub(first)? as usize)?)
    };
    let symbol: Keysym = match char::from_u32(code)? {
        '\r' => syms::Return,
        '\t' => syms::Tab,
        '\x1b' => syms::Escape,
        '\x08' | '\x7f' => syms::BackSpace,
        private if PRIVATE_USE.contains(&private) => return NUMBERED_KEYS.iter().find_map(in_run),
        character => return (!character.is_control()).then(|| Key::typing(character)),
    };
    Some(Key(symbol))
}
