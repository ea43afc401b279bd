//! The first start, the modern layout, and sending a result.

use xclassics_rules::tt::Tt;

use super::menu::play;
use super::*;
use crate::base::theme::Layout;
use crate::input::CardButton;

fn first_start() -> SessionWithStore<Tt> {
    let mut home = SessionWithStore::<Tt>::new("");
    home.rig.session.is_first_start = true;
    home
}

#[test]
fn the_first_start_offers_a_style_and_a_name_and_any_other_key_begins() {
    let mut home = first_start();
    assert!(screen(&home).contains("Tab chooses a style"));
    home.tap("x");
    assert!(home.rig.session.stage.is_running());

    let mut home = first_start();
    home.tap("Tab");
    home.type_text("Anna");
    home.tap("Down Return");
    assert!(!screen(&home).contains("Tab chooses") && !home.rig.session.bests.has_other_players);
    let settings = home.settings();
    assert!(settings.contains("name = \"Anna\"") && !settings.contains("player.me"), "{settings}");
    assert_eq!(home.rig.preferences().look().layout, Layout::Modern);
}

#[test]
fn the_keys_of_1989_drop_on_space_and_pause_on_s() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("Escape o c");
    let keys = |home: &mut SessionWithStore<Tt>| {
        home.choose_row("Keys", "Return");
        [Action::Drop, Action::Pause]
            .map(|it| home.rig.preferences().keys().labels(it, When::Playing))
    };
    assert_eq!(keys(&mut home), ["Down or Space", "s or p"]);
    assert!(home.value_of("Keys") == "1989");
    assert_eq!(keys(&mut home), ["Down", "Space or s or p"]);
}

#[test]
fn a_file_with_all_that_modern_once_was_is_still_modern() {
    let old = "theme = \"colour\"\nsound = true\n[tt-x]\nnext = true\nghost = true\n";
    for (file, style) in [(old, "Modern"), (&old.replace("ghost = true", ""), "your own")] {
        let mut home = SessionWithStore::<Tt>::new(file);
        home.tap("Escape o");
        assert_eq!(home.value_of("Style"), style);
    }
}

#[test]
fn the_modern_well_is_in_the_middle_with_every_set() {
    for set in [3, 4, 5, 7] {
        let mut home =
            SessionWithStore::<Tt>::new(&format!("layout = 'modern'\n[tt-x]\nset = {set}"));
        home.tap("x");
        let floor = screen(&home).lines().nth(21).unwrap().to_owned();
        assert_eq!(floor.chars().count() + floor.find('▔').unwrap(), 80, "{set}");
    }
}

#[test]
fn the_card_is_the_only_prompt_and_each_of_its_buttons_takes_a_click() {
    let mut home = SessionWithStore::<Tt>::new("layout = 'modern'\n[tt-x]\nmode = 3");
    let click = |home: &mut SessionWithStore<Tt>, name: &str| {
        let grid = grid(&home.rig.session.view_state());
        let text = grid.to_string();
        let (row, line) = text.lines().enumerate().find(|(_, line)| line.contains(name)).unwrap();
        let column = line[..line.find(name).unwrap()].chars().count() as i32;
        let mut spans = grid.targets().iter().filter(|it| it.at.row == row as i32);
        let span = spans.find(|it| (it.at.column..it.at.column + it.width).contains(&column));
        home.send(Input::Pointer(Gesture::Click, span.map(|it| it.target)));
    };
    play(&mut home, 2);
    home.tap("r");
    assert!(
        screen(&home).contains("Your best yet!") && screen(&home).contains("Number 1 in the table")
    );
    click(&mut home, "Send");
    assert!(home.page().contains("tt-x: 8 points, 0 lines, 6 shapes left out"));
    home.tap("Escape");
    click(&mut home, "Review");
    assert!(home.page().starts_with(" Review"));
    home.tap("Escape v");
    assert!(home.rig.session.overlays.viewer_in_front().is_some());
    home.tap("q");
    click(&mut home, "Rewind");
    assert_eq!(home.rig.game().pieces(), 1);
    home.tap("r");
    click(&mut home, "Again");
    assert!(home.rig.session.stage.is_running());
}

#[test]
fn arrows_move_between_the_cards_buttons_once_the_second_of_quiet_has_passed() {
    let mut home = SessionWithStore::<Tt>::new("layout = 'modern'\n[tt-x]\nmode = 3");
    let lit = |home: &SessionWithStore<Tt>| {
        home.rig.session.view_state().status.result.unwrap().lit_button
    };
    home.tap("x");
    while home.rig.session.view_state().status.result.is_none() {
        home.tap("Down");
        home.wait(100);
    }
    home.tap("Right");
    assert_eq!(lit(&home), CardButton::Again);

    home.wait(1100);
    home.tap("Right Right Right Left");
    assert_eq!(lit(&home), CardButton::Review);
    home.tap("Return");
    assert!(home.page().starts_with(" Review"));
}

#[test]
fn only_the_modern_layout_counts_down_after_a_pause() {
    for (layout, counts_down) in [("modern", true), ("original", false)] {
        let mut home = SessionWithStore::<Tt>::new(&format!("layout = '{layout}'"));
        play(&mut home, 1);
        let clock = |home: &mut SessionWithStore<Tt>| {
            home.rig.session.stage.live().unwrap().recording().clock()
        };
        let paused_at = clock(&mut home);
        home.tap("x");
        home.wait(800);
        assert_eq!(clock(&mut home) == paused_at, counts_down);
        home.wait(4000);
        assert!(clock(&mut home) > paused_at);
    }
}
