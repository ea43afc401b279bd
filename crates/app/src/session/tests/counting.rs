//! What a game counts for, and that every place which shows or stores one agrees about it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, GameId, Help, Origin, Replay};

use super::menu::play;
use super::*;
use crate::game::played;
use crate::menu::{Command, PageId};
use crate::records::Fate;

const COUNTDOWN: u32 = 1210;
/// With only squares in play, each drop makes four points.
const SQUARES: &str = "[tt-x]\nmode = 3\n";

type Home = SessionWithStore<Tt>;

fn scores(home: &Home) -> Vec<u64> {
    let mut scores =
        Vec::from_iter(home.past_games().into_iter().map(|it| played(it).game().score()));
    scores.sort();
    scores
}

fn drop_pieces(home: &mut Home, count: usize) {
    for _ in 0..count {
        home.wait(450);
        home.tap("Down");
    }
}

fn race(home: &mut Home, rival: &str) {
    home.send(Input::Pasted(Ok(rival.to_owned())));
    home.tap("v");
    home.wait(COUNTDOWN);
}

/// The words of the line that Send offers for the game that has just ended.
fn send_line(home: &mut Home) -> String {
    home.tap("e");
    let line = home.rig.session.outgoing.as_ref().and_then(|outgoing| outgoing.line.as_ref());
    let words = line.unwrap().words.clone();
    home.tap("Escape");
    words
}

#[test]
fn a_rewind_after_a_finished_game_makes_another() {
    let mut home = Home::new("");
    race(&mut home, "tt-x replay 1\nmode 3\n400 drop\nend 900");
    drop_pieces(&mut home, 3);
    home.tap("q BackSpace BackSpace r");
    assert_eq!(scores(&home), [4, 12]);
}

#[test]
fn the_first_backspace_asks_in_a_try_and_the_second_counts_it() {
    let mut home = Home::new("");
    home.tap("Escape d Return");
    drop_pieces(&mut home, 4);
    home.tap("BackSpace");
    assert_eq!(home.rig.game().pieces(), 4);
    assert!(home.rig.notices()[0].contains("counts the try"));
    home.tap("BackSpace r");
    assert!(send_line(&mut home).ends_with("rewound once, practice"));
    home.tap("Escape d Return q");
    assert!(send_line(&mut home).ends_with("2nd try"));
}

#[test]
fn the_first_backspace_asks_at_a_slower_speed_and_the_second_keeps_the_best() {
    let mut home = Home::new(&format!("speed = 90\n{SQUARES}"));
    home.tap("x");
    drop_pieces(&mut home, 3);
    home.tap("BackSpace");
    assert_eq!((home.rig.game().pieces(), scores(&home)), (3, vec![]));
    home.tap("BackSpace Escape n");
    home.wait(100);
    let to_beat = home.rig.session.view_state().status.to_beat.unwrap();
    assert_eq!(to_beat.in_one_line(), "To beat 12");
}

#[test]
fn a_game_on_a_chosen_seed_has_no_best_to_beat() {
    let mut home = Home::new(SQUARES);
    play(&mut home, 1);
    home.tap("r");
    home.rig.session.start(Start::New(Some(crate::game::SeedChoice::Chosen(Seed::FIRST))));
    drop_pieces(&mut home, 3);
    assert_eq!(home.rig.game().score(), 12);
    assert_eq!(home.rig.session.view_state().status.to_beat, None);
}

#[test]
fn a_game_with_a_hint_is_no_best_even_after_a_resume() {
    let mut home = Home::new(&format!("speed = 90\n{SQUARES}"));
    home.tap("x");
    drop_pieces(&mut home, 2);
    home.tap("space question question");
    assert_eq!(home.saves()[0].help, Help { hints: 1, ..Help::default() });
    let mut home = home.restart();
    home.tap("Escape l Return r");
    assert_eq!(result_lines(&home), ["Practice: 6 shapes left out, 90% speed, 1 hint"]);
}

#[test]
fn a_friend_sees_how_a_game_was_played_and_who_won() {
    let mut mia = Home::new(&format!("name = \"Mia\"\nspeed = 50\n{SQUARES}"));
    mia.tap("x");
    drop_pieces(&mut mia, 6);
    mia.tap("BackSpace BackSpace r");
    let sent = mia.past_games().into_iter().find(|game| game.help.rewinds == 1).unwrap();
    assert!(send_line(&mut mia).ends_with("50% speed, rewound once, practice"));

    let mut home = Home::new("");
    home.send(Input::Pasted(Ok(format!("> Look!\n{sent}"))));
    assert_eq!(
        home.rig.session.view_state().status.kind,
        ["6 shapes left out", "50% speed", "rewound once"]
    );
    home.tap("v");
    home.wait(COUNTDOWN);
    drop_pieces(&mut home, 7);
    home.tap("q");
    let margin = 28 - played(sent).game().score();
    let expected = [
        &format!("You beat Mia by {margin}"),
        "Practice: 6 shapes left out",
        "Mia: 50% speed, rewound once",
    ];
    assert_eq!(result_lines(&home), expected);
    assert!(
        send_line(&mut home)
            .ends_with(&format!("won a race against Mia (50% speed, rewound once) by {margin}"))
    );
}

#[test]
fn a_friend_of_the_same_name_is_not_the_player() {
    let mut home = Home::new("");
    race(&mut home, "tt-x replay 1\nplayer me\nmode 3\n400 drop\nend 900\n; game 00000000000000aa");
    home.tap("q");
    assert_eq!(result_lines(&home)[0], "You lost to me by 4");
    home.rig.session.run(Command::Rename(Fate::Renamed("Bea".to_owned())));
    home.serve();
    home.tap("Escape g");
    assert!(home.page().contains("lost to me"), "{}", home.page());
}

#[test]
fn neither_an_own_try_nor_one_that_was_cut_off_is_a_friends() {
    let mut home = Home::new("name = \"Ann\"");
    home.tap("Escape d Return");
    drop_pieces(&mut home, 2);
    home.tap("q");
    let own = home.past_games().remove(0);
    let mut without_identity = own.clone();
    without_identity.id = None;
    let cut_off =
        format!("tt-x replay 1\nseed {}\nplayer Cy\norigin chosen-seed\n400 drop\n", own.seed);
    // Version 0.2.0 kept such copies.
    home.write("friends/tt-x-1.replay", &without_identity.to_string());
    home.write("friends/tt-x-2.replay", &cut_off);
    home.rig.session.run(Command::Rename(Fate::Renamed("Bea".to_owned())));
    home.serve();
    for text in [own.to_string(), without_identity.to_string(), cut_off] {
        home.send(Input::Pasted(Ok(text)));
        home.tap("q");
    }
    home.tap("Escape d");
    assert!(home.page().contains("Bea") && !home.page().contains("friend"), "{}", home.page());
}

#[test]
fn restart_goes_back_to_a_take_over_after_a_resume() {
    let mut home = Home::new("");
    home.send(Input::Pasted(Ok("tt-x replay 1\n400 drop\n900 drop\nend 9000".to_owned())));
    home.wait(1500);
    home.tap("Return");
    let moment = home.rig.game().clone();
    home.tap("x");
    home.wait(COUNTDOWN - 10);
    home.tap("Left Down");
    let mut home = home.restart();
    home.tap("Escape l Return Escape r");
    assert!(*home.rig.game() == moment);
    assert_eq!(home.rig.session.view_state().status.kind, ["Taken over at 0:01"]);
}

#[test]
fn restart_keeps_the_chosen_seed_of_a_resumed_game() {
    let save = "tt-x replay 1\nseed 5\norigin chosen-seed\n400 drop\nend 500".parse().unwrap();
    let mut rig = Rig::<Tt>::new("", Opening::Resume(OpenGame::new(Recording::start(save), None)));
    rig.tap("Escape r");
    assert_eq!(rig.session.stage.latest().unwrap().recording().replay().seed.number(), 5);
}

#[test]
fn pieces_a_minute_are_those_of_the_players_own_time_everywhere() {
    let mut home = Home::new(&format!("speed = 50\n{SQUARES}"));
    home.tap("x");
    let mut milliseconds = 0;
    while !home.rig.game().is_lost() {
        home.wait(1);
        milliseconds += 1;
        if milliseconds % 950 == 0 {
            home.tap("Down");
        }
    }
    let expected = u64::from(home.rig.game().pieces()) * 60_000
        / home.rig.session.clock.now.as_millis() as u64;
    home.wait(10_000);

    let status = home.rig.session.view_state().status;
    assert_eq!(status.result.unwrap().statistics[2].value, expected.to_string());
    home.tap("g");
    assert!(home.page().contains(&format!("{expected} pieces a minute")), "{}", home.page());
}

#[test]
fn scores_says_why_a_slowed_game_is_not_there() {
    let mut home = Home::new("speed = 70");
    play(&mut home, 3);
    home.tap("r s");
    let page = home.page();
    assert!(
        page.contains("A game at a slower speed is not entered")
            && !page.contains("no high-scores")
    );
}

#[derive(Clone, Copy, Debug)]
enum Deed {
    Start,
    Daily,
    Race,
    TakeOver,
    Rewind,
    Hint,
    SaveAndResume,
    Rename,
    Restart,
    ChangeSpeed,
    Play,
    End,
}

const DEEDS: [Deed; 16] = {
    use Deed::*;
    [
        Start,
        Daily,
        Race,
        TakeOver,
        Rewind,
        Rewind,
        Hint,
        SaveAndResume,
        Rename,
        Restart,
        ChangeSpeed,
        Play,
        Play,
        Play,
        End,
        End,
    ]
};

/// What each game came to, worked out from its replay with none of the program's own code.
fn expected_kind(game: &Replay<Tt>) -> &'static str {
    let is_plain = game.help == Help::default() && game.origin != Origin::Takeover;
    let is_full_speed = game.speed().percent() == 100;
    let is_fresh = game.origin == Origin::Fresh;
    if !is_plain {
        "nothing"
    } else if is_fresh && is_full_speed {
        "table"
    } else if is_fresh {
        "best"
    } else if game.seed.number() == TODAY.number() {
        "try"
    } else {
        "nothing"
    }
}

struct Family {
    home: Home,
    /// Each finished game's text, less the player's name.
    finished: BTreeMap<GameId, String>,
    renames: u32,
}

impl Family {
    fn do_deed(mut self, deed: Deed) -> Self {
        let home = &mut self.home;
        let latest = home.past_games().into_iter().max_by_key(|game| game.presses().len());
        let sent =
            latest.map_or("tt-x replay 1\n400 drop\nend 900".to_owned(), |it| it.to_string());
        match deed {
            Deed::Start => home.tap("Escape n"),
            Deed::Daily => home.tap("Escape d Return"),
            Deed::Race | Deed::TakeOver => {
                home.tap("Escape");
                home.send(Input::Pasted(Ok(sent)));
                home.wait(500);
                home.tap(if matches!(deed, Deed::Race) { "v" } else { "Return" });
            }
            Deed::Rewind => home.tap("BackSpace BackSpace"),
            Deed::Hint => {
                home.rig.session.pause();
                home.rig.session.show_hint();
            }
            Deed::SaveAndResume => {
                self.home = self.home.restart();
                self.home.tap("Escape l Return");
            }
            Deed::Rename => {
                self.renames += 1;
                home.rig
                    .session
                    .run(Command::Rename(Fate::Renamed(format!("Player {}", self.renames))));
            }
            Deed::Restart => home.rig.session.run(Command::Restart),
            Deed::ChangeSpeed => {
                let speed = if home.rig.preferences().speed().percent() == 100 { 90 } else { 100 };
                home.rig
                    .session
                    .change(settings::Change::Set(&common::SPEED, Some(Value::Number(speed))));
            }
            Deed::Play => {
                home.rig.session.run(Command::Continue);
                home.wait(COUNTDOWN);
                home.tap("Left");
                drop_pieces(home, 2);
            }
            Deed::End => home.rig.session.end_game(),
        }
        self.home.serve();
        self.home.rig.session.overlays.close_all();
        self
    }

    fn check_that_no_finished_game_has_changed_or_gone(&mut self) {
        let without_name = |game: Replay<Tt>| {
            let mut game = game;
            game.player = None;
            (game.id.unwrap(), game.to_string())
        };
        let games = self.home.past_games();
        let now = BTreeMap::from_iter(games.iter().cloned().map(without_name));
        assert_eq!(now.len(), games.len(), "two games have one identity");
        for (id, text) in &self.finished {
            assert_eq!(now.get(id), Some(text));
        }
        self.finished = now;
    }

    fn check_the_card_and_the_send_line(&mut self) {
        let home = &mut self.home;
        let Stage::Between(Between { last: Some(last), .. }) = &home.rig.session.stage else {
            return;
        };
        let games = home.past_games();
        let game = games.iter().find(|game| game.id == Some(last.id())).unwrap();
        assert_eq!(game, last.recording().replay());
        let kind = expected_kind(game);
        let card = result_lines(home).join("\n");
        assert_eq!(card.contains("Challenge 2027"), kind == "try", "{card}");
        assert!(!card.contains("Your best") || matches!(kind, "table" | "best"), "{card}");
        assert!(!card.contains("in the table") || kind == "table", "{card}");
        assert!(!card.contains("Practice") || matches!(kind, "best" | "nothing"), "{card}");

        let line = send_line(home);
        let tries = games.iter().filter(|game| expected_kind(game) == "try").count();
        assert_eq!(
            line.contains(&format!("{} try", crate::records::ordinal(tries))),
            kind == "try",
            "{line}"
        );
        assert_eq!(line.contains("practice"), kind == "nothing", "{line}");
        for text in [&card, &line] {
            assert!(game.help.rewinds == 0 || text.contains("rewound"), "{text}");
            assert!(game.help.hints == 0 || text.contains("hint"), "{text}");
        }
    }

    fn check_the_lists(&mut self) {
        let home = &mut self.home;
        let games = home.past_games();
        let of_kind =
            |kind: &'static str| games.iter().filter(move |game| expected_kind(game) == kind);
        let best_of = |kind: &'static str| {
            of_kind(kind).map(|game| played(game.clone()).game().score()).max()
        };
        let rows_of = |home: &mut Home, page: PageId| {
            home.rig.session.run(Command::Open(page));
            home.serve();
            let rows = home.rig.session.overlays.page().unwrap().page.rows.clone();
            home.rig.session.overlays.close_all();
            Vec::from_iter(rows.into_iter().map(|row| row.cells))
        };

        let past = rows_of(home, PageId::History);
        assert_eq!(past.len(), games.len());
        let listed_tries =
            past.iter().filter(|cells| cells.last().unwrap().starts_with("challenge")).count();
        assert_eq!(
            listed_tries,
            of_kind("try").filter(|game| game.origin != Origin::Rival).count()
        );

        let challenge = rows_of(home, PageId::Challenge);
        let listed = Vec::from_iter(challenge.iter().filter(|cells| cells.len() > 1));
        let figures =
            |column: usize| listed.iter().map(move |cells| cells[column].parse::<u64>().unwrap());
        assert_eq!(figures(2).max(), best_of("try"));
        assert_eq!(figures(3).sum::<u64>(), of_kind("try").count() as u64);

        let table =
            Vec::from_iter(rows_of(home, PageId::Scores).into_iter().map(|cells| cells[2].clone()));
        assert_eq!(
            table,
            Vec::from_iter(best_of("table").filter(|&it| it > 0).map(|it| it.to_string()))
        );

        let mut printed = Vec::new();
        crate::cli::past::write_list(&home.rig.session.records.history.games, &mut printed)
            .unwrap();
        let printed = String::from_utf8(printed).unwrap();
        assert_eq!(printed.lines().count(), games.len());
        assert_eq!(printed.matches(" ranked ").count(), of_kind("table").count());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_done_no_finished_game_changes_and_every_place_agrees_about_each(
        deeds in prop::collection::vec(prop::sample::select(&DEEDS[..]), 40),
    ) {
        let mut family = Family { home: Home::new(""), finished: BTreeMap::new(), renames: 0 };
        for deed in deeds {
            family = family.do_deed(deed);
            family.check_that_no_finished_game_has_changed_or_gone();
            family.check_the_card_and_the_send_line();
            family.check_the_lists();
        }
    }
}
