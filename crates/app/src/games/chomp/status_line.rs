//! The line under the maze: the score, the levels' symbols, the logo and the spare lives.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Symbol};
use xclassics_screen::Point;

use super::art::SCREEN;
use super::painter::Painter;
use super::palette;
use crate::draw::font::Font;

const TOP: i32 = Maze::ROWS * Cell::SIZE + 1;
const SCORE: Point = Point::new(6, TOP + 2);
const OLDEST_SYMBOL_COLUMN: i32 = 10;
const LOGO_COLUMN: i32 = 12;
const FIRST_SPARE: Point = Point::new(SCREEN.width - 15, TOP + 3);
const SPARE_PITCH: i32 = 12;

/// What stands in the logo's place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Logo {
    Chomp,
    Pause,
    ToBeat(u64),
    Beaten,
    Unsaved,
}

fn cell_corner(column: i32) -> Point {
    Point::new(column * Cell::SIZE, TOP)
}

fn is_dying(phase: Phase) -> bool {
    matches!(
        phase,
        Phase::Caught | Phase::Alone | Phase::Folding { .. } | Phase::Folded | Phase::Bare
    )
}

impl Painter<'_, '_> {
    pub(super) fn status_line(&mut self, game: &Chomp, logo: Logo) {
        let theme = self.theme();
        self.canvas.write(Font::Small, &format!("{:06}", game.score()), SCORE, theme.ink());
        self.symbols(game);
        self.logo(logo);
        self.spare_lives(game);
    }

    fn logo(&mut self, logo: Logo) {
        let (theme, corner) = (self.theme(), cell_corner(LOGO_COLUMN));
        let (canvas, text) = (&mut *self.canvas, Point { y: SCORE.y, ..corner.moved(SCORE.x, 0) });
        match logo {
            Logo::Chomp => {
                canvas.scene.stamp(self.art.chomp_logo, corner, theme.tint(palette::WALL))
            }
            Logo::Pause => {
                canvas.scene.stamp(self.art.pause_logo, corner, theme.tint(palette::PLAYER))
            }
            Logo::ToBeat(score) => {
                canvas.write(
                    Font::Small,
                    &format!("BEAT {score:06}"),
                    text,
                    theme.tint(palette::VALUE),
                );
            }
            Logo::Beaten => {
                canvas.write(Font::Small, "NEW BEST!", text, theme.tint(palette::PLAYER))
            }
            Logo::Unsaved => {
                canvas.write(Font::Small, "NOT SAVED", text, theme.tint(palette::ALERT))
            }
        }
    }

    /// The newest is leftmost, and appears first.
    fn symbols(&mut self, game: &Chomp) {
        let count = game.level().min(Symbol::ON_SHOW);
        let shown = if let Phase::Symbols { shown } = game.phase() { shown } else { count };
        let columns = OLDEST_SYMBOL_COLUMN + 1 - count as i32..;
        for (age, column) in (0..shown).zip(columns) {
            self.symbol(game.level() - age, cell_corner(column));
        }
    }

    fn spare_lives(&mut self, game: &Chomp) {
        // A lost life is gone from the count at once, but a spare is used only when play goes on.
        let spares = game.lives().saturating_sub(u32::from(!is_dying(game.phase())));
        let colour = self.theme().tint(palette::PLAYER);
        for spare in 0..spares as i32 {
            let at = FIRST_SPARE.moved(-spare * SPARE_PITCH, 0);
            self.canvas.scene.stamp(self.art.life, at, colour);
        }
    }
}
