//! xchomp.

mod art;
mod controls;
mod figures;
mod footer;
mod ghosts;
mod guide;
mod maze_layer;
mod maze_scene;
mod modern_title;
mod notice_line;
mod pages;
mod painter;
mod palette;
mod panels;
mod path;
mod path_art;
mod preview;
mod reviewing;
#[cfg(test)]
mod scene_tests;
mod scoring;
pub(crate) mod settings;
mod sounds;
mod status_line;
mod title;
mod view;
mod walls;
mod words;

pub(crate) use view::ChompView;
