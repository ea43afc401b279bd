//! What the escape sequences for keys mean: the VT100's, xterm's, rxvt's and kitty's.

use kbvm::syms;

use crate::input::{Chord, Key};

pub(super) const ESCAPE: u8 = 0x1b;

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
/// The first number of text from an input method, which is on no key.
const NO_KEY: u32 = 0;
/// The first number of a key in xterm's `modifyOtherKeys`.
const OTHER_KEY: u32 = 27;

const SHIFT: u32 = 0b1;
const CTRL: u32 = 0b100;
/// These are Alt, Super, Hyper and Meta. The bits above them are the locks.
const OTHER_MODIFIERS: u32 = 0b11_1010;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeyPhase {
    /// Mere text, which no release will follow on any terminal.
    Tap,
    Down,
    Repeat,
    Up,
}

/// What a terminal says of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct KeyReport {
    /// The key with no modifiers, which is therefore the same when it goes up.
    pub(super) plain: Key,
    /// What the key means with Shift and AltGr, but without Caps Lock.
    pub(super) meaning: Key,
    /// What a US keyboard has in its place, if that is known and is something else.
    pub(super) us_character: Option<char>,
    pub(super) chord: Chord,
    pub(super) phase: KeyPhase,
    pub(super) text: String,
}

impl KeyReport {
    pub(super) fn new(key: Key, chord: Chord, phase: KeyPhase) -> Self {
        let text = match key.character() {
            Some(character) if chord == Chord::None && !character.is_control() => character.into(),
            Some(_) | None => String::new(),
        };
        Self { plain: key, meaning: key, us_character: None, chord, phase, text }
    }

    /// Reads a sequence such as `Escape [ 1 ; 2 D`, given its parameters and its last byte.
    pub(super) fn of_sequence(parameters: &str, last: char) -> Option<Self> {
        let parameters = Parameters::read(parameters)?;
        let modifiers = match last {
            // rxvt has these in place of the tilde.
            '$' => SHIFT,
            '^' | '@' => CTRL,
            _ => parameters.modifiers,
        };
        let chord = chord_of(modifiers);
        let text = if last == 'u' { parameters.text() } else { String::new() };
        let plain = match (last, parameters.key) {
            ('u', Some(NO_KEY)) => {
                let key = Key::typing(text.chars().next()?);
                return Some(Self { text, ..Self::new(key, chord, KeyPhase::Tap) });
            }
            ('u', number) => key_numbered(number?)?,
            ('~', Some(OTHER_KEY)) => key_numbered(parameters.other_key()?)?,
            ('~' | '$' | '^' | '@', number) => key_with_tail(&format!("[{}~", number?))?,
            (letter, _) => key_with_tail(&format!("[{letter}"))?,
        };
        let has_shift = modifiers & SHIFT != 0;
        let shifted = parameters.shifted_key.and_then(key_numbered);
        let meaning = if has_shift { with_shift(plain, shifted) } else { plain };

        let mut report = Self::new(with_alt_gr(meaning, &text), chord, parameters.phase);
        report.plain = plain;
        report.us_character =
            parameters.us_key.and_then(char::from_u32).filter(char::is_ascii_graphic);
        if !text.is_empty() {
            report.text = text;
        }
        Some(report)
    }
}

/// The numbers in a sequence. In full they are `key:shifted:us;modifiers:phase;text:text`, and any
/// may be left out.
struct Parameters {
    key: Option<u32>,
    shifted_key: Option<u32>,
    us_key: Option<u32>,
    modifiers: u32,
    phase: KeyPhase,
    third_field: Vec<Option<u32>>,
}

impl Parameters {
    fn read(text: &str) -> Option<Self> {
        const REPEAT: u32 = 2;
        const UP: u32 = 3;
        if !text.chars().all(|mark| mark.is_ascii_digit() || matches!(mark, ';' | ':')) {
            return None;
        }
        let mut fields = text.split(';');
        let mut next_field = || {
            let numbers = fields.next().unwrap_or_default().split(':');
            numbers.map(|digits| digits.parse::<u32>().ok())
        };
        let mut keys = next_field();
        let key = keys.next().flatten();
        let shifted_key = keys.next().flatten();
        let us_key = keys.next().flatten();

        let mut state = next_field();
        // Terminals send one more than the sum of the modifiers' bits.
        let modifiers = state.next().flatten().unwrap_or(1).saturating_sub(1);
        let phase = match state.next().flatten() {
            Some(REPEAT) => KeyPhase::Repeat,
            Some(UP) => KeyPhase::Up,
            _ => KeyPhase::Down,
        };
        Some(Self {
            key,
            shifted_key,
            us_key,
            modifiers,
            phase,
            third_field: next_field().collect(),
        })
    }

    /// kitty puts the text that a key types in the third field.
    fn text(&self) -> String {
        let characters = self.third_field.iter().filter_map(|&number| char::from_u32(number?));
        characters.filter(|character| !character.is_control()).collect()
    }

    /// xterm's `modifyOtherKeys` puts the key's number in the third field.
    fn other_key(&self) -> Option<u32> {
        self.third_field.first().copied().flatten()
    }
}

fn chord_of(modifiers: u32) -> Chord {
    if modifiers & OTHER_MODIFIERS != 0 {
        Chord::Other
    } else if modifiers & CTRL != 0 {
        Chord::Ctrl
    } else {
        Chord::None
    }
}

/// `shifted` is what the terminal says that the key is with Shift, if it says.
fn with_shift(plain: Key, shifted: Option<Key>) -> Key {
    if plain.0 == syms::Tab {
        Key(syms::ISO_Left_Tab)
    } else {
        shifted.unwrap_or(Key(plain.0.to_uppercase()))
    }
}

/// Only the text that a key types shows what AltGr has made of it.
fn with_alt_gr(key: Key, text: &str) -> Key {
    let Some(typed) = text.chars().next().map(Key::typing) else { return key };
    if key.0.is_keypad() || typed.lowercase() == key.lowercase() { key } else { typed }
}

fn key_with_tail(wanted: &str) -> Option<Key> {
    for (name, _capability, tails) in KEYS {
        if tails.split(' ').any(|tail| tail == wanted) {
            return Key::named(name);
        }
    }
    None
}

fn key_numbered(number: u32) -> Option<Key> {
    match char::from_u32(number)? {
        '\r' => Some(Key(syms::Return)),
        '\t' => Some(Key(syms::Tab)),
        '\x1b' => Some(Key(syms::Escape)),
        '\x08' | '\x7f' => Some(Key(syms::BackSpace)),
        private if PRIVATE_USE.contains(&private) => key_that_types_nothing(number),
        control if control.is_control() => None,
        character => Some(Key::typing(character)),
    }
}

fn key_that_types_nothing(number: u32) -> Option<Key> {
    for (first, names) in NUMBERED_KEYS {
        if let Some(index) = number.checked_sub(first)
            && let Some(name) = names.split(' ').nth(index as usize)
        {
            return Key::named(name);
        }
    }
    None
}
