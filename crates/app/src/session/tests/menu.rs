//! Every page, as text, and what its keys do.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::Origin;
use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{PieceSet, Tt};

use super::*;

fn tt() -> SessionWithStore<Tt> {
    SessionWithStore::new("")
}

/// Plays a game of so many dropped pieces, and leaves it paused.
pub(super) fn play(home: &mut SessionWithStore<Tt>, pieces: usize) {
    home.tap("Escape n");
    for _ in 0..pieces {
        home.wait(400);
        home.tap("Down");
    }
    home.tap("space");
}

/// Blank lines and bare rules are left out.
#[track_caller]
fn assert_page<G: Playable>(home: &SessionWithStore<G>, expected: &str) {
    let text = home.page();
    let lines: Vec<&str> =
        text.lines().filter(|line| !line.is_empty() && line.contains(|it| it != '-')).collect();
    assert_eq!(lines.join("\n"), expected.trim_start_matches('\n'), "\n{text}");
}

#[test]
fn the_menu_names_its_rows_and_their_keys() {
    let mut home = tt();
    home.tap("Escape");
    assert_page(
        &home,
        "
 Menu                                              me
  n  New game
  d  Today's challenge
  w  More ways to play
  y  Players and scores
  o  Options
  ?  Help
  q  Quit
Begin at once. An unfinished game stays saved.
Enter chooses  Esc closes the menu",
    );
}

#[test]
fn the_first_page_is_short_with_the_likely_row_first_and_every_letter_works_on_it() {
    let pages = [
        ("d", "Today's challenge"),
        ("l", "Saved games"),
        ("p", "Players"),
        ("o", "Options"),
        ("k", "Keys"),
        ("s", "Scores"),
        ("g", "Past games"),
        ("h", "How to play"),
        ("v", "A friend's replay"),
    ];
    for (keys, first_row) in
        [("Escape", "New game"), ("x Escape", "Continue"), ("Escape h w Escape", "Continue")]
    {
        let mut home = tt();
        home.tap(keys);
        let rows = &home.rig.session.overlays.page().unwrap().page.rows;
        assert!(rows.len() <= 7 && rows[0].cells[0] == first_row, "{}", home.page());
        for (letter, title) in pages {
            home.tap(letter);
            assert!(home.page().trim_start().starts_with(title), "{}", home.page());
            home.tap("Escape");
        }
    }
}

#[test]
fn escape_and_f10_pause_and_closing_anything_leaves_the_game_paused() {
    for keys in
        ["Escape Escape", "F10 o F10", "space F1 Escape", "F1 x", "F1 F1", "Escape h w q F10"]
    {
        let mut home = tt();
        home.tap("x");
        home.tap(keys);
        assert!(home.rig.is_paused() && home.rig.session.overlays.page().is_none(), "{keys}");
        assert_eq!(home.rig.session.deadline(), None);
    }
    let mut home = tt();
    home.tap("x Escape Return");
    assert!(!home.rig.is_paused());
}

#[test]
fn a_click_opens_the_menu_except_in_play_and_chooses_what_it_is_on() {
    let mut home = tt();
    let click = |row: usize| {
        Input::Pointer(Gesture::Click, Some(Target::OnPage { row: Some(row), step: Move::Choose }))
    };
    home.send(Input::Pointer(Gesture::Click, None));
    home.send(click(0));
    home.send(Input::Pointer(Gesture::Click, None));
    assert!(!home.rig.is_paused());
    home.tap("space");
    home.send(Input::Pointer(Gesture::Click, None));
    home.send(Input::Pointer(Gesture::WheelDown, None));
    assert_eq!(home.rig.session.overlays.page().unwrap().cursor, 1);
}

#[test]
fn the_options_of_tt_x() {
    let mut home = tt();
    home.tap("Escape o");
    assert_page(
        &home,
        "
 Options                                           me
Style       <      Original       >
Speed       <        100%         >
Sound       <         off         >
Fullscreen  <         off         >
Next piece  <         off         >
Rules...
Picture...
Sound and controls...
For both games. Original is as they were. Modern adds
colour, sound and today's screens.
Left and Right change  Esc goes back",
    );
}

#[test]
fn the_options_of_xchomp() {
    let mut home = SessionWithStore::<Chomp>::new("[xchomp]\nlevel = 2");
    home.tap("Escape o");
    home.choose_row("Speed", "Left");
    assert_page(
        &home,
        "
 Options                                           me
Style       <      Original       >
Speed       <         90%         >
Sound       <         off         >
Fullscreen  <         off         >
Mazes       <      built in       >
Rules...
Picture...
Sound and controls...
A slower clock, for children, with the same rules. It
is practice, with a best of its own.
Left and Right change  Esc goes back",
    );
}

#[test]
fn a_terminal_has_no_rows_for_a_window() {
    let mut home = tt();
    home.rig.preferences().set_device(Device::Terminal);
    let rows = |home: &SessionWithStore<Tt>| {
        String::from_iter(
            home.rig.session.overlays.page().unwrap().page.rows.iter().map(|it| it.cells.concat()),
        )
    };
    for keys in ["Escape o", "p", "Escape c", "k", "F1"] {
        home.tap(keys);
        assert!(
            ["Fullscreen", "Size", "Larger", "Repeat"].iter().all(|it| !rows(&home).contains(it))
        );
    }
}

#[test]
fn a_style_writes_the_rows_below_it_for_the_player() {
    let mut home = SessionWithStore::<Tt>::new("# Mine\n\n[tt-x]\nghost = false # not for me\n");
    home.tap("Escape o Return");
    let file = home.settings();
    assert!(
        file.starts_with("# Mine\n") && file.contains("ghost = false # not for me\n"),
        "{file}"
    );
    assert!(
        file.contains("theme = \"colour\"")
            && file.contains("next = true")
            && !file.contains("style")
    );
    assert_eq!(home.value_of("Style"), "Modern");
    home.tap("p");
    home.choose_row("Landing place", "Return Escape");
    assert_eq!(home.value_of("Style"), "your own");
    home.choose_row("Style", "Return Return");
    assert!(home.value_of("Style") == "Original" && !home.settings().contains("true"));
}

#[test]
fn a_rule_holds_from_the_next_game_and_a_mode_gives_way_to_a_set() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 4");
    home.tap("x Escape o r");
    home.choose_row("Shapes left out", "Right");
    assert!(home.page().contains("mode 5 leaves no piece"));
    home.choose_row("Pieces", "Left");
    assert_eq!(home.rig.game().settings().set(), PieceSet::Four);
    home.tap("Escape Escape n");
    let rules = *home.rig.game().settings();
    assert_eq!((rules.set(), rules.mode()), (PieceSet::Three, 0));
    assert_eq!(home.settings(), "[tt-x]\nmode = 4\n\n[player.me.tt-x]\nset = 3\nmode = 0\n");
}

#[test]
fn a_slower_game_keeps_its_speed_and_stays_practice_when_it_is_resumed() {
    let mut home = SessionWithStore::<Tt>::new("speed = 50");
    home.tap("x");
    home.wait(800);
    assert_eq!(home.rig.game().piece().origin().row, 0);
    home.tap("Down Escape o");
    home.choose_row("Speed", "Right Right Right Right Right");
    home.tap("Escape n Escape l Return x");
    home.wait(800);
    assert_eq!((home.rig.game().pieces(), home.rig.game().piece().origin().row), (1, 0));
    home.tap("q g");
    assert!(home.page().contains("50% speed"));
}

#[test]
fn mazes_come_from_the_folder_that_the_page_names() {
    let mut home = SessionWithStore::<Chomp>::new("");
    home.write("mazes/a.txt", "rubbish");
    home.write("mazes/b.txt", include_str!("../../../../../tests/mazes/small.txt"));
    home.tap("Escape o");
    assert!(home.page().contains("a.txt: line 1"), "{}", home.page());
    home.choose_row("Mazes", "Right Right");
    assert!(home.value_of("Mazes") == "b.txt" && home.page().contains("/mazes"), "{}", home.page());
    assert_eq!(home.settings(), "[player.me.xchomp]\nmazes = \"b.txt\"\n");
    home.tap("Escape n");
    assert!(home.rig.game().maze().dots_left() < 20);
}

#[test]
fn a_new_name_is_typed_straight_away_and_remembered() {
    let mut home = tt();
    home.tap("Escape p");
    home.type_text("qZoë x");
    home.tap("BackSpace");
    assert_page(
        &home,
        "
 Players                                           me
Choose a player, or just type a new name.
  New name: qZoë _
  Player  Games  Best  Lately
* me          0     -       -
  Rename me...
  Remove me...
Type a name, and press Enter.
Enter chooses  Esc goes back",
    );
    home.tap("Return");
    assert!(home.page().contains("How shall the games look for qZoë?"));
    assert_eq!(home.settings(), "name = \"qZoë\"\n\n[player.\"qZoë\"]\n");
}

#[test]
fn a_child_plays_beside_a_parents_save_and_each_gets_their_own_back() {
    let mut home = tt();
    play(&mut home, 2);
    home.tap("Escape p");
    home.type_text("Kid");
    home.tap("Return F10");
    assert!(matches!(home.rig.session.view_state().subject, Subject::Between { offer: None, .. }));
    play(&mut home, 1);
    home.tap("Escape l");
    assert_page(
        &home,
        "
 Saved games                                      Kid
  Player  Score  Lines  Saved
* Kid         1      0  2026-12-25 12:00
  me          6      0  2026-12-25 12:00
You have it open.
Enter resumes  x gives up  Esc goes back",
    );
    home.tap("Escape p Down Return Return");
    assert_eq!((home.rig.session.view_state().status.player, home.rig.game().pieces()), ("me", 2));
    home.tap("Escape l");
    home.choose_row("Kid", "Return");
    assert_eq!(
        (home.rig.session.view_state().preferences.player(), home.rig.game().pieces()),
        ("Kid", 1)
    );
}

#[test]
fn a_save_is_given_up_only_after_a_question_and_its_score_counts() {
    let mut home = tt();
    play(&mut home, 2);
    play(&mut home, 1);
    home.tap("Escape l Down x");
    assert_page(
        &home,
        "
 Give this game up?                                me
Player: me. Score: 6.
  n  No, keep it
  y  Yes, end it
It stays saved.
Enter chooses  Esc goes back",
    );
    home.tap("Return");
    assert_eq!(home.saves().len(), 2);
    home.tap("x y");
    assert_eq!((home.saves().len(), home.rig.game().pieces()), (1, 1));
    home.tap("x y");
    assert!(home.saves().is_empty() && home.page().contains("There is no saved game."));
    home.tap("Escape g");
    assert_eq!(home.rig.session.overlays.page().unwrap().page.rows.len(), 2);
}

#[test]
fn a_key_is_set_taken_from_another_action_or_refused_with_the_reason() {
    let mut home = tt();
    home.tap("Escape k");
    home.choose_row("Drop", "Return");
    assert_page(
        &home,
        "
 Drop                                              me
Press the new key now.
It will replace: Down
Esc changes nothing",
    );
    home.tap("space");
    assert_page(
        &home,
        "
 Keys                                              me
  Move left                     Left or ,
  Move right                    Right or /
  Rotate                        Up or .
  Drop                          Space
  Pause                         s or p
  Quit (in play: end the game)  q
  Paused: end the game          r
  Between games: quit           n
  Scores                        s
  Rewind                        Backspace
  Restart                       Ctrl-R
  Paused: show a good move      ?
  Watch the last game's end     v
  Review the game               r
------------------------------------ 1 to 14 of 41 --
Space is taken from \"Pause\", which still has s or p.
Enter sets  a adds  r restores  p pads  Esc back",
    );
    home.choose_row("Rotate", "a space");
    assert!(home.page().contains("Space is the only key for \"Drop\"."));
    home.tap("a z");
    let keys = "pause = [\"s\", \"p\"]\ndrop = [\"space\"]\nrotate = [\"Up\", \"period\", \"z\"]\n";
    assert_eq!(home.settings(), format!("[player.me.tt-x.keys]\n{keys}"));
    let labels = |home: &SessionWithStore<Tt>| {
        home.rig.session.view_state().keys.labels(Action::Drop, When::Playing)
    };
    assert_eq!(labels(&SessionWithStore::new(&home.settings())), "Space");
    home.tap("r");
    assert_eq!(
        (labels(&home).as_str(), home.settings().as_str()),
        ("Down", "[player.me.tt-x.keys]\n")
    );
}

#[test]
fn a_later_default_gives_way_to_the_players_own_key() {
    let mut home = SessionWithStore::<Tt>::new(
        "[tt-x.keys]\nleft = 'p'\nquit = 'Escape'\nno = 'g'\ndrop = 'F10'",
    );
    let keys = home.rig.session.view_state().keys.clone();
    assert_eq!(keys.labels(Action::Pause, When::Paused), "Space or s");
    assert_eq!(keys.labels(Action::Menu, When::Between), "Tab");
    home.tap("g");
    assert!(home.rig.session.is_closed());
}

#[test]
fn the_scores_mark_the_latest_game_and_enter_watches_one() {
    let mut home = tt();
    play(&mut home, 2);
    home.tap("r Escape p");
    home.type_text("山田太郎");
    home.tap("Return F10");
    play(&mut home, 1);
    home.tap("r s");
    home.columns = 72;
    assert_page(
        &home,
        "
 Scores: Four squares                                           山田太郎
  #  Name      Score  Lines  Pieces  Rules  Date
  1  me            6      0       2  usual  2026-12-25
* 2  山田太郎      1      0       1  usual  2026-12-25
From the account us. Its replay is kept.
Enter watches  r reviews  v races  s sends  Esc back  q quits",
    );
    home.tap("Up Return");
    assert_eq!(home.rig.session.view_state().status.player, "me");
    home.tap("q");
    assert!(home.page().contains("Scores: Four squares"));
    home.tap("q");
    assert!(home.rig.session.is_closed());
}

#[test]
fn past_games_have_a_chart_and_taking_one_over_begins_paused() {
    let mut home = tt();
    for pieces in [1, 3, 2] {
        play(&mut home, pieces);
        home.tap("r");
    }
    home.tap("g");
    assert_page(
        &home,
        "
 Past games                                        me
3 games
Best 10. Lately 6, and 150 pieces a minute.
   Score                        Accuracy: 32%
10   █ ▅                    100
     █ █
 0 ▃ █ █                      0 ▁ ▁ █
       ^                            ^
  Date              Score  Lines
  2026-12-25 12:00      9      0
  2026-12-25 12:00     10      0
  2026-12-25 12:00      1      0
Seed 4. Ctrl-C copies its text.
Enter watches  r reviews  v races  s sends  Esc back",
    );
    home.tap("Return");
    home.wait(500);
    home.tap("Return");
    assert!(home.rig.is_paused());
    assert_eq!(home.saves().len(), 0);
    home.tap("x");
    home.wait(1300);
    home.tap("Left space q");
    assert_eq!(home.saves()[0].origin, Origin::Takeover);
}

#[test]
fn keys_that_come_before_a_list_has_loaded_are_taken_when_it_has() {
    let mut home = tt();
    play(&mut home, 1);
    home.rig.tap("r g Return");
    home.serve();
    assert!(matches!(home.rig.session.view_state().subject, Subject::Watching { .. }));
}

#[test]
fn a_game_that_comes_after_its_page_was_left_is_not_begun_but_a_copy_is_still_written() {
    let mut home = tt();
    play(&mut home, 1);
    home.tap("r g");
    home.rig.tap("v e Escape Escape o");
    home.serve();
    assert!(home.page().starts_with(" Options") && home.page().contains("A copy to send is in"));
}

#[test]
fn a_late_verdict_is_not_taken_for_that_of_the_next_game() {
    let mut home = tt();
    play(&mut home, 1);
    home.rig.tap("r Escape n q");
    home.serve();
    assert_eq!(home.rig.session.verdict().map(|it| it.placing), Some(Placing::NoScore));
}

#[test]
fn a_pages_own_letter_comes_before_a_quit_that_was_put_on_it() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x.keys]\nquit = 'e'");
    play(&mut home, 1);
    home.tap("r g e");
    assert!(home.page().contains("A copy to send is in") && !home.page().contains("quits"));
}

#[test]
fn a_setting_that_cannot_be_written_does_not_make_the_game_unsaved() {
    let mut home = tt();
    play(&mut home, 1);
    home.rig
        .session
        .on_report(Report::Disk(Disk::OtherFailed(Problem::new("the theme is not remembered"))));
    assert_eq!(home.rig.session.view_state().status.saving, Some(Saving::Saved));
}

fn check_lessons<G: Playable>() {
    for keys in ["Escape h", "Escape h n", "Escape h n n"] {
        let mut home = SessionWithStore::<G>::new("");
        home.tap(keys);
        let page = &home.rig.session.overlays.page().unwrap().page;
        assert!(page.room() >= page.rows.len() && page.text.len() + page.rows.len() <= 17);
        assert!(
            page.text.iter().all(|line| home.page().contains(line.trim_end())),
            "{}",
            home.page()
        );
        home.tap("w");
        home.wait(60_000);
        assert!(home.rig.game().score() > 100 && !home.rig.game().is_lost());
    }
}

#[test]
fn every_lesson_fits_its_page_and_leads_to_a_game_worth_watching() {
    check_lessons::<Tt>();
    check_lessons::<Chomp>();
}

#[test]
fn f1_lists_the_keys_in_force() {
    let mut home = SessionWithStore::<Chomp>::new("[xchomp.keys]\nup = 'i'");
    home.tap("F1");
    assert_page(
        &home,
        "
 All the keys                                      me
  Left                       Left or a or h
  Right                      Right or d or l
  Up                         i
  Down                       Down or s or j
  Pause                      Space or p
  Quit (not in play)         q
  Paused: end the game       r
  Scores                     s
  Rewind                     Backspace
  Restart                    Ctrl-R
  Paused: show a good move   ?
  Watch the last game's end  v
  Review the game            r
  Send the last game         e
  Past games                 g
  Watch the clipboard        Ctrl-V
  Menu                       Escape or F10
------------------------------------ 1 to 17 of 23 --
Esc goes back",
    );
}

#[test]
fn the_whole_of_a_long_notice_can_be_read() {
    let mut home = tt();
    let path = format!("/{}/file", "folder".repeat(20));
    home.rig.session.on_report(Report::Notice(Problem::at(path.as_ref(), "cannot save")));
    home.tap("x Escape m");
    assert!(home.page().replace([' ', '\n'], "").contains(&format!("{path}:cannotsave")));
}

#[test]
fn quitting_asks_first_if_the_game_cannot_be_saved() {
    let mut home = tt();
    home.write("saves", "in the way");
    play(&mut home, 1);
    assert_eq!(home.rig.session.view_state().status.saving, Some(Saving::Failed));
    home.tap("q");
    assert!(!home.rig.session.is_closed());
    assert_page(
        &home,
        "
 Not saved                                         me
Something could not be written to the disk:
saves: cannot save: File exists; the game is not
saved
  t  Try again
  s  Stay
  l  Leave without saving
Make room first. If it works, it quits.
Enter chooses  Esc goes back",
    );
    home.tap("t");
    assert!(home.page().contains("It still cannot be saved."));
    home.remove("saves");
    home.tap("t");
    assert!(home.rig.session.is_closed() && home.saves().len() == 1);
}

const KEYS: [&str; 26] = [
    "d", "v", "Escape", "Escape", "Escape", "Return", "Return", "Return", "Down", "Down", "Up",
    "Left", "Right", "n", "l", "l", "p", "o", "k", "s", "g", "h", "w", "x", "y", "F1",
];

/// Every game in which a key was played is in the end either saved or past.
fn check_no_game_is_lost<G: Playable>(steps: &[usize]) {
    let mut home = SessionWithStore::<G>::new("");
    let mut begun = BTreeSet::new();
    for &step in steps {
        match KEYS.get(step) {
            Some(key) => home.tap(key),
            None if step % 2 == 0 => home.type_text("ab"),
            None => home.wait(300),
        }
        if let Stage::Live(live) = &home.rig.session.stage
            && !live.is_unplayed()
        {
            begun.insert(live.recording().replay().seed.number());
        }
        home.rig.session.overlays.page().map(|_| home.page());
    }
    home.send(Input::Closed);
    let kept = home.saves().into_iter().chain(home.past_games()).map(|it| it.seed.number());
    assert!(begun.is_subset(&kept.collect()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_inputs_through_all_pages_lose_no_game(
        steps in prop::collection::vec(0..KEYS.len() + 3, 200),
    ) {
        check_no_game_is_lost::<Tt>(&steps);
        check_no_game_is_lost::<Chomp>(&steps);
    }
}
