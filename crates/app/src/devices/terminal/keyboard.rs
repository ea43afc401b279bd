//! From what a terminal says of keys to the presses and releases that a window would report.

use super::key_codes::{Phase, Report};
use crate::input::{ALWAYS, Bindings, Chord, Input, Key, KeyPress};

/// Emacs's keys for the arrows, since a terminal may have none.
const ARROWS: [(char, &str); 4] = [('p', "Up"), ('n', "Down"), ('b', "Left"), ('f', "Right")];

const US_KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
/// The letters on those keys in the usual layout of each script, for a terminal that sends only
/// text: Russian, what Ukrainian and Belarusian add to it, Greek, Hebrew and Arabic.
const LAYOUTS: [&str; 5] = [
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "        ў  ї і        є",
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوزظ",
];
/// Greek is the first script of Unicode after Latin, which goes on later with Vietnamese.
const OTHER_SCRIPTS: [std::ops::Range<char>; 2] = ['\u{370}'..'\u{1d00}', '\u{3040}'..'\u{d7b0}'];

#[derive(Default)]
pub(super) struct Keyboard {
    /// Those of [`ARROWS`] that the player has given no other job, each with its arrow.
    stand_ins: Vec<(Key, Key)>,
    /// The keys that are down, each with its first press.
    held: Vec<(Key, KeyPress)>,
    /// A modifier that is down, with no other key since.
    lone_modifier: Option<Key>,
    /// Whether the last letter was not a Latin one.
    has_other_script: bool,
}

impl Keyboard {
    pub(super) fn follow(&mut self, bindings: &Bindings) {
        let is_free = |key: Key| {
            let press = KeyPress { meanings: [key; 2], chord: Chord::Ctrl, is_repeat: false };
            ALWAYS.iter().all(|&when| bindings.action(press, when).is_none())
        };
        let pairs = ARROWS.iter().filter_map(|&(it, to)| Some((Key::typing(it), Key::named(to)?)));
        self.stand_ins = pairs.filter(|&(stand_in, _)| is_free(stand_in)).collect();
    }

    pub(super) fn inputs(&mut self, report: &Report) -> Vec<Input> {
        let Report { plain, phase, .. } = *report;
        if phase == Phase::Up {
            let tap =
                self.lone_modifier.take().filter(|&it| it == plain).map(|_| Input::ModifierTapped);
            let released = self.held.extract_if(.., |(key, _)| *key == plain);
            return released.map(|(_, press)| Input::Release(press)).chain(tap).collect();
        }
        self.lone_modifier = plain.is_modifier().then_some(plain);
        if plain.is_modifier() {
            return Vec::new();
        }
        let press = self.press(report);
        if phase == Phase::Down {
            self.held.retain(|&(key, _)| key != plain);
            self.held.push((plain, press));
        }
        let typed = report.text.chars().filter(|_| press.is_for_typing()).map(Input::Typed);
        let release = (phase == Phase::Tap).then_some(Input::Release(press));
        [Input::Key(press)].into_iter().chain(typed).chain(release).collect()
    }

    fn press(&mut self, report: &Report) -> KeyPress {
        let (meanings, chord) = (self.meanings(report), report.chord);
        let is_repeat = report.phase == Phase::Repeat;
        match self.stand_ins.iter().find(|(it, _)| chord == Chord::Ctrl && meanings.contains(it)) {
            Some(&(_, arrow)) => KeyPress { meanings: [arrow; 2], chord: Chord::None, is_repeat },
            None => KeyPress { meanings, chord, is_repeat },
        }
    }

    /// On a Latin layout, such as Dvorak, a key's place means nothing.
    fn meanings(&mut self, &Report { meaning: own, place, .. }: &Report) -> [Key; 2] {
        let Some(character) = own.character() else { return [own; 2] };
        if character.is_alphabetic() {
            self.has_other_script = OTHER_SCRIPTS.iter().any(|it| it.contains(&character));
        }
        let place = place.or_else(|| usual_place(own.lowercase().character()?));
        let Some(place) = place.filter(|_| self.has_other_script) else { return [own; 2] };
        let is_capital = character.is_uppercase();
        let latin = Key::typing(if is_capital { place.to_ascii_uppercase() } else { place });
        // Punctuation moves about on such layouts, so there the place comes first.
        if character.is_ascii() { [latin, own] } else { [own, latin] }
    }
}

/// The byte that a key with Ctrl is on a terminal that does not spell it out.
pub(super) fn control_byte(report: &Report) -> Option<u8> {
    let own = report.meaning.character()?;
    let latin = if own.is_ascii() { own } else { report.place.or_else(|| usual_place(own))? };
    let byte = u8::try_from(latin.to_ascii_uppercase()).ok()?.checked_sub(b'@')?;
    (report.chord == Chord::Ctrl && byte < b' ').then_some(byte)
}

fn usual_place(letter: char) -> Option<char> {
    let mut places = LAYOUTS.iter().flat_map(|layout| layout.chars().zip(US_KEYS.chars()));
    places.find(|&(it, _)| it == letter && it != ' ').map(|(_, place)| place)
}
