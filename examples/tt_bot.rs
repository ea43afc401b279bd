//! A bot that passes 3,000 points in tt, and writes the replay.
//!
//! ```text
//! cargo run --release --example tt_bot tt.replay
//! cargo run --release --bin tt-x -- --replay tt.replay
//! ```
//!
//! For each piece it tries every turn and column on a copy of the well, and takes the one that
//! leaves the stack lowest, smoothest and with the fewest holes.

use std::error::Error;
use std::iter::repeat_n;
use std::time::Duration;

use xclassics_rules::tt::{Key, Piece, Settings, Square, Tt, Well};
use xclassics_rules::{Game, Origin, Recording, Replay, Seed};

const GOAL: u64 = 3000;
/// A human pace, for the sake of whoever watches.
const BETWEEN_KEYS: Duration = Duration::from_millis(110);

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: tt_bot FILE")?;
    let mut play = Recording::<Tt>::start(Replay::new(Settings::default(), Seed::FIRST));
    play.credit(Some("Bot".to_owned()), Origin::ChosenSeed);

    while play.game().score() <= GOAL && !play.game().is_lost() {
        if !play.game().takes_keys() {
            play.step();
            continue;
        }
        let placed = play.game().pieces();
        for key in best_keys(play.game()) {
            play.advance_to(play.clock() + BETWEEN_KEYS);
            play.press(key);
        }
        while play.game().pieces() == placed {
            play.step();
        }
    }
    play.finish();

    std::fs::write(path, play.replay().to_string())?;
    let game = play.game();
    println!("{} points, {} pieces, {} lines", game.score(), game.pieces(), game.lines());
    if game.is_lost() { Err("the bot lost".into()) } else { Ok(()) }
}

fn best_keys(game: &Tt) -> Vec<Key> {
    let well = game.well();
    let rotation = game.settings().rotation();
    let turned = std::iter::successors(Some(game.piece()), |piece| Some(piece.turned(rotation)));
    let shifts = -well.width()..well.width();
    let moves = turned.zip(0..4).flat_map(|(piece, turns)| {
        let fitting = shifts.clone().filter(move |&shift| well.fits(piece.shifted(shift)));
        fitting.map(move |shift| (cost(well, piece.shifted(shift)), turns, shift))
    });
    let (_, turns, shift) = moves.min().unwrap_or_default();
    let sideways =
        repeat_n(if shift < 0 { Key::Left } else { Key::Right }, shift.unsigned_abs() as usize);
    repeat_n(Key::Rotate, turns).chain(sideways).chain([Key::Drop]).collect()
}

/// How bad the well is once `piece` has been dropped.
fn cost(well: &Well, piece: Piece) -> i32 {
    let mut after = well.clone();
    after.lock(well.landing(piece));
    let mut heights = Vec::new();
    let mut holes = 0;
    for column in 0..after.width() {
        let is_filled = |row: &i32| after.get(Square { row: *row, column }).is_some();
        let top = (0..Well::DEPTH).find(is_filled).unwrap_or(Well::DEPTH);
        holes += (top..Well::DEPTH).filter(|row| !is_filled(row)).count() as i32;
        heights.push(Well::DEPTH - top);
    }
    let roughness: i32 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    3 * heights.iter().sum::<i32>() + 6 * holes + roughness
}
