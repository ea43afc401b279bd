//! What stands for a character that has no letter: a box with its code, so that names differ.

use std::sync::LazyLock;

use xclassics_screen::{Bitmap, Point, Rect, Size};

use crate::draw::sheet::bitmap;

const DIGIT: Size = Size::new(3, 5);
const PITCH: Size = Size::new(DIGIT.width + 1, DIGIT.height + 1);
const ROWS: i32 = 2;
/// Odd, so that no two codes get the same pattern, and large, so that neighbours look unlike.
const SCRAMBLER: u32 = 0x9e37_79b1;

static HEX_DIGITS: LazyLock<Bitmap> = LazyLock::new(|| bitmap!("hex-digits"));

/// The code is in two rows of hex digits where they fit, and else in a pattern of pixels.
pub(super) fn bitmap(character: char, size: Size) -> Bitmap {
    let code = u32::from(character);
    let frame = Rect::new(0, 1, size.width - 1, size.height - 1);
    let inside = frame.grown(-1);
    let columns = if code > u16::MAX.into() { 3 } else { 2 };
    let (width, height) = (columns * PITCH.width - 1, ROWS * PITCH.height - 1);
    let corner = frame.corner().moved((frame.width - width) / 2, (frame.height - height) / 2);
    let digits = Size { width, height }.at(corner);
    let has_room = digits.width <= frame.width;

    Bitmap::from_fn(size, |at| {
        if has_room && within(digits.grown(1), at).is_some() {
            within(digits, at).is_some_and(|at| is_in_digit(code, columns, at))
        } else if let Some(Point { x, y }) = within(inside, at) {
            let pattern = code.wrapping_mul(SCRAMBLER);
            !has_room && pattern.rotate_right((y * inside.width + x) as u32) & 1 == 1
        } else {
            within(frame, at).is_some()
        }
    })
}

/// Where a point is from the corner of a rectangle, if it is inside.
fn within(rect: Rect, at: Point) -> Option<Point> {
    let Point { x, y } = at.moved(-rect.x, -rect.y);
    ((0..rect.width).contains(&x) && (0..rect.height).contains(&y)).then_some(Point { x, y })
}

fn is_in_digit(code: u32, columns: i32, at: Point) -> bool {
    let place = at.y / PITCH.height * columns + at.x / PITCH.width;
    let digit = (code >> (4 * (ROWS * columns - 1 - place)) & 0xf) as i32;
    let (x, y) = (at.x % PITCH.width, at.y % PITCH.height);
    x < DIGIT.width && HEX_DIGITS.is_ink(Point::new(digit * DIGIT.width + x, y))
}
