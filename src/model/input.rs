//! What every device comes to before the shell sees it.

use std::time::Duration;

use xclassics_screen::KeyPress;

/// The time since the machine started, with suspends, which must count as stalls.
pub(crate) type Moment = Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyPress),
    /// The player cannot see the game.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The program must save and end.
    Closed,
}
