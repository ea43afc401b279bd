//! Every wall that the left half can have: each shape, each way round, in each place.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::corners::Corners;
use super::outline::Outline;
use super::shapes::{Kind, SHAPES, Shape, Site};
use crate::chomp::{Cell, Maze};

const MIDDLE_COLUMN: i32 = Maze::COLUMNS / 2;
const BOTTOM_BORDER: i32 = Maze::ROWS - 1;
/// A wall that does not join the border keeps this far from it, which leaves a corridor between.
const CLEARANCE: i32 = 2;
/// This distance from the border leaves room for another wall between.
const WIDE_CLEARANCE: i32 = 4;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

/// One wall of the left half, in its place.
pub(super) struct Wall {
    pub(super) kind: Kind,
    pub(super) weight: u32,
    pub(super) cells: Vec<Cell>,
    pub(super) corners: Corners,
}

/// The walls that join the left border.
pub(super) fn notches() -> &'static [Wall] {
    &CATALOGUE.notches
}

/// The walls other than notches whose first corner has this number.
pub(super) fn beginning_at(corner: usize) -> &'static [Wall] {
    &CATALOGUE.by_first_corner[corner]
}

struct Catalogue {
    notches: Vec<Wall>,
    by_first_corner: [Vec<Wall>; Corners::COUNT],
}

impl Catalogue {
    fn new() -> Self {
        let mut catalogue =
            Self { notches: Vec::new(), by_first_corner: [const { Vec::new() }; _] };
        for wall in SHAPES.iter().flat_map(walls_of) {
            if wall.kind == Kind::Notch {
                catalogue.notches.push(wall);
            } else if let Some(first) = wall.corners.first() {
                catalogue.by_first_corner[first].push(wall);
            }
        }
        catalogue
    }
}

/// One way round of a shape, and the rows in which it can then begin.
#[derive(PartialEq, Eq)]
struct Stance {
    outline: Outline,
    rows: RangeInclusive<i32>,
}

fn walls_of(shape: &Shape) -> Vec<Wall> {
    let mut walls = Vec::new();
    for Stance { outline, rows } in stances_of(shape) {
        for row in rows {
            for column in columns_for(shape.site, outline.width()) {
                // Next to the middle column, an upright bar would run beside its own mirror image.
                if shape.kind == Kind::UprightBar && column == MIDDLE_COLUMN - 1 {
                    continue;
                }
                let cells = outline.at(Cell { column, row });
                let corners = Corners::touched_by(cells.iter().copied());
                walls.push(Wall { kind: shape.kind, weight: shape.weight, cells, corners });
            }
        }
    }
    walls
}

fn stances_of(shape: &Shape) -> Vec<Stance> {
    let drawn = Outline::read(shape.rows);
    let height = drawn.height();
    let upright_outlines = match shape.site {
        Site::Island | Site::InnerIsland | Site::TopOrBottom => vec![drawn.mirrored(), drawn],
        Site::Middle | Site::Side | Site::MiddleOfTopOrBottom => vec![drawn],
    };
    let clear_by = |clearance: i32| clearance..=BOTTOM_BORDER - clearance - (height - 1);
    let only = |row: i32| row..=row;
    let [upright_rows, upside_down_rows] = match shape.site {
        Site::Island | Site::Middle => [clear_by(CLEARANCE), clear_by(CLEARANCE)],
        Site::InnerIsland | Site::Side => [clear_by(WIDE_CLEARANCE), clear_by(WIDE_CLEARANCE)],
        Site::TopOrBottom | Site::MiddleOfTopOrBottom => [only(1), only(BOTTOM_BORDER - height)],
    };

    let mut stances = Vec::new();
    for outline in upright_outlines {
        let upside_down = Stance { outline: outline.upside_down(), rows: upside_down_rows.clone() };
        let upright = Stance { outline, rows: upright_rows.clone() };
        for stance in [upright, upside_down] {
            if !stances.contains(&stance) {
                stances.push(stance);
            }
        }
    }
    stances
}

/// The columns in which a wall of this width can begin.
fn columns_for(site: Site, width: i32) -> RangeInclusive<i32> {
    let up_to_the_middle = MIDDLE_COLUMN + 1 - width;
    match site {
        Site::Island | Site::InnerIsland => CLEARANCE..=MIDDLE_COLUMN - width,
        Site::TopOrBottom => WIDE_CLEARANCE..=MIDDLE_COLUMN - 1 - width,
        Site::Middle | Site::MiddleOfTopOrBottom => up_to_the_middle..=up_to_the_middle,
        Site::Side => 1..=1,
    }
}
