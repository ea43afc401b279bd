//! tt-x's colours, for the theme that has any.

use xclassics_rules::tt::{Kind, PieceSet, Tt};
use xclassics_screen::Colour;

use crate::base::problem::Notice;
use crate::draw::grid::Style;
use crate::draw::page_style::PageStyle;
use crate::input::Device;
use crate::session::ViewState;

pub(super) const FRAME: Style = Style::of(Colour(0x5f74c8));
pub(super) const FAINT: Style = Style::of(Colour(0x2c3460));
pub(super) const ACCENT: Style = Style::of(Colour(0xffd24a));
pub(super) const QUIET: Style = Style::of(Colour(0x9aa5d2));
pub(super) const ALERT: Style = Style::of(Colour(0xff8f8f));
pub(super) const HINT: Style = Style::of(Colour(0xd8ffe4));
pub(super) const ICON: [Colour; 2] = [Colour(0x40d8f0), Colour(0xffa030)];

/// A kind's place in its set chooses its colour. Neighbours in the list are far apart in hue.
#[rustfmt::skip]
const PIECE_COLOURS: [u32; 18] = [
    0xffd24a, 0x40d8f0, 0xc184ff, 0x5fe07a, 0xff6b6b, 0x6c9cff, 0xffa030, 0xff94d6, 0xb4e84c,
    0x3cc8a8, 0xe8e8f0, 0xd8a878, 0x9f9fff, 0xf060c0, 0xa8e8ff, 0xfff0a0, 0xff9878, 0x98b890,
];

pub(super) fn of_piece(set: PieceSet, kind: &Kind) -> Style {
    let place = set.kinds().position(|known| known.glyph() == kind.glyph()).unwrap_or(0);
    Style::of(Colour(PIECE_COLOURS[place % PIECE_COLOURS.len()]))
}

pub(super) fn of_notice(notice: &Notice) -> Style {
    if notice.is_fault() { ALERT } else { ACCENT }
}

pub(super) fn for_pages(state: &ViewState<'_, Tt>) -> PageStyle {
    PageStyle {
        rule: FRAME,
        accent: ACCENT,
        quiet: QUIET,
        alert: ALERT,
        layout: state.look.layout,
        is_in_window: state.preferences.device() == Device::Window,
        stroke: '-',
        has_top: true,
    }
}
