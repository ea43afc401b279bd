//! xchomp, the maze chase by Jerry J. Shekhel.

mod coach;
mod escape;
mod frame;
mod generator;
mod geometry;
mod ghost;
mod goal;
mod level;
mod maze;
mod maze_search;
mod maze_text;
mod mazes;
mod mistake;
mod notation;
mod path;
mod phase;
mod review;
mod settings;
mod steering;
#[cfg(test)]
mod tests;

pub use geometry::{Cell, Heading, Pixel};
pub use ghost::{Ghost, GhostState};
pub use level::Symbol;
pub use maze::{Maze, Tile};
pub use mazes::Mazes;
pub use mistake::Mistake;
pub use path::Path;
pub use phase::Phase;
pub use review::Findings;
pub use settings::Settings;

use std::time::Duration;

use crate::cue::{Cueing, Cues};
use crate::game::TypeAhead;
use crate::random::Random;
use crate::{Cue, Game, Press, Seed, Time};
use frame::{FrightClock, FruitClock};

const STARTING_LIVES: u32 = 3;
const EXTRA_LIFE_SCORE: u64 = 10_000;
const BEATS: u8 = 16;
const FOLDING_PICTURES: u8 = 11;
const FLASHES: u8 = 7;

/// The mouth that the player steers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// Its top-left corner.
    pub position: Pixel,
    /// The way it moves, or last moved.
    pub facing: Heading,
}

/// How far the effect of a power dot has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fright {
    /// Scared ghosts are outlines.
    On,
    /// The end is near, and scared ghosts flash.
    Warning,
}

/// What shows on the fruit's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fruit {
    /// The level's symbol, ready to be eaten.
    Ripe,
    /// The points that it gave.
    Value,
}

/// How a frame ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Everyone moved.
    Moved,
    /// A ghost caught the player.
    Caught,
    /// The player ate the last dot.
    Cleared,
}

/// One game of xchomp. Its keys are [`Heading`]s, and its [`Time`] counts frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Chomp {
    settings: Settings,
    /// The seed is kept for the mazes that are generated from it.
    seed: Seed,
    random: Random,
    phase: Phase,
    /// The clock of the last step.
    clock: Duration,
    frames_begun: u32,
    level: u32,
    score: u64,
    lives: u32,
    maze: Maze,
    player: Player,
    /// The way that the player will turn as soon as it is open.
    wanted: Heading,
    /// A key is held back here until the next frame, so that it outlasts the reset for a new life.
    pressed: Option<Heading>,
    /// When the player last faced the wanted way. No key from then on has turned it.
    obeyed: Time,
    ghosts: [Ghost; 4],
    beat: u8,
    power_dots_shown: bool,
    fright: Option<FrightClock>,
    fruit: FruitClock,
    dots_eaten: u32,
    lives_lost: u32,
    ghosts_eaten: u32,
    fruit_eaten: u32,
    cues: Cues,
}

impl Chomp {
    /// What is going on: play, or one of the interludes.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The level, from 1.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The lives left, the one in play included.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The level's maze, less what has been eaten.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The player.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The ghosts, in the order in which they act.
    pub fn ghosts(&self) -> &[Ghost; 4] {
        &self.ghosts
    }

    /// The frame's place in the cycle of 16 that times the animations.
    pub fn beat(&self) -> u8 {
        self.beat
    }

    /// Whether the blinking power dots are on. They are edible either way.
    pub fn power_dots_shown(&self) -> bool {
        self.power_dots_shown
    }

    /// The fright, if one is on, whether or not any ghost is still scared.
    pub fn fright(&self) -> Option<Fright> {
        self.fright.map(|clock| clock.shown)
    }

    /// What shows on [`Maze::START`].
    pub fn fruit(&self) -> Option<Fruit> {
        self.fruit.shown
    }

    /// How many ghosts have been eaten in the whole game.
    pub fn ghosts_eaten(&self) -> u32 {
        self.ghosts_eaten
    }

    /// How many dots have been eaten in this game, power dots included.
    pub fn dots_eaten(&self) -> u32 {
        self.dots_eaten
    }

    /// How often the player has been caught in this game.
    pub fn lives_lost(&self) -> u32 {
        self.lives_lost
    }

    /// How many fruit have been eaten in the whole game.
    pub fn fruit_eaten(&self) -> u32 {
        self.fruit_eaten
    }

    fn award(&mut self, points: u32) {
        let before = self.score;
        self.score += u64::from(points);
        if before < EXTRA_LIFE_SCORE && self.score >= EXTRA_LIFE_SCORE {
            self.lives += 1;
            self.cues.push(Cue::ExtraLife);
        }
    }

    fn leave_phase(&mut self) -> Option<Event> {
        self.phase = match self.phase {
            Phase::Poised | Phase::Playing => return self.begin_frame(),
            Phase::Feast { ghost, .. } => return self.continue_frame(ghost + 1),

            Phase::Symbols { shown } if shown < self.level.min(Symbol::ON_SHOW) => {
                Phase::Symbols { shown: shown + 1 }
            }
            Phase::Symbols { .. } => {
                if self.frames_begun == 0 {
                    self.cues.push(Cue::Started);
                }
                Phase::Ready
            }
            Phase::Ready => Phase::Poised,

            Phase::Caught => Phase::Alone,
            Phase::Alone => Phase::Folding { picture: 0 },
            Phase::Folding { picture } if picture + 1 < FOLDING_PICTURES => {
                Phase::Folding { picture: picture + 1 }
            }
            Phase::Folding { .. } => Phase::Folded,
            Phase::Folded => Phase::Bare,
            Phase::Bare if self.lives == 0 => Phase::GameOver,
            Phase::Bare => {
                self.begin_life();
                Phase::Ready
            }
            Phase::GameOver | Phase::Over => Phase::Over,

            Phase::Cleared => Phase::Flash { inversions: 1 },
            Phase::Flash { inversions } if inversions < FLASHES => {
                Phase::Flash { inversions: inversions + 1 }
            }
            Phase::Flash { .. } => Phase::Blank,
            Phase::Blank => {
                self.begin_next_level();
                Phase::LEVEL_BEGINS
            }
        };
        None
    }

    fn begin_next_level(&mut self) {
        self.level += 1;
        self.maze = self.settings.mazes().for_level(self.level, self.seed);
        self.fruit = FruitClock::default();
        self.begin_life();
    }

    fn begin_life(&mut self) {
        self.player = Player::AT_START;
        self.wanted = Heading::Left;
        self.ghosts = Ghost::at_start();
        self.beat = BEATS - 1;
        self.power_dots_shown = true;
        self.fright = None;
        self.fruit.restart();
    }
}

impl Player {
    const AT_START: Self = Self { position: Maze::START.corner(), facing: Heading::Left };
}

impl Cueing for Chomp {
    fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.cues)
    }
}

/// Both a key for the coming frame and a turn that has found no opening yet are waiting.
impl TypeAhead for Chomp {
    fn forget_waiting_keys(&mut self, presses: &mut Vec<Press<Heading>>) {
        let obeyed_presses = presses.partition_point(|press| press.time < self.obeyed);
        presses.truncate(obeyed_presses);
        self.pressed = None;
        self.wanted = self.player.facing;
        self.obeyed = Time(self.frames_begun);
    }
}

impl Game for Chomp {
    type Settings = Settings;
    type Key = Heading;
    type Event = Event;

    const NAME: &'static str = "xchomp";
    /// This is two weeks at the usual speed.
    const TIME_LIMIT: Time = Time(50_000_000);

    fn new(settings: &Settings, seed: Seed) -> Self {
        Self {
            settings: settings.clone(),
            seed,
            random: Random::new(seed),
            phase: Phase::LEVEL_BEGINS,
            clock: Duration::ZERO,
            frames_begun: 0,
            level: settings.level(),
            score: 0,
            lives: STARTING_LIVES,
            maze: settings.mazes().for_level(settings.level(), seed),
            player: Player::AT_START,
            wanted: Heading::Left,
            pressed: None,
            obeyed: Time::default(),
            ghosts: Ghost::at_start(),
            beat: BEATS - 1,
            power_dots_shown: true,
            fright: None,
            fruit: FruitClock::default(),
            dots_eaten: 0,
            lives_lost: 0,
            ghosts_eaten: 0,
            fruit_eaten: 0,
            cues: Cues::default(),
        }
    }

    fn next_step(&self) -> Option<Duration> {
        let length = self.phase.length(self.settings.frame_time())?;
        Some(self.clock + length)
    }

    fn step(&mut self) -> Option<Event> {
        self.clock = self.next_step()?;
        let event = self.leave_phase();
        if self.wanted == self.player.facing {
            self.obeyed = Time(self.frames_begun);
        }
        event
    }

    fn press(&mut self, key: Heading, _time: Time) -> Option<Event> {
        self.pressed = Some(key);
        None
    }

    fn time_at(&self, _clock: Duration) -> Time {
        Time(self.frames_begun)
    }

    fn clock_at(&self, time: Time) -> Option<Duration> {
        (self.frames_begun >= time.0).then_some(self.clock)
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn is_lost(&self) -> bool {
        self.lives == 0
    }

    fn is_settled(&self) -> bool {
        use Phase::{Blank, Cleared, Feast, Flash};
        !matches!(self.phase, Feast { .. } | Cleared | Flash { .. } | Blank)
    }
}
