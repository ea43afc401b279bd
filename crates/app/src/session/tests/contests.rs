//! The daily challenge, races, and sending a replay to a friend.

use std::fmt::Write;

use xclassics_rules::chomp::{Chomp, Phase};
use xclassics_rules::tt::{PieceSet, Rotation, Tt};
use xclassics_rules::{Game, Playback, Recording, Replay};

use super::*;

const TT: &str = include_str!("../../games/tt/demo.replay");
/// A whole game of several levels, with ghosts eaten and lives lost.
const CHOMP: &str = include_str!("../../../../../tests/conformance/xchomp/04-one-game.replay");

const COUNTDOWN: u32 = 1200;

/// Pastes a replay, and races it.
fn race<G: Playable>(settings: &str, replay: &str) -> SessionWithStore<G> {
    let mut home = SessionWithStore::new(settings);
    home.send(Input::Pasted(Ok(replay.to_owned())));
    home.tap("v");
    home.rig.wait(COUNTDOWN);
    home
}

fn trace<G: Game>(replay: Replay<G>) -> Vec<u8> {
    let mut trace = Vec::new();
    replay.trace(&mut trace).unwrap();
    trace
}

/// Presses the rival's own keys, each at its time. Nobody is ever ahead, and the traces are equal.
fn check_dead_heat<G: Playable>(text: &str, tick: u32) {
    let mut home = race::<G>("", text);
    let replay = text.parse::<Replay<G>>().unwrap();
    let mut presses = replay.presses().iter().peekable();
    while let Stage::Live(live) = &home.rig.session.stage {
        let time = live.recording().replay().end();
        let game = live.game();
        let due = presses.next_if(|it| it.time <= time);
        let lead = live.race().unwrap().lead_of(game);
        assert!(due.is_some() || !game.is_settled() || lead == 0, "{} at {time}", G::NAME);
        if let Some(press) = due {
            let key = format!("{:?}", press.key).replace("Rotate", "Up").replace("Drop", "Down");
            home.tap(&key);
            home.rig.stall(0);
        } else if time >= replay.end() && !game.is_lost() {
            home.tap("space r");
        } else {
            home.rig.wait(tick);
        }
    }
    home.serve();
    let state = home.rig.session.view_state();
    let Subject::Between { last: Some(ended), .. } = state.subject else { panic!() };
    assert!(ended.score() > 200);
    assert_eq!(state.race.unwrap().lead_of(ended), 0);
    assert!(trace(home.past_games().remove(0)) == trace(replay));
}

#[test]
fn a_race_with_the_rivals_own_keys_is_a_dead_heat_and_the_rival_changes_no_line_of_the_trace() {
    check_dead_heat::<Tt>(TT, 1);
    check_dead_heat::<Chomp>(CHOMP, 25);
}

#[test]
fn the_rival_keeps_step_by_frames_through_interludes_of_either() {
    let mut home = race::<Chomp>("", CHOMP);
    let mut alone = Playback::<Chomp>::new(CHOMP.parse().unwrap());
    while let Stage::Live(live) = &home.rig.session.stage {
        let own = live.game();
        let rival = live.race().unwrap().game();
        let frames = |game: &Chomp| game.time_at(std::time::Duration::ZERO);
        while frames(alone.game()) < frames(own) {
            alone.change();
        }
        assert_eq!(frames(rival), frames(own));
        if alone.game().phase() == Phase::Playing {
            assert_eq!(rival.player(), alone.game().player());
        }
        home.rig.wait(25);
    }
}

#[test]
fn a_race_takes_the_replays_seed_and_rules_but_the_players_own_rotation() {
    let home = race::<Tt>(
        "[tt-x]\nclockwise = true\nset = 3",
        "tt-x replay 1\nseed 9\nset 7\nmode 1\nend 50",
    );
    let Stage::Live(live) = &home.rig.session.stage else { panic!() };
    let replay = live.recording().replay();
    let rules = live.game().settings();
    assert_eq!((replay.seed.number(), rules.set(), rules.mode()), (9, PieceSet::Seven, 1));
    assert_eq!(rules.rotation(), Rotation::Clockwise);
}

#[test]
fn both_wells_fit_with_every_set_and_a_pause_hides_and_stops_both() {
    for (set, inside) in [(3, 20), (4, 20), (5, 30), (7, 20)] {
        let text = format!("tt-x replay 1\nplayer \u{1b}[2JBob\nset {set}\n400 drop\nend 9000");
        let mut home = race::<Tt>("[tt-x]\nnext = true", &text);
        home.wait(1000);
        let running = screen(&home);
        let empty = format!("||{:inside$}||", "");
        let bottom = running.lines().nth(19).unwrap();
        assert!(
            bottom.starts_with(&empty) && bottom.ends_with("||") && !bottom.ends_with(&empty),
            "{running}"
        );
        assert!(
            running.contains("= ?[2JBob =")
                && running.contains("Your lead")
                && running.contains("Next:")
        );
        home.tap("space");
        home.wait(60_000);
        assert!(screen(&home).lines().nth(19).unwrap().ends_with(&empty));
        home.tap("space");
        assert_eq!(screen(&home), running);
    }
}

#[test]
fn the_rivals_last_score_stays_as_the_mark_and_the_summary_says_who_won() {
    let rival = "tt-x replay 1\nplayer Bob\nmode 3\n400 drop\n800 drop\nend 900";
    for (drops, result) in [
        (1, ["You lost", "by 4"]),
        (2, ["A dead heat", "with Bob"]),
        (5, ["You beat Bob", "by 12"]),
    ] {
        let mut home = race::<Tt>("", rival);
        home.tap(&["Down"; 5][..drops].join(" "));
        home.wait(2000);
        assert!(screen(&home).contains("8 (end)"));
        home.tap("q");
        assert!(result.iter().all(|words| screen(&home).contains(words)), "{}", screen(&home));
        home.tap("s");
        assert!(home.page().contains("A game with a chosen seed is not entered"));
        assert_eq!(
            Vec::from_iter(home.past_games().into_iter().map(|it| it.player)),
            [Some("me".into())]
        );
    }
}

#[test]
fn a_race_is_saved_and_resumed_with_its_rival_and_again_means_the_same_race() {
    let mut home = race::<Tt>("", TT);
    home.wait(5000);
    home.tap("Left space");
    let before = screen(&home);
    home.tap("Escape n Left");
    assert!(home.rig.session.view_state().race.is_none());
    home.tap("Escape l Down Return");
    assert_eq!(
        screen(&home).lines().take(22).collect::<Vec<&str>>(),
        before.lines().take(22).collect::<Vec<&str>>()
    );
    home.tap("r x x x");
    assert_eq!(home.rig.session.view_state().race.map(|race| race.rival().name()), Some("Bot"));
}

#[test]
fn a_replay_with_too_many_keys_is_watched_but_not_raced() {
    let mut text = "xchomp replay 1\n".to_owned();
    for _ in 0..=400_000 {
        text.write_str("0 up\n").unwrap();
    }
    let home = race::<Chomp>("", &text);
    let state = home.rig.session.view_state();
    assert!(
        matches!(state.subject, Subject::Watching { .. })
            && state.notices[0].brief().contains("too long to race")
    );
}

#[test]
fn the_challenge_is_one_game_whatever_the_settings_and_its_page_counts_the_tries() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nset = 5\nlevel = 3\nclockwise = true");
    let try_once = |home: &mut SessionWithStore<Tt>, keys: &str, drops: usize| {
        home.tap(keys);
        home.tap(&["Down"; 3][..drops].join(" "));
        home.wait(1300);
        home.tap("q");
    };
    home.rig.session.next_game.today = || Day::of_number(20_261_224).unwrap();
    try_once(&mut home, "Escape d Return", 1);
    home.rig.session.next_game.today = || Day::of_number(20_261_225).unwrap();
    try_once(&mut home, "Escape d Return", 2);
    try_once(&mut home, "x x x", 1);
    home.tap("Escape p");
    home.type_text("Kid");
    try_once(&mut home, "Return F10 Escape d Return", 3);
    for game in home.past_games() {
        assert_eq!(
            game.settings,
            xclassics_rules::tt::Settings::default().with_rotation(Rotation::Clockwise)
        );
        assert!((20_261_224..=20_261_225).contains(&game.seed.number()));
    }
    home.tap("Escape d");
    let page = home.page();
    let expected = "  Play the challenge of 2026-12-25
  Day         Player  Best  Tries
  today       Kid        4      1
  today       me         3      2
  2026-12-24  me         4      1";
    assert_eq!(page.lines().skip(5).take(5).collect::<Vec<&str>>().join("\n"), expected);
    home.tap("End p");
    assert_eq!(home.rig.challenge().map(Day::number), Some(20_261_224));
    home.tap("Escape s");
    assert!(home.page().contains("A try at a challenge is not entered"));
}

#[test]
fn a_copy_is_written_once_under_a_readable_name_and_replaces_nothing() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.home.write("Downloads/tt-x-___Zoë-0.replay", "mine");
    home.send(Input::Pasted(Ok("tt-x replay 1\nplayer ../Zoë\nend 5".to_owned())));
    home.tap("e e");
    assert_eq!(home.rig.notices(), ["A copy to send is in ~/Downloads/tt-x-___Zoë-0-2.replay"]);
    assert_eq!(home.home.read("Downloads/tt-x-___Zoë-0.replay"), "mine");
    home.rig.send("c", Chord::Ctrl, false);
    let Some(Effect::Copy(text)) = home.rig.session.next_effect() else {
        panic!("nothing was copied")
    };
    assert_eq!(text, home.home.read("Downloads/tt-x-___Zoë-0-2.replay"));
}

#[test]
fn pasting_something_else_says_what_is_wrong_with_it() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.send(Input::Pasted(Ok(CHOMP.to_owned())));
    assert!(
        screen(&home).contains("The clipboard: line ") && screen(&home).contains("not of tt-x")
    );
}

#[test]
fn each_contest_on_one_seed_is_offered_its_own_save() {
    let rival = |name: &str| format!("tt-x replay 1\nseed 20261225\nplayer {name}\nend 900");
    let mut home = SessionWithStore::<Tt>::new("");
    home.rig.session.next_game.today = || Day::of_number(20_261_225).unwrap();
    let mut plans = Vec::new();
    for name in ["", "Ann", "Bob"] {
        if name.is_empty() {
            home.tap("Escape d Return Left space");
        } else {
            home.send(Input::Pasted(Ok(rival(name))));
            home.tap("v");
            home.wait(COUNTDOWN);
            home.tap("Left space");
        }
        plans.push(home.rig.session.plan());
    }
    for plan in plans {
        home.rig.session.put_game_away();
        home.rig.session.next_game.choose_seed(Some(plan.seed.clone()));
        home.rig.session.renew_first_screen();
        home.serve();
        let Stage::Between(between) = &home.rig.session.stage else { panic!() };
        assert_eq!(between.offer.as_ref().unwrap().rival.as_ref(), plan.seed.rival());
    }
}

#[test]
fn a_new_game_after_a_resumed_one_has_the_rules_of_the_settings() {
    let save = "tt-x replay 1\nseed 20261225\norigin chosen-seed\nend 5".parse().unwrap();
    let game = OpenGame::new(Recording::start(save), None);
    let mut rig = Rig::<Tt>::new("[tt-x]\nset = 5", Opening::Resume(game));
    rig.tap("Escape n");
    assert_eq!(rig.game().settings().set(), PieceSet::Five);
}

#[test]
fn a_saved_try_is_named_and_offered_and_another_player_begins_an_ordinary_game() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("Escape d Return Down");
    home.wait(500);
    home.tap("Escape p");
    home.type_text("Kid");
    home.tap("Return Return");
    assert_eq!(home.rig.challenge(), None);
    home.tap("Escape l End");
    assert!(home.page().contains("The challenge of "), "{}", home.page());
    home.tap("Escape p");
    home.choose_row("me", "Return d Return");
    assert!(home.rig.is_paused() && home.rig.game().pieces() == 1);
}

#[test]
fn the_menu_over_a_replay_can_leave_it() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.send(Input::Pasted(Ok(TT.to_owned())));
    home.tap("Escape x");
    assert!(home.rig.session.overlays.is_empty());
}

#[test]
fn after_midnight_again_means_the_new_days_challenge_and_says_so() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.rig.session.next_game.today = || Day::of_number(20_261_224).unwrap();
    home.tap("Escape d Return q");
    home.rig.session.next_game.today = || Day::of_number(20_261_225).unwrap();
    home.tap("x x x");
    assert_eq!(home.rig.challenge().map(Day::number), Some(20_261_225));
    assert_eq!(home.rig.notices(), ["A new day: this is the challenge of 2026-12-25"]);
    home.tap("Escape d End p q x x x");
    assert_eq!(home.rig.challenge().map(Day::number), Some(20_261_224));
}

#[test]
fn a_replay_that_was_cut_off_plays_with_a_notice() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.send(Input::Pasted(Ok("tt-x replay 1\n400 drop\n".to_owned())));
    assert!(home.rig.session.overlays.viewer().is_some());
    assert!(home.rig.notices()[0].ends_with("line 2: no \"end\", so it may be incomplete"));
}

#[test]
fn a_run_that_beats_its_rival_is_the_next_rival_and_its_row_says_who_won() {
    let mut home = race::<Tt>("", "tt-x replay 1\nplayer Bob\nmode 3\n400 drop\nend 900");
    for (drops, rival, row) in
        [("Down Down Down", "Bob", "beat Bob"), ("Down", "me", "lost to yourself")]
    {
        assert_eq!(home.rig.session.view_state().race.map(|race| race.rival().name()), Some(rival));
        home.tap(drops);
        home.wait(1300);
        home.tap("q g");
        assert!(home.page().contains(row), "{}", home.page());
        home.tap("Escape x x x");
        home.wait(COUNTDOWN);
    }
    home.wait(2000);
    assert!(screen(&home).contains("12 (end)"), "{}", screen(&home));
}

#[test]
fn a_friends_try_is_listed_as_theirs_and_the_first_row_races_it() {
    let mut home = SessionWithStore::<Tt>::new("");
    let sent = format!(
        "tt-x replay 3\nseed {}\nplayer Ann\norigin challenge\nminutes 3\n400 drop\nend 900\n",
        TODAY.number()
    );
    home.home.write("Downloads/from Ann.replay", sent);
    home.home.write("Downloads/other.replay", "xchomp replay 1\nend 0\n");
    home.tap("Escape v");
    assert!(!home.page().contains("other.replay"));
    home.choose_row("from Ann.replay", "Return");
    let mut home = home.restart();
    home.tap("Escape d e");
    assert!(
        home.page().contains("Ann (friend)") && home.page().contains("You have not finished"),
        "{}",
        home.page()
    );
    home.tap("v");
    assert_eq!(home.rig.session.view_state().race.map(|race| race.rival().name()), Some("Ann"));
    home.tap("Escape p");
    assert!(!home.page().contains("Ann") && home.past_games().is_empty());
}
