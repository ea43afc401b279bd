//! xchomp's sprites. `bitmaps/README.md` describes the sheets.

use std::array;

use xclassics_rules::chomp::{Cell, Heading, Pixel, Symbol};
use xclassics_screen::{Bitmap, Colour, Figure, Point, Size, Sprite, Sprites};

use super::ghosts::GhostArt;
use super::palette;
use super::path_art::PathArt;
use super::walls::WallPieces;
use crate::base::theme::{Theme, WHITE};
use crate::draw::sheet::{self, Sheet, bitmap};

pub(super) const SCREEN: Size = Size::new(336, 274);
const MARBLE_TILE: Size = Size::new(32, 32);
/// The grains along each row of the marble's corners, with the leftmost in the lowest bit. They
/// were chosen at random.
const GRAINS: [usize; (SCREEN.height / MARBLE_TILE.height) as usize + 2] =
    [0xaa6, 0x3d4, 0x95f, 0xf72, 0xab4, 0x442, 0x29b, 0xde5, 0x170, 0xa04];
/// The numbers in `values.xbm`.
const VALUES: [u32; 12] = [100, 200, 300, 400, 500, 700, 800, 1000, 1600, 2000, 3000, 5000];
/// The column of `player.xbm` for each beat: the mouth opens, and shuts again.
const MOUTHS: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
/// A beat on which the mouth is wide open.
pub(super) const OPEN_MOUTH: u8 = 3;
/// A beat on which the mouth is shut.
const SHUT_MOUTH: u8 = 0;
const FOLDING_PICTURES: usize = 11;
pub(super) const LAST_FOLDING_PICTURE: u8 = FOLDING_PICTURES as u8 - 1;
pub(super) const SHADOW_DEPTH: i32 = 6;

struct SymbolArt {
    plain: Sprite,
    /// The layers for the main colour and the accent.
    layers: [Sprite; 2],
}

pub(super) struct Letters {
    pub(super) outline: Sprite,
    pub(super) face: Sprite,
    pub(super) shadow: Sprite,
}

pub(super) struct Art {
    pub(super) walls: WallPieces,
    pub(super) ghosts: GhostArt,
    pub(super) path: PathArt,
    pub(super) dot: Sprite,
    pub(super) power_dot: Sprite,
    pub(super) life: Sprite,
    pub(super) chomp_logo: Sprite,
    pub(super) pause_logo: Sprite,
    pub(super) title: Letters,
    pub(super) marble: Marble,
    pub(super) shadow: Sprite,
    /// The player's pictures have a row for each heading.
    mouths: [[Sprite; 4]; 4],
    faint_mouths: [[Sprite; 4]; 4],
    folding: [[Sprite; FOLDING_PICTURES]; 4],
    symbols: [SymbolArt; 9],
    values: [Sprite; VALUES.len()],
}

impl Art {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let walls = WallPieces::new(sprites);
        let ghosts = GhostArt::new(sprites);
        let marble = Marble::new(sprites);
        let path = PathArt::new(sprites);
        let mut add = |bitmap: Bitmap| sprites.add(bitmap);
        let player = Sheet::new(bitmap!("player"), Figure::SIZE);
        let dying = Sheet::new(bitmap!("dying"), Figure::SIZE);
        let symbols = Sheet::new(bitmap!("symbols"), Figure::SIZE);
        let values = Sheet::new(bitmap!("values"), Figure::SIZE);
        let logos = Sheet::new(bitmap!("status-logo"), Size::new(80, 16));
        let title = Sheet::new(bitmap!("title"), Size::new(256, 48));
        let face = title.cell(0, 1);
        Self {
            walls,
            ghosts,
            path,
            dot: add(bitmap!("dot")),
            power_dot: add(bitmap!("power-dot")),
            life: add(bitmap!("life")),
            chomp_logo: add(logos.cell(0, 0)),
            pause_logo: add(logos.cell(0, 1)),
            title: Letters {
                outline: add(title.cell(0, 0)),
                shadow: add(Bitmap::from_fn(face.size(), |at| face.is_ink(at) && is_shade(at))),
                face: add(face),
            },
            marble,
            shadow: add(Bitmap::from_fn(Size::new(SHADOW_DEPTH, SHADOW_DEPTH), is_shade)),
            mouths: array::from_fn(|row| array::from_fn(|column| add(player.cell(column, row)))),
            faint_mouths: array::from_fn(|row| {
                array::from_fn(|column| add(faint(&player.cell(column, row))))
            }),
            folding: array::from_fn(|row| array::from_fn(|column| add(dying.cell(column, row)))),
            symbols: array::from_fn(|index| SymbolArt {
                plain: add(symbols.cell(index, 0)),
                layers: [1, 2].map(|row| add(symbols.cell(index, row))),
            }),
            values: array::from_fn(|index| add(values.cell(index, 0))),
        }
    }

    pub(super) fn mouth(&self, theme: Theme, facing: Heading, beat: u8) -> Figure {
        let mouth = self.mouths[facing as usize][MOUTHS[usize::from(beat) % MOUTHS.len()]];
        Figure::new(&[(mouth, theme.tint(palette::PLAYER))])
    }

    /// The figure of the rival in a race.
    pub(super) fn faint_mouth(&self, theme: Theme, facing: Heading, beat: u8) -> Figure {
        let mouth = self.faint_mouths[facing as usize][MOUTHS[usize::from(beat) % MOUTHS.len()]];
        Figure::new(&[(mouth, theme.tint(palette::RIVAL))])
    }

    pub(super) fn disc(&self, theme: Theme) -> Figure {
        self.mouth(theme, Heading::Left, SHUT_MOUTH)
    }

    pub(super) fn folding(&self, theme: Theme, facing: Heading, picture: u8) -> Figure {
        let sprite = self.folding[facing as usize][usize::from(picture.min(LAST_FOLDING_PICTURE))];
        Figure::new(&[(sprite, theme.tint(palette::PLAYER))])
    }

    pub(super) fn symbol(&self, theme: Theme, symbol: Symbol) -> Vec<(Sprite, Colour)> {
        let SymbolArt { plain, layers } = self.symbols[symbol as usize];
        match theme {
            Theme::Colour => layers.into_iter().zip(palette::of_symbol(symbol)).collect(),
            Theme::Classic | Theme::Dark => vec![(plain, theme.ink())],
        }
    }

    pub(super) fn value(&self, points: u32) -> Option<Sprite> {
        VALUES.iter().position(|&value| value == points).map(|index| self.values[index])
    }
}

/// Keeps every other pixel, so that a rival is neither solid like a player nor hollow like a ghost.
fn faint(bitmap: &Bitmap) -> Bitmap {
    Bitmap::from_fn(bitmap.size(), |at| bitmap.is_ink(at) && (at.x + at.y) % 2 == 0)
}

/// A shadow covers three pixels in four.
fn is_shade(Point { x, y }: Point) -> bool {
    x % 2 == 0 || y % 2 == 0
}

pub(super) fn icon() -> Vec<(Bitmap, Colour)> {
    sheet::icon(bitmap!("icon-xchomp"), [palette::PLAYER, WHITE])
}

/// The title's marble, laid from a few tiles so that it costs few bytes and shows no repeat. Each
/// corner of a tile has one of two grains, and tiles that agree on the corners that they share join
/// without a seam. A tile's first index is the grains of its lower two corners, and its second
/// those of the upper two.
pub(super) struct Marble([[Sprite; 4]; 4]);

impl Marble {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let sheet = Sheet::new(bitmap!("marble"), MARBLE_TILE);
        Self(array::from_fn(|row| array::from_fn(|column| sprites.add(sheet.cell(column, row)))))
    }

    /// The tiles that cover the screen, each with its place.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Sprite, Point)> {
        GRAINS.array_windows().zip(0..).flat_map(move |(&[upper, lower], row)| {
            (0..=SCREEN.width / MARBLE_TILE.width).map(move |column| {
                let two_corners = |grains: usize| (grains >> column) & 0b11;
                let tile = self.0[two_corners(lower)][two_corners(upper)];
                (tile, Point::new(column * MARBLE_TILE.width, row * MARBLE_TILE.height))
            })
        })
    }
}

pub(super) fn point(Pixel { x, y }: Pixel) -> Point {
    Point { x, y }
}

/// Where something of this size stands in the middle of the cell at `corner`.
pub(super) fn centred_in_cell(corner: Point, size: Size) -> Point {
    corner.moved((Cell::SIZE - size.width) / 2, (Cell::SIZE - size.height) / 2)
}
