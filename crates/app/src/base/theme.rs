//! How the games look: the colours, the layout, and whether anything may flash.

use std::fmt;

use clap::ValueEnum;
use xclassics_screen::Colour;

pub(crate) const BLACK: Colour = Colour(0x000000);
pub(crate) const WHITE: Colour = Colour(0xffffff);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Theme {
    #[default]
    Classic,
    Dark,
    #[value(alias = "color")]
    Colour,
}

impl Theme {
    pub(crate) const NAMES: [&str; 3] = ["classic", "dark", "colour"];

    pub(crate) fn next(self) -> Self {
        match self {
            Self::Classic => Self::Dark,
            Self::Dark => Self::Colour,
            Self::Colour => Self::Classic,
        }
    }

    pub(crate) fn paper(self) -> Colour {
        match self {
            Self::Classic => WHITE,
            Self::Dark => BLACK,
            Self::Colour => Colour(0x0c0e1e),
        }
    }

    pub(crate) fn ink(self) -> Colour {
        match self {
            Self::Classic => BLACK,
            Self::Dark => Colour(0xe4e4e4),
            Self::Colour => Colour(0xeceef8),
        }
    }

    /// `colour` in the theme that has colours, and plain ink in the others.
    pub(crate) fn tint(self, colour: Colour) -> Colour {
        if self == Self::Colour { colour } else { self.ink() }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_possible_value() {
            Some(value) => out.write_str(value.get_name()),
            None => Ok(()),
        }
    }
}

/// Whether the screens are arranged as in the original, or in today's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    Original,
    Modern,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    /// Nothing flashes or blinks.
    pub(crate) is_calm: bool,
    pub(crate) layout: Layout,
}
