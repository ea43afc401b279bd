//! What both games draw with: themes, sheets of bitmaps, fonts and the lists of keys.

mod font;
pub(crate) mod help;

pub(crate) use font::{Font, fit, wrap};

use std::fmt;

use clap::ValueEnum;
use xclassics_screen::{Bitmap, Colour, Point, Size};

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
        self.to_possible_value().iter().try_for_each(|value| out.write_str(value.get_name()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    /// Nothing flashes or blinks.
    pub(crate) is_calm: bool,
}

/// The bitmap of a file in `bitmaps/`, which is embedded in the program.
macro_rules! bitmap {
    ($name:literal) => {
        xclassics_screen::Bitmap::from_xbm(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/bitmaps/",
            $name,
            ".xbm"
        )))
        .expect("the embedded bitmaps are sound")
    };
}
pub(crate) use bitmap;

/// Pictures of one size, in rows and columns.
pub(crate) struct Sheet {
    bitmap: Bitmap,
    cell: Size,
}

impl Sheet {
    pub(crate) fn new(bitmap: Bitmap, cell: Size) -> Self {
        Self { bitmap, cell }
    }

    pub(crate) fn cell(&self, column: usize, row: usize) -> Bitmap {
        let corner = Point::new(column as i32 * self.cell.width, row as i32 * self.cell.height);
        self.bitmap.cut(self.cell.at(corner))
    }
}

/// The layers of a window icon: a sheet of two pictures, each in its colour, on a dark tile.
pub(crate) fn icon(sheet: Bitmap, colours: [Colour; 2]) -> Vec<(Bitmap, Colour)> {
    const SIDE: i32 = 32;
    let size = Size::new(SIDE, SIDE);
    let from_edge = |along: i32| along.min(SIDE - 1 - along);
    let tile = Bitmap::from_fn(size, |Point { x, y }| from_edge(x) + from_edge(y) >= 2);
    let sheet = Sheet::new(sheet, size);
    vec![
        (tile, Theme::Colour.paper()),
        (sheet.cell(0, 0), colours[0]),
        (sheet.cell(1, 0), colours[1]),
    ]
}
