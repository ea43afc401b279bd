//! Emacs's keys for the arrows, since a terminal may have none.

use xclassics_screen::{Chord, Key, KeyPress};

use crate::model::keys::{ALWAYS, Bindings};

const ARROWS: [(char, &str); 4] = [('p', "Up"), ('n', "Down"), ('b', "Left"), ('f', "Right")];

/// Each with the arrow that it stands for.
#[derive(Default)]
pub(super) struct StandIns(Vec<(KeyPress, KeyPress)>);

impl StandIns {
    /// Those that the player has given no other job.
    pub(super) fn beside(bindings: &Bindings) -> Self {
        let is_free = |press| ALWAYS.iter().all(|&when| bindings.action(press, when).is_none());
        let pairs = ARROWS.iter().filter_map(|&(letter, arrow)| {
            Some((press(Key::typing(letter), Chord::Ctrl), press(Key::named(arrow)?, Chord::None)))
        });
        Self(pairs.filter(|&(stand_in, _)| is_free(stand_in)).collect())
    }

    pub(super) fn press(&self, key: Key, chord: Chord) -> KeyPress {
        let real = press(key, chord);
        self.0.iter().find(|(stand_in, _)| *stand_in == real).map_or(real, |&(_, arrow)| arrow)
    }
}

fn press(key: Key, chord: Chord) -> KeyPress {
    KeyPress { meanings: [key; 2], chord, is_repeat: false }
}
