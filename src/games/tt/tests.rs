//! tt's screens, as text.

use xclassics_rules::tt::Tt;

use super::view::grid;
use crate::model::scores::{Entry, Stats};
use crate::model::scoring::Scoring;
use crate::shell::Opening;
use crate::shell::rig::Rig;

fn screen(rig: &Rig<Tt>) -> String {
    grid(&rig.shell.showing()).to_string()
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
||                    ||  A game by Mike Taylor,
||                    ||  who began it on 26 May 1989.
||                    ||  Rewritten for X by xclassics.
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
||                    ||    Pause:       Space or s
||                    ||    Quit:        q
++=== Press a key: ===++    Refresh:     Ctrl-L
                            F1 shows all the keys.


";
    assert_eq!(screen(&Rig::new("[tt-x]\nnext = true", Opening::Title)), expected);
}

#[test]
fn the_landing_place_shows_on_the_stack_and_a_pause_hides_both() {
    let mut rig = Rig::new("[tt-x]\nmode = 3\nghost = true", Opening::Title);
    rig.tap("x x Down Left");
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
    rig.tap("x x Down");
    rig.wait(400);
    rig.tap("q x x");
    rig.wait(18 * 50);
    let expected = ["||====================||", "||          [][]      ||"];
    assert_eq!(well(&rig, 18)[..2], expected);
}

#[test]
fn a_name_reaches_a_listing_cut_short_and_without_control_characters() {
    let (name, account) = ("\u{1b}[2JZoë with a very long name".to_owned(), "us".to_owned());
    let stats = Stats { score: 3012, ..Stats::default() };
    assert_eq!(
        (Tt::LISTING.row)(1, &Entry { name, account, stats, date: 1, seed: 1 }),
        "|    1 | ?[2JZoë with a very | us      |  3012 |      0 |      0 |   0 /   0 |"
    );
}
