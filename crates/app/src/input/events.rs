//! What every device comes to before the session sees it.

use std::time::Duration;

use super::keys::KeyPress;
use super::moves::{Gesture, Target};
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
    /// What is on the clipboard, or why nothing came.
    Pasted(Outcome<String>),
    /// The player cannot see the game.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The program must save and end.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// That of the window when it is not fullscreen.
    pub(crate) scale: u8,
    pub(crate) is_fullscreen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoom {
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// A part of a pad that is either down or up. The buttons are named for where they sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    DPad(Direction),
    /// The left stick. It points one way at most.
    Stick(Direction),
    South,
    East,
    North,
    Select,
    Start,
}

impl Control {
    pub(crate) fn direction(self) -> Option<Direction> {
        let (Self::DPad(direction) | Self::Stick(direction)) = self else { return None };
        Some(direction)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadInput {
    Down(Control),
    /// A direction or Select is still down.
    Repeat(Control),
    Up(Control),
    /// The pad that was in use has gone.
    Unplugged,
}

/// How far the picture is behind the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lag {
    /// The link is slow or has stopped.
    Unforeseen(Duration),
    /// Much of the screen is being drawn anew, which takes a slow line a while.
    Redrawing(Duration),
}

impl Lag {
    pub(crate) fn time(self) -> Duration {
        let (Self::Unforeseen(time) | Self::Redrawing(time)) = self;
        time
    }
}

impl Default for Lag {
    fn default() -> Self {
        Self::Unforeseen(Duration::ZERO)
    }
}
