//! The ghosts' sprites. In one ink they scowl, and in colour they look where they go.

use std::array;

use xclassics_rules::chomp::Heading;
use xclassics_screen::{Bitmap, Figure, Sprite, Sprites};

use super::palette;
use crate::base::theme::{Theme, WHITE};
use crate::draw::sheet::{Sheet, bitmap};

/// The column of a ghost's sheet for each beat.
const SKIRTS: [usize; 8] = [0, 0, 1, 1, 0, 0, 2, 2];
/// A half-full body is filled below its waterline, which is a row of its picture.
const INK_WATERLINE: i32 = 9;
const COLOUR_WATERLINE: i32 = 7;

/// How a ghost is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guise {
    /// The ghost with this index, as usual.
    Solid(usize),
    /// A ghost that is scared.
    Hollow,
    /// A ghost that is about to recover, when nothing may flash.
    HalfFull,
    Eyes,
}

struct GhostBody {
    silhouette: Sprite,
    outline: Sprite,
    half_full: Sprite,
}

impl GhostBody {
    /// A body for each skirt.
    fn all(sheet: Bitmap, waterline: i32, sprites: &mut Sprites) -> [Self; 3] {
        let sheet = Sheet::new(sheet, Figure::SIZE);
        array::from_fn(|skirt| {
            let silhouette = sheet.cell(skirt, 0);
            let outline = sheet.cell(skirt, 1);
            let face = sheet.cell(skirt, 2);
            let half_full = Bitmap::from_fn(Figure::SIZE, |at| {
                if at.y > waterline {
                    silhouette.is_ink(at) && !face.is_ink(at)
                } else {
                    outline.is_ink(at)
                }
            });
            Self {
                silhouette: sprites.add(silhouette),
                outline: sprites.add(outline),
                half_full: sprites.add(half_full),
            }
        })
    }
}

struct Eyes {
    whites: Sprite,
    pupils: Sprite,
    /// The whites and the pupils together, for a theme with one ink.
    in_ink: Sprite,
}

pub(super) struct GhostArt {
    in_ink: [GhostBody; 3],
    in_colour: [GhostBody; 3],
    scowl: Sprite,
    eyes: [Eyes; 4],
}

impl GhostArt {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let eyes = Sheet::new(bitmap!("eyes"), Figure::SIZE);
        Self {
            in_ink: GhostBody::all(bitmap!("ghost-ink"), INK_WATERLINE, sprites),
            in_colour: GhostBody::all(bitmap!("ghost"), COLOUR_WATERLINE, sprites),
            scowl: sprites.add(bitmap!("scowl")),
            eyes: array::from_fn(|heading| Eyes {
                whites: sprites.add(eyes.cell(heading, 0)),
                pupils: sprites.add(eyes.cell(heading, 1)),
                in_ink: sprites.add(eyes.cell(heading, 2)),
            }),
        }
    }

    pub(super) fn figure(&self, theme: Theme, guise: Guise, looking: Heading, beat: u8) -> Figure {
        let skirt = SKIRTS[usize::from(beat) % SKIRTS.len()];
        let eyes = &self.eyes[looking as usize];
        match theme {
            Theme::Colour => self.figure_in_colour(guise, skirt, eyes),
            Theme::Classic | Theme::Dark => self.figure_in_ink(theme, guise, skirt, eyes),
        }
    }

    /// A ghost outside a game, which looks to the right and does not move.
    pub(super) fn at_rest(&self, theme: Theme, guise: Guise) -> Figure {
        self.figure(theme, guise, Heading::Right, 0)
    }

    fn figure_in_colour(&self, guise: Guise, skirt: usize, eyes: &Eyes) -> Figure {
        let GhostBody { silhouette, outline, half_full } = self.in_colour[skirt];
        let whites = (eyes.whites, WHITE);
        let pupils = (eyes.pupils, palette::PUPIL);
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
    }

    fn figure_in_ink(&self, theme: Theme, guise: Guise, skirt: usize, eyes: &Eyes) -> Figure {
        let GhostBody { silhouette, outline, half_full } = self.in_ink[skirt];
        let ink = theme.ink();
        match guise {
            Guise::Solid(_) => Figure::new(&[(silhouette, ink), (self.scowl, theme.paper())]),
            Guise::Hollow => Figure::new(&[(outline, ink)]),
            Guise::HalfFull => Figure::new(&[(half_full, ink)]),
            Guise::Eyes => Figure::new(&[(eyes.in_ink, ink)]),
        }
    }
}
