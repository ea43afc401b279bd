//! What a window shows, as plain data.

use std::sync::Arc;

use crate::{FinePoint, Point, Rect, Size, Sprite};

/// So many marks are enough for a status line, so that such a scene need not grow its lists.
const USUAL_MARKS: usize = 32;
const USUAL_FIGURES: usize = 8;

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    /// Its red, green and blue, each widened to the 16 bits that the protocol has.
    pub(crate) fn wide_parts(self) -> [u16; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue].map(|byte| u16::from_be_bytes([byte, byte]))
    }
}

/// Something small that moves: up to three sprites, one over another.
///
/// It costs the same few bytes a frame however many colours it has, and leaves what is under it
/// untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figure([Option<(Sprite, Colour)>; 3]);

impl Figure {
    /// The size of every figure. A larger sprite is left out.
    pub const SIZE: Size = Size::new(16, 16);

    /// The figure of the first three layers, the lowest first.
    pub fn new(layers: &[(Sprite, Colour)]) -> Self {
        let fits = |sprite: Sprite| Self::SIZE.at_origin().contains(sprite.size().at_origin());
        let mut kept = [None; _];
        for (place, &(sprite, colour)) in kept.iter_mut().zip(layers) {
            if fits(sprite) {
                *place = Some((sprite, colour));
            }
        }
        Self(kept)
    }

    pub(crate) fn sprites(self) -> impl Iterator<Item = Sprite> {
        self.0.into_iter().flatten().map(|(sprite, _)| sprite)
    }

    pub(crate) fn marks(self, at: Point) -> impl Iterator<Item = SceneMark> {
        self.0
            .into_iter()
            .flatten()
            .map(move |(sprite, colour)| SceneMark::stamp(sprite, at, colour))
    }
}

/// A sprite or a solid block, in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SceneMark {
    pub(crate) rect: Rect,
    pub(crate) colour: Colour,
    pub(crate) sprite: Option<Sprite>,
}

impl SceneMark {
    fn stamp(sprite: Sprite, at: Point, colour: Colour) -> Self {
        Self { rect: sprite.size().at(at), colour, sprite: Some(sprite) }
    }
}

/// A part of a picture that is kept from frame to frame. Adding it to a scene costs the same however
/// much it holds, and so does finding that it has not changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer(Arc<Vec<SceneMark>>);

/// The layer holds all that has been added to the scene. The paper is no part of it.
impl From<Scene> for Layer {
    fn from(mut scene: Scene) -> Self {
        scene.settle_figures();
        Self(Arc::new(if scene.layers.is_empty() { scene.top } else { scene.marks() }))
    }
}

/// One picture, at its natural size. What is added later lies over what was added before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub(crate) paper: Colour,
    /// The figures always lie over all the marks.
    pub(crate) figures: Vec<(Figure, FinePoint)>,
    layers: Vec<Layer>,
    /// The marks over the last layer.
    top: Vec<SceneMark>,
    pub(crate) upcoming: Vec<Figure>,
}

impl Scene {
    /// An empty scene. The paper also fills the window around it.
    pub fn new(paper: Colour) -> Self {
        Self {
            paper,
            figures: Vec::with_capacity(USUAL_FIGURES),
            layers: Vec::new(),
            top: Vec::with_capacity(USUAL_MARKS),
            upcoming: Vec::new(),
        }
    }

    /// Adds a sprite, with its top-left corner at `at`.
    pub fn stamp(&mut self, sprite: Sprite, at: Point, colour: Colour) {
        self.add(SceneMark::stamp(sprite, at, colour));
    }

    /// Adds a solid rectangle.
    pub fn block(&mut self, rect: Rect, colour: Colour) {
        self.add(SceneMark { rect, colour, sprite: None });
    }

    /// Adds all that a layer holds.
    pub fn layer(&mut self, layer: &Layer) {
        self.settle_figures();
        if !self.top.is_empty() {
            self.layers.push(Layer(Arc::new(std::mem::take(&mut self.top))));
        }
        self.layers.push(layer.clone());
    }

    /// Adds a figure. It is cheapest if only figures follow.
    pub fn figure(&mut self, figure: Figure, at: Point) {
        self.fine_figure(figure, at.into());
    }

    /// Adds a figure, placed to the window's own pixel. If anything but figures follows, it goes
    /// to the nearest pixel of the scene.
    pub fn fine_figure(&mut self, figure: Figure, at: FinePoint) {
        self.figures.push((figure, at));
    }

    /// Says that a figure is coming, so that the server can get it ready while there is time.
    pub fn prepare(&mut self, figure: Figure) {
        self.upcoming.push(figure);
    }

    /// All the marks, the lowest first.
    pub(crate) fn marks(&self) -> Vec<SceneMark> {
        let mut parts: Vec<&[SceneMark]> = Vec::with_capacity(self.layers.len() + 1);
        for Layer(marks) in &self.layers {
            parts.push(marks);
        }
        parts.push(&self.top);
        parts.concat()
    }

    /// Whether the two have the same marks. A layer that they share is not looked into.
    pub(crate) fn has_marks_of(&self, other: &Self) -> bool {
        self.layers == other.layers && self.top == other.top
    }

    fn add(&mut self, mark: SceneMark) {
        self.settle_figures();
        self.top.push(mark);
    }

    /// Turns the figures into marks, so that something can lie over them.
    fn settle_figures(&mut self) {
        if !self.figures.is_empty() {
            let figures = self.figures.drain(..);
            self.top.extend(figures.flat_map(|(figure, at)| figure.marks(at.nearest())));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bitmap, Sprites};

    #[test]
    fn a_layer_gives_the_marks_that_made_it_in_their_place_in_the_order() {
        let sprite = Sprites::default().add(Bitmap::from_fn(Figure::SIZE, |_| true));
        let draw = |scene: &mut Scene, x: i32| {
            scene.stamp(sprite, Point::new(x, 0), Colour(1));
            scene.figure(Figure::new(&[(sprite, Colour(2))]), Point::new(x, 9));
        };
        let [mut plain, mut layered, mut middle] = [Colour(0); 3].map(Scene::new);
        for x in 0..3 {
            draw(&mut plain, x);
        }
        draw(&mut middle, 1);
        draw(&mut layered, 0);
        layered.layer(&middle.into());
        draw(&mut layered, 2);
        assert_eq!(layered.marks().len(), 5);
        assert_eq!((layered.marks(), layered.figures), (plain.marks(), plain.figures));
    }
}
