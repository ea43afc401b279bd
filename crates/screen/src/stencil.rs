//! Bitmaps as one-bit pixmaps in the server, by the core protocol.
//!
//! They are sent as rectangles and not as images, so they cost the same bytes at every scale.

use std::collections::HashMap;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ChangeGCAux, ConnectionExt, CreateGCAux, Pixmap, Rectangle, Window};

use crate::connection::Conn;
use crate::error::Outcome;
use crate::{Bitmap, Point, Rect};

/// This limit keeps a request within the 16 KB that every server takes.
const MOST_RECTS_AT_ONCE: usize = 2000;

/// A pixmap on the window's screen that shows the bitmap, which must have some size, enlarged.
pub(crate) fn create(conn: &Conn, window: Window, bitmap: &Bitmap, factor: i32) -> Outcome<Pixmap> {
    let pixmap = conn.generate_id()?;
    let context = conn.generate_id()?;
    let whole = bitmap.size().times(factor).at_origin().on_wire();
    conn.create_pixmap(1, pixmap, window, whole.width, whole.height)?;
    conn.create_gc(context, pixmap, &CreateGCAux::new())?;
    conn.poly_fill_rectangle(pixmap, context, &[whole])?;
    conn.change_gc(context, &ChangeGCAux::new().foreground(1))?;
    let ink: Vec<Rectangle> =
        ink_of(bitmap).iter().map(|run| run.times(factor).on_wire()).collect();
    for batch in ink.chunks(MOST_RECTS_AT_ONCE) {
        conn.poly_fill_rectangle(pixmap, context, batch)?;
    }
    conn.free_gc(context)?;
    Ok(pixmap)
}

/// Pixels of ink that stand side by side in one row.
#[derive(PartialEq, Eq, Hash)]
struct Run {
    start: Point,
    width: i32,
}

/// The runs of ink in each row. A run that is just like the one above it joins that.
fn ink_of(bitmap: &Bitmap) -> Vec<Rect> {
    let mut rects: Vec<Rect> = Vec::new();
    // For each run that would make a rectangle taller, this has that rectangle's index.
    let mut continuations: HashMap<Run, usize> = HashMap::new();
    for start in bitmap.size().at_origin().points() {
        let begins_run = bitmap.is_ink(start) && !bitmap.is_ink(start.moved(-1, 0));
        if !begins_run {
            continue;
        }
        let width = (0..).take_while(|&step| bitmap.is_ink(start.moved(step, 0))).count() as i32;
        let index = match continuations.remove(&Run { start, width }) {
            Some(index) => index,
            None => {
                rects.push(Rect::new(start.x, start.y, width, 0));
                rects.len() - 1
            }
        };
        rects[index].height += 1;
        continuations.insert(Run { start: start.moved(0, 1), width }, index);
    }
    rects
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn runs_join_only_those_just_like_them_in_the_row_above() {
        let rows = ["##.#", "##.#", "...#", "##.#"];
        let is_ink = |at: Point| rows[at.y as usize].as_bytes()[at.x as usize] == b'#';
        let rects = ink_of(&Bitmap::from_fn(Size::new(4, 4), is_ink));
        assert_eq!(rects, [Rect::new(0, 0, 2, 2), Rect::new(3, 0, 1, 4), Rect::new(0, 3, 2, 1)]);
    }
}
