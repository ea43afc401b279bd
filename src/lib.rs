//! The programs `xchomp` and `tt-x`. To play the games from code, use [`xclassics_rules`].

mod app;
mod base;
mod games;
mod model;
mod shell;
mod store;
mod ui;

use std::process::ExitCode;

use clap::CommandFactory;
use xclassics_screen::{Bitmap, Colour};

use app::cli;
use games::{chomp, tt};
use model::cabinet::Cabinet;

/// One of the two programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
            Self::Xchomp => cli::run(chomp::run),
            Self::TtX => cli::run(tt::run),
        }
    }

    /// Its command line, from which the manual page and the completions are made.
    pub fn command(self) -> clap::Command {
        match self {
            Self::Xchomp => chomp::Arguments::command(),
            Self::TtX => tt::Arguments::command(),
        }
    }

    /// The layers of its icon, the lowest first.
    pub fn icon(self) -> Vec<(Bitmap, Colour)> {
        match self {
            Self::Xchomp => chomp::ChompCabinet::identity().icon,
            Self::TtX => tt::TtCabinet::identity().icon,
        }
    }
}
