//! Whole games, from the first screen to the end and again.

use xclassics_harness::{Image, Manager, Signal};
use xclassics_screen::Rect;

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{
    CONFIG, Rig, SAFE_MAZE, figure_after, keys_of, listed, picture, project_file, row_of, well,
};

const SMALL_MAZE: &str = include_str!("../mazes/small.txt");

#[test]
fn xchomp_plays_from_the_title_to_game_over_and_again() {
    let rig = Rig::under(Manager::Openbox);
    let play = rig.open(Chomp, "1000");
    play.see("Jerry J. Shekhel");
    play.begin().see("READY!");
    let score = Chomp.score(&play.see("GAME OVER")).unwrap();
    play.see(&format!("Game over: {score:06}"));
    play.see("Practice: frame time 1000");
    play.begin().see("READY!");
    play.window.quit_with("space q").cleanly();
    assert_eq!(listed(Chomp, &rig.home, ""), []);
}

#[test]
fn the_player_eats_a_ghost_and_clears_a_level() {
    let rig = Rig::new();
    rig.home.write("small", SMALL_MAZE);
    let play = rig.open(Chomp, "--mazes small --seed 1");
    let value = picture("values", Rect::new(16, 0, 16, 16));
    let strawberry = picture("symbols", Rect::new(16, 0, 16, 16));
    play.begin().tap("Up");
    play.window.wait_to_show("200 for a ghost", |image| image.find(&value).is_some());
    play.tap("Right");
    play.window.wait_to_show("the second level", |image| image.find(&strawberry).is_some());
}

#[test]
fn the_1990_maze_c_gives_the_same_game_as_the_built_in_mazes() {
    let rig = Rig::new();
    let mut command = Chomp.command(&rig.home, "--scale 1 --record r --mazes");
    let play = rig.open_with(Chomp, command.arg(project_file("tests/formats/maze.c")));
    play.begin();
    play.window.quit_with("space r q").cleanly();
    assert!(!rig.home.read("r").contains("maze"));

    rig.home.write("safe", SAFE_MAZE);
    let play = rig.open(Chomp, "--record r --mazes safe");
    play.begin();
    play.window.quit_with("space r q").cleanly();
    assert!(
        rig.home
            .read("r")
            .contains(&format!("maze\n{}", &SAFE_MAZE[SAFE_MAZE.find('#').unwrap()..]))
    );
}

#[test]
fn a_stopped_process_comes_back_paused() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let play = rig.open(game, "");
        play.begin();
        play.window.process.suspend();
        // The stall is the thing under test, not a wait for something.
        std::thread::sleep(std::time::Duration::from_millis(600));
        play.window.process.signal(Signal::CONT);
        play.see_paused();
    }
}

#[test]
fn each_game_gets_a_fresh_seed_unless_one_is_chosen() {
    let rig = Rig::new();
    let seed = |arguments: &str| {
        let play = rig.open(Tt, &format!("--record r {arguments}"));
        play.begin();
        assert!(play.window.quit_with("q q").status.success());
        rig.home.read("r").lines().nth(1).unwrap().to_owned()
    };
    assert_ne!(seed(""), seed(""));
    assert_eq!(seed("--seed 42"), "seed 42");
}

#[test]
fn tt_x_has_the_1989_screen() {
    let rig = Rig::new();
    let image = rig.open(Tt, "-l-3 -m1 -N").see_whole_first_screen();
    let expected = [
        (0, "||                    ||  TETRIS FOR TERMINALS"),
        (2, "||                    ||  Written by Mike Taylor"),
        (6, "||                    ||  Game level: -3  Game mode: 1"),
        (8, "||                    ||  Score:         0      Next:"),
        (14, "||                    ||    Move left:   Left or ,"),
        (20, "++=== Press a key: ===++    Refresh:     Ctrl-L"),
        (21, "   Tab chooses a style. Today's challenge is waiting. Escape opens the menu."),
    ];
    for (row, text) in expected {
        assert_eq!(row_of(&image, row).trim_end(), text);
    }
}

#[test]
fn every_set_can_be_played_lost_and_played_again() {
    let rig = Rig::new();
    for set in [3, 4, 5, 7] {
        let play = rig.open(Tt, &format!("-{set} --name set{set}"));
        play.begin().tap(&"Down ".repeat(30));
        let score = Tt.score(&play.see("Score ranks #1")).unwrap();
        play.tap("x").see("Again?");
        play.tap("y y");
        play.window.wait_to_show("a new game", |image| Tt.score(image) == Some(0));
        play.window.quit_with("q n").cleanly();
        assert_eq!(listed(Tt, &rig.home, &format!("-{set}")), [(format!("set{set}"), score)]);
    }
}

#[test]
fn five_squares_clear_two_lines_even_with_a_pause_right_after_the_drop() {
    let rig = Rig::new();
    // Mode 3 leaves only the square, and keys wait for their piece.
    let play = rig.open(Tt, "-m3 -g");
    play.begin().see("....");
    play.tap("Left Left Left Left Left Down comma comma comma Down");
    play.tap("Left Down slash Down Right Right Right");
    play.window.wait_to_show("the last square", |image| well(image)[19] == "[][][][][][][][]....");
    let paused = play.tap("Down space").see_paused();
    assert_eq!((Tt.score(&paused), figure_after(&paused, 10, "Levels:")), (Some(40), Some(2)));
}

#[test]
fn a_pause_hides_the_well_and_the_next_piece() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-m3 -N");
    play.score_and_pause();
    assert!(!Tt.shows(&play.see_paused(), "[]"));
    play.tap("s").see("[][]");
}

#[test]
fn free_pieces_wait_for_a_key() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-l5 -b --record r");
    play.see_first_screen();
    let image = play.tap("x").see(" Continue ");
    assert_eq!(figure_after(&image, 9, "Pieces:"), Some(5));
    play.window.quit_with("Left Right q q").cleanly();
    assert!(rig.home.read("r").contains("level 5\nmode 0\nrotation clockwise\n"));
    assert_eq!(keys_of(&rig.home.read("r")), "right");
}

#[test]
fn the_cheat_ends_the_game_with_the_well_on_show_and_no_score() {
    let rig = Rig::new();
    let play = rig.open_with(Tt, Tt.command(&rig.home, "--scale 1").env("TTKEYS", ",/. sq"));
    play.see("Drop:        Space or Down");
    play.begin().tap("z space Shift_L+z");
    let image = play.see("Practice");
    assert!(well(&image)[1..].iter().filter(|row| !row.trim().is_empty()).count() > 17);
    assert_eq!(listed(Tt, &rig.home, ""), []);
}

#[test]
fn a_flag_beats_the_games_own_variables_which_beat_the_file_which_beats_name() {
    let rig = Rig::new();
    rig.home
        .write(CONFIG, "name = 'file'\n[tt-x]\nlevel = -1\nnext = true\n[tt-x.keys]\nleft = 'a'");
    let variables = [("NAME", "name"), ("TTNAME", "ttname"), ("TTKEYS", "j")];
    let cases = [
        (0, "", "file", "level: -1", "left:   a "),
        (1, "", "file", "Next:", "left:   a "),
        (3, "-l-2", "ttname", "level: -2", "left:   j "),
        (3, "--name flag", "flag", "level: -1", "left:   j "),
    ];
    for (count, flags, name, option, key) in cases {
        let mut command = Tt.command(&rig.home, &format!("--scale 1 --record r {flags}"));
        let play = rig.open_with(Tt, command.envs(variables.into_iter().take(count)));
        let shows_all = |image: &Image| Tt.shows(image, option) && Tt.shows(image, key);
        play.window.wait_to_show(option, shows_all);
        play.window.quit_with("x q q").cleanly();
        assert!(rig.home.read("r").contains(&format!("player {name}\n")), "{name}");
    }
}

#[test]
fn a_fault_in_the_settings_is_shown_with_its_line_and_the_other_settings_hold() {
    let rig = Rig::new();
    let settings = "theme = 'dark'\n[xchomp.keys]\nleft = 'Lefft'\n";
    rig.home.write(CONFIG, settings);
    for game in Game::BOTH {
        let play = rig.open(game, "");
        let image = play.see("config.toml: line 3: unknown key name");
        let black = image.pixels().iter().filter(|colour| colour.0 == 0).count();
        assert!(black > image.pixels().len() / 2, "it is dark");
        play.window.quit_with("q").saying(0, "config.toml: line 3: unknown key name \"Lefft\"");
    }
    assert_eq!(rig.home.read(CONFIG), settings);
}
