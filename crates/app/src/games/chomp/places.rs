//! Where things stand in xchomp's picture.

use xclassics_rules::chomp::{Cell, Pixel};
use xclassics_screen::{Point, Size, Sprite};

pub(super) const SCREEN: Size = Size::new(336, 274);

pub(super) fn point(Pixel { x, y }: Pixel) -> Point {
    Point { x, y }
}

/// Where a sprite stands in the middle of the cell at `corner`.
pub(super) fn centred(corner: Point, sprite: Sprite) -> Point {
    let Size { width, height } = sprite.size();
    corner.moved((Cell::SIZE - width) / 2, (Cell::SIZE - height) / 2)
}
