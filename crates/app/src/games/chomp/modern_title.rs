//! The title of the modern layout, and the card after a game.

use xclassics_rules::chomp::{Cell, Chomp, Heading};
use xclassics_screen::{Colour, Point};

use super::art::{OPEN_MOUTH, SCREEN};
use super::footer::{self, Footer};
use super::ghosts::Guise;
use super::painter::ChompPainter;
use super::{pages, palette};
use crate::draw::card::{self, Card};
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid};
use crate::input::{Action, When};
use crate::session::{GameResult, Status, ViewState};

const CREDIT: &str = "A game by Jerry J. Shekhel, 1990";

const QUIET: Colour = palette::SCARED_OUTLINE;
const LINE_PITCH: i32 = 14;
const LOGO_TOP: i32 = 24;
const CREDIT_TOP: i32 = 80;
const CHASE_CORNER: Point = Point::new(72, 108);
const CHASE_PITCH: i32 = 20;
const GREETING_TOP: i32 = 138;
const INVITATION_TOP: i32 = 190;

impl ChompPainter<'_, '_> {
    pub(super) fn modern_title(&mut self, state: &ViewState<'_, Chomp>) {
        match &state.status.result {
            Some(result) => self.card(state, result),
            None => self.welcome(state),
        }
        self.footer(&Footer::new(state, other_keys(&state.status)));
    }

    fn welcome(&mut self, state: &ViewState<'_, Chomp>) {
        let theme = self.theme();
        let logo = self.art.title.face;
        let logo_corner = Point::new((SCREEN.width - logo.size().width) / 2, LOGO_TOP);
        self.canvas.scene.stamp(logo, logo_corner, theme.tint(palette::PLAYER));
        self.centred(CREDIT, CREDIT_TOP, QUIET);
        self.chase();

        let greeting = &state.status.greeting;
        let mut top = GREETING_TOP;
        if let Some(turn) = &greeting.turn {
            self.centred(turn, top, theme.ink());
            top += LINE_PITCH;
        }
        for best in &greeting.bests {
            self.centred(best, top, palette::VALUE);
            top += LINE_PITCH;
        }

        self.centred(&invitation(&state.status), INVITATION_TOP, palette::PLAYER);
        let pause = state.keys.label(Action::Pause, When::Playing);
        let keys = format!("{} steer, and {pause} pauses", state.keys.steering());
        self.centred(&keys, INVITATION_TOP + LINE_PITCH, theme.ink());
    }

    /// Draws the ghosts in a row behind the player, who runs for a power dot.
    fn chase(&mut self) {
        let art = self.art;
        let theme = self.theme();
        let mut at = CHASE_CORNER;
        for ghost in 0..palette::GHOSTS.len() {
            self.canvas.scene.figure(art.ghosts.at_rest(theme, Guise::Solid(ghost)), at);
            at.x += CHASE_PITCH;
        }
        // The player is one place ahead of them.
        at.x += CHASE_PITCH;
        self.canvas.scene.figure(art.mouth(theme, Heading::Right, OPEN_MOUTH), at);
        for dot in [art.dot, art.dot, art.dot, art.dot, art.power_dot] {
            at.x += Cell::SIZE;
            self.centre_in(at, dot, theme.tint(palette::DOT));
        }
    }

    fn card(&mut self, state: &ViewState<'_, Chomp>, result: &GameResult<'_>) {
        let cell = Font::Small.cell();
        let mut grid = Grid::new(card::COLUMNS, card::ROWS);
        Card { corner: At::default(), style: pages::style(self.look.layout) }
            .draw(&mut grid, result, state.keys);
        let corner = Point::new((SCREEN.width - card::COLUMNS * cell.width) / 2, cell.height);
        self.canvas.grid(Font::Small, &grid, corner);
    }
}

/// The saved game, if there is one, and what any key does.
fn invitation(status: &Status<'_>) -> String {
    let mut sentences = Vec::new();
    if let Some(saved_game) = &status.greeting.saved_game {
        sentences.push(saved_game.in_one_line());
    }
    if let Some(any_key) = &status.next_keys.any_key {
        sentences.push(any_key.to_string());
    }
    sentences.join(". ")
}

fn other_keys(status: &Status<'_>) -> String {
    let keys = &status.next_keys;
    if status.result.is_some() {
        // The card has a button for each key but the menu's.
        keys.more.as_ref().map(|key| format!("{key}.")).unwrap_or_default()
    } else {
        keys.line_of_others(footer::COLUMNS)
    }
}
