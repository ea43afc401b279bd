//! How the player was caught, in a few words.

use std::fmt;
use std::time::Duration;

use super::frame::meets;
use super::{Cell, Chomp, Ghost, GhostState, Heading, Pixel};

/// A ghost that was blue so few frames ago has taken the player by surprise.
const FRAMES_OF_SURPRISE: u32 = 20;
/// A second ghost cuts off the way out if it comes down the corridor from within so many cells.
const CELLS_TO_SECOND_GHOST: i32 = 4;

/// A death. `Display` says how it came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The player's top-left corner when caught.
    pub caught_at: Pixel,
    /// The clock at which the player was caught.
    pub caught_clock: Duration,
    manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    AsFrightEnded,
    BetweenTwo,
    StandingStill,
    HeadOn,
    FromBehind,
    FromTheSide,
    RunningIntoGhost,
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.manner {
            Manner::AsFrightEnded => "caught as the power ran out",
            Manner::BetweenTwo => "caught between two ghosts",
            Manner::StandingStill => "caught standing still",
            Manner::HeadOn => "caught head-on",
            Manner::FromBehind => "caught from behind",
            Manner::FromTheSide => "caught from the side",
            Manner::RunningIntoGhost => "caught running into a ghost",
        })
    }
}

/// What the frames before a death showed, which the last one alone cannot tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Witness {
    position: Pixel,
    is_standing: bool,
    /// The last frame in which each ghost was blue.
    last_scared: [Option<u32>; 4],
}

impl Witness {
    pub(super) fn new(game: &Chomp) -> Self {
        Self { position: game.player.position, is_standing: false, last_scared: [None; _] }
    }

    /// Takes note of a frame in which everyone moved.
    pub(super) fn watch(&mut self, game: &Chomp) {
        self.is_standing = game.player.position == self.position;
        self.position = game.player.position;
        for (last_scared, ghost) in self.last_scared.iter_mut().zip(&game.ghosts) {
            if ghost.state().is_scared() {
                *last_scared = Some(game.frames_begun);
            }
        }
    }

    /// The death of a player who has just been caught.
    pub(super) fn mistake(&self, game: &Chomp) -> Mistake {
        let caught_at = game.player.position;
        let is_catcher = |ghost: &Ghost| meets(ghost, caught_at) && !ghost.state().is_scared();
        let catcher = game.ghosts.iter().position(is_catcher).unwrap_or_default();
        Mistake { caught_at, caught_clock: game.clock, manner: self.manner(game, catcher) }
    }

    fn manner(&self, game: &Chomp, catcher: usize) -> Manner {
        let ghost = &game.ghosts[catcher];
        let facing = game.player.facing;
        let side = side_of(game.player.position, ghost.position());
        let is_recent = |frame: u32| game.frames_begun - frame <= FRAMES_OF_SURPRISE;
        let is_cut_off = |way: Heading| way != side && has_ghost_coming_from(game, way);
        if self.last_scared[catcher].is_some_and(is_recent) {
            Manner::AsFrightEnded
        } else if Heading::ALL.into_iter().any(is_cut_off) {
            Manner::BetweenTwo
        } else if self.is_standing {
            Manner::StandingStill
        } else if side == facing.reversed() {
            Manner::FromBehind
        } else if ghost.heading() == Some(facing.reversed()) {
            Manner::HeadOn
        } else if side == facing && ghost.heading().is_none_or(|heading| heading == facing) {
            Manner::RunningIntoGhost
        } else {
            Manner::FromTheSide
        }
    }
}

/// The way from the player in which a ghost mostly lies.
fn side_of(player: Pixel, ghost: Pixel) -> Heading {
    let right = ghost.x - player.x;
    let down = ghost.y - player.y;
    if right.abs() >= down.abs() {
        if right < 0 { Heading::Left } else { Heading::Right }
    } else if down < 0 {
        Heading::Up
    } else {
        Heading::Down
    }
}

/// Whether a ghost is close, and coming straight down the corridor that lies this way.
fn has_ghost_coming_from(game: &Chomp, way: Heading) -> bool {
    let mut cell = nearest_cell(game.player.position);
    for _ in 0..CELLS_TO_SECOND_GHOST {
        cell = cell.towards(way);
        if !game.maze.is_open(cell) {
            return false;
        }
        let is_coming = |ghost: &Ghost| {
            ghost.state() == GhostState::Chasing
                && ghost.heading() == Some(way.reversed())
                && nearest_cell(ghost.position()) == cell
                && !meets(ghost, game.player.position)
        };
        if game.ghosts.iter().any(is_coming) {
            return true;
        }
    }
    false
}

fn nearest_cell(corner: Pixel) -> Cell {
    let half = Cell::SIZE / 2;
    Cell { column: (corner.x + half) / Cell::SIZE, row: (corner.y + half) / Cell::SIZE }
}
