//! tt's screens, as text.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;

use super::ttkeys;
use super::view::grid;
use crate::game::Scoring;
use crate::records::{Entry, Stats};
use crate::session::Opening;
use crate::session::tests::{Rig, SessionWithStore};
use crate::settings::KeyVariable;

fn screen(rig: &Rig<Tt>) -> String {
    grid(&rig.session.view_state()).to_string()
}

/// The well and its floor, from a row down.
fn well(rig: &Rig<Tt>, top: usize) -> Vec<String> {
    screen(rig).lines().take(21).skip(top).map(|line| line[..24].to_owned()).collect()
}

#[test]
fn the_first_screen_is_that_of_1989() {
    let expected = "\
||                    ||  TETRIS FOR TERMINALS
||                    ||
||                    ||  Written by Mike Taylor
||                    ||  Started Fri May 26 1989
||                    ||  Rewritten for X by xclassics
||                    ||
||                    ||  Game level: 0  Game mode: 0
||                    ||
||                    ||  Score:         0      Next:
||                    ||  Pieces:        0
||                    ||  Levels:        0
||                    ||
||                    ||    Use keys:
||                    ||    =========
||                    ||    Move left:   Left or ,
||                    ||    Move right:  Right or /
||                    ||    Rotate:      Up or .
||                    ||    Drop:        Down
||                    ||    Pause:       Space or s or p
||                    ||    Quit:        q
++=== Press a key: ===++    Refresh:     Ctrl-L
                            Escape opens the menu.


";
    assert_eq!(screen(&Rig::new("[tt-x]\nnext = true", Opening::Title)), expected);
}

#[test]
fn the_landing_place_shows_on_the_stack_and_a_pause_hides_both() {
    let mut rig = Rig::new("[tt-x]\nmode = 3\nghost = true", Opening::Title);
    rig.tap("x Down Left");
    rig.wait(800);
    let expected = [
        "||        ....        ||",
        "||        ....        ||",
        "||          [][]      ||",
        "||          [][]      ||",
        "++====================++",
    ];
    assert_eq!(well(&rig, 16), expected);
    rig.tap("space");
    assert_eq!(well(&rig, 19), ["||                    ||", "++====== Paused ======++"]);
    assert!(!screen(&rig).contains("[]"));
}

#[test]
fn the_sweep_wipes_the_last_game_from_the_top_down() {
    let mut rig = Rig::new("[tt-x]\nmode = 3", Opening::Title);
    rig.tap("x Down");
    rig.wait(400);
    rig.tap("q x x");
    rig.wait(18 * 50);
    let expected = ["||====================||", "||          [][]      ||"];
    assert_eq!(well(&rig, 18)[..2], expected);
}

#[test]
fn a_name_reaches_a_listing_cut_short_and_without_control_characters() {
    let name = "\u{1b}[2JZoë with a very long name".to_owned();
    let account = "us".to_owned();
    let stats = Stats { score: 3012, ..Stats::default() };
    assert_eq!(
        (Tt::LISTING.row)(1, &Entry { name, account, stats, date: 1, seed: 1 }),
        "|    1 | ?[2JZoë with a very | us      |  3012 |      0 |      0 |   0 /   0 |"
    );
}

#[test]
fn a_large_score_or_a_wide_name_leaves_its_row_in_line() {
    let row = |name: &str, score: u64| {
        let stats = Stats { score, ..Stats::default() };
        (Tt::LISTING.row)(
            1,
            &Entry { name: name.into(), account: "us".into(), stats, date: 1, seed: 1 },
        )
    };
    let rest = "      0 |      0 |   0 /   0 |";
    assert_eq!(
        row("山田太郎", 99_999),
        format!("|    1 | 山田太郎            | us      | 99999 |{rest}")
    );
    for (score, cell) in [(100_000, "100000 "), (1_234_567, "1234567"), (16_777_215, "16777k ")] {
        assert_eq!(
            row("a", score),
            format!("|    1 | a                   | us      |{cell}|{rest}")
        );
    }
}

#[test]
fn only_a_game_that_entered_the_table_has_a_rank_and_zero_never_does() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 3");
    let mut floor_after = |drops: usize| {
        home.tap("Escape n");
        for _ in 0..drops {
            home.wait(400);
            home.tap("Down");
        }
        home.tap("q");
        well(&home.rig, 20).remove(0)
    };
    let ranked = "++== Score ranks #1 ==++";
    let unranked = "++===== Game over ====++";
    assert_eq!([0, 4, 0, 1].map(&mut floor_after), [unranked, ranked, unranked, unranked]);
}

#[test]
fn the_result_stands_in_the_right_third() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 3");
    for keys in ["x Down Down", "x x x Down"] {
        home.tap(keys);
        home.wait(1000);
        home.tap("q");
    }
    let right = |line: &str| line.get(60..).unwrap_or_default().to_owned();
    let lines = screen(&home.rig)
        .lines()
        .take(21)
        .map(right)
        .filter(|line| !line.is_empty())
        .collect::<Vec<String>>();
    let expected = [
        "Game over",
        "=========",
        "Your score: 4",
        "Your best is 8",
        "0 lines",
        "0 fours",
        "60 pieces a minute",
    ];
    assert_eq!(lines, expected);
    assert!(screen(&home.rig).contains("r reviews. Backspace rewinds. e sends."));
}

#[test]
fn the_first_game_begins_with_no_sweep() {
    let mut rig = Rig::<Tt>::new("", Opening::Title);
    rig.tap("x");
    rig.wait(400);
    assert_eq!(rig.game().piece().origin().row, 0);
}

#[test]
fn the_last_piece_blinks_blank_even_over_squares_like_its_own() {
    let replay = "tt-x replay 1\nseed 5\nlevel -9\nend 99000".parse().unwrap();
    let mut rig = Rig::<Tt>::new("[tt-x]\nghost = true", Opening::Watch(replay));
    while !rig.game().is_lost() {
        rig.wait(1);
    }
    let squares = Vec::from_iter(rig.game().piece().squares().filter(|square| square.row >= 0));
    assert!(squares.iter().any(|&square| rig.game().well().get(square).is_some()));
    for glyph in ["  ", rig.game().piece().kind().glyph()] {
        let rows = well(&rig, 0);
        for square in &squares {
            let column = 2 + 2 * square.column as usize;
            assert_eq!(&rows[square.row as usize][column..column + 2], glyph);
        }
        rig.wait(80);
    }
}

#[test]
fn the_next_piece_has_its_origin_in_row_9_and_stays_at_continue_and_after_the_game() {
    for (set, column) in [(3, 54), (4, 54), (5, 74), (7, 54)] {
        let mut home =
            SessionWithStore::<Tt>::new(&format!("[tt-x]\nnext = true\nlevel = 1\nset = {set}"));
        for _ in 0..60 {
            home.tap("Escape n");
            let piece = home.rig.game().next_piece();
            for keys in ["F2", "x", "q", "x"] {
                home.tap(keys);
                let text = screen(&home.rig);
                let at = |row: i32, column: i32| {
                    text.lines().nth(row as usize)?.get(column as usize..)?.get(..2)
                };
                for square in piece.squares() {
                    let shown = at(9 + square.row, column + 2 * square.column);
                    assert_eq!(shown, Some(piece.kind().glyph()), "{text}");
                }
            }
        }
    }
}

#[test]
fn the_falling_piece_stays_when_the_player_ends_the_game() {
    let mut rig = Rig::<Tt>::new("", Opening::Title);
    rig.tap("x");
    rig.wait(1500);
    let before = well(&rig, 0);
    rig.tap("q");
    assert!(before[..20] == well(&rig, 0)[..20] && before[5] != before[19]);
}

#[test]
fn the_score_page_names_q_whatever_ttkeys_says() {
    for characters in [",/. sq", "qwertyu"] {
        let mut home = SessionWithStore::<Tt>::new("");
        let variable =
            KeyVariable { name: "TTKEYS", text: characters.to_owned(), apply: ttkeys::apply };
        home.rig.preferences().overrule_keys(variable).unwrap();
        home.tap("s");
        assert!(home.page().contains(" quits") && !home.page().contains("(none)"));
        assert_eq!(home.page().contains("q quits"), characters.ends_with('q'));
    }
}
