//! What can be done on a page, by key or by pointer.

use std::fmt;

use super::actions::Action;
use super::keys::{Chord, KeyPress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Hover,
    Click,
    Drag,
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
    /// To so many thousandths of a replay.
    Seek(u16),
    /// What a button between games does. With no action it is "any key".
    Button(Option<Action>),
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
