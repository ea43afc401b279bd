//! Turning what a terminal says of keys into the presses and releases that a window would report.

use super::key_codes::{KeyPhase, KeyReport};
use crate::input::{ALWAYS, Bindings, Chord, Input, Key, KeyPress};

/// Emacs's keys for the arrows, since a terminal may have none.
const ARROWS: [(char, &str); 4] = [('p', "Up"), ('n', "Down"), ('b', "Left"), ('f', "Right")];

const US_KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
/// The letters on those keys in the usual layout of each script, for a terminal that sends only
/// text: Russian, what Ukrainian and Belarusian add to it, Greek, Hebrew and Arabic.
const LETTERS_ON_US_KEYS: [&str; 5] = [
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "        ў  ї і        є",
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوزظ",
];
/// Greek is the first script of Unicode after Latin, which goes on later with Vietnamese.
const OTHER_SCRIPTS: [std::ops::Range<char>; 2] = ['\u{370}'..'\u{1d00}', '\u{3040}'..'\u{d7b0}'];

#[derive(Default)]
pub(super) struct TerminalKeyboard {
    /// The keys of [`ARROWS`] that the player has given no other job, each with its arrow.
    stand_ins: Vec<(Key, Key)>,
    /// The keys that are down, each with its first press.
    held: Vec<(Key, KeyPress)>,
    /// A modifier that is down, with no other key since.
    lone_modifier: Option<Key>,
    /// Whether the last letter was not a Latin one.
    has_other_script: bool,
}

impl TerminalKeyboard {
    pub(super) fn follow(&mut self, bindings: &Bindings) {
        let is_free = |key: Key| {
            let press = KeyPress { meanings: [key; 2], chord: Chord::Ctrl, is_repeat: false };
            ALWAYS.iter().all(|&when| bindings.action(press, when).is_none())
        };
        self.stand_ins.clear();
        for (letter, arrow_name) in ARROWS {
            let stand_in = Key::typing(letter);
            if is_free(stand_in)
                && let Some(arrow) = Key::named(arrow_name)
            {
                self.stand_ins.push((stand_in, arrow));
            }
        }
    }

    pub(super) fn inputs(&mut self, report: &KeyReport) -> Vec<Input> {
        let KeyReport { plain, phase, .. } = *report;
        if phase == KeyPhase::Up {
            return self.release(plain);
        }
        if plain.is_modifier() {
            self.lone_modifier = Some(plain);
            return Vec::new();
        }
        self.lone_modifier = None;
        let press = self.press(report);
        if phase == KeyPhase::Down {
            self.held.retain(|&(key, _)| key != plain);
            self.held.push((plain, press));
        }
        let mut inputs = vec![Input::Key(press)];
        if press.is_for_typing() {
            inputs.extend(report.text.chars().map(Input::Typed));
        }
        if phase == KeyPhase::Tap {
            inputs.push(Input::Release(press));
        }
        inputs
    }

    fn release(&mut self, plain: Key) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (_, press) in self.held.extract_if(.., |(key, _)| *key == plain) {
            inputs.push(Input::Release(press));
        }
        if self.lone_modifier.take() == Some(plain) {
            inputs.push(Input::ModifierTapped);
        }
        inputs
    }

    fn press(&mut self, report: &KeyReport) -> KeyPress {
        let meanings = self.meanings(report);
        let is_repeat = report.phase == KeyPhase::Repeat;
        if report.chord == Chord::Ctrl
            && let Some(&(_, arrow)) = self.stand_ins.iter().find(|(key, _)| meanings.contains(key))
        {
            KeyPress { meanings: [arrow; 2], chord: Chord::None, is_repeat }
        } else {
            KeyPress { meanings, chord: report.chord, is_repeat }
        }
    }

    /// A key of another script also means what a US keyboard has in its place.
    fn meanings(&mut self, report: &KeyReport) -> [Key; 2] {
        let own = report.meaning;
        let Some(character) = own.character() else { return [own; 2] };
        if character.is_alphabetic() {
            self.has_other_script = OTHER_SCRIPTS.iter().any(|script| script.contains(&character));
        }
        // On a Latin layout, such as Dvorak, a key's place means nothing.
        if !self.has_other_script {
            return [own; 2];
        }
        let us_character =
            report.us_character.or_else(|| usual_us_character(own.lowercase().character()?));
        let latin = match us_character {
            Some(small) if character.is_uppercase() => Key::typing(small.to_ascii_uppercase()),
            Some(small) => Key::typing(small),
            None => return [own; 2],
        };
        // Punctuation moves about on such layouts, so there the place comes first.
        if character.is_ascii() { [latin, own] } else { [own, latin] }
    }
}

/// The byte that a key with Ctrl is on a terminal that does not spell it out.
pub(super) fn control_byte(report: &KeyReport) -> Option<u8> {
    if report.chord != Chord::Ctrl {
        return None;
    }
    let own = report.meaning.character()?;
    let latin = if own.is_ascii() {
        own
    } else {
        report.us_character.or_else(|| usual_us_character(own))?
    };
    // Ctrl-A is 1, Ctrl-B is 2, and so on through the characters that follow `@`.
    match latin.to_ascii_uppercase() {
        capital @ '@'..='_' => Some(capital as u8 - b'@'),
        _ => None,
    }
}

/// What a US keyboard has on the key where a letter of another script usually is.
fn usual_us_character(letter: char) -> Option<char> {
    // A space in the table stands for a key with no letter.
    if letter == ' ' {
        return None;
    }
    for letters in LETTERS_ON_US_KEYS {
        if let Some(index) = letters.chars().position(|other| other == letter) {
            return US_KEYS.chars().nth(index);
        }
    }
    None
}
