//! What the games draw with. It does not know which front end shows the result.

pub(crate) mod canvas;
pub(crate) mod font;
pub(crate) mod grid;
pub(crate) mod page;
pub(crate) mod sheet;
pub(crate) mod view;
