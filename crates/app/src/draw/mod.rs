//! What the games draw with. It does not know which front end shows the result.

mod button;
pub(crate) mod canvas;
pub(crate) mod card;
mod chart;
pub(crate) mod font;
mod glyph;
pub(crate) mod grid;
pub(crate) mod page;
pub(crate) mod page_style;
pub(crate) mod sheet;

use xclassics_screen::{Identity, Size, Sprites};

use crate::game::Playable;
use crate::session::ViewState;
use canvas::Canvas;

/// How a game is viewed. The value holds the game's sprites.
pub(crate) trait View {
    type Game: Playable;

    /// The size of the game's picture, at scale 1.
    const SIZE: Size;

    fn identity() -> Identity;

    fn new(sprites: &mut Sprites) -> Self;

    fn paint(&mut self, state: &ViewState<'_, Self::Game>, canvas: &mut Canvas<'_>);
}
