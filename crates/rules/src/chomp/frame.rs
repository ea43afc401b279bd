//! One frame of play.

use super::{
    BEATS, Cell, Chomp, Event, Fright, Fruit, Ghost, GhostState, Maze, Phase, Pixel, Symbol, Tile,
    level,
};
use crate::Cue;

pub(super) const PLAYER_SPEED: i32 = 2;
/// A ghost meets the player when both coordinates differ by less than this.
const REACH: i32 = 6;

const DOT_POINTS: u32 = 10;
const POWER_DOT_POINTS: u32 = 50;
const FIRST_GHOST_POINTS: u32 = 200;
const BONUS_PER_LEVEL: u32 = 100;

const FRUITS_PER_LEVEL: u8 = 2;

// The fruit's clock ticks once in each cycle of beats. These are its readings.
const FRUIT_CLOCK_AT_START: i8 = -1;
const FRUIT_APPEARS: i8 = 30;
const FRUIT_EATEN: i8 = 43;
const FRUIT_GOES: i8 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FrightClock {
    pub(super) shown: Fright,
    first_beat: u8,
    /// How often the beat has been at `first_beat`.
    age: u8,
    ghost_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FruitClock {
    pub(super) shown: Option<Fruit>,
    ticks: i8,
    /// How many fruit have come and gone on this level.
    gone: u8,
}

impl Default for FruitClock {
    fn default() -> Self {
        Self { shown: None, ticks: FRUIT_CLOCK_AT_START, gone: 0 }
    }
}

impl FruitClock {
    /// Sets the clock back for a new life. Whatever was on show counts as gone.
    pub(super) fn restart(&mut self) {
        if self.shown.is_some() {
            self.gone += 1;
        }
        self.shown = None;
        self.ticks = FRUIT_CLOCK_AT_START;
    }

    fn tick(&mut self) {
        if self.gone >= FRUITS_PER_LEVEL {
            return;
        }
        self.ticks += 1;
        match self.ticks {
            FRUIT_APPEARS => self.shown = Some(Fruit::Ripe),
            FRUIT_GOES => *self = Self { shown: None, ticks: 0, gone: self.gone + 1 },
            _ => {}
        }
    }
}

impl Chomp {
    pub(super) fn begin_frame(&mut self) -> Option<Event> {
        self.frames_begun = self.frames_begun.saturating_add(1);
        if let Some(key) = self.pressed.take() {
            self.wanted = key;
        }
        self.keep_the_beat();
        self.continue_frame(0)
    }

    /// Plays the rest of the frame. Eating a ghost freezes it, to go on later with the next ghost.
    pub(super) fn continue_frame(&mut self, first_ghost: usize) -> Option<Event> {
        if let Some(interlude) = self.meet_ghosts(first_ghost) {
            self.phase = interlude;
            return (interlude == Phase::Caught).then_some(Event::Caught);
        }
        if let Some(interlude) = self.move_player() {
            self.phase = interlude;
            return Some(Event::Cleared);
        }
        self.move_ghosts();
        self.age_fright();
        self.phase = Phase::Playing;
        Some(Event::Moved)
    }

    fn keep_the_beat(&mut self) {
        self.beat = (self.beat + 1) % BEATS;
        if self.beat == 0 {
            self.power_dots_shown = !self.power_dots_shown;
            self.fruit.tick();
        }
    }

    /// Returns the interlude that begins, if a ghost from `first` on meets the player.
    fn meet_ghosts(&mut self, first: usize) -> Option<Phase> {
        let player = self.player.position;
        let mut ghosts = self.ghosts.iter_mut().enumerate().skip(first);
        let (index, ghost) = ghosts.find(|(_, ghost)| meets(ghost, player))?;
        match &mut self.fright {
            Some(fright) if ghost.state().is_scared() => {
                let value = fright.ghost_points;
                fright.ghost_points *= 2;
                ghost.be_eaten();
                self.ghosts_eaten += 1;
                self.cues.push(Cue::Ghost);
                self.award(value);
                Some(Phase::Feast { ghost: index, value })
            }
            _ => {
                self.lives -= 1;
                self.lives_lost += 1;
                self.cues.push(Cue::Death);
                Some(Phase::Caught)
            }
        }
    }

    /// Returns the interlude that begins, if the player eats the last dot.
    fn move_player(&mut self) -> Option<Phase> {
        if let Some(cell) = self.player.position.aligned() {
            if self.maze.is_open(cell.towards(self.wanted)) {
                self.player.facing = self.wanted;
            }
            if self.eat(cell) == Some(Phase::Cleared) {
                return Some(Phase::Cleared);
            }
            if !self.maze.is_open(cell.towards(self.player.facing)) {
                return None;
            }
        } else if self.wanted == self.player.facing.reversed() {
            self.player.facing = self.wanted;
        }
        self.player.position = self.player.position.moved(self.player.facing, PLAYER_SPEED);
        None
    }

    /// Eats what is in the cell. Returns the interlude that begins, if that was the last dot.
    fn eat(&mut self, cell: Cell) -> Option<Phase> {
        if cell == Maze::START && self.fruit.shown == Some(Fruit::Ripe) {
            self.fruit_eaten += 1;
            self.cues.push(Cue::Fruit);
            self.award(Symbol::of_level(self.level).value());
            // This may set the clock back, so a fruit eaten late shows its value for just as long.
            self.fruit.ticks = FRUIT_EATEN;
            self.fruit.shown = Some(Fruit::Value);
        }
        let dot = self.maze.take_dot(cell)?;
        let (cue, points) = match dot {
            Tile::PowerDot => (Cue::PowerDot, POWER_DOT_POINTS),
            _ => (Cue::Dot, DOT_POINTS),
        };
        self.dots_eaten += 1;
        self.cues.push(cue);
        self.award(points);
        if self.maze.dots_left() == 0 {
            self.cues.push(Cue::LevelCleared);
            self.award(BONUS_PER_LEVEL.saturating_mul(self.level));
            return Some(Phase::Cleared);
        }
        if dot == Tile::PowerDot {
            self.begin_fright();
        }
        None
    }

    fn begin_fright(&mut self) {
        self.fright = Some(FrightClock {
            shown: Fright::On,
            first_beat: self.beat,
            age: 0,
            ghost_points: FIRST_GHOST_POINTS,
        });
        for ghost in &mut self.ghosts {
            ghost.take_fright();
        }
    }

    fn move_ghosts(&mut self) {
        for ghost in &mut self.ghosts {
            ghost.steer(&self.maze, self.player.position, &mut self.random);
            ghost.advance();
        }
    }

    fn age_fright(&mut self) {
        let Some(fright) = &mut self.fright else { return };
        if fright.first_beat != self.beat {
            return;
        }
        fright.age += 1;
        if Some(fright.age) == level::fright_warning(self.level) {
            fright.shown = Fright::Warning;
            self.cues.push(Cue::Warning);
        } else if fright.age == level::fright_end(self.level) {
            self.fright = None;
            for ghost in &mut self.ghosts {
                ghost.calm_down();
            }
        }
    }
}

pub(super) fn meets(ghost: &Ghost, player: Pixel) -> bool {
    ghost.state() != GhostState::Eyes
        && (ghost.position().x - player.x).abs() < REACH
        && (ghost.position().y - player.y).abs() < REACH
}
