//! Tetris for Terminals.

mod column;
mod contents;
mod controls;
mod cramped;
#[cfg(test)]
mod cramped_tests;
mod footer;
mod guide;
mod modern;
mod pages;
mod palette;
mod panel;
mod preview;
pub(crate) mod prompt;
mod race;
mod reviewing;
mod scoring;
pub(crate) mod settings;
mod side;
mod sounds;
#[cfg(test)]
mod tests;
mod trial;
pub(crate) mod ttkeys;
mod view;
mod well;

#[cfg(test)]
pub(crate) use view::grid;
pub(crate) use view::{TtView, grid_within};
