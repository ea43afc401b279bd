//! What can be done on a page, by key or by pointer.

use std::fmt;
use std::time::Duration;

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

/// Something on the screen that the pointer can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A part of a page, with the row that it is on, if any, and what a click there does.
    OnPage {
        row: Option<usize>,
        step: Move,
    },
    /// A place on a replay's timeline.
    Timeline(Thousandths),
    Button(CardButton),
}

/// A button of the card after a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CardButton {
    #[default]
    Again,
    Rewind,
    Review,
    Send,
}

impl CardButton {
    /// From left to right.
    pub(crate) const ALL: [Self; 4] = [Self::Again, Self::Rewind, Self::Review, Self::Send];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Again => "Again",
            Self::Rewind => "Rewind",
            Self::Review => "Review",
            Self::Send => "Send",
        }
    }

    /// The action whose key presses it. "Any key" presses the one that has none.
    pub(crate) fn action(self) -> Option<Action> {
        match self {
            Self::Again => None,
            Self::Rewind => Some(Action::Rewind),
            Self::Review => Some(Action::Review),
            Self::Send => Some(Action::Send),
        }
    }

    /// The button that a move leads to from this one, if it is a move between buttons. They go round.
    pub(crate) fn after(self, step: Move) -> Option<Self> {
        match step {
            Move::Left | Move::Up => Some(neighbour(&Self::ALL, self, Move::Left)),
            Move::Right | Move::Down => Some(neighbour(&Self::ALL, self, Move::Right)),
            _ => None,
        }
    }
}

/// The choice before `now` for Left, and otherwise the one after it. Both ways go round.
pub(crate) fn neighbour<T: Copy + PartialEq>(choices: &[T], now: T, step: Move) -> T {
    let count = choices.len();
    let index = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    let next = if step == Move::Left { index + count - 1 } else { index + 1 };
    choices[next % count]
}

/// How far into a replay something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thousandths(pub(crate) u16);

impl Thousandths {
    pub(crate) const WHOLE: u16 = 1000;

    pub(crate) fn of(part: i32, whole: i32) -> Self {
        Self((i32::from(Self::WHOLE) * part / whole) as u16)
    }

    pub(crate) fn of_time(part: Duration, whole: Duration) -> Self {
        let scaled = part.min(whole).as_micros() * u128::from(Self::WHOLE);
        Self(scaled.checked_div(whole.as_micros()).unwrap_or(0) as u16)
    }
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
    /// A pad's north button reviews the game in hand.
    Review,
    Quit,
    /// A letter, always in lower case.
    Letter(char),
}

impl Move {
    pub(crate) fn of(press: KeyPress) -> Option<Self> {
        if press.chord != Chord::None {
            return None;
        }
        let name = press.meanings[0].name().unwrap_or_default();
        Some(match name.trim_start_matches("KP_") {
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

/// A move is shown as the name of its key.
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
