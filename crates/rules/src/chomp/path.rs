//! Finding a path that survives and eats, by playing copies of the game.
//!
//! The search goes a cell at a time, and keeps the best few routes of each length. It knows no
//! reversal between two cells, other than at once, since nobody could time one.

use std::cmp::Reverse;
use std::task::Poll;

use super::frame::PLAYER_SPEED;
use super::maze::MazeGrid;
use super::{Cell, Chomp, Event, GhostState, Heading, Maze, Phase, Pixel};
use crate::cue::Cueing;
use crate::{Game, Press, Time};

const FRAMES_PER_MOVE: i32 = Cell::SIZE / PLAYER_SPEED;
/// So many moves take four seconds at the usual speed.
const MOVES_SHOWN: usize = 20;
/// More moves are searched than are shown, so that a path does not end in a trap.
const MOVES_SEARCHED: usize = 28;
const ROUTES_KEPT: usize = 96;

// The gains and costs of a move are in the game's points.

/// A move gains no more than this, so that no ghost or fruit is worth a path that is hard to
/// follow.
const MOST_GAIN: u64 = 80;
/// The gain for each move that is left when the level is cleared.
const CLEARED_GAIN: i32 = 20;
const FIRST_REVERSAL_COST: i32 = 10;
const REVERSAL_COST: i32 = 60;
/// A drawn path cannot show a wait.
const STANDING_COST: i32 = 80;
const CLOSE_SHAVE_COST: i32 = 15;
/// A ghost within so many pixels leaves no room for a slip.
const CLOSE_SHAVE: i32 = 24;

/// A way through the maze on which the player is not caught.
///
/// It begins with the next frame, which in an interlude may be that of the next life or level. It
/// ends after about 160 frames, or with the level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The player's position after each frame.
    pub points: Vec<Pixel>,
    /// The keys that follow it: the first way, and then each change.
    pub presses: Vec<Press<Heading>>,
    /// The time once its last frame has been played.
    pub end: Time,
}

impl Path {
    pub(super) fn find(game: &Chomp) -> Option<Self> {
        let mut game = game.clone();
        while !matches!(game.phase, Phase::Poised | Phase::Playing) {
            if game.is_lost() || game.step() == Some(Event::Caught) {
                return None;
            }
        }
        let mut search = PathSearch::new(game);
        loop {
            if let Poll::Ready(path) = search.advance() {
                return path;
            }
        }
    }

    /// The path of `route`, which begins in `game`.
    fn along(route: &Route, mut game: Chomp) -> Self {
        let mut points = Vec::new();
        let mut presses = Vec::new();
        for &key in &route.keys[..route.moves.min(MOVES_SHOWN)] {
            presses.push(Press { time: Time(game.frames_begun), key });
            game.play_move(key, |point| points.push(point));
        }
        presses.dedup_by_key(|press| press.key);
        Self { points, presses, end: Time(game.frames_begun) }
    }

    /// Goes on with a path that begins where this one ends.
    pub(super) fn append(&mut self, next: Self) {
        self.points.extend(next.points);
        self.presses.extend(next.presses);
        self.presses.dedup_by_key(|press| press.key);
        self.end = next.end;
    }
}

impl Chomp {
    /// Plays through any interlude to the end of a frame. With no frame left, the player is caught.
    pub(super) fn play_frame(&mut self) -> Event {
        while !self.is_lost() {
            if let Some(event) = self.step() {
                return event;
            }
        }
        Event::Caught
    }

    /// Goes to the next cell, or stands at a wall for as long, and shows `visit` each position.
    fn play_move(&mut self, key: Heading, mut visit: impl FnMut(Pixel)) -> Event {
        let from = self.player.position;
        self.pressed = Some(key);
        for _ in 0..FRAMES_PER_MOVE {
            let event = self.play_frame();
            let at = self.player.position;
            visit(at);
            if event != Event::Moved || (at != from && at.aligned().is_some()) {
                return event;
            }
        }
        Event::Moved
    }

    /// What it costs a person to follow `key` from here, or `None` if the key does nothing new.
    fn effort(&self, key: Heading, reversal_cost: i32) -> Option<i32> {
        let facing = self.player.facing;
        let cell = self.player.position.aligned();
        let is_open = |way: Heading| match cell {
            Some(cell) => self.maze.is_open(cell.towards(way)),
            None => way == facing || way == facing.reversed(),
        };
        if !is_open(key) {
            return (key == facing).then_some(STANDING_COST);
        }
        let is_dead_end = || Heading::ALL.into_iter().all(|way| way == key || !is_open(way));
        if key == facing.reversed() && !is_dead_end() { Some(reversal_cost) } else { Some(0) }
    }

    fn is_close_shave(&self) -> bool {
        let player = self.player.position;
        self.ghosts.iter().any(|ghost| {
            let at = ghost.position();
            ghost.state() == GhostState::Chasing
                && (at.x - player.x).abs() + (at.y - player.y).abs() <= CLOSE_SHAVE
        })
    }
}

/// Some moves, and the game after them.
#[derive(Clone, Debug)]
struct Route {
    game: Chomp,
    keys: [Heading; MOVES_SEARCHED],
    moves: usize,
    worth: i32,
}

/// Sooner counts for more, or else every path could put off its dots.
fn weight(moves: usize) -> i32 {
    (2 * MOVES_SEARCHED - moves) as i32
}

impl Route {
    /// This route with one more move, if the player survives it.
    fn extended(&self, key: Heading) -> Option<Box<Self>> {
        let reversal_cost = if self.moves == 0 { FIRST_REVERSAL_COST } else { REVERSAL_COST };
        let effort = self.game.effort(key, reversal_cost)?;
        let mut route = Box::new(self.clone());
        let event = route.game.play_move(key, |_| {});
        if event == Event::Caught {
            return None;
        }
        // Cues that were left would be cloned with every longer route.
        route.game.take_cues();
        let gain = (route.game.score - self.game.score).min(MOST_GAIN) as i32;
        let risk = if route.game.is_close_shave() { CLOSE_SHAVE_COST } else { 0 };
        route.keys[self.moves] = key;
        route.moves += 1;
        route.worth += (gain - effort - risk) * weight(self.moves);
        if event == Event::Cleared {
            route.worth += CLEARED_GAIN * (route.moves..MOVES_SEARCHED).map(weight).sum::<i32>();
        }
        Some(route)
    }

    fn cell(&self) -> Cell {
        self.game.player.position.aligned().unwrap_or(Maze::START)
    }
}

/// The search for a path, a move at a time.
#[derive(Clone, Debug)]
pub(super) struct PathSearch {
    game: Chomp,
    to_dots: MazeGrid<Option<u16>>,
    moves: usize,
    routes: Routes,
    /// The routes that have cleared the level.
    finished: Routes,
}

/// A route holds a whole game, so it is boxed to be sorted quickly.
type Routes = Vec<Box<Route>>;

impl PathSearch {
    /// A search from `game`, whose next step is a frame.
    pub(super) fn new(game: Chomp) -> Self {
        let dots = Maze::cells().filter(|&cell| game.maze.has_dot(cell));
        let to_dots = game.maze.distances_from_any(dots);
        let start = Route { game: game.clone(), keys: [Heading::Left; _], moves: 0, worth: 0 };
        Self { game, to_dots, moves: 0, routes: vec![Box::new(start)], finished: Vec::new() }
    }

    /// Searches one move further. The result is `None` if nothing survives.
    pub(super) fn advance(&mut self) -> Poll<Option<Path>> {
        if self.moves < MOVES_SEARCHED && !self.routes.is_empty() {
            self.extend_routes();
            return Poll::Pending;
        }
        let best = self.routes.iter().chain(&self.finished).max_by_key(|route| self.promise(route));
        Poll::Ready(best.map(|route| Path::along(route, self.game.clone())))
    }

    fn extend_routes(&mut self) {
        let mut longer = Vec::new();
        for route in self.routes.drain(..) {
            for key in Heading::ALL {
                match route.extended(key) {
                    Some(next) if next.game.phase == Phase::Cleared => self.finished.push(next),
                    Some(next) => longer.push(next),
                    None => {}
                }
            }
        }
        longer.sort_by_cached_key(|route| Reverse(self.promise(route)));
        self.routes = spread_over_cells(longer).take(ROUTES_KEPT).collect();
        self.moves += 1;
    }

    /// The distance to a dot decides only between routes that eat the same, such as nothing.
    fn promise(&self, route: &Route) -> i32 {
        let distance = self.to_dots.get(route.cell()).flatten().unwrap_or_default();
        route.worth - i32::from(distance)
    }
}

/// Puts each cell's best route before any cell's second, lest all walk into one trap.
fn spread_over_cells(
    best_first: impl IntoIterator<Item = Box<Route>>,
) -> impl Iterator<Item = Box<Route>> {
    let mut arrivals = MazeGrid::filled(0_usize);
    let mut ranked = Vec::new();
    for route in best_first {
        let rank = arrivals.get(route.cell()).unwrap_or_default();
        arrivals.set(route.cell(), rank + 1);
        ranked.push((rank, route));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, route)| route)
}
