//! Tetris for Terminals.

mod controls;
mod palette;
mod panel;
pub(crate) mod prompt;
mod scoring;
pub(crate) mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod ttkeys;
mod view;
mod well;

pub(crate) use view::TtView;
