//! What a game chooses about the look of its pages and cards.

use super::grid::Style;
use crate::base::theme::Layout;

/// How a game's pages look.
#[derive(Clone, Copy)]
pub(crate) struct PageStyle {
    pub(crate) rule: Style,
    pub(crate) accent: Style,
    pub(crate) quiet: Style,
    pub(crate) alert: Style,
    pub(crate) layout: Layout,
    /// Only a window can draw large type and halves of lines. A large title needs a free line
    /// above the page.
    pub(crate) is_in_window: bool,
    /// What the original layout's rules are drawn with.
    pub(crate) stroke: char,
    /// Whether the original layout's title lies on the top of a frame, and so needs no rule under it.
    pub(crate) has_top: bool,
}
