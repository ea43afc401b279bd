//! Pixels read back from the server.

use std::fs::File;
use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, VisualClass};
use xclassics_screen::{Colour, Point, Rect, Size};

use crate::{Desktop, WindowId};

/// A picture in true colour, whatever the screen's depth.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<Colour>,
}

impl Image {
    /// Xvfb runs on this machine, so its pixels are in this machine's byte order.
    pub(crate) fn read(desktop: &Desktop, window: WindowId, rect: Rect) -> Option<Self> {
        let (conn, screen) = (&desktop.conn, &desktop.conn.setup().roots[0]);
        let (x, y, width, height) =
            (rect.x as i16, rect.y as i16, rect.width as u16, rect.height as u16);
        let asked = conn.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, u32::MAX);
        let reply = asked.unwrap().reply().ok()?;
        let rows = reply.data.chunks(reply.data.len() / usize::from(height));
        let values =
            rows.flat_map(|row| (0..usize::from(width)).map(move |x| value(row, x, reply.depth)));

        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
        let pixels = if visual.class == VisualClass::PSEUDO_COLOR {
            let all: Vec<u32> = (0..visual.colormap_entries.into()).collect();
            let map =
                conn.query_colors(screen.default_colormap, &all).unwrap().reply().unwrap().colors;
            let entries = values.map(|value| map[value as usize]);
            entries
                .map(|it| colour([it.red, it.green, it.blue].map(|part| u32::from(part >> 8))))
                .collect()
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

    /// The same, enlarged, in the middle of a larger picture of plain `paper`.
    pub fn framed(&self, scale: i32, size: Size, paper: Colour) -> Self {
        let left = (size.width - self.size.width * scale).max(0) / 2;
        let top = (size.height - self.size.height * scale).max(0) / 2;
        let source =
            |x: i32, y: i32| Point::new((x - left).div_euclid(scale), (y - top).div_euclid(scale));
        let row = |y: i32| (0..size.width).map(move |x| self.pixel(source(x, y)).unwrap_or(paper));
        Self { size, pixels: (0..size.height).flat_map(row).collect() }
    }

    /// Writes it as a PNG file.
    pub fn save_png(&self, path: &Path) {
        let (width, height) = (self.size.width as u32, self.size.height as u32);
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

fn colour([red, green, blue]: [u32; 3]) -> Colour {
    Colour(red << 16 | green << 8 | blue)
}
