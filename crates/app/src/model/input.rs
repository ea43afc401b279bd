//! What every device comes to before the shell sees it.

use std::fmt;
use std::time::Duration;

use xclassics_screen::{Chord, KeyPress, Scale};

use super::pad::PadInput;
use crate::base::problem::Outcome;

/// The time since the machine started, with suspends, which must count as stalls.
pub(crate) type Moment = Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyPress),
    /// The key that went down as this has gone up.
    Release(KeyPress),
    /// The key before this typed a character.
    Typed(char),
    /// What the pointer did, and to what on a page.
    Pointer(Gesture, Option<Target>),
    Resized(Shape),
    Pad(PadInput),
    /// The text of the clipboard, or why there is none.
    Pasted(Outcome<String>),
    /// The player cannot see the game.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The program must save and end.
    Closed,
}

/// What the game is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Window,
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// That of the window when it is not fullscreen.
    pub(crate) scale: Scale,
    pub(crate) is_fullscreen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Hover,
    Click,
    WheelUp,
    WheelDown,
}

/// A part of a page: the row that it is on, if any, and what a click there does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) row: Option<usize>,
    pub(crate) step: Move,
}

/// What can be done on a page. These keys cannot be changed, so the menu is never out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Choose,
    Back,
    Erase,
    Copy,
    Quit,
    /// In lower case.
    Letter(char),
}

impl Move {
    pub(crate) fn of(press: KeyPress) -> Option<Self> {
        let name = press.meanings[0].name().unwrap_or_default();
        Some(match name.trim_start_matches("KP_") {
            _ if press.chord != Chord::None => return None,
            "Up" | "ISO_Left_Tab" => Self::Up,
            "Down" | "Tab" => Self::Down,
            "Left" | "minus" | "Subtract" => Self::Left,
            "Right" | "plus" | "Add" => Self::Right,
            "Prior" | "Page_Up" => Self::PageUp,
            "Next" | "Page_Down" => Self::PageDown,
            "Home" => Self::First,
            "End" => Self::Last,
            "Return" | "Enter" | "space" => Self::Choose,
            "Escape" => Self::Back,
            "BackSpace" | "Delete" => Self::Erase,
            _ => {
                let characters = press.meanings.map(|key| key.lowercase().character());
                Self::Letter(characters.into_iter().flatten().find(char::is_ascii_graphic)?)
            }
        })
    }

    /// Whether a held key goes on doing it.
    pub(crate) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Up | Self::Down | Self::Left | Self::Right | Self::PageUp | Self::PageDown
        )
    }
}

/// The name of its key.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choose => out.write_str("Enter"),
            Self::Back => out.write_str("Esc"),
            Self::Letter(letter) => letter.fmt(out),
            other => fmt::Debug::fmt(other, out),
        }
    }
}

/// Whether a key belongs to a text that is being typed: it has a character, or is a dead key.
pub(crate) fn is_for_typing(press: KeyPress) -> bool {
    let key = press.meanings[0];
    press.chord == Chord::None
        && (key.character().is_some_and(|character| !character.is_control())
            || key.name().is_some_and(|name| name.starts_with("dead_")))
}
