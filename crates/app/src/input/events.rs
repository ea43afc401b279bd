//! What every device comes to before the session sees it.

use std::time::Duration;

use super::keys::KeyPress;
use super::moves::{Gesture, Target};
use super::pad_map::{Control, PadId, Part};
use crate::base::problem::Outcome;

/// The time since the machine started, with suspends, which must count as stalls.
pub(crate) type Moment = Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyPress),
    /// The key that went down as this has gone up.
    Release(KeyPress),
    /// Shift, Ctrl or the like went down and up, with no other key between.
    ModifierTapped,
    /// A terminal has said whether it reports releases.
    HasReleases(bool),
    /// The last key has typed this character.
    Typed(char),
    /// What the pointer did, and to what.
    Pointer(Gesture, Option<Target>),
    Resized(Shape),
    Pad(PadInput),
    /// What is on the clipboard, or why nothing came.
    Pasted(Outcome<String>),
    /// The display does not let us use the clipboard.
    CopyRefused,
    /// The player cannot see the game.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The program must save and end.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The scale of the window when it is not fullscreen.
    pub(crate) scale: u8,
    pub(crate) is_fullscreen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoom {
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadInput {
    Down(Control),
    /// A direction or Select is still down.
    Repeat(Control),
    Up(Control),
    /// The pad that was in use has gone.
    Unplugged,
    /// What a pad's buttons are may have been guessed wrongly.
    Doubtful,
    /// Any two buttons have been held for a while.
    TwoHeld,
    /// While a pad is being taught, this was pressed and let go.
    Touched(PadId, Part),
}

/// What the pads are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadMode {
    Plain,
    /// The d-pad's Up would turn a piece, and its Down and the east button would drop it.
    Dropping,
    /// The pads report their parts, and press no control.
    Teaching,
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
