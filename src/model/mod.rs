//! What the other layers talk about, as plain data. It knows no file and no screen.

pub(crate) mod cabinet;
pub(crate) mod keys;
pub(crate) mod scores;
pub(crate) mod settings;
