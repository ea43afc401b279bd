//! Several players in one home.

use xclassics_rules::Game;
use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{PieceSet, Tt};

use super::menu::play;
use super::*;
use crate::base::theme::Theme;
use crate::games::tt::settings::SET;

fn choose(home: &mut SessionWithStore<impl Playable>, name: &str) {
    home.tap("Escape p");
    home.type_text(name);
    home.tap("Return F10");
}

/// The theme, the speed and the keys that drop.
fn choices(home: &SessionWithStore<Tt>) -> (Theme, u8, String) {
    let state = home.rig.session.view_state();
    (
        state.look.theme,
        state.preferences.speed().percent(),
        state.keys.labels(Action::Drop, When::Playing),
    )
}

#[test]
fn options_and_keys_follow_the_player_and_a_speed_is_for_one_game() {
    let mut home = SessionWithStore::<Tt>::new("theme = 'dark'\n");
    choose(&mut home, "Anna");
    home.tap("F2 Escape o");
    home.choose_row("Speed", "Left Left Left c");
    home.choose_row("Volume", "Left k");
    home.choose_row("Drop", "Return z F10");
    choose(&mut home, "Ben");
    assert_eq!(choices(&home), (Theme::Dark, 100, "Down".to_owned()));
    assert_eq!(home.rig.preferences().number(&common::VOLUME), Some(60));
    home.tap("Escape k");
    home.choose_row("Drop", "Return b F10");
    let mut home = home.restart();
    assert_eq!(choices(&home), (Theme::Dark, 100, "b".to_owned()));
    choose(&mut home, "Anna");
    assert_eq!(choices(&home), (Theme::Colour, 70, "z".to_owned()));

    let mut chomp = Rig::<Chomp>::new(&home.settings(), Opening::Title);
    assert_eq!(
        (chomp.preferences().look().theme, chomp.preferences().speed().percent()),
        (Theme::Colour, 100)
    );
}

#[test]
fn each_way_of_playing_has_a_best_and_the_game_just_played_is_never_the_one_to_beat() {
    let mut home = SessionWithStore::<Tt>::new("speed = 70\n[tt-x]\nmode = 3");
    let to_beat =
        |home: &SessionWithStore<Tt>| home.rig.session.bests.before_game.map(|it| it.score);
    let end_with = |home: &mut SessionWithStore<Tt>, pieces: usize| {
        home.tap("Escape n");
        let mark = to_beat(home);
        for _ in 0..pieces {
            home.wait(700);
            home.tap("Down");
        }
        home.tap("q");
        assert_eq!(to_beat(home), mark);
        (mark, home.rig.session.verdict().unwrap().best)
    };
    assert_eq!(end_with(&mut home, 2), (None, Best::New));
    assert_eq!(end_with(&mut home, 1), (Some(8), Best::Stands(8)));
    assert_eq!(end_with(&mut home, 3), (Some(8), Best::New));
    home.tap("Escape o");
    home.choose_row("Speed", "Right F10");
    assert_eq!(end_with(&mut home, 1), (None, Best::New));
    home.tap("s");
    assert!(home.page().contains("A game at a slower speed is not entered"));
}

#[test]
fn again_after_anothers_save_is_theirs_too() {
    let save = "tt-x replay 1\nplayer Ben\nset 5\n5 left\nend 5".parse().unwrap();
    let mut rig = Rig::<Tt>::new("", Opening::Resume(OpenGame::new(Recording::start(save), None)));
    rig.tap("r x x x q");
    let next = rig.finished().remove(1);
    assert_eq!(
        (next.replay().player.as_deref(), next.game().settings().set()),
        (Some("Ben"), PieceSet::Five)
    );
}

#[test]
fn what_goes_only_with_a_flag_holds_for_the_run_and_stays_out_of_the_file() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.rig.preferences().overrule(&SET, Some(Value::Number(5)));
    home.tap("Escape o r");
    home.choose_row("Shapes left out", "Right Right Right Right Right Right");
    assert!(home.page().contains("so it is not"), "{}", home.page());
    home.tap("Escape Escape n");
    assert_eq!(home.rig.game().settings().mode(), 6);
    choose(&mut home, "Ben");
    assert_eq!(home.rig.session.next_game.rules.mode(), 0);
    assert!(home.restart().settings().contains("[player.me.tt-x]\nmode = 4\n"));
}

#[test]
fn a_player_who_has_only_been_named_stays_and_is_found_in_any_case() {
    let mut home = SessionWithStore::<Tt>::new("");
    for name in ["Cleo", "Dan", "cleo"] {
        choose(&mut home, name);
    }
    assert_eq!(home.rig.preferences().player(), "Cleo");
    assert!(home.restart().rig.preferences().players().eq(["Cleo", "Dan"]));
}

#[test]
fn the_menu_stays_in_reach_of_a_terminal() {
    for keys in ["menu = 'Ctrl+m'", "menu = []", "menu = 'KP_1'"] {
        let mut rig = Rig::<Tt>::new(&format!("[tt-x.keys]\n{keys}"), Opening::Title);
        rig.preferences().set_device(Device::Terminal);
        rig.tap("Escape");
        assert!(rig.session.overlays.page().is_some(), "{keys}");
    }
}

/// Anna has a theme, a past game that is in the table, and a save. So has "me" a past game.
fn family() -> SessionWithStore<Tt> {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 3\n");
    play(&mut home, 1);
    home.tap("r");
    choose(&mut home, "Anna");
    play(&mut home, 2);
    home.tap("r F2");
    play(&mut home, 3);
    home.write("history/xchomp-old.replay", "xchomp replay 1\nplayer Anna\nend 5\n");
    home.write(
        "history/race.replay",
        "tt-x replay 1\nplayer Anna\norigin chosen-seed\nend 5\n; against 9 Anna\n",
    );
    home.tap("Escape p");
    home
}

fn names_in_scores(home: &mut SessionWithStore<Tt>) -> Vec<String> {
    home.tap("F10 Escape s F10");
    home.rig.session.records.standings.entries.iter().map(|it| it.name.clone()).collect()
}

#[test]
fn the_players_stand_side_by_side() {
    let expected = "  Player  Games  Best  Lately\n* Anna        1     8       8  6 shapes left out\n  me          1     4       4  6 shapes left out\n";
    let page = family().page();
    assert!(page.contains(expected), "{page}");
}

#[test]
fn a_renamed_player_keeps_their_games_scores_saves_and_options_in_both_games() {
    let mut home = family();
    home.choose_row("Rename Anna...", "Return");
    home.type_text("Ann.e");
    home.tap("Return");
    assert_eq!(names_in_scores(&mut home), ["Ann.e", "me"]);
    home.tap("x");
    assert_eq!(
        (home.rig.session.view_state().status.player, home.rig.game().score()),
        ("Ann.e", 12)
    );
    let mut home = home.restart();
    choose(&mut home, "Ann.e");
    assert_eq!(
        (choices(&home).0, home.rig.session.bests.own_best.map(|it| it.score)),
        (Theme::Dark, Some(8))
    );
    assert!(
        home.home
            .read(".local/share/xclassics/history/xchomp-old.replay")
            .contains("player Ann.e\n")
    );
    assert!(
        home.home
            .read(".local/share/xclassics/history/race.replay")
            .ends_with("; against 9 Ann.e\n")
    );
    home.tap("Escape p");
    assert!(!home.page().contains("Anna") && !home.settings().contains("Anna"), "{}", home.page());
}

#[test]
fn a_name_that_is_taken_joins_two_players_only_after_a_question() {
    let mut home = family();
    home.choose_row("Rename Anna...", "Return");
    home.type_text("me");
    home.tap("Return");
    assert!(home.page().contains("There is a player me already."));
    home.tap("y");
    assert_eq!(names_in_scores(&mut home), ["me"]);
    assert_eq!(home.rig.session.records.history.of("me").count(), 3);
}

#[test]
fn removing_a_player_asks_says_what_goes_and_keeps_the_replays() {
    let mut home = family();
    home.choose_row("Remove Anna...", "Return");
    assert!(home.page().contains("2 past games and 1 saved game"), "{}", home.page());
    home.tap("Return");
    assert_eq!(home.saves().len(), 1);
    home.tap("Return y");
    assert_eq!((names_in_scores(&mut home), home.saves().len()), (vec!["me".to_owned()], 0));
    for (folder, count) in [("history", 3), ("saves", 1)] {
        assert_eq!(
            std::fs::read_dir(home.home.data(&format!("removed/Anna/{folder}"))).unwrap().count(),
            count
        );
    }
    let mut home = home.restart();
    home.tap("Escape p");
    assert!(!home.page().contains("Anna"), "{}", home.page());
}

fn rename_to(home: &mut SessionWithStore<Tt>, old: &str, new: &str) {
    home.tap("F10 F10 Escape p");
    home.choose_row(&format!("Rename {old}..."), "Return");
    home.type_text(new);
    home.tap("Return");
}

#[test]
fn a_player_of_the_other_game_is_listed_and_is_joined_only_after_a_question() {
    let mut home = SessionWithStore::<Tt>::new("name = \"Anna\"");
    home.write(
        "history/xchomp-20261225-094310Z-00000000.replay",
        "xchomp replay 1\nplayer Ben\nend 5\n",
    );
    rename_to(&mut home, "Anna", "BEN");
    assert!(home.page().contains("There is a player Ben already."), "{}", home.page());
    home.tap("n");
    assert!(home.page().contains("Ben") && home.rig.preferences().player() == "Anna");
}

#[test]
fn a_player_can_change_the_case_of_their_own_name() {
    let mut home = SessionWithStore::<Tt>::new("name = \"ann\"");
    play(&mut home, 1);
    home.tap("r");
    rename_to(&mut home, "ann", "Ann");
    assert_eq!(home.past_games()[0].player.as_deref(), Some("Ann"));
}

#[test]
fn a_rename_that_cannot_be_whole_moves_nothing() {
    for file in [
        ".config/xclassics/config.toml",
        ".local/share/xclassics/tt-x.scores",
        ".local/share/xclassics/saves",
    ] {
        let mut home = family();
        let path = home.home.path(file);
        let before = std::fs::metadata(&path).unwrap().permissions();
        let mut read_only = before.clone();
        read_only.set_readonly(true);
        std::fs::set_permissions(&path, read_only).unwrap();
        home.choose_row("Rename Anna...", "Return");
        home.type_text("Bea");
        home.tap("Return");
        assert!(home.page().contains("read-only"), "{}", home.page());
        std::fs::set_permissions(&path, before).unwrap();
        assert_eq!(home.rig.preferences().player(), "Anna");
        assert_eq!(names_in_scores(&mut home), ["Anna", "me"]);
        assert!(
            !home.settings().contains("Bea")
                && home.rig.session.records.history.of("Bea").count() == 0
        );
    }
}

#[test]
fn renaming_or_removing_a_player_who_was_chosen_for_one_run_leaves_the_remembered_one() {
    for (row, keys, next) in
        [("Remove Kid...", "Return y", "Mum"), ("Rename Kid...", "Return", "Bo")]
    {
        let mut home = SessionWithStore::<Tt>::new("name = \"Mum\"\n[player.Dad]\n[player.Kid]\n");
        home.rig.preferences().set_player("Kid".to_owned());
        home.tap("Escape p");
        home.choose_row(row, keys);
        if next == "Bo" {
            home.type_text(next);
            home.tap("Return");
        }
        assert_eq!(home.rig.preferences().player(), next);
        assert_eq!(home.restart().rig.preferences().player(), "Mum");
    }
}

#[test]
fn the_first_send_asks_for_a_name_and_the_accounts_never_goes_out() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 3");
    home.rig.preferences().set_unchosen_name("me".to_owned());
    home.home.write("Downloads/other", "");
    play(&mut home, 1);
    home.tap("r g e");
    assert!(home.page().contains("What name shall your friends see"), "{}", home.page());
    home.type_text("Zoë");
    home.tap("Return");
    assert!(home.home.read("Downloads/tt-x-Zoë-4.replay").contains("\nplayer Zoë\n"));

    let mut home = home.restart();
    home.rig.preferences().set_unchosen_name("me".to_owned());
    play(&mut home, 2);
    home.tap("r e");
    home.rig.tap("g");
    let Some(Effect::Gif(replay)) = home.rig.session.next_effect() else { panic!("no GIF") };
    assert_eq!(replay.player.as_deref(), Some("Zoë"));
}
