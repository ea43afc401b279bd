//! The arguments, and the way from them to a game, a listing or a trace.

mod arguments;
pub(crate) mod exit;
mod launch;
pub(crate) mod past;
pub(crate) mod tt_x;
pub(crate) mod xchomp;
