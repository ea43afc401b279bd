//! Pixels read back from the server, and the sprites and text in them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Colormap, ConnectionExt, ImageFormat, VisualClass, Window};
use x11rb::rust_connection::RustConnection;
use xclassics_screen::{Bitmap, Colour, Point, Rect, Size};

/// A picture in true colour, whatever the screen's depth.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<Colour>,
}

impl Image {
    /// The pixels come row by row.
    pub fn new(size: Size, pixels: Vec<Colour>) -> Self {
        Self { size, pixels }
    }

    /// Xvfb runs on this machine, so its pixels are in this machine's byte order.
    pub(crate) fn read(conn: &RustConnection, window: Window, rect: Rect) -> Option<Self> {
        let screen = &conn.setup().roots[0];
        let x = rect.x as i16;
        let y = rect.y as i16;
        let width = rect.width as u16;
        let height = rect.height as u16;
        let asked = conn.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, u32::MAX);
        let reply = asked.unwrap().reply().ok()?;
        let rows = reply.data.chunks(reply.data.len() / usize::from(height));
        let values =
            rows.flat_map(|row| (0..usize::from(width)).map(move |x| value(row, x, reply.depth)));

        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
        let pixels = if visual.class != VisualClass::TRUE_COLOR {
            look_up(conn, screen.default_colormap, values.collect())
        } else if reply.depth == 24 {
            values.map(|value| Colour(value & 0xff_ffff)).collect()
        } else {
            let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
            let part =
                |value: u32, mask: u32| (u64::from(value & mask) * 255 / u64::from(mask)) as u32;
            values.map(|value| colour(masks.map(|mask| part(value, mask)))).collect()
        };
        Some(Self { size: rect.size(), pixels })
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of a pixel, or `None` outside.
    pub fn pixel(&self, Point { x, y }: Point) -> Option<Colour> {
        let is_inside = (0..self.size.width).contains(&x) && (0..self.size.height).contains(&y);
        is_inside.then(|| self.pixels[(y * self.size.width + x) as usize])
    }

    /// Its pixels, row by row.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// This picture, enlarged, in the middle of a larger picture of plain `paper`.
    pub fn framed(&self, scale: i32, size: Size, paper: Colour) -> Self {
        let left = (size.width - self.size.width * scale).max(0) / 2;
        let top = (size.height - self.size.height * scale).max(0) / 2;
        let source =
            |x: i32, y: i32| Point::new((x - left).div_euclid(scale), (y - top).div_euclid(scale));
        let row = |y: i32| (0..size.width).map(move |x| self.pixel(source(x, y)).unwrap_or(paper));
        Self { size, pixels: (0..size.height).flat_map(row).collect() }
    }

    /// Whether a bitmap stands at `corner`, in any one colour on any other.
    pub fn has_at(&self, bitmap: &Bitmap, corner: Point) -> bool {
        let Size { width, height } = bitmap.size();
        let mut colours = [None, None];
        let mut points = (0..height).flat_map(|y| (0..width).map(move |x| Point { x, y }));
        points.all(|point| {
            let found = self.pixel(corner.moved(point.x, point.y));
            let kind = usize::from(bitmap.is_ink(point));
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

    /// Writes it as a PNG file.
    pub fn save_png(&self, path: &Path) {
        let width = self.size.width as u32;
        let height = self.size.height as u32;
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let bytes =
            self.pixels.iter().flat_map(|Colour(colour)| colour.to_be_bytes().into_iter().skip(1));
        encoder.write_header().unwrap().write_image_data(&bytes.collect::<Vec<u8>>()).unwrap();
    }
}

fn value(row: &[u8], x: usize, depth: u8) -> u32 {
    match depth {
        8 => row[x].into(),
        16 => u16::from_ne_bytes(row.as_chunks().0[x]).into(),
        _ => u32::from_ne_bytes(row.as_chunks().0[x]),
    }
}

/// The colours that a monitor would show for these pixel values.
fn look_up(conn: &RustConnection, map: Colormap, values: Vec<u32>) -> Vec<Colour> {
    let distinct = Vec::from_iter(BTreeSet::from_iter(values.iter().copied()));
    let entries = conn.query_colors(map, &distinct).unwrap().reply().unwrap().colors;
    let mut colours = BTreeMap::new();
    for (value, entry) in distinct.into_iter().zip(entries) {
        let parts = [entry.red, entry.green, entry.blue].map(|part| u32::from(part >> 8));
        colours.insert(value, colour(parts));
    }
    values.iter().map(|value| colours[value]).collect()
}

fn colour([red, green, blue]: [u32; 3]) -> Colour {
    Colour(red << 16 | green << 8 | blue)
}

/// Reads the text of one font, at scale 1.
pub struct Reader {
    cell: Size,
    glyphs: Vec<(char, Bitmap)>,
}

impl Reader {
    /// A reader of the font whose XBM file has this text.
    pub fn new(xbm: &str) -> Self {
        let sheet = Bitmap::from_xbm(xbm).unwrap();
        let cell = Size::new(sheet.size().width / 16, sheet.size().height / 12);
        let glyph = |index: i32| {
            sheet.cut(cell.at(Point::new(index % 16 * cell.width, index / 16 * cell.height)))
        };
        let characters = (' '..='\u{7f}').chain('\u{a0}'..='ÿ');
        Self { cell, glyphs: characters.zip((0..).map(glyph)).collect() }
    }

    /// This reader with a sheet of more characters, which `list` has in a line for each row.
    pub fn with_letters(mut self, xbm: &str, list: &str) -> Self {
        let sheet = Bitmap::from_xbm(xbm).unwrap();
        let cell = self.cell;
        for (line, row) in list.lines().zip(0..) {
            let corners = (0..).map(|column| Point::new(column * cell.width, row * cell.height));
            self.glyphs.extend(line.chars().zip(corners.map(|at| sheet.cut(cell.at(at)))));
        }
        self
    }

    /// Reads so many characters from `corner` on, with `?` for what is none.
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
