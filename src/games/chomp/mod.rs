//! xchomp.

mod art;
mod controls;
mod invitation;
mod maze_scene;
mod painter;
mod palette;
mod panels;
mod scoring;
pub(crate) mod settings;
mod title;
mod view;
mod walls;

pub(crate) use view::ChompView;
