//! Which way a ghost turns.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::Heading::{self, Down as D, Left as L, Right as R, Up as U};
use super::{Cell, Maze, Pixel};
use crate::random::Random;

const BEARINGS: usize = 8;

/// Where a target lies: north-west, north, north-east, west, east, south-west, south, south-east.
#[derive(Clone, Copy)]
pub(super) struct Bearing(usize);

impl Bearing {
    pub(super) fn between(from: Pixel, to: Pixel) -> Self {
        Self(match (to.y.cmp(&from.y), to.x.cmp(&from.x)) {
            (Less, Less) => 0,
            (Less, Equal) => 1,
            (Less, Greater) => 2,
            (Equal, Less | Equal) => 3,
            (Equal, Greater) => 4,
            (Greater, Less) => 5,
            (Greater, Equal) => 6,
            (Greater, Greater) => 7,
        })
    }

    pub(super) fn random(random: &mut Random) -> Self {
        Self(random.below(BEARINGS))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Toward,
    Away,
}

/// The open ways out of a cell, less the one straight behind, in the order of [`Heading::ALL`].
#[derive(Clone, Copy)]
pub(super) struct Exits([Option<Heading>; 4]);

impl Exits {
    pub(super) fn of(maze: &Maze, cell: Cell, heading: Option<Heading>) -> Self {
        let is_exit =
            |way: Heading| heading != Some(way.reversed()) && maze.is_open(cell.towards(way));
        Self(Heading::ALL.map(|way| is_exit(way).then_some(way)))
    }

    /// The way to go. The bearing is asked for unless there is exactly one exit, so a chasing
    /// ghost uses up random numbers even in a dead end, as it did in 1990.
    pub(super) fn choose(self, aim: Aim, bearing: impl FnOnce() -> Bearing) -> Option<Heading> {
        let mut ways = self.0.into_iter().flatten();
        if let Some(first) = ways.next()
            && ways.next().is_none()
        {
            return Some(first);
        }
        let Bearing(bearing) = bearing();
        let [toward, away] = self.table()?;
        Some(match aim {
            Aim::Toward => toward[bearing],
            Aim::Away => away[bearing],
        })
    }

    /// The 1990 tables, toward and away. They are not symmetric, and not always wise.
    #[rustfmt::skip]
    fn table(self) -> Option<[[Heading; BEARINGS]; 2]> {
        Some(match self.0 {
            [Some(L), Some(R), None,    None   ] => [[L,R,R,L,R,L,L,R], [R,L,L,R,L,R,R,L]],
            [None,    Some(R), None,    Some(D)] => [[R,R,R,D,R,D,D,R], [D,R,D,D,D,R,R,D]],
            [Some(L), None,    None,    Some(D)] => [[L,L,L,L,D,D,D,D], [D,L,L,D,D,D,L,L]],
            [Some(L), Some(R), None,    Some(D)] => [[L,L,R,L,R,L,D,D], [R,R,L,D,D,R,R,L]],
            [None,    Some(R), Some(U), None   ] => [[U,U,U,U,R,R,R,R], [R,R,U,U,U,R,R,U]],
            [Some(L), None,    Some(U), None   ] => [[L,U,U,L,U,L,L,L], [U,L,L,U,U,U,L,L]],
            [Some(L), Some(R), Some(U), None   ] => [[U,U,R,L,R,L,L,R], [R,L,L,U,U,U,L,L]],
            [None,    None,    Some(U), Some(D)] => [[U,U,U,U,D,D,D,D], [D,D,D,D,U,U,U,U]],
            [None,    Some(R), Some(U), Some(D)] => [[U,U,R,D,R,D,D,R], [D,R,D,D,U,R,R,U]],
            [Some(L), None,    Some(U), Some(D)] => [[L,U,U,L,U,D,D,D], [D,L,L,U,D,U,L,L]],
            _ => return None,
        })
    }
}

pub(super) fn home_by_bearing(
    maze: &Maze,
    cell: Cell,
    heading: Option<Heading>,
) -> Option<Heading> {
    let home = Bearing::between(cell.corner(), Maze::DOORSTEP.corner());
    Exits::of(maze, cell, heading).choose(Aim::Toward, || home)
}

/// Whether [`home_by_bearing`] ever gets there.
pub(super) fn bearing_leads_home(
    maze: &Maze,
    mut cell: Cell,
    mut heading: Option<Heading>,
) -> bool {
    // A walk longer than this has been in one cell with one heading twice, and so goes round.
    const STATES: i32 = Maze::COLUMNS * Maze::ROWS * (Heading::ALL.len() as i32 + 1);
    for _ in 0..STATES {
        heading = home_by_bearing(maze, cell, heading);
        if let Some(way) = heading {
            cell = cell.towards(way);
        }
        if cell == Maze::DOORSTEP {
            return true;
        }
    }
    false
}

pub(super) fn shortest_way_home(maze: &Maze, cell: Cell) -> Option<Heading> {
    let distances = maze.distances_from(Maze::DOORSTEP);
    let distance_after = |way: Heading| distances.get(cell.towards(way)).flatten();
    let ways_home = Heading::ALL.into_iter().filter(|&way| distance_after(way).is_some());
    ways_home.min_by_key(|&way| distance_after(way))
}
