//! A bot that clears five levels of xchomp, and writes the replay.
//!
//! ```text
//! cargo run --release --example chomp_bot chomp.replay
//! cargo run --release --bin xchomp -- --replay chomp.replay
//! ```
//!
//! A game is a value, so the bot looks ahead on copies of it. At each cell it goes for the nearest
//! dot, unless no way on from there stays alive for long.

use std::collections::{HashSet, VecDeque};
use std::error::Error;

use xclassics_rules::chomp::{Cell, Chomp, Event, Heading, Maze, Phase, Settings};
use xclassics_rules::{Game, Origin, Recording, Replay, Seed, Time};

const LEVELS: u32 = 5;
const CELLS_AHEAD: u32 = 14;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: chomp_bot FILE")?;
    let mut play = Recording::<Chomp>::start(Replay::new(Settings::default(), Seed::FIRST));
    play.credit(Some("Bot".to_owned()), Origin::ChosenSeed);

    while play.game().level() <= LEVELS && !play.game().is_lost() {
        if play.game().phase() == Phase::Playing
            && let Some(heading) =
                choose(play.game()).filter(|&it| it != play.game().player().facing)
        {
            play.press(heading);
        }
        play.step();
    }
    play.finish();

    std::fs::write(path, play.replay().to_string())?;
    let game = play.game();
    println!("{} points, level {}, {} lives", game.score(), game.level(), game.lives());
    if game.is_lost() { Err("the bot lost".into()) } else { Ok(()) }
}

/// Which way to go, or `None` between cells.
fn choose(game: &Chomp) -> Option<Heading> {
    let mut ways = ways_on(game);
    ways.sort_by_key(|&(_, cell)| distance_to_dot(game.maze(), cell));
    let safe = ways.iter().find(|&&(heading, _)| survives(game, heading, CELLS_AHEAD));
    safe.or(ways.first()).map(|&(heading, _)| heading)
}

/// The open neighbours of the player's cell.
fn ways_on(game: &Chomp) -> Vec<(Heading, Cell)> {
    let Some(cell) = game.player().position.aligned() else { return Vec::new() };
    let ways = Heading::ALL.map(|heading| (heading, cell.towards(heading)));
    ways.into_iter().filter(|&(_, next)| game.maze().is_open(next)).collect()
}

/// Whether some path that begins with `heading` is safe for so many cells.
fn survives(game: &Chomp, heading: Heading, cells: u32) -> bool {
    let mut game = game.clone();
    game.press(heading, Time::default());
    loop {
        match game.step() {
            Some(Event::Caught) => return false,
            Some(Event::Cleared) => return true,
            Some(Event::Moved) if game.player().position.aligned().is_some() => break,
            _ => {}
        }
    }
    cells == 0 || ways_on(&game).into_iter().any(|(next, _)| survives(&game, next, cells - 1))
}

fn distance_to_dot(maze: &Maze, from: Cell) -> u32 {
    let mut seen = HashSet::from([from]);
    let mut frontier = VecDeque::from([(from, 0)]);
    while let Some((cell, distance)) = frontier.pop_front() {
        if maze.has_dot(cell) {
            return distance;
        }
        let next = Heading::ALL.map(|heading| cell.towards(heading));
        let fresh = next.into_iter().filter(|&next| maze.is_open(next) && seen.insert(next));
        frontier.extend(fresh.map(|next| (next, distance + 1)));
    }
    u32::MAX
}
