//! Keys, as they are pressed and as a setting names them.

use std::fmt;

use kbvm::{Keysym, syms};

/// With Ctrl, a terminal takes these letters for itself or sends them as other keys.
const TERMINAL_CONTROLS: &str = "chijmoqstyz";

/// A key by what it means, not where it is. Its names are those that X gave to keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(crate) Keysym);

impl Key {
    /// The key with an X name, such as `Left`, `space` or `a`. Case matters only where it tells
    /// two names apart.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let symbol = Keysym::from_str(name).or_else(|| Keysym::from_str_insensitive(name))?;
        (symbol != syms::NoSymbol).then_some(Self(symbol))
    }

    /// The key that types a character.
    pub(crate) fn typing(character: char) -> Self {
        Self(Keysym::from_char(character))
    }

    /// The key's name in X.
    pub(crate) fn name(self) -> Option<&'static str> {
        self.0.name()
    }

    /// The character that it types.
    pub(crate) fn character(self) -> Option<char> {
        self.0.char()
    }

    /// The same key, or the small letter if it is a capital.
    pub(crate) fn lowercase(self) -> Self {
        Self(self.0.to_lowercase())
    }

    /// Whether it is Shift, Ctrl, a lock or the like, and so is never reported as pressed.
    pub(crate) fn is_modifier(self) -> bool {
        self.0.is_modifier()
    }

    /// Whether it is one of the keys for volume, brightness and the like.
    pub(crate) fn is_media(self) -> bool {
        self.name().is_some_and(|name| name.starts_with("XF86"))
    }
}

/// What is held with a key, apart from Shift and AltGr, which only choose its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Chord {
    None,
    /// Ctrl is held, and nothing else.
    Ctrl,
    /// Alt or Super is held.
    Other,
}

/// A key going down, as if Caps Lock and Num Lock were off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyPress {
    /// What the key means, the likelier meaning first. The two differ only on a layout with no Latin letters,
    /// where one is from the key's Latin group or its place.
    pub(crate) meanings: [Key; 2],

    pub(crate) chord: Chord,
    /// Whether it comes from auto-repeat.
    pub(crate) is_repeat: bool,
}

impl KeyPress {
    /// Whether it belongs to a text that is being typed: it has a character, or begins one.
    pub(crate) fn is_for_typing(self) -> bool {
        let key = self.meanings[0];
        self.chord == Chord::None
            && (key.character().is_some_and(|character| !character.is_control())
                || key.name().is_some_and(|name| name.starts_with("dead_") || name == "Multi_key"))
    }
}

/// A key, alone or with Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stroke {
    pub(super) key: Key,
    pub(super) chord: Chord,
}

impl Stroke {
    /// On the first start, this opens the choice of a style unless the player has given it a job.
    pub(crate) const WELCOME: Self = Self { key: Key(syms::Tab), chord: Chord::None };
    pub(crate) fn typing(character: char) -> Self {
        Self { key: Key::typing(character), chord: Chord::None }
    }

    /// The stroke that a press would be bound as, unless it cannot have an action.
    pub(crate) fn of(press: KeyPress) -> Option<Self> {
        let stroke = Self { key: press.meanings[0], chord: press.chord }.lowercase();
        (Self::named(&stroke.name()) == Some(stroke)).then_some(stroke)
    }

    /// The name that the settings file has for it.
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

    /// Whether any terminal passes it on as what it is.
    pub(super) fn reaches_terminal(self) -> bool {
        let character = self.key.character().filter(|_| !self.key.0.is_keypad());
        match self.chord {
            Chord::None => {
                let is_function = (syms::F1.0..=syms::F10.0).contains(&self.key.0.0);
                is_function || character.is_some()
            }
            _ => character
                .is_some_and(|it| it.is_ascii_lowercase() && !TERMINAL_CONTROLS.contains(it)),
        }
    }

    /// The key of the main block that types the same character, or else has the same name.
    pub(super) fn keypad_twin(self) -> Option<Self> {
        let key = match self.key.name()?.strip_prefix("KP_")? {
            "Enter" => Key(syms::Return),
            name => self.key.character().map(Key::typing).or_else(|| Key::named(name))?,
        };
        Some(Self { key, ..self })
    }
}

/// A stroke is shown as the window names it.
impl fmt::Display for Stroke {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = Self { chord: Chord::None, ..*self };
        let name = match (plain.character(), self.key.name()) {
            (Some(character), _) => &character.to_string(),
            (None, Some("space")) => "Space",
            (None, Some("Return")) => "Enter",
            (None, Some("BackSpace")) => "Backspace",
            (None, Some("Prior" | "Page_Up")) => "PgUp",
            (None, Some("Next" | "Page_Down")) => "PgDn",
            (None, name) => name.unwrap_or("?"),
        };
        if self.chord == Chord::None {
            out.write_str(name)
        } else if name.chars().all(char::is_alphabetic) {
            write!(out, "Ctrl-{}", name.to_uppercase())
        } else {
            write!(out, "Ctrl {name}")
        }
    }
}
