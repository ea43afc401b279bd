//! A replay goes from one home to another, and is raced there.

use xclassics_harness::{Home, Process};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{Play, Rig, files_in, listed};

/// Ends a game of Ann's, and opens her past games. Returns its score too.
fn ann_plays(rig: &Rig, game: Game) -> (Play<'_>, u64) {
    let play = rig.open(game, "--name Ann --geometry +0+0");
    let score = play.score_and_pause();
    play.tap("r g").see("races");
    (play, score)
}

fn open_at<'a>(rig: &'a Rig, home: &Home, game: Game, arguments: &str) -> Play<'a> {
    let arguments = format!("--scale 1 --name Bob --geometry +0+400 {arguments}");
    rig.open_with(game, &mut game.command(home, &arguments))
}

#[test]
fn a_replay_goes_by_file_and_the_race_is_resumed_after_the_file_has_gone() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let bobs = Home::default();
        let (ann, score) = ann_plays(&rig, game);
        let name = format!("{}-Ann-{score}.replay", game.name());
        ann.tap("e").see(&format!("~/{name}"));
        bobs.write("sent", rig.home.read(&name));

        let bob = open_at(&rig, &bobs, game, "--race sent");
        bob.see("A race against Ann");
        bob.tap("x").see(if game == Tt { "Ready:" } else { "You +" });
        bob.window.wait_to_show("the countdown's end", |image| match game {
            Tt => !game.shows(image, "Ready:"),
            Chomp => game.shows(image, "READY!"),
        });
        bob.window.quit_with("Left space q").cleanly();
        std::fs::remove_file(bobs.path("sent")).unwrap();

        let bob = open_at(&rig, &bobs, game, "");
        bob.tap("Escape l Return").see(if game == Tt { "Your lead" } else { "q quits" });
        bob.tap("x").see(if game == Tt { "Your lead" } else { "You " });
        bob.tap("space r").see(if game == Tt { "You lost" } else { "You lost to Ann by" });
        bob.window.quit_with("q").cleanly();
        assert_eq!(listed(game, &bobs, ""), []);
        assert_eq!(files_in(&bobs.data("replays"), "best"), [""; 0]);
        assert!(!game.run(&bobs, "--history").cleanly().contains("Ann"));
    }
}

#[test]
fn a_replay_goes_by_the_clipboard_and_the_viewer_names_the_key_to_race_it() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let bobs = Home::default();
        let (ann, _) = ann_plays(&rig, game);
        ann.tap("Control_L+c").see("The replay is copied");

        let bob = open_at(&rig, &bobs, game, "");
        bob.see_first_screen();
        bob.tap("Control_L+v").see("v races");
        bob.see("Ann");
        bob.tap("v").see(if game == Tt { "Your lead" } else { "You " });
    }
}

#[test]
fn the_challenge_has_the_local_date_for_its_seed() {
    let rig = Rig::new();
    let seed = |arguments: &str, zone: &str| {
        let mut command = Tt.command(&rig.home, &format!("--scale 1 --record r {arguments}"));
        let play = rig.open_with(Tt, command.env("TZ", zone));
        play.see("The challenge of");
        play.window.quit_with("x q q").cleanly();
        rig.home.read("r").lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(seed("--daily 2026-12-25", "UTC0"), "seed 20261225");
    // These two zones never share a date.
    for zone in ["AAA-13", "BBB+12"] {
        let today = || {
            Process::run(rig.home.command("date", "").arg("+seed %Y%m%d").env("TZ", zone)).cleanly()
        };
        let before = today();
        let found = seed("--daily", zone) + "\n";
        let after = today();
        assert!(found == before || found == after, "{found} in {zone}");
    }
}

#[test]
fn a_contest_that_cannot_be_played_is_refused_with_one_line() {
    let home = Home::default();
    home.write("other", "xchomp replay 1\n");
    Tt.run(&home, "--daily 2026-02-30").saying(2, "as in 2026-12-25");
    Tt.run(&home, "--daily -5").saying(2, "cannot be used with");
    Chomp.run(&home, "--race other --level 2").saying(2, "cannot be used with");
    Tt.run(&home, "--race other").saying(1, "other: line 1: a replay of \"xchomp\"");
    Tt.run(&home, "--race best --name Bob").saying(1, "Bob has no best game");
}
