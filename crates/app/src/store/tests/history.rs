//! Past games, and their index.

use super::*;
use crate::base::dates::Day;
use crate::records::{CountsFor, Reason};
use crate::store::requests::Use;

const LAST: &str = ".local/share/xclassics/replays/tt-x-last.replay";
const BEST: &str = ".local/share/xclassics/replays/tt-x-best-me-set4-level0-mode3.replay";

/// The past games' scores in rising order, since games of one instant have no other order.
fn scores(home: &Home) -> Vec<u64> {
    let mut scores: Vec<u64> =
        past_games(home).iter().map(|game| game.summary.stats.score).collect();
    scores.sort_unstable();
    scores
}

fn home_with_games(drops: &[u32]) -> Home {
    let home = Home::default();
    for &count in drops {
        Instance::new(&home).play(game("player me", count));
    }
    home
}

#[test]
fn every_game_that_ends_is_listed_once_and_opens_as_it_was_played() {
    let home = home_with_games(&[2, 0, 1]);
    assert_eq!(scores(&home), [0, 4, 8]);
    assert_eq!(names_in(&home.data("history")).len(), 3);
    let best = past_games(&home).into_iter().find(|game| game.summary.stats.score == 8).unwrap();
    let reports = Instance::new(&home).ask(Request::Fetch(best.file, Use::Watch));
    let [Report::Replay(replay, _)] = &reports[..] else { panic!("{reports:?}") };
    assert_eq!(without_id(*replay.clone()), game("player me", 2));
}

#[test]
fn a_past_game_says_why_it_was_practice() {
    for (settings, expected) in [
        ("", CountsFor::Table),
        ("origin chosen-seed\nspeed 50", CountsFor::Nothing(Reason::KnownSeed)),
        ("origin takeover", CountsFor::Nothing(Reason::RewoundOrTakenOver)),
        ("origin takeover\ntaken-over 900", CountsFor::Nothing(Reason::TakenOver)),
        ("rewinds 2\nhints 1", CountsFor::Nothing(Reason::Rewound)),
        ("speed 50\nhints 1", CountsFor::Nothing(Reason::Hint)),
        ("speed 50", CountsFor::PersonalBest(Reason::SlowerSpeed)),
        ("1 cheat", CountsFor::Nothing(Reason::Cheat)),
    ] {
        let home = Home::default();
        Instance::new(&home).play(game(settings, 0));
        let why = past_games(&home)[0].summary.conditions.counts_for();
        assert_eq!(why, expected);
    }
}

#[test]
fn a_deleted_game_does_not_come_back_by_its_copies() {
    let home = home_with_games(&[2]);
    fs::remove_dir_all(home.data("history")).unwrap();
    assert_eq!(scores(&home), []);
    Instance::new(&home).play(game("player me", 1));
    assert_eq!(scores(&home), [4]);
}

#[test]
fn a_game_or_a_save_from_a_clock_that_was_ahead_is_not_the_last_for_ever() {
    let home = home_with_games(&[1]);
    fs::write(
        home.data("history/tt-x-20991231-120000Z-0.replay"),
        game("player me", 2).to_string(),
    )
    .unwrap();
    assert_eq!(past_games(&home)[0].summary.stats.score, 4);

    Instance::new(&home).save(game("", 2));
    let next_year = std::time::SystemTime::now() + std::time::Duration::from_secs(365 * 86_400);
    fs::File::open(&replays_in(&home.data("saves"))[0]).unwrap().set_modified(next_year).unwrap();
    Instance::new(&home).save(game("", 1));
    assert_eq!(Instance::new(&home).take(SaveFilter::Any).unwrap().recording.game().score(), 4);
}

#[test]
fn the_last_and_best_games_from_before_the_history_are_listed_once_and_outlast_their_files() {
    for (last, before, after) in [(1, vec![4, 8], vec![4, 8, 12]), (2, vec![8], vec![8, 12])] {
        let home = Home::default();
        home.write(BEST, game("player me", 2).to_string());
        home.write(LAST, game("player me", last).to_string());
        assert_eq!(scores(&home), before);
        Instance::new(&home).play(game("player me", 3));
        assert_eq!(read_game(&home.path(BEST)), game("player me", 3));
        assert_eq!(read_game(&home.path(LAST)), game("player me", 3));
        assert_eq!(scores(&home), after);
    }
}

#[test]
fn a_game_in_the_index_is_not_read_again() {
    let home = home_with_games(&[2]);
    let path = &replays_in(&home.data("history"))[0];
    let before = fs::metadata(path).unwrap();
    assert_eq!(scores(&home), [8]);
    fs::write(path, vec![b'?'; before.len() as usize]).unwrap();
    fs::File::open(path).unwrap().set_modified(before.modified().unwrap()).unwrap();
    fs::remove_dir_all(home.data("replays")).unwrap();
    assert_eq!(scores(&home), [8]);
}

#[test]
fn no_damage_to_the_index_changes_the_list() {
    let home = home_with_games(&[2, 1]);
    let listed = past_games(&home);
    let path = home.data("tt-x.index");
    let sound = fs::read(&path).unwrap();
    for place in (0..sound.len()).step_by(7) {
        let mut flipped = sound.clone();
        flipped[place] ^= 0x81;
        for damaged in [&flipped, &sound[..place]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(past_games(&home), listed, "at {place}");
        }
    }
    fs::remove_file(&path).unwrap();
    assert_eq!((past_games(&home), fs::read(&path).unwrap()), (listed, sound));
}

#[test]
fn the_list_follows_replays_that_are_added_changed_or_removed_by_hand() {
    let home = home_with_games(&[1]);
    let own = &replays_in(&home.data("history"))[0];
    let gift = home.data("history/gift.replay");
    fs::copy(own, home.data("history/copy.replay")).unwrap();
    fs::write(home.data("history/other.replay"), "xchomp replay 1\n").unwrap();
    fs::write(&gift, game("", 2).to_string()).unwrap();
    assert_eq!(scores(&home), [4, 8]);
    fs::write(&gift, game("", 3).to_string()).unwrap();
    assert_eq!(scores(&home), [4, 12]);
    fs::remove_file(&gift).unwrap();
    fs::write(home.data("history/tt-x-bad.replay"), "tt-x replay 1\n5 le").unwrap();
    let reports = Instance::new(&home).ask(Request::Read(vec![List::History]));
    assert!(matches!(&reports[..], [Report::Notice(bad), Report::History(history), _]
        if bad.brief().starts_with("tt-x-bad.replay: line 2") && history.games.len() == 1));
}

#[test]
fn an_older_index_is_made_anew_and_the_present_one_is_believed() {
    let home = Home::default();
    let name = ".local/share/xclassics/history/tt-x-20261225-094310Z-00000000.replay";
    let date = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_798_191_790);
    let write_game = |text: Vec<u8>| {
        home.write(name, text);
        fs::File::open(home.path(name)).unwrap().set_modified(date).unwrap();
    };
    let check = || {
        let PastGame { date, summary, .. } = &past_games(&home)[0];
        let listed = (summary.player.as_str(), *date, summary.conditions.seed, summary.stats.score);
        assert_eq!(listed, ("Zoë", 1_798_191_790, 7, 8));
    };
    write_game(game("player Zoë\nseed 7", 2).to_string().into());
    let older: [&[u8]; 2] = [
        include_bytes!("../../../../../tests/formats/tt-x-1.index"),
        include_bytes!("../../../../../tests/formats/tt-x-2.index"),
    ];
    for index in older {
        fs::write(home.data("tt-x.index"), index).unwrap();
        check();
    }

    // The replay is spoilt, so that only the index can tell what it held.
    write_game(vec![b'?'; home.read(name).len()]);
    check();
    let present = include_bytes!("../../../../../tests/formats/tt-x-3.index");
    fs::write(home.data("tt-x.index"), present).unwrap();
    check();
}

#[test]
fn the_samples_of_version_3_keep_how_their_games_came_about() {
    let listed = |sample: &str| {
        let home = Home::default();
        home.write(".local/share/xclassics/history/sample.replay", sample);
        past_games(&home).remove(0)
    };
    let helped = listed(include_str!("../../../../../tests/formats/tt-x-3.replay"));
    assert_eq!(helped.summary.conditions.labels(), ["1 minute", "rewound once", "1 hint"]);

    let race = listed(include_str!("../../../../../tests/formats/tt-x-race-3.replay"));
    let rival = race.rival.unwrap();
    assert_eq!((race.summary.stats.score, rival.name.as_str(), rival.score), (20, "Zoë", 23));
    assert_eq!(race.summary.conditions.counts_for(), CountsFor::Try(Day::fixed(2027, 1, 5)));
}
