//! Finding sprites and text in a picture at scale 1.

use xclassics_screen::{Bitmap, Point, Size};

use crate::Image;

impl Image {
    /// Whether a bitmap stands at `corner`, in any one colour on any other.
    pub fn has_at(&self, bitmap: &Bitmap, corner: Point) -> bool {
        let (Size { width, height }, mut colours) = (bitmap.size(), [None, None]);
        let mut points = (0..height).flat_map(|y| (0..width).map(move |x| Point { x, y }));
        points.all(|point| {
            let (found, kind) =
                (self.pixel(corner.moved(point.x, point.y)), usize::from(bitmap.is_ink(point)));
            found.is_some()
                && *colours[kind].get_or_insert(found) == found
                && colours[0] != colours[1]
        })
    }

    /// The first place where a bitmap stands.
    pub fn find(&self, bitmap: &Bitmap) -> Option<Point> {
        let Size { width, height } = self.size();
        let mut corners = (0..height).flat_map(|y| (0..width).map(move |x| Point { x, y }));
        corners.find(|&corner| self.has_at(bitmap, corner))
    }
}

/// Reads the text of one font.
pub struct Reader {
    cell: Size,
    glyphs: Vec<(char, Bitmap)>,
}

impl Reader {
    /// For the text of a font's XBM file.
    pub fn new(xbm: &str) -> Self {
        let sheet = Bitmap::from_xbm(xbm).unwrap();
        let cell = Size::new(sheet.size().width / 16, sheet.size().height / 12);
        let glyph = |index: i32| {
            sheet.cut(cell.at(Point::new(index % 16 * cell.width, index / 16 * cell.height)))
        };
        let characters = (' '..='\u{7f}').chain('\u{a0}'..='ÿ');
        Self { cell, glyphs: characters.zip((0..).map(glyph)).collect() }
    }

    /// The same with a sheet of more characters, which `list` has in a line for each row.
    pub fn with_letters(mut self, xbm: &str, list: &str) -> Self {
        let (sheet, cell) = (Bitmap::from_xbm(xbm).unwrap(), self.cell);
        for (line, row) in list.lines().zip(0..) {
            let corners = (0..).map(|column| Point::new(column * cell.width, row * cell.height));
            self.glyphs.extend(line.chars().zip(corners.map(|at| sheet.cut(cell.at(at)))));
        }
        self
    }

    /// So many characters from `corner` on, with `?` for what is none.
    pub fn line(&self, image: &Image, corner: Point, length: i32) -> String {
        let read = |column: i32| {
            let at = corner.moved(column * self.cell.width, 0);
            self.glyphs.iter().find(|(_, glyph)| image.has_at(glyph, at)).map_or('?', |&(it, _)| it)
        };
        (0..length).map(read).collect()
    }

    /// Whether a text stands anywhere in the picture.
    pub fn finds(&self, image: &Image, text: &str) -> bool {
        let glyph = |wanted: char| &self.glyphs.iter().find(|(it, _)| *it == wanted).unwrap().1;
        let glyphs: Vec<&Bitmap> = text.chars().map(glyph).collect();
        // Without the blank top rows, a wrong place fails at once.
        let whole = Bitmap::from_fn(
            Size::new(glyphs.len() as i32 * self.cell.width, self.cell.height / 2),
            |at| {
                let inside = Point::new(at.x % self.cell.width, at.y + self.cell.height / 3);
                glyphs[(at.x / self.cell.width) as usize].is_ink(inside)
            },
        );
        let corner = image.find(&whole).map(|at| at.moved(0, -self.cell.height / 3));
        corner.is_some_and(|corner| self.line(image, corner, glyphs.len() as i32) == text)
    }
}
