//! The line under the maze. Whatever is said in a game is said here, so that the maze stays in view.

use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Symbol};
use xclassics_rules::{Game, MarkKind};
use xclassics_screen::{Colour, Point, Rect};

use super::art::SCREEN;
use super::controls::is_dying;
use super::painter::Painter;
use super::{palette, settings};
use crate::base::text::{fit, width};
use crate::base::theme::Layout;
use crate::draw::font::Font;

use crate::game::Controls;
use crate::session::{Motion, Saving, Status, Subject, Timeline, ViewState};

const TOP: i32 = Maze::ROWS * Cell::SIZE + 1;
const SCORE: Point = Point::new(6, TOP + 2);
/// Where text begins after the score, and how many characters fit from there to the logo, to the
/// spare lives and to the edge.
const TEXT: Point = Point::new(48, SCORE.y);
const ROOM_TO_LOGO: usize = 24;
const ROOM_TO_LIVES: usize = 41;
const ROOM_TO_EDGE: usize = 47;
const OLDEST_SYMBOL_COLUMN: i32 = 10;
const LOGO: Point = Point::new(12 * Cell::SIZE, TOP);
const NOTE: Point = Point::new(LOGO.x + 12, SCORE.y);
const FIRST_SPARE: Point = Point::new(SCREEN.width - 15, TOP + 3);
const SPARE_PITCH: i32 = 12;
const LONGEST_NAME: usize = 10;
const TIMELINE: Rect = Rect::new(SCORE.x, SCREEN.height - 3, SCREEN.width - 2 * SCORE.x, 1);

impl Painter<'_, '_> {
    pub(super) fn status_line(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp) {
        let status = &state.status;
        if let Some(timeline) = status.timeline {
            return self.replay_line(status, game, timeline);
        }
        let Subject::Live { motion, .. } = state.subject else { return };
        let theme = self.theme();
        let is_modern = self.look.layout == Layout::Modern;
        let ink = if is_modern { palette::PLAYER } else { theme.ink() };
        self.say(&format!("{:06}", game.score()), SCORE, ROOM_TO_LOGO, ink);
        if motion == Motion::Poised {
            return self.say(
                &status.next_keys.line(ROOM_TO_EDGE),
                TEXT,
                ROOM_TO_EDGE,
                palette::VALUE,
            );
        }
        self.spare_lives(game, FIRST_SPARE);
        if motion.is_paused() {
            self.pause_line(status);
        } else if game.has_just_failed() {
            let at = if is_modern { TEXT } else { LOGO.moved(-6, 2) };
            self.say(&status.next_keys.line(ROOM_TO_LOGO), at, ROOM_TO_LOGO, palette::VALUE);
            if !is_modern {
                self.symbols(game);
            }
        } else if let Some(rival) = &status.rival {
            let text = format!("{}  {}", rival.score.in_one_line(), rival.lead.in_one_line());
            self.say(&text, TEXT, ROOM_TO_LIVES, palette::RIVAL);
        } else {
            self.in_play(state, game);
        }
    }

    fn pause_line(&mut self, status: &Status<'_>) {
        let saving = status.saving.map(|saving| format!("{}. ", saving.text())).unwrap_or_default();
        let keys = status.next_keys.others.first().map(|key| format!("{key}.")).unwrap_or_default();
        let colour =
            if status.saving == Some(Saving::Failed) { palette::ALERT } else { self.theme().ink() };
        self.say(&(saving + &keys), TEXT, ROOM_TO_LOGO, colour);
        self.canvas.scene.stamp(self.art.pause_logo, LOGO, self.theme().tint(palette::PLAYER));
    }

    fn in_play(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp) {
        let status = &state.status;
        // Only an ordinary game has a look of 1990 to keep.
        let shows_to_beat =
            state.preferences.is_on(&settings::SCORE_TO_BEAT) || !status.kind.is_empty();
        let note = match (status.saving, &status.to_beat) {
            (Some(saving), _) => Some((saving.text().to_owned(), palette::ALERT)),
            (None, Some(to_beat)) if shows_to_beat => Some((to_beat.in_one_line(), palette::VALUE)),
            (None, _) => None,
        };
        match self.look.layout {
            Layout::Modern => {
                let level = Point::new(9 * Cell::SIZE - 2, TEXT.y);
                self.say(
                    status.player,
                    TEXT.moved(4, 0),
                    LONGEST_NAME + 1,
                    palette::SCARED_OUTLINE,
                );
                self.symbol(game.level(), Point::new(level.x - Cell::SIZE - 4, TOP));
                self.say(
                    &format!("Level {}", game.level()),
                    level,
                    LONGEST_NAME + 1,
                    self.theme().ink(),
                );
            }
            Layout::Original => self.symbols(game),
        }
        if let Some((text, colour)) = note {
            self.say(&text, NOTE, ROOM_TO_LOGO, colour);
        } else if self.look.layout == Layout::Original {
            self.canvas.scene.stamp(self.art.chomp_logo, LOGO, self.theme().tint(palette::WALL));
        }
    }

    fn replay_line(&mut self, status: &Status<'_>, game: &Chomp, timeline: Timeline<'_>) {
        // The text moves up to make room for the timeline.
        let row = SCORE.y - 2;
        let ink = self.theme().ink();
        let time = timeline.text();
        let time_at = Point::new(TIMELINE.right() - Font::Small.measure(&time).width, row);
        self.say(&format!("{:06}", game.score()), Point::new(SCORE.x, row), ROOM_TO_LOGO, ink);
        self.say(&time, time_at, ROOM_TO_EDGE, ink);

        let room = ROOM_TO_EDGE.saturating_sub(width(&time) + 1);
        let name = fit(status.player, LONGEST_NAME);
        let keys = status.next_keys.line(room.saturating_sub(width(&name) + 2));
        let text = if !status.kind.is_empty() {
            format!("{name}: {}", status.kind.join(", "))
        } else if !keys.is_empty() {
            format!("{name}  {keys}")
        } else {
            format!("{name}  Level {}, {}", game.level(), Self::lives_left(game))
        };
        self.say(
            text.trim_start_matches([':', ' ']),
            Point::new(TEXT.x, row),
            room,
            palette::SCARED_OUTLINE,
        );
        self.timeline(timeline);
    }

    fn lives_left(game: &Chomp) -> String {
        if game.lives() == 1 { "1 life".to_owned() } else { format!("{} lives", game.lives()) }
    }

    fn timeline(&mut self, timeline: Timeline<'_>) {
        let theme = self.theme();
        let bar = timeline.bar(TIMELINE.width);
        let scene = &mut self.canvas.scene;
        scene.block(TIMELINE, theme.tint(palette::WALL));
        scene.block(
            Rect::new(TIMELINE.x, TIMELINE.y - 1, bar.played, 3),
            theme.tint(palette::PLAYER),
        );
        for (place, kind) in bar.marks {
            // A death is a bar, and a new level a ring, so that they differ in one ink too.
            let (width, colour) = match kind {
                MarkKind::Bad => (2, palette::GHOSTS[1]),
                MarkKind::Good => (5, palette::PATH),
            };
            let mark = Rect::new(TIMELINE.x + place - width / 2, TIMELINE.y - 2, width, 5);
            scene.block(Rect { x: mark.x - 1, width: width + 2, ..mark }, theme.paper());
            scene.block(mark, theme.tint(colour));
            if kind == MarkKind::Good {
                scene.block(mark.grown(-1), theme.paper());
            }
        }
        // The margins beside the bar act as its ends.
        for x in 0..SCREEN.width {
            let target = bar.targets[(x - TIMELINE.x).clamp(0, TIMELINE.width - 1) as usize];
            self.canvas.targets.push((Rect::new(x, TOP, 1, SCREEN.height - TOP), target));
        }
    }

    fn say(&mut self, text: &str, at: Point, room: usize, colour: Colour) {
        self.canvas.write(Font::Small, &fit(text, room), at, self.look.theme.tint(colour));
    }

    /// The newest is leftmost, and appears first.
    pub(super) fn symbols(&mut self, game: &Chomp) {
        let count = game.level().min(Symbol::ON_SHOW);
        let shown = if let Phase::Symbols { shown } = game.phase() { shown } else { count };
        let columns = OLDEST_SYMBOL_COLUMN + 1 - count as i32..;
        for (age, column) in (0..shown).zip(columns) {
            self.symbol(game.level() - age, Point::new(column * Cell::SIZE, TOP));
        }
    }

    fn spare_lives(&mut self, game: &Chomp, first: Point) {
        if game.level() == 1 && game.phase() == (Phase::Symbols { shown: 0 }) {
            return;
        }
        // A lost life is gone from the count at once, but a spare is used only when play goes on.
        let spares = game.lives().saturating_sub(u32::from(!is_dying(game.phase())));
        let colour = self.theme().tint(palette::PLAYER);
        for spare in 0..spares as i32 {
            let at = first.moved(-spare * SPARE_PITCH, 0);
            self.canvas.scene.stamp(self.art.life, at, colour);
        }
    }
}
