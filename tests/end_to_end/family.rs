//! A family's first start, and the starts after it.

use xclassics_screen::Point;

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Rig};

const FAMILY: &str = "name = \"Mum\"\n[player.Kid]\n[player.Mum]\n";
/// The row of "Who's playing?" that no other page has.
const SOMEONE_NEW: &str = "Someone new";

#[test]
fn a_click_on_the_modern_picture_chooses_it_for_both_games() {
    for (game, on_picture) in [(Chomp, Point::new(250, 110)), (Tt, Point::new(430, 140))] {
        let rig = Rig::new();
        let play = rig.open(game, "");
        play.see_first_screen();
        play.tap("Tab").see("Type your name");
        play.window.click(on_picture);
        play.see("Slower, for a child");
        play.tap("Return").see("Any key begins");
        play.window.close().cleanly();
        let settings = rig.home.read(CONFIG);
        for line in ["layout = \"modern\"", "next = true", "score-to-beat = true"] {
            assert!(settings.contains(line), "{settings}");
        }
    }
}

#[test]
fn a_family_is_asked_who_is_playing_and_a_child_is_not_offered_a_parents_save() {
    for game in Game::BOTH {
        let rig = Rig::new();
        rig.home.write(CONFIG, FAMILY);
        let play = rig.open(game, "");
        play.see(SOMEONE_NEW);
        let score = play.tap("Return").score_and_pause();
        play.window.quit_with("q").cleanly();

        let play = rig.open(game, "");
        play.see(SOMEONE_NEW);
        play.tap("Up Return x").see_running();
        play.window.close().cleanly();
        assert!(rig.home.read(CONFIG).starts_with("name = \"Kid\""));

        let play = rig.open(game, "--name Mum --resume");
        assert_eq!(game.score(&play.see_paused()), Some(score));
    }
}

#[test]
fn arguments_that_say_who_or_what_is_played_skip_the_question() {
    let rig = Rig::new();
    rig.home.write(CONFIG, FAMILY);
    for arguments in ["--name Kid", "--daily", "--seed 5"] {
        let image = rig.open(Tt, arguments).see_first_screen();
        assert!(!Tt.shows(&image, SOMEONE_NEW), "{arguments}");
    }
}
