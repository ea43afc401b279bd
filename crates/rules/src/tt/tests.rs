//! The rules of tt, one by one.

use std::time::Duration;

use super::*;
use crate::{Recording, Replay};

const MS: Duration = Duration::from_millis(1);

fn start(settings: Settings) -> Recording<Tt> {
    Recording::start(Replay::new(settings, Seed::FIRST))
}

/// A game whose first piece has just reached row 0.
fn in_view() -> Recording<Tt> {
    let mut play = start(Settings::default());
    play.advance_to(400 * MS);
    play
}

pub(super) fn piece(glyph: &str, orientation: usize, row: i32, column: i32) -> Piece {
    let kind = PieceSet::Four.kinds().find(|kind| kind.glyph() == glyph).unwrap();
    Piece { kind, orientation, origin: Square { row, column } }
}

/// A well with a square for each `#`, and the first line of the drawing in row `top`.
pub(super) fn well(top: i32, drawing: &[&str]) -> Well {
    static ONE_SQUARE: Kind = Kind::new("##", 0, [&[(0, 0)]; 4]);
    let mut well = Well::new(PieceSet::Four);
    for (line, row) in drawing.iter().zip(top..) {
        for (_, column) in line.chars().zip(0..).filter(|&(mark, _)| mark == '#') {
            well.lock(Piece { kind: &ONE_SQUARE, orientation: 0, origin: Square { row, column } });
        }
    }
    well
}

pub(super) fn game_with(well: Well, piece: Piece) -> Tt {
    Tt { well, piece, ..Tt::new(&Settings::default(), Seed::FIRST) }
}

fn upright_bar(row: i32, column: i32) -> Piece {
    let mut bars = (0..4).map(|orientation| piece("<>", orientation, row, column));
    bars.find(|bar| bar.squares().all(|square| square.column == column)).unwrap()
}

#[test]
fn a_piece_enters_above_the_middle_and_falls_a_row_every_200_ms() {
    let mut play = start(Settings::default());
    let rows = [0, 199, 200, 400].map(|time| {
        play.advance_to(time * MS);
        play.game().piece.origin.row
    });
    assert_eq!((rows, play.game().piece.origin.column), ([-2, -2, -1, 0], 5));
}

#[test]
fn keys_wait_until_the_piece_is_in_view() {
    let mut play = start(Settings::default());
    play.press(Key::Left);
    play.advance_to(399 * MS);
    assert_eq!(play.game().piece.origin.column, 5);
    play.advance_to(400 * MS);
    assert_eq!(play.game().piece.origin.column, 4);
}

#[test]
fn a_row_takes_four_keys_and_the_fifth_waits_for_the_next() {
    let mut play = in_view();
    for key in [Key::Left, Key::Right, Key::Left, Key::Right, Key::Left] {
        play.press(key);
    }
    assert_eq!(play.game().piece.origin, Square { row: 0, column: 5 });
    play.step();
    assert_eq!(play.game().piece.origin, Square { row: 1, column: 4 });
}

#[test]
fn a_key_that_moves_nothing_still_sets_the_timer_again() {
    let mut game = game_with(well(0, &[]), upright_bar(5, 0));
    game.press(Key::Left, Time(150));
    assert_eq!((game.piece, game.next_step()), (upright_bar(5, 0), Some(350 * MS)));
}

#[test]
fn a_turn_is_never_nudged_away_from_a_wall() {
    let mut game = game_with(well(0, &[]), upright_bar(5, 0));
    game.press(Key::Rotate, Time(0));
    assert_eq!(game.piece, upright_bar(5, 0));
}

#[test]
fn clockwise_takes_the_previous_orientation() {
    let turned = [Rotation::Anticlockwise, Rotation::Clockwise]
        .map(|rotation| piece("##", 0, 5, 5).turned(rotation).orientation);
    assert_eq!(turned, [1, 3]);
}

#[test]
fn a_drop_scores_the_piece_and_ten_a_line_and_nothing_for_the_height() {
    let stack = well(17, &[" #        ", " #########", " #########"]);
    let mut game = game_with(stack, upright_bar(2, 0));
    game.press(Key::Drop, Time(0));
    assert_eq!((game.score, game.lines, game.pieces), (2 + 20, 2, 1));
    assert!(game.well.to_string().ends_with("|<>                  |\n|<>##                |\n"));
}

#[test]
fn squares_in_the_hidden_rows_do_not_come_down() {
    let mut stack = well(-1, &["#         ", "#         ", "", "", "######### "]);
    assert_eq!(stack.lock(upright_bar(2, 9)), 1);
    let filled = [-1, 0, 1].map(|row| stack.get(Square { row, column: 0 }).is_some());
    assert_eq!(filled, [true, false, true]);
}

#[test]
fn each_piece_takes_a_tenth_of_a_millisecond_off_the_fall_time() {
    let mut play = in_view();
    play.press(Key::Drop);
    assert_eq!(play.game().next_step(), Some(Duration::from_micros(599_900)));
}

#[test]
fn free_pieces_land_in_no_time_and_score() {
    for level in [-5, 5] {
        let play = start(Settings::default().with_level(level).unwrap());
        assert_eq!((play.game().pieces, play.clock()), (5, Duration::ZERO));
        assert!(play.game().score >= 5);
    }
}

#[test]
fn the_cheat_ends_the_game_in_an_instant_and_the_last_piece_blinks_nine_times() {
    let mut play = in_view();
    play.press(Key::Cheat);
    play.advance_to(400 * MS);
    assert!(play.game().cheated() && play.game().is_lost());
    let mut dark = 0;
    while play.game().next_step().is_some() {
        dark += u32::from(play.game().is_blinked_out());
        play.step();
    }
    assert_eq!((dark, play.clock()), (9, (400 + 9 * 160) * MS));
    assert!(!play.game().is_blinked_out());
}

/// The first and the `end` line of a trace, for squares alone.
fn traced(keys: &str) -> [String; 2] {
    let mut trace = Vec::new();
    format!("tt-x replay 1\nmode 3\n{keys}")
        .parse::<Replay<Tt>>()
        .unwrap()
        .trace(&mut trace)
        .unwrap();
    let trace = String::from_utf8(trace).unwrap();
    ["", "end"].map(|start| trace.lines().find(|line| line.starts_with(start)).unwrap().to_owned())
}

#[test]
fn the_timer_comes_before_a_key_of_the_same_instant_and_both_before_the_end() {
    let locks_at_4200 = "end quit time=4200000 score=4 pieces=1 lines=0";
    assert_eq!(traced("end 4200")[1], locks_at_4200);
    assert!(traced("4200 left\nend 4200")[0].ends_with(" 18 5 4 0"));
    assert!(traced("4199 left\nend 4399")[0].ends_with(" 18 4 4 0"));
    assert!(traced("900 drop\nend 900")[1].ends_with("pieces=1 lines=0"));
}

#[test]
fn with_no_fall_time_only_a_key_that_was_waiting_is_taken() {
    assert!(traced("399 cheat\n399 left\nend 400")[0].ends_with(" 18 4 4 0"));
    let [first, end] = traced("400 cheat\n400 left\nend 400");
    assert!(first.ends_with(" 18 5 4 0") && end.starts_with("end full time=400000"));
}

#[test]
fn a_mode_that_leaves_no_piece_is_refused_with_the_reason() {
    let error = Settings::new(PieceSet::Three, 3).unwrap_err().to_string();
    assert_eq!(error, "mode 3 leaves no piece: it takes out the last 6, and set 3 has 6");
    assert_eq!(
        [3, 4].map(|mode| Settings::new(PieceSet::Four, mode).unwrap().kinds_in_play()),
        [1, 1]
    );
    assert_eq!(PieceSet::ALL.map(Settings::last_mode), [2, 4, 8, 6]);
}

#[test]
fn no_two_kinds_of_a_set_share_a_glyph() {
    for (set, count) in PieceSet::ALL.into_iter().zip([6, 7, 18, 13]) {
        let glyphs: std::collections::HashSet<&str> = set.kinds().map(Kind::glyph).collect();
        assert_eq!(glyphs.len(), count);
    }
}

/// A game of one minute in which the hints are followed, so that the well never fills.
fn minute_of_good_play() -> Recording<Tt> {
    let mut play = start(Settings::default().with_minutes(1).unwrap());
    while !play.game().is_lost() {
        let pieces = play.game().pieces();
        for press in crate::Coach::hint(play.game(), true).unwrap().keys {
            play.advance_to(MS * press.time.0);
            play.press(press.key);
        }
        while play.game().pieces() == pieces && !play.game().is_lost() {
            play.step();
        }
    }
    play
}

#[test]
fn the_clock_ends_a_timed_game_on_the_minute_and_its_replay_ends_alike() {
    let play = minute_of_good_play();
    let game = play.game();
    assert_eq!((game.ending(), game.lost_at()), (Some(Ending::TimeUp), Some(60_000 * MS)));
    assert!(game.lines() > 0);

    let text = play.replay().to_string();
    assert!(text.starts_with("tt-x replay 3\n") && text.contains("\nminutes 1\n"), "{text}");
    let mut playback = crate::Playback::<Tt>::new(text.parse().unwrap());
    playback.finish();
    assert_eq!((playback.game().score(), playback.game().ending()), (game.score(), game.ending()));
}

#[test]
fn a_time_limit_changes_nothing_before_it_and_no_key_counts_from_then_on() {
    let timed = minute_of_good_play();
    let mut replay = timed.replay().clone();
    replay.settings = Settings::default();
    let mut endless = Recording::at(replay, 59_999 * MS);
    assert_eq!(endless.game().well(), timed.game().well());
    endless.advance_to(60_000 * MS);
    assert!(!endless.game().is_lost());

    let mut late = timed.clone();
    late.press(Key::Drop);
    assert_eq!(late.game().score(), timed.game().score());
}

#[test]
fn a_timed_game_can_still_fill_its_well() {
    let mut play = start(Settings::default().with_minutes(3).unwrap());
    play.advance_to(180_000 * MS);
    assert_eq!(play.game().ending(), Some(Ending::Full));
}
