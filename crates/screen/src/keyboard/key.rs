//! Keys, by what they mean rather than where they are.

use kbvm::{Keysym, syms};

/// An X keysym.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) u32);

impl Key {
    /// The key with an X name, such as `Left`, `space` or `a`. Case matters only where it tells
    /// two names apart.
    pub fn named(name: &str) -> Option<Self> {
        let symbol = Keysym::from_str(name).or_else(|| Keysym::from_str_insensitive(name))?;
        (symbol != syms::NoSymbol).then_some(Self(symbol.0))
    }

    /// The key that types a character.
    pub fn typing(character: char) -> Self {
        Self(Keysym::from_char(character).0)
    }

    /// Its X name.
    pub fn name(self) -> Option<&'static str> {
        Keysym(self.0).name()
    }

    /// The character that it types.
    pub fn character(self) -> Option<char> {
        Keysym(self.0).char()
    }

    /// The same key, or the small letter if it is a capital.
    pub fn lowercase(self) -> Self {
        Self(Keysym(self.0).to_lowercase().0)
    }

    /// Whether it is Shift, Ctrl, a lock or the like, and so is never reported as pressed.
    pub fn is_modifier(self) -> bool {
        Keysym(self.0).is_modifier()
    }

    /// Whether it is one of the keys for volume, brightness and the like.
    pub fn is_media(self) -> bool {
        self.name().is_some_and(|name| name.starts_with("XF86"))
    }

    pub(super) fn is_keypad(self) -> bool {
        Keysym(self.0).is_keypad()
    }

    pub(super) fn is_arrow(self) -> bool {
        (syms::Left.0..=syms::Down.0).contains(&self.0)
    }
}

/// What is held with a key, apart from Shift and AltGr, which only choose its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chord {
    /// Nothing.
    None,
    /// Ctrl alone.
    Ctrl,
    /// Alt or Super.
    Other,
}

/// A key going down, as if Caps Lock and Num Lock were off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// What it means, the likelier first. The two differ only on a layout with no Latin letters,
    /// where one is from the key's Latin group or its place.
    pub meanings: [Key; 2],
    /// What is held with it.
    pub chord: Chord,
    /// Whether it comes from auto-repeat.
    pub is_repeat: bool,
}
