//! Tetris for Terminals.

mod contents;
mod controls;
mod footer;
mod guide;
mod modern;
mod pages;
mod palette;
mod panel;
pub(crate) mod prompt;
mod race;
mod scoring;
pub(crate) mod settings;
mod side;
mod sounds;
#[cfg(test)]
mod tests;
pub(crate) mod ttkeys;
mod view;
mod well;

pub(crate) use view::{TtView, grid};
