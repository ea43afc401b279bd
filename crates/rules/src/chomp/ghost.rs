//! A ghost in each of its states.

use super::steering::{self, Aim, Bearing, Exits};
use super::{Cell, Heading, Maze, Pixel};
use crate::random::Random;

const SCARED_SPEED: i32 = 1;
const USUAL_SPEED: i32 = 2;
const EYES_SPEED: i32 = 4;

/// A ghost decides by drawing a number below this.
const CHANCES: usize = 16;
/// A chasing ghost aims at the player if it draws more than this.
const AIMS_ABOVE: usize = 4;
/// A ghost that has done its laps leaves the box if it draws more than this.
const LEAVES_ABOVE: usize = 7;
const LAPS_BEFORE_LEAVING: u8 = 2;

/// What a ghost is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostState {
    /// It is after the player.
    Chasing,
    /// It is circling in the box, or on its way out.
    Boxed,
    /// It is running from the player.
    Fleeing,
    /// It moves as in [`GhostState::Boxed`], but is edible.
    ScaredInBox,
    /// It has been eaten, and is on its way home.
    Eyes,
}

impl GhostState {
    /// Whether the player can eat it.
    pub fn is_scared(self) -> bool {
        matches!(self, Self::Fleeing | Self::ScaredInBox)
    }
}

/// How eyes find the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WayHome {
    ByBearing,
    Shortest,
}

/// One of the four ghosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ghost {
    state: GhostState,
    position: Pixel,
    heading: Option<Heading>,
    speed: i32,
    laps: u8,
    way_home: Option<WayHome>,
}

impl Ghost {
    /// What it is doing.
    pub fn state(&self) -> GhostState {
        self.state
    }

    /// Its top-left corner.
    pub fn position(&self) -> Pixel {
        self.position
    }

    /// The way it moves, or `None` while it stands in a dead end.
    pub fn heading(&self) -> Option<Heading> {
        self.heading
    }

    pub(super) fn at_start() -> [Self; 4] {
        Maze::GHOST_STARTS.map(Self::born_on)
    }

    fn born_on(cell: Cell) -> Self {
        Self::new(GhostState::Boxed, cell.corner(), Heading::Right)
    }

    pub(super) fn new(state: GhostState, position: Pixel, heading: Heading) -> Self {
        let speed = if state.is_scared() { SCARED_SPEED } else { USUAL_SPEED };
        Self { state, position, heading: Some(heading), speed, laps: 0, way_home: None }
    }

    pub(super) fn take_fright(&mut self) {
        match self.state {
            GhostState::Chasing => {
                self.state = GhostState::Fleeing;
                self.heading = self.heading.map(Heading::reversed);
            }
            GhostState::Boxed => self.state = GhostState::ScaredInBox,
            _ => return,
        }
        self.speed = SCARED_SPEED;
    }

    pub(super) fn calm_down(&mut self) {
        self.state = match self.state {
            GhostState::Fleeing => GhostState::Chasing,
            GhostState::ScaredInBox => GhostState::Boxed,
            _ => return,
        };
        self.speed = USUAL_SPEED;
        // At the usual speed it must stand on even pixels. Its position is always rounded down,
        // even against its heading, so it may steer twice in one cell.
        self.position.x -= self.position.x.rem_euclid(USUAL_SPEED);
        self.position.y -= self.position.y.rem_euclid(USUAL_SPEED);
    }

    /// The eyes stay slow until they next steer.
    pub(super) fn be_eaten(&mut self) {
        self.state = GhostState::Eyes;
    }

    pub(super) fn advance(&mut self) {
        if let Some(heading) = self.heading {
            self.position = self.position.moved(heading, self.speed);
        }
    }

    pub(super) fn steer(&mut self, maze: &Maze, player: Pixel, random: &mut Random) {
        let Some(cell) = self.position.aligned() else { return };
        if cell == Maze::DOORSTEP {
            self.leave_box();
        }
        let exits = Exits::of(maze, cell, self.heading);
        let player = Bearing::between(self.position, player);
        match self.state {
            GhostState::Chasing => {
                self.heading = exits.choose(Aim::Toward, || waver(player, random))
            }
            GhostState::Fleeing => self.heading = exits.choose(Aim::Away, || player),
            GhostState::Boxed | GhostState::ScaredInBox => self.circle(maze, cell, random),
            GhostState::Eyes => self.go_home(maze, cell),
        }
    }

    fn leave_box(&mut self) {
        match self.state {
            GhostState::Boxed => self.state = GhostState::Chasing,
            GhostState::ScaredInBox => self.state = GhostState::Fleeing,
            _ => {}
        }
    }

    fn circle(&mut self, maze: &Maze, cell: Cell, random: &mut Random) {
        if cell == Maze::BELOW_DOOR {
            self.laps = self.laps.saturating_add(1);
            if self.laps >= LAPS_BEFORE_LEAVING
                && (self.state.is_scared() || random.below(CHANCES) > LEAVES_ABOVE)
            {
                self.heading = Some(Heading::Up);
            }
        } else if let Some(ahead) = self.heading
            && !maze.is_open(cell.towards(ahead))
        {
            self.heading = Some(ahead.anticlockwise());
        }
    }

    fn go_home(&mut self, maze: &Maze, cell: Cell) {
        self.speed = EYES_SPEED;
        match cell {
            Maze::DOORSTEP => self.heading = Some(Heading::Down),
            Maze::DOOR | Maze::BELOW_DOOR => {}
            Maze::BIRTHPLACE => *self = Self::born_on(cell),
            _ => {
                let heading = self.heading;
                // This is the one change to the 1990 rules, which could leave eyes circling for
                // ever.
                let way = self.way_home.get_or_insert_with(|| {
                    let arrives = steering::bearing_leads_home(maze, cell, heading);
                    if arrives { WayHome::ByBearing } else { WayHome::Shortest }
                });
                self.heading = match way {
                    WayHome::ByBearing => steering::home_by_bearing(maze, cell, heading),
                    WayHome::Shortest => steering::shortest_way_home(maze, cell),
                };
            }
        }
    }
}

/// A chasing ghost aims at the player 11 times in 16, and otherwise anywhere.
fn waver(player: Bearing, random: &mut Random) -> Bearing {
    if random.below(CHANCES) > AIMS_ABOVE { player } else { Bearing::random(random) }
}
