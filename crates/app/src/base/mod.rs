//! What every layer uses. It knows no game.

pub(crate) mod dates;
pub(crate) mod message;
pub(crate) mod problem;
pub(crate) mod streams;
pub(crate) mod text;
pub(crate) mod theme;
