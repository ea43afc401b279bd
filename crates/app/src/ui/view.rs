//! How a game is viewed.

use xclassics_screen::{Identity, Size, Sprites};

use super::canvas::Canvas;
use crate::shell::{Playable, Showing};

/// The value holds the game's sprites.
pub(crate) trait View {
    type Game: Playable;

    /// That of its picture, at scale 1.
    const SIZE: Size;

    fn identity() -> Identity;

    fn new(sprites: &mut Sprites) -> Self;

    fn paint(&mut self, showing: &Showing<'_, Self::Game>, canvas: &mut Canvas<'_>);
}
