//! xchomp's colours, for the theme that has any.

use xclassics_rules::chomp::Symbol;
use xclassics_screen::Colour;

use crate::base::problem::Notice;

pub(super) const PLAYER: Colour = Colour(0xffd92e);
pub(super) const RIVAL: Colour = Colour(0xa8f0b0);
pub(super) const DOT: Colour = Colour(0xffdcb4);
pub(super) const WALL: Colour = Colour(0x4f7dff);
pub(super) const WALL_FILL: Colour = Colour(0x16205c);
pub(super) const DOOR: Colour = Colour(0xffa8d8);
pub(super) const GHOSTS: [Colour; 4] =
    [Colour(0xff4d4d), Colour(0xff94d6), Colour(0x3ddcf0), Colour(0xffa23a)];
pub(super) const PUPIL: Colour = Colour(0x1c2cb4);
pub(super) const SCARED_BODY: Colour = Colour(0x1f2fa8);
pub(super) const SCARED_OUTLINE: Colour = Colour(0xb9ccff);
pub(super) const PATH: Colour = Colour(0x5fe07a);
pub(super) const VALUE: Colour = Colour(0x7df0ff);
pub(super) const ALERT: Colour = Colour(0xff6b6b);
pub(super) const MARBLE: Colour = Colour(0x2c3f9e);
pub(super) const LETTER_OUTLINE: Colour = Colour(0xa85200);

const LEAF: Colour = Colour(0x50c848);

/// The main colour and the accent.
pub(super) fn of_symbol(symbol: Symbol) -> [Colour; 2] {
    match symbol {
        Symbol::Cherry => [Colour(0xf02838), LEAF],
        Symbol::Strawberry => [Colour(0xf83850), LEAF],
        Symbol::Watermelon => [Colour(0xff5c78), Colour(0x38b848)],
        Symbol::Apple => [Colour(0xe83830), Colour(0x68d048)],
        Symbol::Grapes => [Colour(0xa860f0), LEAF],
        Symbol::Bell => [Colour(0xffc828), Colour(0xe08030)],
        Symbol::Clock => [Colour(0xf4f4f4), Colour(0x3878e8)],
        Symbol::XLogo => [Colour(0xf0f0f0), Colour(0xff8830)],
        Symbol::Key => [Colour(0xd0d8e0), Colour(0x48c0f0)],
    }
}

pub(super) fn of_notice(notice: &Notice) -> Colour {
    if notice.is_fault() { ALERT } else { PLAYER }
}
