//! The daily challenge: its rules on each day, what a try is told, and its line for a chat.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{Settings, Tt};
use xclassics_rules::{Coach, Game, Replay};

use super::*;
use crate::base::text::with_commas;
use crate::menu::Command;
use crate::store::requests::Use;

type Home = SessionWithStore<Tt>;

const MODERN: &str = "layout = 'modern'\n";

fn to_beat(home: &Home) -> Option<String> {
    home.rig.session.view_state().status.to_beat.as_ref().map(Labelled::in_one_line)
}

fn drop_pieces(home: &mut Home, count: u32) {
    for _ in 0..count {
        let pieces = home.rig.game().pieces();
        home.tap("Down");
        while home.rig.game().pieces() == pieces {
            home.wait(100);
        }
    }
}

/// Plays a try of so many pieces at the challenge of a day, and returns its score.
fn try_day(home: &mut Home, day: Day, pieces: u32) -> u64 {
    home.rig.session.run(Command::Challenge(day));
    drop_pieces(home, pieces);
    let score = home.rig.game().score();
    home.tap("q");
    score
}

/// Follows the hints until the game ends.
fn play_well(home: &mut Home) {
    while !home.rig.game().is_lost() {
        let pieces = home.rig.game().pieces();
        let live = home.rig.session.stage.live().unwrap();
        for press in live.game().hint(true).unwrap().keys {
            let clock = home.rig.session.stage.live().unwrap().recording().clock();
            home.wait(press.time.0.saturating_sub(clock.as_millis() as u32));
            home.rig.session.stage.live().unwrap().press(press.key);
        }
        while home.rig.game().pieces() == pieces && !home.rig.game().is_lost() {
            home.wait(10);
        }
    }
}

/// What Send puts on the clipboard, once the page is open.
fn copied_line<G: Playable>(home: &mut SessionWithStore<G>) -> String {
    home.rig.tap("l");
    let Some(Effect::Copy(line)) = home.rig.session.next_effect() else {
        panic!("nothing was copied")
    };
    line
}

#[test]
fn a_day_from_2027_on_lasts_three_minutes_and_an_earlier_one_stays_as_it_was() {
    let mut home = Home::new("[tt-x]\nminutes = 7");
    for (day, minutes) in [(Day::fixed(2026, 12, 31), None), (Day::fixed(2027, 1, 1), Some(3))] {
        home.rig.session.run(Command::Challenge(day));
        assert_eq!(home.rig.game().settings().minutes(), minutes);
        assert_eq!(home.rig.challenge(), Some(day));
    }
}

#[test]
fn xchomps_mazes_are_the_same_in_every_home_and_new_each_day() {
    let maze_on = |day: Day, settings: &str| {
        let mut home = SessionWithStore::<Chomp>::new(settings);
        home.rig.session.run(Command::Challenge(day));
        home.rig.game().maze().clone()
    };
    let built_in = Chomp::new(&Default::default(), Seed::FIRST).maze().clone();
    assert!(maze_on(Day::fixed(2026, 12, 31), "") == built_in);
    let todays = maze_on(TODAY, "");
    assert!(todays == maze_on(TODAY, "speed = 50\n[xchomp]\nlevel = 3"));
    assert!(todays != built_in && todays != maze_on(Day::fixed(2027, 3, 11), ""));
}

#[test]
fn a_try_has_the_days_best_to_beat_and_its_card_says_how_it_did() {
    let mut home = Home::new(MODERN);
    let first = try_day(&mut home, TODAY, 2);
    assert_eq!(
        result_lines(&home),
        ["The day's best yet!", "Challenge 2027-03-10, 1st try", "Days in a row: 1"]
    );

    home.tap("Return");
    assert_eq!(to_beat(&home), Some(format!("To beat {first}")));
    drop_pieces(&mut home, 3);
    assert_eq!(to_beat(&home).unwrap(), "Day's best!");
    let second = home.rig.game().score();
    home.tap("q");
    assert_eq!(result_lines(&home)[0], format!("The day's best! It was {first}"));

    home.rig.session.choose_player("Kid".to_owned());
    home.serve();
    try_day(&mut home, TODAY, 1);
    let expected =
        [format!("The day's best is {second}, by me"), "Challenge 2027-03-10, 1st try".into()];
    assert_eq!(result_lines(&home)[..2], expected);
}

#[test]
fn the_run_of_days_goes_over_the_end_of_a_month_and_a_missed_day_ends_it() {
    let mut home = Home::new(MODERN);
    let mut runs = Vec::new();
    for (month, day) in [(2, 27), (2, 28), (2, 28), (3, 1), (3, 3)] {
        try_day(&mut home, Day::fixed(2027, month, day), 1);
        runs.push(result_lines(&home).pop().unwrap().replace("Days in a row: ", ""));
    }
    assert_eq!(runs, ["1", "2", "2", "3", "1"]);
}

#[test]
fn the_first_screen_says_that_the_challenge_waits_until_it_is_played() {
    let mut home = Home::new("");
    assert!(screen(&home).contains("Today's challenge is waiting."));
    try_day(&mut home, TODAY.day_before().unwrap(), 1);
    let mut home = home.restart();
    assert!(screen(&home).contains("Today's challenge is waiting."));
    try_day(&mut home, TODAY, 1);
    assert!(!screen(&home.restart()).contains("challenge"));
}

#[test]
fn a_slower_player_tries_at_their_speed_and_is_compared_with_tries_at_it() {
    let mut home = Home::new(&format!("{MODERN}[player.Kid]\nspeed = 50"));
    try_day(&mut home, TODAY, 4);
    home.rig.session.choose_player("Kid".to_owned());
    home.tap("Escape d");
    assert!(home.page().contains("You play it at 50% speed"), "{}", home.page());
    home.tap("Return");
    assert_eq!(to_beat(&home), None);
    drop_pieces(&mut home, 1);
    home.tap("q");
    assert_eq!(
        result_lines(&home)[..2],
        ["The day's best yet!", "Challenge 2027-03-10, 1st try, 50% speed"]
    );
    let speeds = home.past_games().into_iter().map(|game| game.speed().percent());
    assert_eq!(speeds.min(), Some(50));
}

#[test]
fn a_try_that_an_older_release_stored_on_a_later_day_is_a_try_with_old_rules() {
    let home = Home::new("");
    let stored = "tt-x replay 1\nseed 20270310\nplayer me\norigin chosen-seed\n400 drop\nend 900";
    home.write("history/tt-x-2027-03-10-120000.replay", stored);
    let mut home = home.restart();
    home.tap("Escape d");
    let row = home.page().lines().find(|line| line.contains("  today ")).unwrap().to_owned();
    assert!(row.ends_with("1  old rules"), "{row}");
    home.tap("Return");
    assert_eq!(to_beat(&home), None);
}

#[test]
fn the_clock_counts_down_and_ends_a_game_that_has_its_own_best_outside_the_table() {
    for layout in ["", MODERN] {
        let mut home = Home::new(&format!("{layout}[tt-x]\nminutes = 1"));
        home.tap("Return");
        let time_left =
            |home: &Home| home.rig.session.view_state().status.time_left.unwrap().text();
        assert_eq!(time_left(&home), "1:00");
        play_well(&mut home);
        assert_eq!(time_left(&home), "0:00");
        assert!(screen(&home).contains("Time's up"));
        home.wait(2000);
        assert!(screen(&home).contains("Time's up"));
        assert_eq!(result_lines(&home), ["Your best yet!", "Practice: 1 minute"]);
        assert!(home.rig.session.records.standings.entries.is_empty());
    }
}

#[test]
fn a_game_that_time_has_ended_can_be_rewound_and_played_to_its_end_again() {
    let mut home = Home::new("[tt-x]\nminutes = 1");
    home.tap("Return");
    play_well(&mut home);
    home.wait(4000);
    home.tap("BackSpace");
    assert!(!home.rig.game().is_lost());
    home.tap("x");
    home.wait(20_000);
    assert_eq!(home.rig.session.view_state().status.result.unwrap().ending, "Time's up");
}

#[test]
fn one_home_sends_its_line_and_another_races_it_with_the_final_score_in_view() {
    let mut anns = Home::new("send-as = 'Ann'");
    anns.rig.session.run(Command::Challenge(TODAY));
    play_well(&mut anns);
    let score = with_commas(anns.rig.game().score());
    anns.wait(4000);
    anns.tap("e");
    let line = copied_line(&mut anns);
    assert!(line.starts_with(&format!("tt-x challenge 2027-03-10: {score} points")), "{line}");
    assert!(line.contains("1st try. ttxCode1x") && line.len() <= 2000, "{line}");

    let mut bobs = Home::new("");
    bobs.send(Input::Pasted(Ok(format!("[09:12] <ann> \"{line}\" beat that"))));
    bobs.tap("v");
    assert_eq!(bobs.rig.challenge(), Some(TODAY));
    let rival = bobs.rig.session.view_state().status.rival.unwrap();
    assert_eq!(rival.score.in_one_line(), format!("Ann 0 of {score}"));
    bobs.wait(4000);
    drop_pieces(&mut bobs, 1);
    bobs.tap("q");
    assert_eq!(result_lines(&bobs)[1], format!("The day's best is {score}, by Ann"));
}

#[test]
fn a_game_in_a_list_has_the_same_page_to_send_it() {
    let mut home = Home::new("send-as = 'Ann'");
    home.tap("Return");
    drop_pieces(&mut home, 2);
    home.tap("q e");
    let line = copied_line(&mut home);
    for list in ["g", "s"] {
        home.rig.session.overlays.close_all();
        home.tap(&format!("{list} s"));
        assert_eq!(copied_line(&mut home), line);
    }
}

#[test]
fn a_game_too_long_for_a_chat_offers_its_file_first() {
    let mut text = Replay::<Tt>::new(Settings::default(), Seed::FIRST).to_string();
    text = text.replace("end 0\n", "");
    let mut time = 0;
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..3000 {
        time += random.random_range(0..250);
        text += &format!("{time} left\n");
    }
    let mut home = Home::new("");
    home.rig.session.use_replay(text.parse().unwrap(), Use::Send);
    let page = home.page();
    assert!(page.contains("too long for a chat") && !page.contains("ttxCode"), "{page}");
    assert!(page.find("Write the replay") < page.find("Copy the line"));
    assert!(!copied_line(&mut home).contains("ttxCode"));
}
