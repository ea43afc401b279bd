//! Dead keys: an accent is typed first, and waits for its letter.

use kbvm::{Keysym, syms};
use unicode_normalization::char::compose;

use super::Key;

/// Vietnamese and Greek put up to three on a letter.
const MOST_ACCENTS: usize = 3;
const STROKE: char = '\u{338}';
/// Unicode does not take these apart.
const PLAIN_AND_STROKED: [&str; 2] = ["dDhHlLoOtT", "đĐħĦłŁøØŧŦ"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Accent {
    combining: char,
    /// What it types by itself.
    alone: char,
}

const DEAD_KEYS: [(Keysym, char, char); 20] = [
    (syms::dead_grave, '\u{300}', '`'),
    (syms::dead_acute, '\u{301}', '\''),
    (syms::dead_circumflex, '\u{302}', '^'),
    (syms::dead_tilde, '\u{303}', '~'),
    (syms::dead_macron, '\u{304}', '¯'),
    (syms::dead_breve, '\u{306}', '˘'),
    (syms::dead_abovedot, '\u{307}', '˙'),
    (syms::dead_diaeresis, '\u{308}', '"'),
    (syms::dead_hook, '\u{309}', '?'),
    (syms::dead_abovering, '\u{30a}', '°'),
    (syms::dead_doubleacute, '\u{30b}', '˝'),
    (syms::dead_caron, '\u{30c}', 'ˇ'),
    (syms::dead_abovecomma, '\u{313}', '᾿'),
    (syms::dead_abovereversedcomma, '\u{314}', '῾'),
    (syms::dead_horn, '\u{31b}', '+'),
    (syms::dead_belowdot, '\u{323}', '.'),
    (syms::dead_belowcomma, '\u{326}', ','),
    (syms::dead_cedilla, '\u{327}', '¸'),
    (syms::dead_ogonek, '\u{328}', '˛'),
    (syms::dead_stroke, STROKE, '/'),
];

impl Accent {
    fn of(key: Key) -> Option<Self> {
        let &(_, combining, alone) = DEAD_KEYS.iter().find(|(symbol, ..)| symbol.0 == key.0)?;
        Some(Self { combining, alone })
    }

    fn on(self, letter: char) -> Option<char> {
        if self.combining != STROKE {
            return compose(letter, self.combining);
        }
        let [plain, stroked] = PLAIN_AND_STROKED;
        stroked.chars().nth(plain.find(letter)?)
    }
}

/// The accents that wait.
#[derive(Default)]
pub(super) struct Accents(Vec<Accent>);

impl Accents {
    /// What a key types. One that types no character, such as Backspace, drops the accents.
    pub(super) fn press(&mut self, key: Key) -> Vec<char> {
        let waiting = std::mem::take(&mut self.0);
        let alone = waiting.iter().map(|accent| accent.alone);
        if let Some(accent) = Accent::of(key) {
            if waiting.contains(&accent) || waiting.len() == MOST_ACCENTS {
                return alone.collect();
            }
            self.0 = [waiting, vec![accent]].concat();
            return Vec::new();
        }
        let Some(letter) = key.character().filter(|letter| !letter.is_control()) else {
            return Vec::new();
        };
        let add = |letter: char, accent: &Accent| accent.on(letter);
        let in_order = waiting.iter().try_fold(letter, add);
        match in_order.or_else(|| waiting.iter().try_rfold(letter, add)) {
            Some(whole) => vec![whole],
            None => alone.chain((letter != ' ').then_some(letter)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keys: &str) -> String {
        let mut accents = Accents::default();
        keys.split(' ').flat_map(|name| accents.press(Key::named(name).unwrap())).collect()
    }

    #[test]
    fn an_accent_joins_the_next_letter_only() {
        assert_eq!(typed("dead_acute e e dead_caron S dead_stroke L"), "éeŠŁ");
    }

    #[test]
    fn two_accents_join_in_either_order() {
        assert_eq!(typed("dead_acute dead_circumflex e dead_circumflex dead_acute e"), "ếế");
        assert_eq!(typed("dead_acute dead_diaeresis Greek_iota"), "ΐ");
    }

    #[test]
    fn an_accent_stands_alone_before_a_space_itself_or_a_letter_that_cannot_take_it() {
        assert_eq!(typed("dead_acute space dead_tilde dead_tilde dead_acute B space"), "'~'B ");
    }

    #[test]
    fn backspace_drops_a_waiting_accent() {
        assert_eq!(typed("dead_acute BackSpace e"), "e");
    }
}
