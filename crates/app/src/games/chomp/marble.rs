//! The title's marble, laid from a few tiles so that it costs few bytes and shows no repeat.
//!
//! Each corner of a tile has one of two grains, and there is a tile for each of the 16 cases. Tiles
//! that agree on the corners that they share join without a seam.

use std::array;

use xclassics_screen::{Point, Size, Sprite, Sprites};

use super::places::SCREEN;
use crate::ui::sheet::{Sheet, bitmap};

const TILE: Size = Size::new(32, 32);
/// The grains along each row of corners, the leftmost in the lowest bit. They are at random.
const GRAINS: [usize; (SCREEN.height / TILE.height) as usize + 2] =
    [0xaa6, 0x3d4, 0x95f, 0xf72, 0xab4, 0x442, 0x29b, 0xde5, 0x170, 0xa04];

/// By the grains of a tile's lower two corners, and then of its upper two.
pub(super) struct Marble([[Sprite; 4]; 4]);

impl Marble {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let sheet = Sheet::new(bitmap!("marble"), TILE);
        Self(array::from_fn(|row| array::from_fn(|column| sprites.add(sheet.cell(column, row)))))
    }

    /// Enough to cover the screen.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Sprite, Point)> {
        GRAINS.array_windows().zip(0..).flat_map(move |(&[upper, lower], row)| {
            (0..=SCREEN.width / TILE.width).map(move |column| {
                let tile = self.0[lower >> column & 0b11][upper >> column & 0b11];
                (tile, Point::new(column * TILE.width, row * TILE.height))
            })
        })
    }
}
