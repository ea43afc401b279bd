//! Arguments, launch, and the one loop.

mod clock;
mod common_arguments;
mod devices;
mod event_loop;
pub(crate) mod exit;
mod launch;
mod opening;
mod past;
mod player;
mod signals;
pub(crate) mod tt_x;
mod watchdog;
pub(crate) mod xchomp;
