//! How large the scene is in the window, and where.

use crate::{FinePoint, Point, Rect, Size};

/// A whole scale is good enough if it takes up so many tenths of the limiting side.
const ENOUGH_TENTHS: i32 = 9;

/// How many pixels of the window, each way, show one pixel of the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(u8);

impl Scale {
    /// The largest scale. Beyond it, RENDER's fixed-point numbers would smear pixels.
    pub const MAX: u8 = 16;

    /// The scale with this factor, if it is from 1 to [`Scale::MAX`].
    pub fn new(factor: u8) -> Option<Self> {
        (1..=Self::MAX).contains(&factor).then_some(Self(factor))
    }

    /// Its factor.
    pub fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn nearest(factor: i32) -> Self {
        Self(factor.clamp(1, Self::MAX.into()) as u8)
    }

    pub(crate) fn fitting(natural: Size, room: Size) -> Self {
        Self::nearest((room.width / natural.width).min(room.height / natural.height))
    }

    pub(crate) fn factor(self) -> i32 {
        self.0.into()
    }
}

/// How a scene is fitted to a window that is no multiple of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaling {
    /// The largest whole scale that fits.
    Whole,
    /// The largest whole scale, unless that leaves more than a tenth of the limiting side unused.
    /// The scene then fills that side and keeps its shape, and an edge is soft by at most one pixel
    /// of the window.
    Filling,
}

/// A picture of one size, shown at another that is no smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Enlargement {
    pub(super) from: Size,
    pub(super) to: Size,
}

impl Enlargement {
    /// The least whole factor that makes the picture large enough.
    pub(super) fn whole_factor(self) -> i32 {
        let across = divide_rounding_up(self.to.width, self.from.width);
        let down = divide_rounding_up(self.to.height, self.from.height);
        across.max(down)
    }

    pub(super) fn is_whole(self) -> bool {
        self.from.times(self.whole_factor()) == self.to
    }

    /// All the large pixels that a part of the picture has a share in.
    pub(super) fn cover(self, part: Rect) -> Rect {
        let Self { from, to } = self;
        let part = part.overlap(self.from.at_origin());
        let x = part.x * to.width / from.width;
        let y = part.y * to.height / from.height;
        let right = divide_rounding_up(part.right() * to.width, from.width);
        let bottom = divide_rounding_up(part.bottom() * to.height, from.height);
        let soft_edge = if self.is_whole() { 0 } else { 1 };
        Rect::new(x, y, right - x, bottom - y).grown(soft_edge).overlap(to.at_origin())
    }

    /// The large pixel whose corner is nearest to a point.
    pub(super) fn point(self, point: FinePoint) -> Point {
        point.scaled(self.from, self.to)
    }

    /// The same enlargement, as nearly as whole pixels allow, for a smaller picture.
    pub(super) fn of(self, from: Size) -> Self {
        let Point { x, y } = self.point(Point::new(from.width, from.height).into());
        Self { from, to: Size::new(x, y) }
    }
}

fn divide_rounding_up(number: i32, divisor: i32) -> i32 {
    (number + divisor - 1) / divisor
}

/// Where the scene is in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SceneFit {
    natural: Size,
    window: Size,
    pub(super) scene: Rect,
}

impl SceneFit {
    pub(super) fn new(natural: Size, window: Size, scaling: Scaling) -> Self {
        let whole = natural.times(Scale::fitting(natural, window).factor());
        let is_enough = |used: i32, room: i32| used * 10 >= room * ENOUGH_TENTHS;
        let stays_whole = scaling == Scaling::Whole
            || is_enough(whole.width, window.width)
            || is_enough(whole.height, window.height);
        let size = if stays_whole { whole } else { filling(natural, window) };
        // In a window that is too small, the top left stays in view.
        let margin = |room: i32, needed: i32| (room - needed).max(0) / 2;
        let corner =
            Point::new(margin(window.width, size.width), margin(window.height, size.height));
        Self { natural, window, scene: size.at(corner) }
    }

    /// The rectangle of the whole scene, in its own pixels.
    pub(super) fn whole_scene(self) -> Rect {
        self.natural.at_origin()
    }

    /// The size of a picture that has the window's own coordinates, and holds the scene.
    pub(super) fn reach(self) -> Size {
        Size::new(self.scene.right(), self.scene.bottom())
    }

    pub(super) fn enlargement(self) -> Enlargement {
        Enlargement { from: self.natural, to: self.scene.size() }
    }

    /// All the window's pixels that a part of the scene has a share in.
    pub(super) fn cover(self, part: Rect) -> Rect {
        self.enlargement().cover(part).moved(self.scene.corner())
    }

    pub(super) fn window_point(self, point: FinePoint) -> Point {
        self.enlargement().point(point).moved(self.scene.x, self.scene.y)
    }

    /// The pixel of the scene that a pixel of the window shows, or would if the scene went on.
    pub(super) fn scene_point(self, point: Point) -> Point {
        let Self { natural, scene, .. } = self;
        Point::new(
            ((point.x - scene.x) * natural.width).div_euclid(scene.width),
            ((point.y - scene.y) * natural.height).div_euclid(scene.height),
        )
    }

    pub(super) fn borders(self) -> [Rect; 4] {
        let Self { window, scene, .. } = self;
        [
            Rect::new(0, 0, window.width, scene.y),
            Rect::new(0, scene.y, scene.x, scene.height),
            Rect::new(scene.right(), scene.y, window.width - scene.right(), scene.height),
            Rect::new(0, scene.bottom(), window.width, window.height - scene.bottom()),
        ]
    }
}

/// The largest size of the same shape that fits, up to the largest scale.
fn filling(natural: Size, window: Size) -> Size {
    let largest = natural.times(Scale::MAX.into());
    let Size { width, height } = largest.at_origin().overlap(window.at_origin()).size();
    let in_proportion = |side: i32, new: i32, old: i32| (side * new + old / 2) / old;
    Size::new(
        width.min(in_proportion(natural.width, height, natural.height)),
        height.min(in_proportion(natural.height, width, natural.width)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene(scaling: Scaling, width: i32, height: i32) -> Rect {
        SceneFit::new(Size::new(100, 50), Size::new(width, height), scaling).scene
    }

    #[test]
    fn the_scene_is_centred_at_the_largest_whole_scale_that_fits() {
        assert_eq!(scene(Scaling::Whole, 399, 170), Rect::new(49, 10, 300, 150));
        assert_eq!(scene(Scaling::Whole, 1, 1), Rect::new(0, 0, 100, 50));
    }

    #[test]
    fn filling_begins_when_more_than_a_tenth_of_the_limiting_side_would_be_unused() {
        assert_eq!(scene(Scaling::Filling, 222, 900), Rect::new(11, 400, 200, 100));
        assert_eq!(scene(Scaling::Filling, 224, 900), Rect::new(0, 394, 224, 112));
        assert_eq!(scene(Scaling::Filling, 900, 111), Rect::new(350, 5, 200, 100));
        assert_eq!(scene(Scaling::Filling, 900, 112), Rect::new(338, 0, 224, 112));
    }

    #[test]
    fn filling_neither_shrinks_the_scene_nor_passes_the_largest_scale() {
        assert_eq!(scene(Scaling::Filling, 900, 30), Rect::new(400, 0, 100, 50));
        assert_eq!(scene(Scaling::Filling, 65535, 65535).size(), Size::new(1600, 800));
    }

    #[test]
    fn a_fine_point_lands_on_the_nearest_pixel_of_the_window() {
        let fit = SceneFit::new(Size::new(100, 50), Size::new(620, 300), Scaling::Whole);
        let along = |share| FinePoint::between(Point::new(10, 5), Point::new(8, 5), share);
        let columns = [0.0, 0.1, 0.5, 0.99].map(|share| fit.window_point(along(share)).x);
        assert_eq!(columns, [70, 69, 64, 58]);
    }
}
