//! What stands for a character that has no letter: a box with its code, so that names differ.

use std::sync::LazyLock;

use xclassics_screen::{Bitmap, Point, Rect, Size};

use crate::draw::sheet::bitmap;

const DIGIT: Size = Size::new(3, 5);
const PITCH: Size = Size::new(DIGIT.width + 1, DIGIT.height + 1);
const ROWS: i32 = 2;
/// The factor is odd, so that no two codes get the same pattern. It is large, so that neighbouring
/// codes look unlike.
const SCRAMBLER: u32 = 0x9e37_79b1;

static HEX_DIGITS: LazyLock<Bitmap> = LazyLock::new(|| bitmap!("hex-digits"));

/// The code is in two rows of hex digits where they fit, and else in a pattern of pixels.
pub(super) fn bitmap(character: char, size: Size) -> Bitmap {
    let code = u32::from(character);
    let frame = Rect::new(0, 1, size.width - 1, size.height - 1);
    let inside = frame.grown(-1);
    let columns = if code > u16::MAX.into() { 3 } else { 2 };
    let width = columns * PITCH.width - 1;
    let height = ROWS * PITCH.height - 1;
    let corner = frame.corner().moved((frame.width - width) / 2, (frame.height - height) / 2);
    let digits = Size { width, height }.at(corner);
    let has_room = digits.width <= frame.width;

    Bitmap::from_fn(size, |at| {
        if has_room && within(digits.grown(1), at).is_some() {
            within(digits, at).is_some_and(|at| is_in_digit(code, columns, at))
        } else if let Some(Point { x, y }) = within(inside, at) {
            !has_room && is_in_pattern(code, y * inside.width + x)
        } else {
            within(frame, at).is_some()
        }
    })
}

/// Where a point is from the corner of a rectangle, if it is inside.
fn within(rect: Rect, at: Point) -> Option<Point> {
    let Point { x, y } = at.moved(-rect.x, -rect.y);
    let is_inside = (0..rect.width).contains(&x) && (0..rect.height).contains(&y);
    is_inside.then_some(Point { x, y })
}

fn is_in_digit(code: u32, columns: i32, at: Point) -> bool {
    let place = at.y / PITCH.height * columns + at.x / PITCH.width;
    let digits_after = ROWS * columns - 1 - place;
    let digit = ((code >> (4 * digits_after)) & 0xf) as i32;
    let x = at.x % PITCH.width;
    let y = at.y % PITCH.height;
    x < DIGIT.width && HEX_DIGITS.is_ink(Point::new(digit * DIGIT.width + x, y))
}

/// The pixels are counted row by row, and show the bits of the scrambled code over and over.
fn is_in_pattern(code: u32, pixel: i32) -> bool {
    let pattern = code.wrapping_mul(SCRAMBLER);
    pattern.rotate_right(pixel as u32) & 1 == 1
}
