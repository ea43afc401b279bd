//! The shapes that walls have, which are of the kinds that the built-in mazes use.

/// Where a shape can stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    /// It stands free in the left half, and may be mirrored or upside down.
    Island,
    /// It is an island that keeps away from the top and the bottom.
    InnerIsland,
    /// Its right edge is the middle column, so the mirror completes it. It may be upside down.
    Middle,
    /// Its left edge joins the left border.
    Side,
    /// It hangs from the top border or stands upside down on the bottom one, and may be mirrored.
    TopOrBottom,
    /// It joins the top or the bottom border, and its right edge is the middle column.
    MiddleOfTopOrBottom,
}

/// Shapes that look much the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Bar,
    UprightBar,
    /// An L, a T or a U.
    Bent,
    /// An S or a Z.
    Step,
    /// A wall that is two cells thick somewhere.
    Block,
    /// A wall that comes out of the side.
    Notch,
    /// A wall that comes out of the top or the bottom, away from the middle.
    Spur,
    /// A wall that comes out of the middle of the top or the bottom.
    MiddleSpur,
}

impl Kind {
    /// How many the left half may have. With more, a maze no longer looks as if it was drawn.
    pub(super) fn most(self) -> usize {
        match self {
            Self::Step | Self::Block | Self::Notch | Self::Spur | Self::MiddleSpur => 1,
            Self::UprightBar => 2,
            Self::Bar => 5,
            Self::Bent => 7,
        }
    }
}

pub(super) struct Shape {
    pub(super) site: Site,
    pub(super) kind: Kind,
    /// How readily it is chosen over the others that fit.
    pub(super) weight: u32,
    pub(super) rows: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    Shape { site: Site::Island, kind: Kind::Bar, weight: 30, rows: &[
        "##",
    ] },
    Shape { site: Site::Island, kind: Kind::Bar, weight: 40, rows: &[
        "###",
    ] },
    Shape { site: Site::Island, kind: Kind::Bar, weight: 60, rows: &[
        "####",
    ] },
    Shape { site: Site::Island, kind: Kind::Bar, weight: 60, rows: &[
        "#####",
    ] },
    Shape { site: Site::Island, kind: Kind::Bar, weight: 20, rows: &[
        "######",
    ] },
    Shape { site: Site::Island, kind: Kind::UprightBar, weight: 5, rows: &[
        "#",
        "#",
    ] },
    Shape { site: Site::Island, kind: Kind::UprightBar, weight: 15, rows: &[
        "#",
        "#",
        "#",
    ] },
    Shape { site: Site::Island, kind: Kind::UprightBar, weight: 25, rows: &[
        "#",
        "#",
        "#",
        "#",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 8, rows: &[
        "###",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 8, rows: &[
        "####",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "##",
        "# ",
        "# ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 25, rows: &[
        "###",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 25, rows: &[
        "####",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#####",
        "#    ",
        "#    ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "##",
        "# ",
        "# ",
        "# ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "###",
        "#  ",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 25, rows: &[
        "####",
        "#   ",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "##",
        "# ",
        "# ",
        "# ",
        "# ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "###",
        "#  ",
        "#  ",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "##",
        "# ",
        "# ",
        "# ",
        "# ",
        "# ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 40, rows: &[
        "###",
        " # ",
        " # ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 30, rows: &[
        "####",
        " #  ",
        " #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 40, rows: &[
        "#####",
        "  #  ",
        "  #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "#####",
        " #   ",
        " #   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "######",
        "  #   ",
        "  #   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 40, rows: &[
        "###",
        " # ",
        " # ",
        " # ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 30, rows: &[
        "####",
        " #  ",
        " #  ",
        " #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 40, rows: &[
        "#####",
        "  #  ",
        "  #  ",
        "  #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "######",
        "#     ",
        "#     ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#####",
        "#    ",
        "#    ",
        "#    ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "####",
        "#   ",
        "#   ",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "######",
        "   #  ",
        "   #  ",
        "   #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#######",
        "   #   ",
        "   #   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#####",
        " #   ",
        " #   ",
        " #   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "###",
        " # ",
        " # ",
        " # ",
        " # ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#####",
        "  #  ",
        "  #  ",
        "  #  ",
        "  #  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#   ",
        "#   ",
        "####",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 15, rows: &[
        "#   ",
        "####",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 10, rows: &[
        "#   ",
        "####",
        "#   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 8, rows: &[
        "#  ",
        "###",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 10, rows: &[
        "#  ",
        "###",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Bent, weight: 20, rows: &[
        "#  ",
        "#  ",
        "###",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 15, rows: &[
        "### ",
        "  # ",
        "  ##",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 20, rows: &[
        "###  ",
        "  #  ",
        "  ###",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 8, rows: &[
        "## ",
        " # ",
        " ##",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 15, rows: &[
        "####  ",
        "   #  ",
        "   ###",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 15, rows: &[
        "###  ",
        "  #  ",
        "  #  ",
        "  ###",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 10, rows: &[
        "### ",
        "  # ",
        "  # ",
        "  ##",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 8, rows: &[
        "#  ",
        "#  ",
        "###",
        "  #",
    ] },
    Shape { site: Site::Island, kind: Kind::Step, weight: 10, rows: &[
        "#  ",
        "#  ",
        "###",
        "  #",
        "  #",
    ] },
    Shape { site: Site::InnerIsland, kind: Kind::Block, weight: 30, rows: &[
        "##",
        "##",
    ] },
    Shape { site: Site::InnerIsland, kind: Kind::Block, weight: 12, rows: &[
        "##",
        "##",
        "##",
    ] },
    Shape { site: Site::InnerIsland, kind: Kind::Block, weight: 12, rows: &[
        "###",
        "###",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 10, rows: &[
        "###",
        "## ",
        "## ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 10, rows: &[
        "####",
        "##  ",
        "##  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 8, rows: &[
        "#####",
        "##   ",
        "##   ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 8, rows: &[
        "###",
        "## ",
        "## ",
        "## ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 8, rows: &[
        "####",
        "##  ",
        "##  ",
        "##  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 15, rows: &[
        "#   ",
        "#   ",
        "####",
        "##  ",
        "##  ",
        "##  ",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 6, rows: &[
        "# ",
        "# ",
        "##",
        "##",
    ] },
    Shape { site: Site::Island, kind: Kind::Block, weight: 8, rows: &[
        "#  ",
        "#  ",
        "###",
        "## ",
        "## ",
    ] },
    Shape { site: Site::Middle, kind: Kind::UprightBar, weight: 6, rows: &[
        "#",
        "#",
    ] },
    Shape { site: Site::Middle, kind: Kind::UprightBar, weight: 10, rows: &[
        "#",
        "#",
        "#",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bar, weight: 40, rows: &[
        "##",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bar, weight: 30, rows: &[
        "###",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bar, weight: 15, rows: &[
        "####",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 60, rows: &[
        "##",
        " #",
        " #",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 80, rows: &[
        "###",
        "  #",
        "  #",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 80, rows: &[
        "####",
        "   #",
        "   #",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 40, rows: &[
        "#####",
        "    #",
        "    #",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 30, rows: &[
        "###",
        "#  ",
        "#  ",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 20, rows: &[
        "####",
        "#   ",
        "#   ",
    ] },
    Shape { site: Site::Middle, kind: Kind::Bent, weight: 20, rows: &[
        "####",
        " #  ",
        " #  ",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 14, rows: &[
        "##",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 14, rows: &[
        "###",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 7, rows: &[
        "####",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 4, rows: &[
        "#####",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 8, rows: &[
        "##",
        "##",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 40, rows: &[
        "###",
        "###",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 15, rows: &[
        "####",
        "####",
    ] },
    Shape { site: Site::Side, kind: Kind::Notch, weight: 20, rows: &[
        "#####",
        "#####",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 8, rows: &[
        "#",
        "#",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 8, rows: &[
        "##",
        "##",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 15, rows: &[
        "#",
        "#",
        "#",
        "#",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 15, rows: &[
        "# ",
        "# ",
        "# ",
        "##",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 15, rows: &[
        "#  ",
        "#  ",
        "#  ",
        "###",
    ] },
    Shape { site: Site::TopOrBottom, kind: Kind::Spur, weight: 20, rows: &[
        "## ",
        "## ",
        "## ",
        "###",
    ] },
    Shape { site: Site::MiddleOfTopOrBottom, kind: Kind::MiddleSpur, weight: 50, rows: &[
        "#",
        "#",
    ] },
    Shape { site: Site::MiddleOfTopOrBottom, kind: Kind::MiddleSpur, weight: 40, rows: &[
        "#",
        "#",
        "#",
        "#",
    ] },
    Shape { site: Site::MiddleOfTopOrBottom, kind: Kind::MiddleSpur, weight: 70, rows: &[
        " #",
        " #",
        " #",
        "##",
    ] },
    Shape { site: Site::MiddleOfTopOrBottom, kind: Kind::MiddleSpur, weight: 50, rows: &[
        "  #",
        "  #",
        "  #",
        "###",
    ] },
];
