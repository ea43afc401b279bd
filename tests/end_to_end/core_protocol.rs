//! Both games on a server without RENDER, beside one that has it.

use xclassics_harness::{Desktop, Home, Image, Manager, Window};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Rig, project_file};

const NO_RENDER: &str = "-extension RENDER";

fn rig(options: &str) -> Rig {
    Rig { desktop: Desktop::with_options(options), home: Home::default() }
}

/// One game twice: drawn through RENDER, and by the core protocol.
struct Twins<'a>([Window<'a>; 2]);

impl<'a> Twins<'a> {
    fn open(rigs: &'a [Rig; 2], game: Game, arguments: &str) -> Self {
        Self(rigs.each_ref().map(|rig| rig.desktop.launch(&mut game.command(&rig.home, arguments))))
    }

    /// Taps keys in both, and waits until both show the same picture, and a new one.
    #[track_caller]
    fn agree_after(&self, keys: &str, before: &Image) -> Image {
        for window in &self.0 {
            window.desktop.tap(keys);
            window.ping();
        }
        let [render, core] = &self.0;
        core.wait_to_show(&format!("what RENDER shows after '{keys}'"), |image| {
            let is_drawn = image.pixels().iter().any(|pixel| *pixel != image.pixels()[0]);
            is_drawn && image != before && *image == render.image()
        })
    }
}

/// Each step is compared in all three themes.
fn compare(game: Game, arguments: &str, steps: &[&str]) {
    let rigs = [rig(""), rig(NO_RENDER)];
    for layout in ["original", "modern"] {
        for scale in [1, 2] {
            for rig in &rigs {
                rig.home.write(CONFIG, format!("layout = '{layout}'"));
                rig.home.write("r", std::fs::read(project_file(replay_of(game))).unwrap());
            }
            let twins = Twins::open(&rigs, game, &format!("--scale {scale} --name me {arguments}"));
            for keys in steps {
                let first = twins.agree_after(keys, &Image::default());
                (0..3).fold(first, |before, _| twins.agree_after("F2", &before));
            }
            for window in twins.0 {
                window.close().cleanly();
            }
        }
    }
}

fn replay_of(game: Game) -> &'static str {
    match game {
        Chomp => "tests/conformance/xchomp/04-one-game.replay",
        Tt => "tests/conformance/tt-x/05-clockwise.replay",
    }
}

#[test]
fn the_first_screen_and_a_page_equal_renders_in_every_theme() {
    for game in Game::BOTH {
        compare(game, "--reduced-flashing", &["", "F1"]);
    }
}

#[test]
fn a_game_equals_renders_in_every_theme() {
    let steps = "period ".repeat(25);
    for game in Game::BOTH {
        compare(game, "--replay r", &["space Left Left Left Right Right", &steps]);
    }
}

#[test]
fn both_games_play_without_render_at_any_depth() {
    for depth in [8, 16, 24] {
        for game in Game::BOTH {
            let rig = rig(&format!("{NO_RENDER} -screen 0 800x600x{depth}"));
            let play = rig.open(game, "--theme colour");
            play.score_and_pause();
            play.window.close().cleanly();
        }
    }
}

#[test]
fn every_class_of_screen_shows_the_game_though_the_server_has_render() {
    // Xvfb numbers the classes of visual from StaticGray to DirectColor.
    let screens = [(0, 8), (1, 8), (2, 8), (3, 8), (4, 8), (5, 8), (5, 16), (5, 24)];
    for (class, depth) in screens {
        let rig = rig(&format!("-cc {class} -screen 0 800x600x{depth}"));
        let play = rig.open(Tt, "--theme colour");
        let what = format!("the first screen in class {class} at depth {depth}");
        play.window.wait_to_show(&what, |image| Tt.is_first_screen(image));
        play.window.close().cleanly();
    }
}

#[test]
fn an_untrusted_client_says_that_it_cannot_copy() {
    let rig = Rig { desktop: Desktop::new(Manager::Openbox), home: Home::default() };
    let display = rig.desktop.untrusted_display();
    let play = rig.open(Tt, &format!("--display {display} --name Ann"));
    play.score_and_pause();
    play.tap("r g").see("races");
    play.tap("Control_L+c").see("Nothing is copied");
}
