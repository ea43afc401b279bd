//! The line under the maze. Whatever is said in a game is said here, so that the maze stays in view.

use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Symbol};
use xclassics_rules::{Game, Mark, MarkKind};
use xclassics_screen::{Colour, Point, Rect};

use super::art::SCREEN;
use super::painter::Painter;
use super::{palette, settings};
use crate::base::text::{fit, with_commas};
use crate::base::theme::Layout;
use crate::draw::font::Font;
use crate::input::{Action, Move, Target, When};
use crate::session::{Motion, Progress, Saving, Subject, ViewState};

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
const FIRST_SPARE: Point = Point::new(SCREEN.width - 15, TOP + 3);
const SPARE_PITCH: i32 = 12;
const LONGEST_NAME: usize = 10;
const TIMELINE: Rect = Rect::new(SCORE.x, SCREEN.height - 3, SCREEN.width - 2 * SCORE.x, 1);

fn is_dying(phase: Phase) -> bool {
    matches!(
        phase,
        Phase::Caught | Phase::Alone | Phase::Folding { .. } | Phase::Folded | Phase::Bare
    )
}

impl Painter<'_, '_> {
    pub(super) fn status_line(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp) {
        let motion = match state.subject {
            Subject::Live { motion, .. } => motion,
            Subject::Watching { progress, marks, .. } => {
                return self.replay_line(state, game, progress, marks);
            }
            Subject::Between { .. } => return,
        };
        let (theme, is_modern) = (self.theme(), self.look.layout == Layout::Modern);
        let key = |action: Action| state.keys.label(action, When::Paused);
        let ink = if is_modern { palette::PLAYER } else { theme.ink() };
        self.say(&format!("{:06}", game.score()), SCORE, ROOM_TO_LOGO, ink);
        if motion == Motion::Poised {
            let text = format!(
                "Any key goes on. {} rewinds, {} hints",
                key(Action::Rewind),
                key(Action::Hint)
            );
            return self.say(&text, TEXT, ROOM_TO_EDGE, palette::VALUE);
        }
        self.spare_lives(game, FIRST_SPARE);
        if motion.is_paused() {
            let (safety, colour) = match state.saving {
                Saving::Failed => ("NOT SAVED. ", palette::ALERT),
                Saving::NothingToSave => ("", theme.ink()),
                Saving::Saved | Saving::Resumable => ("Saved. ", theme.ink()),
            };
            self.say(
                &format!("{safety}{} quits, {} keys", key(Action::Quit), key(Action::Help)),
                TEXT,
                ROOM_TO_LOGO,
                colour,
            );
            self.canvas.scene.stamp(self.art.pause_logo, LOGO, theme.tint(palette::PLAYER));
        } else if is_dying(game.phase()) || game.is_lost() {
            self.say(
                &format!("{} rewinds", key(Action::Rewind)),
                if is_modern { TEXT } else { LOGO.moved(-6, 2) },
                ROOM_TO_LOGO,
                palette::VALUE,
            );
            if !is_modern {
                self.symbols(game);
            }
        } else if let Some(race) = state.race {
            let (name, ended) =
                (fit(race.name(), LONGEST_NAME), if race.has_ended() { " ended on" } else { "" });
            let text = format!(
                "{name}{ended} {}, your lead {:+}",
                race.game().score(),
                race.lead_of(game)
            );
            self.say(&text, TEXT, ROOM_TO_LIVES, palette::RIVAL);
        } else {
            self.in_play(state, game);
        }
    }

    fn in_play(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp) {
        // Practice has no look of 1990 to keep.
        let is_asked =
            state.preferences.is_on(&settings::SCORE_TO_BEAT) || !state.bests.is_next_ranked;
        let is_wanted = is_asked && state.challenge.is_none();
        let mark = match state.bests.to_beat.as_ref().filter(|_| is_wanted) {
            _ if state.saving == Saving::Failed => Some(("NOT SAVED".to_owned(), palette::ALERT)),
            Some(best) if game.score() > best.score => {
                Some(("New best!".to_owned(), palette::PLAYER))
            }
            Some(best) => Some((format!("Beat {}", with_commas(best.score)), palette::VALUE)),
            None => None,
        };
        if self.look.layout == Layout::Modern {
            let level = Point::new(9 * Cell::SIZE - 2, TEXT.y);
            self.say(state.player, TEXT.moved(4, 0), LONGEST_NAME + 1, palette::SCARED_OUTLINE);
            self.symbol(game.level(), Point::new(level.x - Cell::SIZE - 4, TOP));
            self.say(
                &format!("Level {}", game.level()),
                level,
                LONGEST_NAME + 1,
                self.theme().ink(),
            );
        } else {
            self.symbols(game);
        }
        match (mark, self.look.layout) {
            (Some((text, colour)), Layout::Modern) => {
                self.say(&text, LOGO.moved(20, 2), ROOM_TO_LOGO, colour)
            }
            (Some((text, colour)), Layout::Original) => {
                self.say(&text, LOGO.moved(SCORE.x, 2), ROOM_TO_LOGO, colour)
            }
            (None, Layout::Original) => {
                self.canvas.scene.stamp(self.art.chomp_logo, LOGO, self.theme().tint(palette::WALL))
            }
            (None, Layout::Modern) => {}
        }
    }

    fn replay_line(
        &mut self,
        state: &ViewState<'_, Chomp>,
        game: &Chomp,
        progress: Progress,
        marks: &[Mark],
    ) {
        let (theme, status, up) = (
            self.theme(),
            Vec::from_iter(progress.status().split_whitespace()).join(" ").replace(" / ", "/"),
            -2,
        );
        let [race, help] =
            [Action::Race, Action::Help].map(|it| state.keys.label(it, When::Watching));
        let help = format!("{race} races, {help} keys");
        let column = |text: &str| {
            Point::new(TIMELINE.right() - Font::Small.measure(text).width, SCORE.y + up)
        };
        let status_at = column(&format!("{status}  {help}"));
        let room = ((status_at.x - TEXT.x) / Font::Small.cell().width - 1).max(0) as usize;
        self.say(&format!("{:06}", game.score()), SCORE.moved(0, up), ROOM_TO_LOGO, theme.ink());
        self.say(state.player, TEXT.moved(0, up), room, palette::SCARED_OUTLINE);
        self.say(&status, status_at, ROOM_TO_EDGE, theme.ink());
        if progress.is_under_way() {
            self.say(&format!("Level {}", game.level()), column(&help), ROOM_TO_EDGE, theme.ink());
            self.spare_lives(game, FIRST_SPARE.moved(0, up));
        } else {
            self.say(&help, column(&help), ROOM_TO_EDGE, palette::SCARED_OUTLINE);
        }

        let (scene, done) = (&mut self.canvas.scene, progress.share_of(TIMELINE.width));
        scene.block(TIMELINE, theme.tint(palette::WALL));
        scene.block(Rect::new(TIMELINE.x, TIMELINE.y - 1, done, 3), theme.tint(palette::PLAYER));
        for &Mark { clock, kind } in marks {
            // A death is a bar, and a new level a ring, so that they differ in one ink too.
            let x = TIMELINE.x + progress.part_of(clock, TIMELINE.width);
            let (width, colour) =
                if kind == MarkKind::Bad { (2, palette::GHOSTS[1]) } else { (5, palette::PATH) };
            let mark = Rect::new(x - width / 2, TIMELINE.y - 2, width, 5);
            scene.block(Rect { x: mark.x - 1, width: width + 2, ..mark }, theme.paper());
            scene.block(mark, theme.tint(colour));
            if kind == MarkKind::Good {
                scene.block(mark.grown(-1), theme.paper());
            }
        }
        self.canvas.targets.extend((0..SCREEN.width).map(|x| {
            let place = 1000 * (x - TIMELINE.x).clamp(0, TIMELINE.width) / TIMELINE.width;
            (
                Rect::new(x, TOP, 1, SCREEN.height - TOP),
                Target { row: None, step: Move::Seek(place as u16) },
            )
        }));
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
