//! The ghosts' sprites. In one ink they scowl, and in colour they look where they go.

use std::array;

use xclassics_rules::chomp::Heading;
use xclassics_screen::{Bitmap, Figure, Sprite, Sprites};

use super::palette;
use crate::base::theme::{Theme, WHITE};
use crate::draw::sheet::{Sheet, bitmap};

const SKIRTS: [usize; 8] = [0, 0, 1, 1, 0, 0, 2, 2];

/// How a ghost is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guise {
    /// The ghost with this index, as usual.
    Solid(usize),
    Hollow,
    /// About to recover, when nothing may flash.
    HalfFull,
    Eyes,
}

struct Body {
    silhouette: Sprite,
    outline: Sprite,
    half_full: Sprite,
}

impl Body {
    /// One for each skirt. A half-full body is filled below the row `waterline`.
    fn all(sheet: Bitmap, waterline: i32, sprites: &mut Sprites) -> [Self; 3] {
        let sheet = Sheet::new(sheet, Figure::SIZE);
        array::from_fn(|skirt| {
            let [silhouette, outline, face] = [0, 1, 2].map(|row| sheet.cell(skirt, row));
            let half_full = Bitmap::from_fn(Figure::SIZE, |at| match at.y > waterline {
                true => silhouette.is_ink(at) && !face.is_ink(at),
                false => outline.is_ink(at),
            });
            let [silhouette, outline, half_full] =
                [silhouette, outline, half_full].map(|bitmap| sprites.add(bitmap));
            Self { silhouette, outline, half_full }
        })
    }
}

struct Eyes {
    whites: Sprite,
    pupils: Sprite,
    alone: Sprite,
}

pub(super) struct Ghosts {
    in_ink: [Body; 3],
    in_colour: [Body; 3],
    scowl: Sprite,
    eyes: [Eyes; 4],
}

impl Ghosts {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let eyes = Sheet::new(bitmap!("eyes"), Figure::SIZE);
        Self {
            in_ink: Body::all(bitmap!("ghost-ink"), 9, sprites),
            in_colour: Body::all(bitmap!("ghost"), 7, sprites),
            scowl: sprites.add(bitmap!("scowl")),
            eyes: array::from_fn(|way| {
                let [whites, pupils, alone] = [0, 1, 2].map(|row| sprites.add(eyes.cell(way, row)));
                Eyes { whites, pupils, alone }
            }),
        }
    }

    pub(super) fn figure(&self, theme: Theme, guise: Guise, looking: Heading, beat: u8) -> Figure {
        let skirt = SKIRTS[usize::from(beat) % SKIRTS.len()];
        let Eyes { whites, pupils, alone } = self.eyes[looking as usize];
        if theme == Theme::Colour {
            let Body { silhouette, outline, half_full } = self.in_colour[skirt];
            let (whites, pupils) = ((whites, WHITE), (pupils, palette::PUPIL));
            let scared = |over: Sprite| {
                Figure::new(&[(silhouette, palette::SCARED_BODY), (over, palette::SCARED_OUTLINE)])
            };
            match guise {
                Guise::Solid(index) => {
                    let colour = palette::GHOSTS[index % palette::GHOSTS.len()];
                    Figure::new(&[(silhouette, colour), whites, pupils])
                }
                Guise::Hollow => scared(outline),
                Guise::HalfFull => scared(half_full),
                Guise::Eyes => Figure::new(&[whites, pupils]),
            }
        } else {
            let Body { silhouette, outline, half_full } = self.in_ink[skirt];
            let ink = theme.ink();
            match guise {
                Guise::Solid(_) => Figure::new(&[(silhouette, ink), (self.scowl, theme.paper())]),
                Guise::Hollow => Figure::new(&[(outline, ink)]),
                Guise::HalfFull => Figure::new(&[(half_full, ink)]),
                Guise::Eyes => Figure::new(&[(alone, ink)]),
            }
        }
    }
}
