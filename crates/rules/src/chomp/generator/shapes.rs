//! The shapes that walls have.

/// Where a shape can stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    /// It stands free in the left half, turned or mirrored in any way.
    Island,
    /// It stands on the middle column, either way up. Only its left half and that column are drawn.
    Middle,
    /// Its left side joins the left border, and it may be either way up.
    Side,
    /// Its top joins the top border, or it is upside down and joins the bottom one.
    TopOrBottom,
    /// It hangs from the middle of the top border, or stands on the middle of the bottom one.
    MiddleOfTopOrBottom,
}

pub(super) struct Shape {
    pub(super) site: Site,
    /// How readily it is chosen over the others that fit.
    pub(super) weight: u32,
    pub(super) rows: &'static [&'static str],
}

const fn shape(site: Site, weight: u32, rows: &'static [&'static str]) -> Shape {
    Shape { site, weight, rows }
}

use Site::{Island, Middle, MiddleOfTopOrBottom, Side, TopOrBottom};

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    shape(Island, 20, &["##"]),
    shape(Island, 30, &["###"]),
    shape(Island, 40, &["####"]),
    shape(Island, 40, &["#####"]),
    shape(Island, 10, &["##", "##"]),
    shape(Island, 10, &["###", "###"]),
    shape(Island, 10, &["##", "# "]),
    shape(Island, 15, &["###", "#  "]),
    shape(Island, 15, &["####", "#   "]),
    shape(Island, 15, &["###", "#  ", "#  "]),
    shape(Island, 15, &["####", "#   ", "#   "]),
    shape(Island, 10, &["###", " # "]),
    shape(Island, 15, &["###", " # ", " # "]),
    shape(Island, 15, &["####", " #  "]),
    shape(Island, 15, &["####", " #  ", " #  "]),
    shape(Island, 15, &["#####", "  #  "]),
    shape(Island, 15, &["#####", "  #  ", "  #  "]),
    shape(Island, 5, &["### ", "  ##"]),
    shape(Island, 5, &["####", "##  ", "##  "]),
    shape(Island, 5, &["###", "## ", "## "]),
    shape(Middle, 10, &["#", "#"]),
    shape(Middle, 10, &["#", "#", "#"]),
    shape(Middle, 30, &["##"]),
    shape(Middle, 30, &["###"]),
    shape(Middle, 30, &["####"]),
    shape(Middle, 30, &["##", " #", " #"]),
    shape(Middle, 40, &["###", "  #", "  #"]),
    shape(Middle, 40, &["####", "   #", "   #"]),
    shape(Side, 20, &["##"]),
    shape(Side, 30, &["###"]),
    shape(Side, 30, &["###", "###"]),
    shape(Side, 30, &["#####", "#####"]),
    shape(TopOrBottom, 3, &["#", "#"]),
    shape(TopOrBottom, 3, &["##", "##", "##"]),
    shape(MiddleOfTopOrBottom, 20, &["#", "#"]),
    shape(MiddleOfTopOrBottom, 20, &["#", "#", "#", "#"]),
];
