//! The title of the modern layout, and the card after a game.

use xclassics_rules::chomp::{Cell, Chomp, Heading};
use xclassics_screen::{Colour, Point};

use super::art::SCREEN;
use super::ghosts::Guise;
use super::guide::OPEN_MOUTH;
use super::painter::Painter;
use super::palette;
use super::panels::{PAGE_STYLE, notice_lines};

use crate::base::problem::Notice;

use crate::draw::card::{self, Card};
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid};
use crate::input::{Action, When};
use crate::session::{GameResult, Labelled, ViewState};

const CREDIT: &str = "A game by Jerry J. Shekhel, 1990";
const WIDEST_LINE: usize = 54;
const QUIET: Colour = palette::SCARED_OUTLINE;
const LINE_PITCH: i32 = 14;

impl Painter<'_, '_> {
    pub(super) fn modern_title(&mut self, state: &ViewState<'_, Chomp>) {
        match &state.status.result {
            Some(result) => self.card(state, result),
            None => self.welcome(state),
        }

        let mut lines = notice_lines(state.notices);
        let mut colour = if state.notices.iter().any(Notice::is_fault) {
            palette::ALERT
        } else {
            palette::PLAYER
        };
        if lines.is_empty() {
            let keys = &state.status.next_keys;
            let line = match &state.status.result {
                // The card has a button for each of the other keys.
                Some(_) => keys.more.as_ref().map(|key| format!("{key}.")).unwrap_or_default(),
                None => keys.line_of_others(WIDEST_LINE),
            };
            lines = vec![line];
            colour = QUIET;
        }
        let height = Font::Small.cell().height;
        for (line, row) in lines.iter().rev().zip(1..) {
            self.centred(line, SCREEN.height - 6 - row * height, colour);
        }
    }

    fn welcome(&mut self, state: &ViewState<'_, Chomp>) {
        let art = self.art;
        let theme = self.theme();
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

        let greeting = &state.status.greeting;
        let turn = greeting.turn.iter().map(|text| (text, theme.ink()));
        let bests = greeting.bests.iter().map(|text| (text, palette::VALUE));
        for ((text, colour), row) in turn.chain(bests).zip(0..) {
            self.centred(text, 138 + row * LINE_PITCH, colour);
        }
        let any_key = state.status.next_keys.any_key.iter().map(ToString::to_string);
        let invitation =
            Vec::from_iter(greeting.saved_game.iter().map(Labelled::in_one_line).chain(any_key))
                .join(". ");
        self.centred(&invitation, 190, palette::PLAYER);

        let pause = state.keys.label(Action::Pause, When::Playing);
        self.centred(
            &format!("{} steer, and {pause} pauses", state.keys.steering()),
            190 + LINE_PITCH,
            theme.ink(),
        );
    }

    fn card(&mut self, state: &ViewState<'_, Chomp>, result: &GameResult<'_>) {
        let cell = Font::Small.cell();
        let mut grid = Grid::new(card::COLUMNS, card::ROWS);
        Card { corner: At::default(), style: PAGE_STYLE }.draw(&mut grid, result, state.keys);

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
