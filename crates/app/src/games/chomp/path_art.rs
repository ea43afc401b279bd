//! The arrows of a hint's path, and the cross where the player was caught.

use xclassics_rules::chomp::Heading;
use xclassics_screen::{Bitmap, Point, Size, Sprite, Sprites};

const SIDE: i32 = 12;

pub(super) struct PathArt {
    /// There is an arrow for each heading.
    pub(super) arrows: [Sprite; 4],
    pub(super) cross: Sprite,
}

impl PathArt {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let size = Size::new(SIDE, SIDE);
        let arrow = |heading: Heading| {
            Bitmap::from_fn(size, |Point { x, y }| match heading {
                Heading::Right => is_in_arrow(x, y),
                Heading::Left => is_in_arrow(SIDE - 1 - x, y),
                Heading::Down => is_in_arrow(y, x),
                Heading::Up => is_in_arrow(SIDE - 1 - y, x),
            })
        };
        let cross = Bitmap::from_fn(size, |Point { x, y }| {
            (x - y).abs() <= 1 || (x + y - (SIDE - 1)).abs() <= 1
        });
        Self {
            arrows: Heading::ALL.map(|heading| sprites.add(arrow(heading))),
            cross: sprites.add(cross),
        }
    }
}

/// A thin shaft with an open head, so that it is like no dot and no figure. It points along `along`.
fn is_in_arrow(along: i32, across: i32) -> bool {
    let from_shaft = (across - SIDE / 2).max(SIDE / 2 - 1 - across);
    let from_tip = SIDE - 1 - along;
    let is_shaft = from_shaft == 0;
    let is_head = from_shaft <= 4 && (0..=1).contains(&(from_tip - from_shaft));
    is_shaft || is_head
}
