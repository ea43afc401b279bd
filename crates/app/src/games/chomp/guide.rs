//! How to play xchomp, and the sprites that stand beside the words.

use xclassics_rules::chomp::{Cell, Heading, Symbol};
use xclassics_screen::Point;

use super::ghosts::Guise;
use super::painter::Painter;
use super::palette;
use crate::draw::font::Font;
use crate::game::{Guide, Lesson};

/// The first level that has each symbol.
const SYMBOL_LEVELS: [u32; 9] = [1, 2, 3, 5, 6, 8, 10, 12, 14];
const SYMBOL_PITCH: i32 = 36;
const OPEN_MOUTH: u8 = 3;

pub(super) const GUIDE: Guide = Guide {
    lessons: &[
        Lesson {
            title: "How to play",
            text: "
     This is you. Eat every dot to clear the maze.
     Press early: you turn at the next opening.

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
    ],
    demo: include_str!("demo.replay"),
};

impl Painter<'_, '_> {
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
