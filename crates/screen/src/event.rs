//! What a window reports: keys, the pointer, pastes and changes to itself.

use kbvm::Keysym;

use crate::Point;

/// What the owner of a window has to deal with. Exposure and resizing are dealt with for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key other than a modifier went down.
    Key(KeyPress),
    /// A key went up. This is its first press, whatever the modifiers and the layout are now. If it
    /// went up while the focus was elsewhere, this comes when the focus returns.
    KeyUp(KeyPress),
    /// A modifier went down and up, with no other key between.
    ModifierTapped,
    /// The [`Event::Key`] before this typed a character. The last key of a Compose sequence may
    /// type several.
    Typed(char),
    /// The pointer did something.
    Pointer(Pointer),
    /// The answer to [`Window::paste`](crate::Window::paste).
    Pasted(Pasted),
    /// The window's scale has changed, or whether it is fullscreen.
    Resized,
    /// The window was unmapped, iconified, rolled up, wholly covered or left on another workspace,
    /// or another client, such as a screen locker, has held the keyboard for 300 ms.
    Hidden,
    /// Keys now go elsewhere.
    FocusLost,
    /// The user wants it closed, or it has been destroyed.
    Closed,
}

/// What is held with a key, apart from Shift and AltGr, which only choose its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chord {
    /// Nothing is held.
    None,
    /// Ctrl alone is held.
    Ctrl,
    /// Alt or Super is held.
    Other,
}

/// A key going down, as if Caps Lock and Num Lock were off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// What it means, the likelier first. The two differ only on a layout with no Latin letters,
    /// where one is from the key's Latin group or its place.
    pub meanings: [Keysym; 2],
    /// What is held with it.
    pub chord: Chord,
    /// Whether it comes from auto-repeat.
    pub is_repeat: bool,
}

/// What the pointer did, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// The pointer's place, in the scene's pixels. On the window's border, it is outside the scene.
    pub at: Point,
    /// What it did.
    pub action: PointerAction,
}

/// What the pointer can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerAction {
    /// It moved, while [`Window::follow_pointer`](crate::Window::follow_pointer) is on.
    Moved,
    /// It moved with its main button down, while it is followed.
    Dragged,
    /// The main button went down, and did more than give the window the focus.
    Clicked,
    /// The wheel turned a step away from the user.
    WheelUp,
    /// The wheel turned a step towards the user.
    WheelDown,
}

/// What the clipboard held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    /// Some text. Bytes that are not UTF-8 have been replaced.
    Text(String),
    /// The clipboard had no text, or its owner fell silent for five seconds.
    Nothing,
    /// The text is longer than [`Pasted::MOST_BYTES`].
    TooLarge,
}

impl Pasted {
    /// The longest text that can be pasted.
    pub const MOST_BYTES: usize = 4 * 1024 * 1024;
}
