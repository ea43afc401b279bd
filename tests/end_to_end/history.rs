//! Past games, from the command line.

use std::fs;

use xclassics_harness::{Home, Process};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{Rig, project_file, traced_score};

/// Adds a past game in which each drop makes four points.
fn add(home: &Home, day: u32, settings: &str, drops: u32) {
    let keys: String = (1..=drops).map(|second| format!("{second}000 drop\n")).collect();
    let file = format!(".local/share/xclassics/history/tt-x-202601{day:02}-120000Z-0.replay");
    home.write(&file, format!("tt-x replay 1\n{settings}\n{keys}end {drops}500\n"));
}

fn home_with_games() -> Home {
    let home = Home::default();
    add(&home, 1, "player me\nmode 3", 2);
    add(&home, 2, "player me\nmode 3\norigin chosen-seed", 4);
    add(&home, 3, "player me\nmode 3", 1);
    add(&home, 4, "player me\nset 5", 0);
    add(&home, 5, "player 山田\u{1b}[2J\nmode 3", 3);
    home
}

#[test]
fn history_has_a_line_for_each_game_with_its_player_and_its_file() {
    let home = home_with_games();
    let listing = Process::run(Tt.command(&home, "--history").env("TZ", "UTC0")).cleanly();
    let expected = "\
2026-01-05 12:00  山田?[2J       12  ranked    /tt-x-20260105-120000Z-0.replay
2026-01-04 12:00  me              0  ranked    /tt-x-20260104-120000Z-0.replay
2026-01-03 12:00  me              4  ranked    /tt-x-20260103-120000Z-0.replay
2026-01-02 12:00  me             16  practice  /tt-x-20260102-120000Z-0.replay
2026-01-01 12:00  me              8  ranked    /tt-x-20260101-120000Z-0.replay
";
    assert_eq!(listing.replace(home.data("history").to_str().unwrap(), ""), expected);
    assert_eq!(Chomp.run(&home, "--history").cleanly(), "");
}

#[test]
fn history_is_in_the_time_of_a_zone_that_is_given_by_its_name() {
    let home = home_with_games();
    let zones = [
        "Asia/Tokyo",
        "posix/Asia/Tokyo",
        ":posix/Asia/Tokyo",
        "right/Asia/Tokyo",
        "/usr/share/zoneinfo/Asia/Tokyo",
        "JST-9",
        "JST-9JDT,M3.5.0,M10.5.0",
    ];
    for zone in zones {
        let listing = Process::run(Tt.command(&home, "--history").env("TZ", zone)).cleanly();
        assert!(listing.starts_with("2026-01-05 21:00 "), "{zone}: {listing}");
    }
}

#[test]
fn a_zone_that_cannot_be_read_is_named_with_the_cause_and_what_to_do() {
    let refusals = [
        ("Asia/Tokio", "cannot read this time zone"),
        ("posix/Asia/Tokio", "cannot read this time zone"),
        ("/dev/zero", "cannot read this time zone"),
        ("CET-1CEST", "it has no dates for summer time"),
        ("CET-1CEST-2", "it has no dates for summer time"),
    ];
    for (zone, cause) in refusals {
        let ended = Process::run(Tt.command(&home_with_games(), "--history").env("TZ", zone));
        assert!(ended.stdout.starts_with("2026-01-05 12:00 "), "{ended:?}");
        let advice = "dates are in UTC until TZ names a place, such as Europe/Berlin";
        ended.saying(0, &format!("TZ={zone}: {cause}; {advice}"));
    }
}

#[test]
fn a_practice_game_has_a_best_of_its_own() {
    let home = Home::default();
    for (day, level, frames) in [(1, 5, 40), (2, 5, 20), (3, 1, 60)] {
        let file = format!(".local/share/xclassics/history/xchomp-2026010{day}-120000Z-0.replay");
        home.write(&file, format!("xchomp replay 1\nplayer me\nlevel {level}\nend {frames}\n"));
    }
    assert!(
        Chomp
            .run(&home, "--name me --level 5 --replay best --trace")
            .cleanly()
            .contains("frames=40 ")
    );
    assert!(Chomp.run(&home, "--name me --level 5 best --trace").cleanly().contains("frames=40 "));
    Chomp.run(&home, "--name me --level 5 --race best").saying(1, "DISPLAY is not set");
}

#[test]
fn last_and_best_are_this_players_with_the_chosen_options_unless_a_file_has_that_name() {
    let home = home_with_games();
    let check = |arguments: &str, score: u64| {
        let trace = Tt.run(&home, &format!("--name me --trace {arguments}")).cleanly();
        assert!(trace.contains(&format!(" score={score} ")), "{arguments}: {trace}");
    };
    check("--replay last", 0);
    check("-m3 --replay last", 4);
    check("-m3 best", 8);
    Tt.run(&home, "--name me --replay best").saying(1, "me has no best game with these options");
    Chomp.run(&home, "--name me last").saying(1, "me has no last game yet");

    fs::copy(project_file("tests/formats/tt-x-1.replay"), home.path("last")).unwrap();
    check("--replay last", 19);
    Tt.run(&home, "-m3 --replay last").saying(2, "a replay has its own rules");
}

#[test]
fn a_game_that_ends_is_listed_and_can_be_watched_by_its_file_or_as_the_last() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let play = rig.open(game, "--name me");
        let score = play.score_and_pause();
        play.window.quit_with("r q").cleanly();
        let listing = game.run(&rig.home, "--history").cleanly();
        let words: Vec<&str> = listing.split_whitespace().collect();
        let [_, _, "me", listed, "ranked", file] = words[..] else { panic!("{listing}") };
        assert_eq!(
            [listed.parse().unwrap(), traced_score(game, &rig.home, file.as_ref())],
            [score; 2]
        );
        for arguments in [file, "--name me --replay last"] {
            let play = rig.open(game, arguments);
            assert_eq!(game.score(&play.tap("Up Up Up").see("The end")), Some(score));
        }
    }
}

#[test]
fn a_number_is_xchomps_frame_time_even_where_a_file_has_that_name() {
    let home = Home::default();
    for name in ["500", "game"] {
        fs::copy(project_file("tests/formats/xchomp-1.replay"), home.path(name)).unwrap();
    }
    Chomp.run(&home, "500 --trace").saying(2, "--trace needs --replay");
    assert!(Chomp.run(&home, "game --trace").cleanly().contains("score=220"));
    Chomp.run(&home, "game --level 2").saying(2, "game: a replay has its own rules");
}

#[test]
fn a_name_in_another_case_is_the_same_player_and_twins_stay_apart() {
    let home = Home::default();
    let last_of = |name: &str| {
        Process::run(&mut Tt.command(&home, &format!("--name {name} --replay last --trace")))
            .cleanly()
    };
    add(&home, 1, "player Ann", 1);
    let anns = last_of("Ann");
    assert_eq!(last_of("ann"), anns);
    add(&home, 2, "player ann", 2);
    assert_eq!(last_of("Ann"), anns);
    assert_ne!(last_of("ann"), anns);
}
