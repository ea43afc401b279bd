//! A window in motion, as an animated PNG.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use png::{BlendOp, ColorType, Compression, Encoder, Filter};
use xclassics_screen::{Colour, Size};

use crate::{Image, Window};

/// Shorter than a frame of either game.
const POLL: Duration = Duration::from_millis(5);

/// Pictures, each with the time at which it was first seen.
pub struct Film {
    pictures: Vec<(Duration, Image)>,
    length: Duration,
}

impl Film {
    /// Watches a window for some time.
    pub fn of(window: &Window<'_>, length: Duration) -> Self {
        let (began, mut pictures) = (Instant::now(), Vec::<(Duration, Image)>::new());
        while began.elapsed() < length {
            let (time, image) = (began.elapsed(), window.image());
            if pictures.last().is_none_or(|(_, last)| *last != image) {
                pictures.push((time, image));
            }
            std::thread::sleep(POLL);
        }
        Self { pictures, length }
    }

    /// What has not changed since the picture before is clear, which takes next to no room.
    pub fn save_png(&self, path: &Path) {
        let Size { width, height } = self.pictures[0].1.size();
        let mut encoder = Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(Compression::High);
        encoder.set_filter(Filter::NoFilter);
        encoder.set_animated(self.pictures.len() as u32, 0).unwrap();
        encoder.set_blend_op(BlendOp::Over).unwrap();
        let mut writer = encoder.write_header().unwrap();
        let mut before: &[Colour] = &[];
        for (index, (time, image)) in self.pictures.iter().enumerate() {
            let end = self.pictures.get(index + 1).map_or(self.length, |&(next, _)| next);
            writer.set_frame_delay(end.saturating_sub(*time).as_millis() as u16, 1000).unwrap();
            let pixel = |(place, colour): (usize, &Colour)| match before.get(place) {
                Some(old) if old == colour => [0; 4],
                _ => (colour.0 << 8 | 0xff).to_be_bytes(),
            };
            writer
                .write_image_data(&Vec::from_iter(
                    image.pixels().iter().enumerate().flat_map(pixel),
                ))
                .unwrap();
            before = image.pixels();
        }
    }
}
