//! The coach's quick copies of the rules against the rules themselves, and its words.

use std::time::Duration;

use super::kinds::ORIENTATIONS;
use super::placement::{Places, Timing};
use super::room::Room;
use super::stack::Stack;
use super::tests::{game_with, piece, well};
use super::yardstick::Yardstick;
use super::*;
use crate::Coach;

/// Games whose wells have overhangs and holes, up to the hidden rows.
fn untidy_games(set: PieceSet) -> impl Iterator<Item = Tt> {
    (0..=20).step_by(4).map(move |level| {
        let settings = Settings::new(set, 0).unwrap().with_level(level).unwrap();
        Tt::new(&settings, Seed::FIRST).past_free_pieces()
    })
}

/// A well with a square for each `#`, and the last line of the drawing on the floor.
fn floor(drawing: &[&str]) -> Well {
    well(Well::DEPTH - drawing.len() as i32, drawing)
}

/// The piece of the usual set that covers each `mark` of a drawing on the floor.
fn marked(drawing: &[&str], mark: char) -> Piece {
    let mut squares = Vec::new();
    for (line, row) in drawing.iter().zip(Well::DEPTH - drawing.len() as i32..) {
        for (_, column) in line.chars().zip(0..).filter(|&(it, _)| it == mark) {
            squares.push(Square { row, column });
        }
    }
    let mut pieces = PieceSet::Four.kinds().flat_map(everywhere);
    pieces.find(|piece| piece.squares().all(|square| squares.contains(&square))).unwrap()
}

/// A kind of piece in each orientation, on each square in and around the widest well.
fn everywhere(kind: &'static Kind) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for orientation in 0..ORIENTATIONS {
        for row in -4..Well::DEPTH + 3 {
            for column in -3..18 {
                pieces.push(Piece { kind, orientation, origin: Square { row, column } });
            }
        }
    }
    pieces
}

/// What is wrong with the `x`s, where the `o`s are better.
fn words_against(drawing: &[&str]) -> String {
    let before = Stack::of(&floor(drawing));
    Mistake::compared(&before, marked(drawing, 'x'), marked(drawing, 'o')).to_string()
}

fn words_for(drawing: &[&str]) -> String {
    let place = marked(drawing, 'o');
    let entering = Piece { origin: Square { row: ENTRY_ROW, column: 5 }, ..place };
    let game = game_with(floor(drawing), entering);
    game.merit_of(&Placement { piece: place, keys: Vec::new() }).to_string()
}

#[test]
fn every_piece_fits_and_locks_in_a_stack_just_as_in_its_well() {
    for set in PieceSet::ALL {
        for game in untidy_games(set) {
            let stack = Stack::of(&game.well);
            for kind in set.kinds() {
                let room = Room::new(&stack, kind);
                for piece in everywhere(kind) {
                    assert_eq!(room.fits(piece), game.well.fits(piece), "{piece:?}");
                    if room.fits(piece) && room.landing(piece) == piece {
                        let mut well = game.well.clone();
                        let mut stack = stack;
                        assert_eq!(stack.lock(piece), well.lock(piece));
                        assert_eq!(stack, Stack::of(&well));
                    }
                }
            }
        }
    }
}

#[test]
fn the_keys_of_every_place_lead_there_in_the_real_game() {
    let mut timings = Vec::new();
    let beside_an_overhang = game_with(floor(&["####......", "##........"]), piece("<>", 1, 9, 5));
    for untouched in PieceSet::ALL.into_iter().flat_map(untidy_games).chain([beside_an_overhang]) {
        for typed in [&[][..], &[Key::Left; 5], &[Key::Rotate, Key::Right]] {
            let mut game = untouched.clone();
            for &key in typed {
                game.press(key, Time(0));
            }
            let places = Places::find(&game, &Stack::of(&game.well));
            for &place in places.all() {
                assert_eq!(lock_with(game.clone(), &places.placement(place)), place.piece);
                timings.push(place.timing);
            }
        }
    }
    assert!([Timing::AtOnce, Timing::Late, Timing::Split].iter().all(|it| timings.contains(it)));
}

fn lock_with(mut game: Tt, placement: &Placement) -> Piece {
    let mut keys = placement.keys.iter().peekable();
    loop {
        let step = game.next_step().unwrap();
        let locked = match keys.next_if(|press| Duration::from_millis(press.time.0.into()) < step) {
            Some(press) => game.press(press.key, press.time),
            None => game.step(),
        };
        if let Some(Locked(piece)) = locked {
            assert_eq!(keys.next(), None);
            assert!(placement.keys.is_empty() || game.waiting.is_empty());
            return piece;
        }
    }
}

#[test]
fn a_slide_at_the_last_instant_is_never_asked_for_but_loses_nothing() {
    let drawing = ["####......", "##oooo...."];
    let game = game_with(floor(&drawing), piece("<>", 1, ENTRY_ROW, 5));
    let slide = marked(&drawing, 'o');
    assert!(game.hint(false).unwrap().piece.covers_the_same(slide));

    let yardstick = Yardstick::of(&game).unwrap();
    let keys = &yardstick.answer.keys;
    assert!(!yardstick.answer.piece.covers_the_same(slide));
    assert!(keys.iter().all(|key| key.time == Time(199)));
    assert_eq!((yardstick.loss(slide), yardstick.loss(yardstick.answer.piece)), (0, 0));
}

#[test]
fn a_mistake_is_named_for_its_weightiest_fault() {
    assert_eq!(words_against(&["xx........", "xx......oo", "#.......oo"]), "covers a hole");
    assert_eq!(words_against(&["xxxx......", "#..#..oooo"]), "covers two holes");
    assert_eq!(words_against(&["xxxx......", "######oooo"]), "misses a line");
    assert_eq!(
        words_against(&["xx........", "xx........", "########oo", "########oo"]),
        "misses two lines"
    );
    assert_eq!(
        words_against(&["ox........", "ox........", "ox........", "ox........"]),
        "leaves a deep gap"
    );
    assert_eq!(words_against(&[".xx.....oo", ".xx.....oo"]), "leaves a narrow gap");
    assert_eq!(
        words_against(&["xx........", "xx........", "##oo......", "##oo......"]),
        "builds the stack up"
    );
    assert_eq!(words_against(&["oo..xx....", "oo..xx...."]), "leaves the stack uneven");

    let mut tower = vec!["....xx....", "....xx...."];
    tower.extend(["....##...."; 14]);
    tower.extend(["oo..##....", "oo..##...."]);
    assert_eq!(words_against(&tower), "crowds the top of the well");
}

#[test]
fn holes_that_were_there_before_or_open_with_a_line_are_not_counted() {
    assert_eq!(words_against(&["xxxx......", "###...oooo", "#.#.######"]), "covers two holes");
    let drawing = ["######xxxx", "#######.##"];
    assert_eq!(Stack::of(&floor(&drawing)).holes_made_by(marked(&drawing, 'x')), 0);
}

#[test]
fn a_merit_is_the_best_thing_that_is_true() {
    assert_eq!(words_for(&["########oo", "########oo"]), "clears two lines");
    assert_eq!(words_for(&["####......", "##oooo...."]), "fills two holes");
    assert_eq!(
        words_for(&["o.........", "o##.......", "o##.......", "o##......."]),
        "fills a deep gap"
    );
    assert_eq!(words_for(&["oooo......"]), "leaves no hole");
    assert_eq!(words_for(&["##........", ".#oooo...."]), "makes no new hole");
    assert_eq!(words_for(&["#.oo......", "#oo......."]), "keeps the stack low");
    assert_eq!(words_for(&[".oo.......", "oo........"]), "makes the fewest holes");
}
