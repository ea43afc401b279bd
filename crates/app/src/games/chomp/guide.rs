//! How to play xchomp, and the sprites that stand beside the words.

use xclassics_rules::chomp::{Cell, Chomp, Heading, Maze, Settings, Symbol};
use xclassics_rules::{Game, Seed};
use xclassics_screen::{Point, Size};

use super::art::centred;
use super::ghosts::Guise;
use super::painter::Painter;
use super::palette;
use crate::base::theme::Theme;
use crate::draw::font::Font;
use crate::game::{Guide, Lesson};

/// The first level that has each symbol.
const SYMBOL_LEVELS: [u32; 9] = [1, 2, 3, 5, 6, 8, 10, 12, 14];
const SYMBOL_PITCH: i32 = 36;
pub(super) const OPEN_MOUTH: u8 = 3;

pub(super) const GUIDE: Guide = Guide {
    lessons: &[
        Lesson {
            title: "How to play",
            text: "
     This is you. Eat every dot to clear the maze.
     {steer} steer. Press early for a turn.

     Four ghosts chase you. You have three lives,
     and get one more at 10,000 points.

     A power dot makes the ghosts scared and slow.
     Eat them before they stop flashing.

     The eyes of an eaten ghost go back to the box,
     where it is born again.
",
        },
        Lesson {
            title: "The points",
            text: "
     A dot: 10

     A power dot: 50

     Ghosts in a row: 200, 400, 800, 1600

Clearing a level gives 100 times its number.
Its fruit appears twice, below the box:
\n\n\n\n",
        },
        Lesson {
            title: "Hints",
            text: "\
Clear the corners and the long corridors early,
while the ghosts are still coming out of the box.

Keep a power dot until ghosts are near. Then you
can catch several before they recover.

Look for a second way out before you turn in, and
leave the last dots where you can reach them safely.

{rewind} goes back two seconds, as often as you
like. The game is then practice, and in a pause {hint}
shows a path that keeps you alive.",
        },
    ],
    demo: include_str!("demo.replay"),
};

impl Painter<'_, '_> {
    /// A corner of the maze, as each style shows it.
    pub(super) fn styles(&mut self, top: i32) {
        const PART: Size = Size::new(9 * Cell::SIZE, 5 * Cell::SIZE);
        let (art, game) = (self.art, Chomp::new(&Settings::default(), Seed::FIRST));
        for (name, theme, left) in
            [("Original", Theme::Classic, 18), ("Modern", Theme::Colour, 174)]
        {
            let (corner, scene) = (Point::new(left, top), &mut self.canvas.scene);
            let place = |cell: Cell| corner.moved(cell.corner().x, cell.corner().y);
            let is_shown =
                |cell: &Cell| cell.corner().x < PART.width && cell.corner().y < PART.height;
            scene.block(PART.at(corner), theme.paper());
            for (cell, piece) in
                art.walls.of(game.maze()).into_iter().filter(|(cell, _)| is_shown(cell))
            {
                if theme == Theme::Colour {
                    scene.stamp(piece.filling, place(cell), palette::WALL_FILL);
                }
                scene.stamp(piece.outline, place(cell), theme.tint(palette::WALL));
            }
            let dots =
                Vec::from_iter(Maze::cells().filter(|it| is_shown(it) && game.maze().has_dot(*it)));
            if let [ghost, _, _, player, rest @ ..] = &dots[..] {
                rest.iter().for_each(|&it| {
                    scene.stamp(art.dot, centred(place(it), art.dot), theme.tint(palette::DOT))
                });
                scene.figure(
                    art.ghosts.figure(theme, Guise::Solid(0), Heading::Right, 0),
                    place(*ghost),
                );
                scene.figure(art.mouth(theme, Heading::Right, OPEN_MOUTH), place(*player));
            }
            let under =
                corner.moved((PART.width - Font::Small.measure(name).width) / 2, PART.height + 4);
            self.canvas.write(Font::Small, name, under, palette::SCARED_OUTLINE);
        }
    }

    /// `corner` is that of the lesson's text.
    pub(super) fn illustrate(&mut self, lesson: usize, corner: Point) {
        let (art, theme, line) = (self.art, self.theme(), Font::Small.cell().height);
        // In the middle of so many lines, from the line `first` on.
        let beside = |first: i32, lines: i32| {
            corner.moved(4, first * line + (lines * line - Cell::SIZE) / 2)
        };
        let ghost = |guise: Guise| art.ghosts.figure(theme, guise, Heading::Right, 0);
        if lesson == 0 {
            let player = art.mouth(theme, Heading::Right, OPEN_MOUTH);
            let figures =
                [player, ghost(Guise::Solid(0)), ghost(Guise::Hollow), ghost(Guise::Eyes)];
            for (figure, first) in figures.into_iter().zip((1..).step_by(3)) {
                self.canvas.scene.figure(figure, beside(first, 2));
            }
        }
        if lesson != 1 {
            return;
        }
        self.centre_in(beside(1, 1), art.dot, theme.tint(palette::DOT));
        self.centre_in(beside(3, 1), art.power_dot, theme.tint(palette::DOT));
        for (level, column) in SYMBOL_LEVELS.into_iter().zip(0..) {
            let (at, value) = (
                beside(10, 1).moved(column * SYMBOL_PITCH, 0),
                Symbol::of_level(level).value().to_string(),
            );
            self.symbol(level, at);
            let under =
                at.moved((Cell::SIZE - Font::Small.measure(&value).width) / 2, Cell::SIZE + 3);
            self.canvas.write(Font::Small, &value, under, theme.ink());
        }
        self.canvas.scene.figure(ghost(Guise::Hollow), beside(5, 1));
    }
}
