//! What a window shows, as plain data.

use crate::{Point, Rect, Size, Sprite};

/// Enough that building a scene seldom has to grow its list.
const USUAL_MARKS: usize = 640;

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

/// Something small that moves: up to three sprites, one over another.
///
/// It costs the same few bytes a frame however many colours it has, and leaves what is under it
/// untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure([Option<(Sprite, Colour)>; 3]);

impl Figure {
    /// The size of every figure. A larger sprite is left out.
    pub const SIZE: Size = Size::new(16, 16);

    /// The figure of the first three layers, the lowest first.
    pub fn new(layers: &[(Sprite, Colour)]) -> Self {
        let fits = |sprite: Sprite| Self::SIZE.at_origin().contains(sprite.size().at_origin());
        Self(std::array::from_fn(|index| layers.get(index).copied().filter(|it| fits(it.0))))
    }

    pub(crate) fn marks(self, at: Point) -> impl Iterator<Item = Mark> {
        self.0.into_iter().flatten().map(move |(sprite, colour)| Mark::stamp(sprite, at, colour))
    }
}

/// A sprite or a solid block, in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) rect: Rect,
    pub(crate) colour: Colour,
    pub(crate) sprite: Option<Sprite>,
}

impl Mark {
    fn stamp(sprite: Sprite, at: Point, colour: Colour) -> Self {
        Self { rect: sprite.size().at(at), colour, sprite: Some(sprite) }
    }
}

/// One picture, at its natural size. What is added later lies over what was added before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub(crate) paper: Colour,
    /// Always over all the marks.
    pub(crate) figures: Vec<(Figure, Point)>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) upcoming: Vec<Figure>,
}

impl Scene {
    /// An empty scene. The paper also fills the window around it.
    pub fn new(paper: Colour) -> Self {
        Self {
            paper,
            marks: Vec::with_capacity(USUAL_MARKS),
            figures: Vec::new(),
            upcoming: Vec::new(),
        }
    }

    /// Adds a sprite, with its top-left corner at `at`.
    pub fn stamp(&mut self, sprite: Sprite, at: Point, colour: Colour) {
        self.add(Mark::stamp(sprite, at, colour));
    }

    /// Adds a solid rectangle.
    pub fn block(&mut self, rect: Rect, colour: Colour) {
        self.add(Mark { rect, colour, sprite: None });
    }

    /// Adds a figure. It is cheapest if only figures follow.
    pub fn figure(&mut self, figure: Figure, at: Point) {
        self.figures.push((figure, at));
    }

    /// Says that a figure is coming, so that the server can get it ready while there is time.
    pub fn prepare(&mut self, figure: Figure) {
        self.upcoming.push(figure);
    }

    fn add(&mut self, mark: Mark) {
        if !self.figures.is_empty() {
            self.marks.extend(self.figures.drain(..).flat_map(|(figure, at)| figure.marks(at)));
        }
        self.marks.push(mark);
    }
}
