//! Keys, buttons and the pointer, and which action each key has. It knows no device.

mod actions;
mod bindings;
mod events;
mod keys;
mod moves;
mod pad_map;

pub(crate) use actions::{ALWAYS, Action, ActionSpec, Device, KeyTable, When, spec};
pub(crate) use bindings::{Bindings, NewKey};
pub(crate) use events::{Input, Lag, Moment, PadInput, PadMode, Shape, Zoom};
pub(crate) use keys::{Chord, Key, KeyPress, Stroke};
pub(crate) use moves::{CardButton, Gesture, Move, Target, Thousandths, neighbour};
pub(crate) use pad_map::{Control, Direction, PadId, PadMap, Part, TaughtPads};
