//! Arguments, launch, and the one loop.

pub(crate) mod cli;
pub(crate) mod event_loop;
pub(crate) mod launch;
pub(crate) mod signals;
