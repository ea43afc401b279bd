//! What is on the screen, pixel for pixel.

use std::collections::HashSet;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Rectangle};
use xclassics_harness::{Desktop, Home, Image, Manager};
use xclassics_screen::{Colour, Point, Size};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Play, Rig, SAFE_MAZE, project_file, traced_score};

const THEMES: [&str; 3] = ["classic", "dark", "colour"];
const WHITE: Colour = Colour(0xffffff);

fn colours(image: &Image) -> HashSet<u32> {
    image.pixels().iter().map(|colour| colour.0).collect()
}

#[test]
fn with_whole_scales_any_size_gets_the_largest_centred_in_a_clean_border() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "whole-scales = true");
    for game in Game::BOTH {
        let play = rig.open(game, "--geometry +0+0");
        let small = play.see_whole_first_screen();
        let Size { width, height } = game.size();
        let sizes = [
            (2 * width, 2 * height, 2),
            (1, 1, 1),
            (2 * width - 1, 999, 1),
            (1399, 821, 2),
            (101, 55, 1),
        ];
        for (width, height, scale) in sizes {
            let size = Size::new(width, height);
            play.window.resize(size);
            let expected = small.framed(scale, size, WHITE);
            play.window.wait_to_show(&format!("{size:?}"), |image| *image == expected);
        }
        play.window.close().cleanly();
    }
}

#[test]
fn fullscreen_fills_a_monitor_that_no_whole_scale_suits() {
    let cases = [(Chomp, 1366, 768, 942), (Chomp, 1920, 1080, 1324), (Tt, 1920, 1080, 1800)];
    for (game, width, height, filled_width) in cases {
        let desktop = Desktop::with_screen(Manager::None, Size::new(width, height), 24);
        let rig = Rig { desktop, home: Home::default() };
        let play = rig.open(game, "");
        let small = play.see_whole_first_screen();
        let natural = game.size();
        // The middle of each of the scene's pixels has that pixel's own colour.
        let middle = |Point { x, y }| {
            let across = (2 * x + 1) * filled_width / (2 * natural.width);
            let down = (2 * y + 1) * height / (2 * natural.height);
            Point::new((width - filled_width) / 2 + across, down)
        };
        play.tap("F11").window.wait_to_show("the monitor filled", |image| {
            let mut points =
                (0..natural.height).flat_map(|y| (0..natural.width).map(move |x| Point { x, y }));
            points.all(|point| image.pixel(middle(point)) == small.pixel(point))
        });
    }
}

#[test]
fn every_depth_shows_the_same_picture() {
    let title = |depth: u8, theme: &str| {
        let desktop = Desktop::with_screen(Manager::None, Size::new(800, 600), depth);
        let rig = Rig { desktop, home: Home::default() };
        let play = rig.open(Chomp, &format!("--theme {theme}"));
        play.see_whole_first_screen()
    };
    let usual = title(24, "classic");
    assert_eq!(colours(&usual), HashSet::from([0, 0xffffff]));
    let coloured = title(24, "colour");
    assert!(colours(&coloured).len() >= 6);
    // At depth 8, the server's palette has four levels of red, of green and of blue.
    for (depth, tolerance) in [(8, 64), (16, 8), (30, 1)] {
        assert!(title(depth, "classic") == usual, "depth {depth}");
        let found = title(depth, "colour");
        assert_eq!(found.size(), coloured.size());
        let pairs: HashSet<(&Colour, &Colour)> =
            coloured.pixels().iter().zip(found.pixels()).collect();
        // Each colour has one stand-in of its own, as near as the screen can show.
        assert_eq!([pairs.len(), colours(&found).len()], [colours(&coloured).len(); 2]);
        for (Colour(wanted), Colour(shown)) in pairs {
            let mut parts = wanted.to_be_bytes().into_iter().zip(shown.to_be_bytes());
            let is_near = parts.all(|(one, other)| one.abs_diff(other) <= tolerance);
            assert!(is_near, "depth {depth} shows {wanted:06x} as {shown:06x}");
        }
    }
}

#[test]
fn a_name_shows_in_its_own_letters() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let play = rig.open(game, "--name БорисΞηρŁuk");
        play.score_and_pause();
        if game == Tt {
            play.tap("r").see("Score ranks");
        }
        play.tap(if game == Tt { "s" } else { "r" }).see("БорисΞηρŁuk");
    }
}

#[test]
fn a_covered_window_repaints_on_every_screen() {
    let rig = Rig::new();
    let uncover = |play: &Play<'_>, before: Image| {
        let cover = rig.desktop.open_plain_window(Desktop::SIZE);
        rig.desktop.conn.destroy_window(cover).unwrap().check().unwrap();
        play.window.wait_to_show("the same again", |image| *image == before);
    };
    for game in Game::BOTH {
        let play = rig.open(game, "");
        uncover(&play, play.see_whole_first_screen());
        play.score_and_pause();
        uncover(&play, play.see_paused());
        uncover(&play, play.tap("F1").see("All the keys"));
        uncover(
            &play,
            play.tap("Escape r").see(if game == Tt { "Score ranks" } else { "Number 1" }),
        );
    }
}

#[test]
fn f1_pauses_and_shows_the_keys() {
    let rig = Rig::new();
    for game in Game::BOTH {
        let play = rig.open(game, "");
        play.begin().tap("F1").see("All the keys");
        play.tap("Escape").see_paused();
    }
}

#[test]
fn f2_takes_the_next_theme_and_it_is_remembered_among_the_comments() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "# mine\r\nscale = 1 # small\r\n");
    let paper = |image: &Image| image.pixel(Point::new(639, 383)).unwrap().0;
    for (expected, next) in [(0xffffff, "dark"), (0, "colour"), (0x0c0e1e, "classic")] {
        let play = rig.open(Tt, "--name me");
        assert_eq!(paper(&play.see_first_screen()), expected);
        play.window.quit_with("F2 q").cleanly();
        assert_eq!(
            rig.home.read(CONFIG),
            format!("# mine\r\nscale = 1 # small\r\n\r\n[player.me]\r\ntheme = \"{next}\"\r\n")
        );
    }
}

/// How many different pictures the maze has in so many steps of a paused replay, from its end.
fn pictures_of_a_cleared_level(flag: &str) -> usize {
    let rig = Rig::new();
    let one_dot = SAFE_MAZE.replace(['.', 'o'], " ").replace(" P", ".P");
    rig.home.write("r", format!("xchomp replay 1\nmaze\n{one_dot}end 9"));
    let play = rig.open(Chomp, &format!("--replay r {flag}"));
    play.tap("space Left").see("Paused");
    // The steps go past the symbols, READY! and nine frames, to where the player stands alone.
    play.tap(&"period ".repeat(12));
    let maze = |_| play.tap("period").settled().pixels()[..336 * 240].to_vec();
    (0..7).map(maze).collect::<HashSet<Vec<Colour>>>().len()
}

#[test]
fn reduced_flashing_keeps_a_cleared_maze_still() {
    assert_eq!(pictures_of_a_cleared_level(""), 2);
    assert_eq!(pictures_of_a_cleared_level("--reduced-flashing"), 1);
}

#[test]
fn reduced_flashing_keeps_the_last_piece_on() {
    let rig = Rig::new();
    rig.home.write("tt", "tt-x replay 1\nseed 2\nlevel -10\nend 9000");
    for (flag, is_calm) in [("", false), ("--reduced-flashing", true)] {
        // The free pieces fill the well, and the one that does not fit reaches into view.
        let play = rig.open(Tt, &format!("--replay tt {flag}"));
        play.tap("space Left").see("Paused");
        let top = |_| play.tap("period").settled().pixels()[..640 * 16].to_vec();
        assert_eq!(
            (0..4).map(top).collect::<HashSet<Vec<Colour>>>().len() == 1,
            is_calm,
            "the last piece"
        );
    }
}

/// Lets a long game run fast, and compares the window with a full repaint now and then.
fn check_against_repaint(game: Game, replay: &str, options: &str) {
    for theme in THEMES {
        let rig = Rig::new();
        let mut command =
            game.command(&rig.home, &format!("--scale 1 --theme {theme} {options} --replay"));
        let play = rig.open_with(game, command.arg(project_file(replay)));
        let conn = &rig.desktop.conn;
        let pen = rig.desktop.conn.generate_id().unwrap();
        conn.create_gc(pen, play.window.id, &CreateGCAux::new().foreground(0x123456)).unwrap();
        let final_score = traced_score(game, &rig.home, &project_file(replay));
        play.tap("Up Up Up Up Up");
        for fifths in 1..=3 {
            play.see_score_above(final_score * fifths / 5);
            let drawn = play.tap("space").see("Paused");
            let all = Rectangle { x: 0, y: 0, width: 999, height: 999 };
            conn.poly_fill_rectangle(play.window.id, pen, &[all]).unwrap().check().unwrap();
            play.tap("Control_L+l")
                .window
                .wait_to_show("the same, repainted", |image| *image == drawn);
            play.tap("space");
        }
    }
}

#[test]
fn xchomp_drawn_bit_by_bit_equals_a_full_repaint() {
    check_against_repaint(Chomp, "tests/conformance/xchomp/04-one-game.replay", "");
}

#[test]
fn tt_x_drawn_bit_by_bit_equals_a_full_repaint() {
    check_against_repaint(Tt, "tests/conformance/tt-x/13-all-five-squares.replay", "-gN");
}
