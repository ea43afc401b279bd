//! A key as a setting names it.

use std::fmt;

use xclassics_screen::{Chord, Key, KeyPress};

/// A keypad key with no job of its own does that of its twin.
const KEYPAD_TWINS: [(&str, &str); 7] = [
    ("KP_Left", "Left"),
    ("KP_Right", "Right"),
    ("KP_Up", "Up"),
    ("KP_Down", "Down"),
    ("KP_Enter", "Return"),
    ("KP_Add", "plus"),
    ("KP_Subtract", "minus"),
];

/// A key, alone or with Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stroke {
    pub(super) key: Key,
    pub(super) chord: Chord,
}

impl Stroke {
    pub(crate) fn typing(character: char) -> Self {
        Self { key: Key::typing(character), chord: Chord::None }
    }

    /// The one that a press would be bound as, unless it cannot have an action.
    pub(crate) fn of(press: KeyPress) -> Option<Self> {
        let stroke = Self { key: press.meanings[0], chord: press.chord }.lowercase();
        (Self::named(&stroke.name()) == Some(stroke)).then_some(stroke)
    }

    /// As the settings file has it.
    pub(crate) fn name(self) -> String {
        let key = self.key.name().map(str::to_owned).or(self.key.character().map(String::from));
        let chord = if self.chord == Chord::Ctrl { "Ctrl+" } else { "" };
        format!("{chord}{}", key.unwrap_or_default())
    }

    /// Reads an X name or a character, with `Ctrl+` before it or not.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let (chord, name) = match text.trim().split_once(['+', '-']) {
            Some((ctrl, name)) if ctrl.eq_ignore_ascii_case("ctrl") => (Chord::Ctrl, name),
            _ => (Chord::None, text.trim()),
        };
        let key = Key::named(name).or_else(|| name.parse().ok().map(Key::typing))?;
        Some(Self { key, chord })
    }

    pub(crate) fn is_modifier(self) -> bool {
        self.key.is_modifier()
    }

    pub(crate) fn lowercase(self) -> Self {
        Self { key: self.key.lowercase(), ..self }
    }

    /// The visible character that it types, if any.
    pub(crate) fn character(self) -> Option<char> {
        let character = self.key.character().filter(|it| !it.is_control() && !it.is_whitespace());
        character.filter(|_| self.chord == Chord::None)
    }

    pub(super) fn keypad_twin(self) -> Option<Self> {
        let (_, twin) = KEYPAD_TWINS.iter().find(|(name, _)| self.key.name() == Some(name))?;
        Some(Self { key: Key::named(twin)?, ..self })
    }
}

/// As the window shows it.
impl fmt::Display for Stroke {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = Self { chord: Chord::None, ..*self };
        let name = match (plain.character(), self.key.name()) {
            (Some(character), _) => &character.to_string(),
            (None, Some("space")) => "Space",
            (None, Some("Return")) => "Enter",
            (None, name) => name.unwrap_or("?"),
        };
        match self.chord {
            Chord::None => out.write_str(name),
            _ if name.chars().all(char::is_alphabetic) => {
                write!(out, "Ctrl-{}", name.to_uppercase())
            }
            _ => write!(out, "Ctrl {name}"),
        }
    }
}
