//! The programs `xchomp` and `tt-x`. To play the games from code, use [`xclassics_rules`].

mod base;
mod cli;
mod devices;
mod draw;
mod game;
mod games;
mod input;
mod menu;
mod records;
mod run;
mod session;
mod settings;
mod store;

use std::process::ExitCode;

use clap::CommandFactory;
use xclassics_screen::{Bitmap, Colour};

use cli::{exit, tt_x, xchomp};
use draw::View;
use games::chomp::ChompView;
use games::tt::TtView;

/// One of the two programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// `xchomp`.
    Xchomp,
    /// `tt-x`.
    TtX,
}

impl Program {
    /// Does what the arguments of this process say.
    pub fn run(self) -> ExitCode {
        match self {
            Self::Xchomp => exit::run(xchomp::run),
            Self::TtX => exit::run(tt_x::run),
        }
    }

    /// Its command line, from which the manual page and the completions are made.
    pub fn command(self) -> clap::Command {
        match self {
            Self::Xchomp => xchomp::Arguments::command(),
            Self::TtX => tt_x::Arguments::command(),
        }
    }

    /// The layers of its icon, the lowest first.
    pub fn icon(self) -> Vec<(Bitmap, Colour)> {
        match self {
            Self::Xchomp => ChompView::identity().icon,
            Self::TtX => TtView::identity().icon,
        }
    }
}
