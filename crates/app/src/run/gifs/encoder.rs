//! Pictures into the frames of a GIF, each of which holds only what has changed.

use std::io::{self, Write};
use std::time::Duration;

use gif::{DisposalMethod, EncodingError, Frame, Repeat};
use xclassics_screen::{Colour, Pixels, Rect, Size};

/// The entry of each frame's palette that lets the picture before it show.
const UNCHANGED: u8 = 0;
const MILLISECONDS_A_UNIT: u128 = 10;

pub(super) struct Encoder<W: Write> {
    gif: gif::Encoder<W>,
    scale: usize,
    /// The latest picture and its frame, which is not written until its delay is known.
    latest: Option<(Pixels, Frame<'static>)>,
}

impl<W: Write> Encoder<W> {
    /// Pictures of this `size` are enlarged by `scale`.
    pub(super) fn new(out: W, size: Size, scale: usize) -> io::Result<Self> {
        let [width, height] = [size.width, size.height].map(|side| enlarged(side, scale));
        let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(io_error)?;
        gif.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { gif, scale, latest: None })
    }

    /// Adds a picture that stays for so long, in whole hundredths of a second.
    pub(super) fn add(&mut self, picture: Pixels, time: Duration) -> io::Result<()> {
        let delay = (time.as_millis() / MILLISECONDS_A_UNIT) as u16;
        let next = match &mut self.latest {
            None => frame(&picture, None, picture.rect(), self.scale),
            Some((before, waiting)) => {
                let Some(changed) = picture.difference(before) else {
                    waiting.delay = waiting.delay.saturating_add(delay);
                    return Ok(());
                };
                self.gif.write_frame(waiting).map_err(io_error)?;
                frame(&picture, Some(before), changed, self.scale)
            }
        };
        self.latest = Some((picture, Frame { delay, ..next }));
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if let Some((_, waiting)) = &self.latest {
            self.gif.write_frame(waiting).map_err(io_error)?;
        }
        self.gif.into_inner().map_err(io_error)?.flush()
    }
}

/// A stretch of a picture, clear wherever it is as `before`. The library refuses more than 255 colours.
fn frame(picture: &Pixels, before: Option<&Pixels>, stretch: Rect, scale: usize) -> Frame<'static> {
    let [left, top, width, height] =
        [stretch.x, stretch.y, stretch.width, stretch.height].map(|it| enlarged(it, scale));
    let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    let mut colours: Vec<Colour> = Vec::new();
    let mut old_rows = before.map(|before| before.rows(stretch));
    for (row, band) in picture.rows(stretch).zip(buffer.chunks_mut(usize::from(width) * scale)) {
        let old_row = old_rows.as_mut().and_then(Iterator::next);
        for (x, colour) in row.iter().enumerate() {
            if old_row.is_none_or(|old| old[x] != *colour) {
                let index = colours.iter().position(|it| it == colour).unwrap_or_else(|| {
                    colours.push(*colour);
                    colours.len() - 1
                });
                for line in band.chunks_mut(width.into()) {
                    line[x * scale..][..scale].fill((index + 1) as u8);
                }
            }
        }
    }
    let entries = [Colour(0)].into_iter().chain(colours);
    Frame {
        left,
        top,
        width,
        height,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| UNCHANGED),
        palette: Some(entries.flat_map(|it| it.0.to_be_bytes().into_iter().skip(1)).collect()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// Either game's picture fits in 16 bits at the largest scale.
fn enlarged(length: i32, scale: usize) -> u16 {
    (length as usize * scale) as u16
}

fn io_error(error: EncodingError) -> io::Error {
    if let EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}
