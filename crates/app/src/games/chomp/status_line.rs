//! The line under the maze. Whatever is said in a game is said here, so that the maze stays in view.

use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Symbol};
use xclassics_rules::{Game, MarkKind};
use xclassics_screen::{Colour, Point, Rect};

use super::art::SCREEN;
use super::controls::is_dying;
use super::notice_line::notice_on_turn;
use super::painter::ChompPainter;
use super::{palette, settings};

use crate::base::text::{fit, width};
use crate::base::theme::Layout;
use crate::draw::font::Font;
use crate::game::Controls;
use crate::session::{Motion, Saving, Status, Subject, Timeline, TrialStatus, ViewState};

const TOP: i32 = Maze::ROWS * Cell::SIZE + 1;
const SCORE: Point = Point::new(6, TOP + 2);
/// The text moves up to make room for the timeline.
const REPLAY_TEXT_ROW: i32 = SCORE.y - 2;

/// Where text begins after the score.
const TEXT: Point = Point::new(48, SCORE.y);
/// How many characters fit from [`TEXT`] to the logo.
const ROOM_TO_LOGO: usize = 24;
/// How many characters fit from [`TEXT`] to the spare lives.
const ROOM_TO_LIVES: usize = 41;
/// How many characters fit from [`TEXT`] to the edge of the screen.
const ROOM_TO_EDGE: usize = 47;
/// How many characters fit from [`SCORE`] to the edge of the screen.
const WHOLE_LINE: usize = 54;
/// Where the modern layout names the level.
const LEVEL: Point = Point::new(9 * Cell::SIZE - 2, SCORE.y);
const OLDEST_SYMBOL_COLUMN: i32 = 10;
const LOGO: Point = Point::new(12 * Cell::SIZE, TOP);
const NOTE: Point = Point::new(LOGO.x + 12, SCORE.y);
const FIRST_SPARE: Point = Point::new(SCREEN.width - 15, TOP + 3);
const SPARE_PITCH: i32 = 12;
const LONGEST_NAME: usize = 10;
const TIMELINE: Rect = Rect::new(SCORE.x, SCREEN.height - 3, SCREEN.width - 2 * SCORE.x, 1);

impl ChompPainter<'_, '_> {
    pub(super) fn status_line(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp) {
        let timeline = state.status.timeline;
        if let Some(notice) = notice_on_turn(state, game, WHOLE_LINE) {
            let row = if timeline.is_some() { REPLAY_TEXT_ROW } else { SCORE.y };
            self.say(&notice.text, Point::new(SCORE.x, row), WHOLE_LINE, notice.colour);
        } else if let Some(timeline) = timeline {
            self.replay_line(&state.status, game, timeline);
        } else if let Some(trial) = &state.status.trial {
            self.trial_line(&state.status, trial);
        } else if let Subject::Live { motion, .. } = state.subject {
            self.live_line(state, game, motion);
        }
        if let Some(timeline) = timeline {
            self.timeline(timeline);
        }
    }

    /// The score means nothing in a try, so the words have the whole line.
    fn trial_line(&mut self, status: &Status<'_>, trial: &TrialStatus) {
        let text = format!("{} {}", trial.short_title, trial.headline);
        self.say(&text, SCORE, WHOLE_LINE, palette::PLAYER);
        let used = width(&text) + 1;
        let room = WHOLE_LINE.saturating_sub(used);
        let keys_at = SCORE.moved(used as i32 * Font::Small.cell().width, 0);
        self.say(&status.next_keys.line(room), keys_at, room, palette::SCARED_OUTLINE);
    }

    fn live_line(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp, motion: Motion) {
        let status = &state.status;
        let ink = match self.look.layout {
            Layout::Original => self.theme().ink(),
            Layout::Modern => palette::PLAYER,
        };
        self.say(&format!("{:06}", game.score()), SCORE, ROOM_TO_LOGO, ink);
        if motion == Motion::Poised {
            self.say(&status.next_keys.line(ROOM_TO_EDGE), TEXT, ROOM_TO_EDGE, palette::VALUE);
            return;
        }
        self.spare_lives(game);
        if motion.is_paused() {
            self.pause_line(status);
        } else if game.has_just_failed() {
            self.failure_line(status, game);
        } else if let Some(rival) = &status.rival {
            let text = format!("{}  You {}", rival.score.in_one_line(), rival.lead.value);
            self.say(&text, TEXT, ROOM_TO_LIVES, palette::RIVAL);
        } else {
            match self.look.layout {
                Layout::Original => self.symbols(game),
                Layout::Modern => self.player_and_level(status.player, game.level()),
            }
            self.note_or_logo(state);
        }
    }

    fn failure_line(&mut self, status: &Status<'_>, game: &Chomp) {
        let keys = status.next_keys.line(ROOM_TO_LOGO);
        match self.look.layout {
            Layout::Original => {
                self.say(&keys, LOGO.moved(-6, 2), ROOM_TO_LOGO, palette::VALUE);
                self.symbols(game);
            }
            Layout::Modern => self.say(&keys, TEXT, ROOM_TO_LOGO, palette::VALUE),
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

    fn player_and_level(&mut self, player: &str, level: u32) {
        let room = LONGEST_NAME + 1;
        self.say(player, TEXT.moved(4, 0), room, palette::SCARED_OUTLINE);
        self.symbol(level, Point::new(LEVEL.x - Cell::SIZE - 4, TOP));
        self.say(&format!("Level {level}"), LEVEL, room, self.theme().ink());
    }

    fn note_or_logo(&mut self, state: &ViewState<'_, Chomp>) {
        let status = &state.status;
        // Only an ordinary game has a look of 1990 to keep.
        let shows_to_beat =
            state.preferences.is_on(&settings::SCORE_TO_BEAT) || !status.kind.is_empty();
        if let Some(saving) = status.saving {
            self.say(saving.text(), NOTE, ROOM_TO_LOGO, palette::ALERT);
        } else if shows_to_beat && let Some(to_beat) = &status.to_beat {
            self.say(&to_beat.in_one_line(), NOTE, ROOM_TO_LOGO, palette::VALUE);
        } else if self.look.layout == Layout::Original {
            self.canvas.scene.stamp(self.art.chomp_logo, LOGO, self.theme().tint(palette::WALL));
        }
    }

    fn replay_line(&mut self, status: &Status<'_>, game: &Chomp, timeline: Timeline<'_>) {
        let row = REPLAY_TEXT_ROW;
        let ink = self.theme().ink();
        let time = timeline.text();
        let time_at = Point::new(TIMELINE.right() - Font::Small.measure(&time).width, row);
        self.say(&format!("{:06}", game.score()), Point::new(SCORE.x, row), ROOM_TO_LOGO, ink);
        self.say(&time, time_at, ROOM_TO_EDGE, ink);

        let room = ROOM_TO_EDGE.saturating_sub(width(&time) + 1);
        let name = fit(status.player, LONGEST_NAME);
        let keys = status.next_keys.line(room.saturating_sub(width(&name) + 2));
        let text = if !timeline.is_playing() && !status.next_keys.others.is_empty() {
            status.next_keys.line_of_most_useful(room)
        } else if !status.kind.is_empty() {
            format!("{name}: {}", status.kind.join(", "))
        } else if !keys.is_empty() {
            format!("{name}  {keys}")
        } else {
            format!("{name}  Level {}, {}", game.level(), Self::lives_left(game))
        };
        // A replay with no player's name leaves a colon or spaces at the start.
        let text = text.trim_start_matches([':', ' ']);
        self.say(text, Point::new(TEXT.x, row), room, palette::SCARED_OUTLINE);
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

    /// Draws the symbols of the latest levels. The newest is leftmost, and appears first.
    pub(super) fn symbols(&mut self, game: &Chomp) {
        let count = game.level().min(Symbol::ON_SHOW);
        let shown = if let Phase::Symbols { shown } = game.phase() { shown } else { count };
        let columns = OLDEST_SYMBOL_COLUMN + 1 - count as i32..;
        for (age, column) in (0..shown).zip(columns) {
            self.symbol(game.level() - age, Point::new(column * Cell::SIZE, TOP));
        }
    }

    fn spare_lives(&mut self, game: &Chomp) {
        if game.level() == 1 && game.phase() == (Phase::Symbols { shown: 0 }) {
            return;
        }
        // A lost life is gone from the count at once, but a spare is used only when play goes on.
        let spares =
            if is_dying(game.phase()) { game.lives() } else { game.lives().saturating_sub(1) };
        let colour = self.theme().tint(palette::PLAYER);
        for spare in 0..spares as i32 {
            let at = FIRST_SPARE.moved(-spare * SPARE_PITCH, 0);
            self.canvas.scene.stamp(self.art.life, at, colour);
        }
    }
}
