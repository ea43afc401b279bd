//! How to play xchomp, and the sprites that stand beside the words.

use xclassics_rules::chomp::{Cell, Chomp, Heading, Maze, Settings, Symbol};
use xclassics_rules::{Game, Seed};
use xclassics_screen::{Figure, Point, Size};

use super::art::{OPEN_MOUTH, centred_in_cell};
use super::ghosts::Guise;
use super::painter::ChompPainter;
use super::palette;
use crate::base::theme::Theme;
use crate::draw::font::Font;
use crate::game::{Guide, Lesson};

/// The places, among the guide's lessons, of those that have pictures.
const RULES_LESSON: usize = 0;
const POINTS_LESSON: usize = 1;

/// The part of the maze that shows what a style looks like.
const SAMPLE: Size = Size::new(9 * Cell::SIZE, 5 * Cell::SIZE);
/// The first level that has each symbol.
const SYMBOL_LEVELS: [u32; 9] = [1, 2, 3, 5, 6, 8, 10, 12, 14];
const SYMBOL_PITCH: i32 = 36;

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
    like_challenge: Lesson {
        title: "New mazes",
        text: "A maze that nobody has seen for each level. It has a best of its own.",
    },
    demo: include_str!("demo.replay"),
};

impl ChompPainter<'_, '_> {
    /// Draws a corner of the maze, as each style shows it.
    pub(super) fn styles(&mut self, [original, modern]: [Point; 2]) {
        let game = Chomp::new(&Settings::default(), Seed::FIRST);
        self.sample(game.maze(), Theme::Classic, original);
        self.sample(game.maze(), Theme::Colour, modern);
    }

    fn sample(&mut self, maze: &Maze, theme: Theme, corner: Point) {
        let art = self.art;
        let scene = &mut self.canvas.scene;
        let place = |cell: Cell| corner.moved(cell.corner().x, cell.corner().y);
        let is_shown =
            |cell: Cell| cell.corner().x < SAMPLE.width && cell.corner().y < SAMPLE.height;
        scene.block(SAMPLE.at(corner), theme.paper());
        for (cell, piece) in art.walls.of(maze) {
            if !is_shown(cell) {
                continue;
            }
            if theme == Theme::Colour {
                scene.stamp(piece.filling, place(cell), palette::WALL_FILL);
            }
            scene.stamp(piece.outline, place(cell), theme.tint(palette::WALL));
        }

        // The player has eaten the first four dots, and a ghost stands where the first was.
        let dots =
            Vec::from_iter(Maze::cells().filter(|&cell| is_shown(cell) && maze.has_dot(cell)));
        let [ghost, _, _, player, uneaten @ ..] = &dots[..] else { return };
        for &cell in uneaten {
            scene.stamp(
                art.dot,
                centred_in_cell(place(cell), art.dot.size()),
                theme.tint(palette::DOT),
            );
        }
        scene.figure(art.ghosts.at_rest(theme, Guise::Solid(0)), place(*ghost));
        scene.figure(art.mouth(theme, Heading::Right, OPEN_MOUTH), place(*player));
    }

    /// Draws the pictures of a lesson whose text begins at `text`.
    pub(super) fn illustrate(&mut self, lesson: usize, text: Point) {
        match lesson {
            RULES_LESSON => self.illustrate_rules(text),
            POINTS_LESSON => self.illustrate_points(text),
            _ => {}
        }
    }

    fn illustrate_rules(&mut self, text: Point) {
        let theme = self.theme();
        let figures: [Figure; 4] = [
            self.art.mouth(theme, Heading::Right, OPEN_MOUTH),
            self.art.ghosts.at_rest(theme, Guise::Solid(0)),
            self.art.ghosts.at_rest(theme, Guise::Hollow),
            self.art.ghosts.at_rest(theme, Guise::Eyes),
        ];
        // Each paragraph is a blank line and two lines of words.
        for (figure, first) in figures.into_iter().zip((1..).step_by(3)) {
            self.canvas.scene.figure(figure, beside(text, first, 2));
        }
    }

    fn illustrate_points(&mut self, text: Point) {
        const DOT_LINE: i32 = 1;
        const POWER_DOT_LINE: i32 = 3;
        const GHOST_LINE: i32 = 5;
        const SYMBOLS_LINE: i32 = 10;
        let theme = self.theme();
        let beside_line = |line: i32| beside(text, line, 1);
        self.centre_in(beside_line(DOT_LINE), self.art.dot, theme.tint(palette::DOT));
        self.centre_in(beside_line(POWER_DOT_LINE), self.art.power_dot, theme.tint(palette::DOT));
        for (level, column) in SYMBOL_LEVELS.into_iter().zip(0..) {
            let at = beside_line(SYMBOLS_LINE).moved(column * SYMBOL_PITCH, 0);
            self.symbol(level, at);
            let value = Symbol::of_level(level).value().to_string();
            let indent = (Cell::SIZE - Font::Small.measure(&value).width) / 2;
            self.canvas.write(Font::Small, &value, at.moved(indent, Cell::SIZE + 3), theme.ink());
        }
        let ghost = self.art.ghosts.at_rest(theme, Guise::Hollow);
        self.canvas.scene.figure(ghost, beside_line(GHOST_LINE));
    }
}

/// The corner of a picture that stands beside so many lines of a text, from the line `first` on.
fn beside(text: Point, first: i32, lines: i32) -> Point {
    const INDENT: i32 = 4;
    let line_height = Font::Small.cell().height;
    text.moved(INDENT, first * line_height + (lines * line_height - Cell::SIZE) / 2)
}
