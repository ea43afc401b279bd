//! Which key does what, and when.

mod action;
mod bindings;
mod stroke;

pub(crate) use action::{ALWAYS, Action, ActionSpec, KeyTable, When, spec};
pub(crate) use bindings::Bindings;
pub(crate) use stroke::Stroke;
