//! The title of the modern layout, and the card after a game.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Cell, Chomp, Heading};
use xclassics_screen::{Colour, Point};

use super::art::SCREEN;
use super::ghosts::Guise;
use super::guide::OPEN_MOUTH;
use super::painter::Painter;
use super::palette;
use super::panels::{PAGE_STYLE, notice_lines};
use crate::base::dates::minutes;
use crate::base::problem::Notice;
use crate::base::text::{fit, with_commas};
use crate::draw::card::{self, Card};
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid};
use crate::input::{Action, When};
use crate::session::{Ended, Subject, ViewState};

const CREDIT: &str = "A game by Jerry J. Shekhel, 1990";
const LONGEST_NAME: usize = 16;
const QUIET: Colour = palette::SCARED_OUTLINE;
const LINE_PITCH: i32 = 14;

impl Painter<'_, '_> {
    pub(super) fn modern_title(&mut self, state: &ViewState<'_, Chomp>) {
        let Subject::Between { offer, last, .. } = state.subject else { return };
        match last {
            Some(ended) => self.card(state, ended),
            None => self.welcome(state, offer),
        }
        let mut lines = notice_lines(state.notices);
        let mut colour = if state.notices.iter().any(Notice::is_fault) {
            palette::ALERT
        } else {
            palette::PLAYER
        };
        if lines.is_empty() {
            let [menu, quit] =
                [Action::Menu, Action::Quit].map(|it| state.keys.label(it, When::Between));
            (lines, colour) = (vec![format!("{menu} opens the menu, and {quit} quits")], QUIET);
        }
        let height = Font::Small.cell().height;
        for (line, row) in lines.iter().rev().zip(1..) {
            self.centred(line, SCREEN.height - 6 - row * height, colour);
        }
    }

    fn welcome(&mut self, state: &ViewState<'_, Chomp>, offer: Option<&Chomp>) {
        let (art, theme, bests) = (self.art, self.theme(), state.bests);
        let logo = Point::new((SCREEN.width - art.title.face.size().width) / 2, 24);
        self.canvas.scene.stamp(art.title.face, logo, theme.tint(palette::PLAYER));
        self.centred(CREDIT, 80, QUIET);

        let chase = |place: i32| Point::new(72 + place * 20, 108);
        for ghost in 0..4 {
            self.canvas.scene.figure(
                art.ghosts.figure(theme, Guise::Solid(ghost), Heading::Right, 0),
                chase(ghost as i32),
            );
        }
        self.canvas.scene.figure(art.mouth(theme, Heading::Right, OPEN_MOUTH), chase(5));
        for (place, dot) in (1..).zip([art.dot, art.dot, art.dot, art.dot, art.power_dot]) {
            self.centre_in(chase(5).moved(place * Cell::SIZE, 0), dot, theme.tint(palette::DOT));
        }

        let name = fit(state.player, LONGEST_NAME);
        let own = bests.own_best.map(|score| format!("Your best: {}", with_commas(score)));
        let top = bests.high_score.as_ref().filter(|it| Some(it.stats.score) != bests.own_best);
        let lines = [
            bests.has_other_players.then(|| (format!("{name}'s turn"), theme.ink())),
            own.map(|text| (text, palette::VALUE)),
            top.map(|it| {
                (
                    format!(
                        "High score: {}, by {}",
                        with_commas(it.stats.score),
                        fit(&it.name, LONGEST_NAME)
                    ),
                    QUIET,
                )
            }),
        ];
        for ((text, colour), row) in lines.into_iter().flatten().zip(0..) {
            self.centred(&text, 138 + row * LINE_PITCH, colour);
        }
        let invitation = offer.map_or("Any key begins".to_owned(), |save| {
            format!(
                "Any key resumes your game: {} points, level {}",
                with_commas(save.score()),
                save.level()
            )
        });
        self.centred(&invitation, 190, palette::PLAYER);
        let pause = state.keys.label(Action::Pause, When::Playing);
        self.centred(
            &format!("{} steer, and {pause} pauses", state.keys.steering()),
            190 + LINE_PITCH,
            theme.ink(),
        );
    }

    fn card(&mut self, state: &ViewState<'_, Chomp>, ended: Ended<'_, Chomp>) {
        let (game, cell) = (ended.recording.game(), Font::Small.cell());
        let figures = [
            (game.level().to_string(), "level"),
            (game.dots_eaten().to_string(), "dots"),
            (game.ghosts_eaten().to_string(), "ghosts"),
            (minutes(ended.recording.clock()), "played"),
        ];
        let mut grid = Grid::new(card::COLUMNS, card::ROWS);
        Card { corner: At::default(), style: PAGE_STYLE, figures: &figures }
            .draw(&mut grid, state, ended);
        self.canvas.grid(
            Font::Small,
            &grid,
            Point::new((SCREEN.width - card::COLUMNS * cell.width) / 2, 2 * cell.height),
        );
    }

    fn centred(&mut self, text: &str, top: i32, colour: Colour) {
        let at = Point::new((SCREEN.width - Font::Small.measure(text).width) / 2, top);
        self.canvas.write(Font::Small, text, at, self.look.theme.tint(colour));
    }
}
