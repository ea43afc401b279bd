//! Keys, buttons and the pointer, and which action each key has. It knows no device.

mod actions;
mod bindings;
mod events;
mod keys;
mod moves;

pub(crate) use actions::{ALWAYS, Action, ActionSpec, Device, KeyTable, When, spec};
pub(crate) use bindings::{Bindings, NewKey};
pub(crate) use events::{Control, Direction, Input, Lag, Moment, PadInput, Shape, Zoom};
pub(crate) use keys::{Chord, Key, KeyPress, Stroke};
pub(crate) use moves::{Gesture, Move, Target};
