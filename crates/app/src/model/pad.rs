//! What a game pad can say, whatever its make.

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
    /// A direction is still down.
    Repeat(Control),
    Up(Control),
    /// The pad that was in use has gone.
    Unplugged,
}
