//! What holds for every generated maze, checked without the generator's own checks.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::Seed;
use crate::chomp::Heading::{Down, Left, Right, Up};
use crate::chomp::{Cell, Heading, Maze, Mazes, Tile, steering};

static THOUSAND: LazyLock<Vec<Maze>> = LazyLock::new(|| (0..1000).map(Maze::generate).collect());

/// The cells that the player can reach.
fn corridors(maze: &Maze) -> Vec<Cell> {
    let distances = maze.distances_from(Maze::START);
    Maze::cells().filter(|&cell| distances.get(cell).flatten().is_some()).collect()
}

fn ways_out(maze: &Maze, cell: Cell) -> usize {
    Heading::ALL.into_iter().filter(|&way| maze.is_open(cell.towards(way))).count()
}

fn is_wall(maze: &Maze, cell: Cell) -> bool {
    maze.tile(cell) == Some(Tile::Wall)
}

fn junctions(maze: &Maze) -> usize {
    corridors(maze).into_iter().filter(|&cell| ways_out(maze, cell) > 2).count()
}

fn bends(maze: &Maze) -> usize {
    let is_bend = |&cell: &Cell| {
        let is_open = |way: Heading| maze.is_open(cell.towards(way));
        is_open(Left) != is_open(Right) && is_open(Up) != is_open(Down)
    };
    corridors(maze).into_iter().filter(is_bend).count()
}

#[test]
fn each_is_read_back_as_a_maze_that_can_be_won() {
    let text: String = THOUSAND.iter().map(Maze::to_string).collect();
    assert_eq!(text.parse::<Mazes>().unwrap().as_slice(), *THOUSAND);
}

#[test]
fn each_is_the_same_left_and_right() {
    for maze in THOUSAND.iter() {
        for cell in Maze::cells() {
            let mirrored = Cell { column: Maze::COLUMNS - 1 - cell.column, ..cell };
            assert_eq!(maze.tile(cell), maze.tile(mirrored), "\n{maze}");
        }
    }
}

#[test]
fn each_has_four_power_dots_well_apart() {
    for maze in THOUSAND.iter() {
        let power_dots: Vec<Cell> =
            Maze::cells().filter(|&cell| maze.tile(cell) == Some(Tile::PowerDot)).collect();
        assert_eq!(power_dots.len(), 4, "\n{maze}");
        for &one in &power_dots {
            let distances = maze.distances_from(one);
            for &other in power_dots.iter().filter(|&&other| other != one) {
                assert!(distances.get(other).flatten() > Some(10), "\n{maze}");
            }
        }
    }
}

#[test]
fn none_has_a_dead_end_or_an_open_room() {
    for maze in THOUSAND.iter() {
        for cell in corridors(maze) {
            assert!(ways_out(maze, cell) >= 2, "a dead end at {cell:?} in\n{maze}");
            let rest_of_square =
                [cell.towards(Right), cell.towards(Down), cell.towards(Right).towards(Down)];
            let is_room = rest_of_square.into_iter().all(|other| maze.is_open(other));
            assert!(!is_room, "a room at {cell:?} in\n{maze}");
        }
    }
}

#[test]
fn no_wall_is_a_lone_stub_or_meets_another_only_at_a_corner() {
    for maze in THOUSAND.iter() {
        for cell in Maze::cells().filter(|&cell| is_wall(maze, cell)) {
            let goes_on = |way: Heading| is_wall(maze, cell.towards(way));
            assert!(Heading::ALL.into_iter().any(goes_on), "a stub at {cell:?} in\n{maze}");
            for side in [Left, Right] {
                if is_wall(maze, cell.towards(side).towards(Down)) {
                    assert!(goes_on(side) || goes_on(Down), "a pinch at {cell:?} in\n{maze}");
                }
            }
        }
    }
}

#[test]
fn each_has_about_as_many_dots_and_junctions_as_a_built_in_maze() {
    let built_in = Mazes::default();
    for maze in THOUSAND.iter() {
        let is_close = |count: fn(&Maze) -> usize| {
            built_in.as_slice().iter().any(|other| count(other).abs_diff(count(maze)) <= 3)
        };
        assert!(is_close(Maze::dots_left) && is_close(junctions), "\n{maze}");
    }
}

#[test]
fn many_are_as_straight_and_many_as_winding_as_any_built_in_maze() {
    let built_in: Vec<usize> = Mazes::default().as_slice().iter().map(bends).collect();
    let fewest = *built_in.iter().min().unwrap();
    let most = *built_in.iter().max().unwrap();
    assert!(THOUSAND.iter().filter(|maze| bends(maze) <= fewest).count() >= 100);
    assert!(THOUSAND.iter().filter(|maze| bends(maze) >= most).count() >= 100);
}

#[test]
fn eyes_get_home_from_every_cell_by_their_bearing_alone() {
    for maze in THOUSAND.iter() {
        for cell in corridors(maze).into_iter().filter(|&cell| cell != Maze::DOORSTEP) {
            for heading in Heading::ALL {
                let gets_home = steering::bearing_leads_home(maze, cell, Some(heading));
                assert!(gets_home, "lost from {cell:?} heading {heading:?} in\n{maze}");
            }
        }
    }
}

#[test]
fn no_two_are_alike() {
    let different: HashSet<String> = THOUSAND.iter().map(Maze::to_string).collect();
    assert_eq!(different.len(), THOUSAND.len());
}

#[test]
fn the_games_of_neighbouring_seeds_share_no_maze() {
    let mut seen: HashSet<String> = HashSet::new();
    for date in 20_270_101..=20_270_131 {
        for level in 1..=24 {
            let maze = Mazes::always_new().for_level(level, Seed::new(date).unwrap());
            assert!(seen.insert(maze.to_string()), "level {level} of seed {date}");
        }
    }
}
