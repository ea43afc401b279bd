//! The sample that Options shows: the whole maze in miniature, with its figures.

use std::time::Duration;

use xclassics_rules::chomp::{Cell, Chomp, Heading, Maze, Pixel, Settings, Tile};
use xclassics_rules::{Recording, Replay, Seed};
use xclassics_screen::{Colour, Point, Rect, Size};

use super::painter::ChompPainter;
use super::palette;
use crate::game::{Controls, Sample};

/// A cell of the miniature is so many pixels wide.
const PITCH: i32 = 6;
const WALL_THICKNESS: i32 = 2;
const FIGURE: Size = Size::new(6, 6);
pub(super) const WIDTH: i32 = Maze::COLUMNS * PITCH;
/// By then the first ghosts have left the box.
const HEAD_START: Duration = Duration::from_millis(500);
const LENGTH: Duration = Duration::from_secs(2);

pub(super) fn sample(rules: &Settings) -> Sample<Chomp> {
    let mut start = Recording::<Chomp>::at(Replay::new(rules.clone(), Seed::FIRST), Duration::ZERO);
    while !start.game().can_die() {
        start.step();
    }
    start.advance_to(start.clock() + HEAD_START);
    Sample { start, length: LENGTH }
}

impl ChompPainter<'_, '_> {
    pub(super) fn preview(&mut self, game: &Chomp, corner: Point) {
        let place =
            |pixel: Pixel| corner.moved(pixel.x * PITCH / Cell::SIZE, pixel.y * PITCH / Cell::SIZE);
        let maze = game.maze();
        for cell in Maze::cells() {
            let middle = place(cell.corner()).moved(2, 2);
            match maze.tile(cell) {
                Some(Tile::Wall) => self.miniature_wall(maze, cell, middle),
                Some(Tile::Dot) => self.patch(Size::new(1, 1).at(middle.moved(1, 1)), palette::DOT),
                Some(Tile::PowerDot) => self.patch(Size::new(3, 3).at(middle), palette::DOT),
                Some(Tile::Door | Tile::Empty) | None => {}
            }
        }
        for (ghost, colour) in game.ghosts().iter().zip(palette::GHOSTS) {
            let body = FIGURE.at(place(ghost.position()));
            self.patch(Rect { x: body.x + 1, width: body.width - 2, ..body }, colour);
            self.patch(Rect { y: body.y + 1, height: body.height - 1, ..body }, colour);
        }
        let body = FIGURE.at(place(game.player().position));
        self.patch(Rect { x: body.x + 1, width: body.width - 2, ..body }, palette::PLAYER);
        self.patch(Rect { y: body.y + 1, height: body.height - 2, ..body }, palette::PLAYER);
    }

    /// A wall is a line that joins the middle of its cell to the walls at its right and under it.
    fn miniature_wall(&mut self, maze: &Maze, cell: Cell, middle: Point) {
        let reach = |heading: Heading| {
            let is_joined = maze.tile(cell.towards(heading)) == Some(Tile::Wall);
            if is_joined { PITCH + WALL_THICKNESS } else { WALL_THICKNESS }
        };
        self.patch(Size::new(reach(Heading::Right), WALL_THICKNESS).at(middle), palette::WALL);
        self.patch(Size::new(WALL_THICKNESS, reach(Heading::Down)).at(middle), palette::WALL);

        // Four cells of wall in a square are one solid block.
        let right = cell.towards(Heading::Right);
        let square = [right, cell.towards(Heading::Down), right.towards(Heading::Down)];
        if square.into_iter().all(|other| maze.tile(other) == Some(Tile::Wall)) {
            self.patch(Size::new(PITCH, PITCH).at(middle), palette::WALL);
        }
    }

    fn patch(&mut self, rect: Rect, colour: Colour) {
        self.canvas.scene.block(rect, self.look.theme.tint(colour));
    }
}
