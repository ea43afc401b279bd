//! The embedded bitmaps, and cutting pictures out of them.

use xclassics_screen::{Bitmap, Colour, Point, Size};

use crate::base::theme::Theme;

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
pub(crate) fn icon(sheet: Bitmap, [main, accent]: [Colour; 2]) -> Vec<(Bitmap, Colour)> {
    const SIDE: i32 = 32;
    let size = Size::new(SIDE, SIDE);
    let from_edge = |along: i32| along.min(SIDE - 1 - along);
    // The tile lacks three pixels at each corner.
    let tile = Bitmap::from_fn(size, |Point { x, y }| from_edge(x) + from_edge(y) >= 2);
    let sheet = Sheet::new(sheet, size);
    vec![(tile, Theme::Colour.paper()), (sheet.cell(0, 0), main), (sheet.cell(1, 0), accent)]
}
