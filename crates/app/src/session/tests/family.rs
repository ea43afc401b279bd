//! Setting a new player up, for both games at once.

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;

use super::*;
use crate::base::theme::Layout;
use crate::games::tt::settings::NEXT;

/// The layout and the speed with which a game would start from these settings.
fn start_of<G: Playable>(settings: &str) -> (Layout, u8) {
    let mut rig = Rig::<G>::new(settings, Opening::Title);
    (rig.preferences().look().layout, rig.preferences().speed().percent())
}

fn add_player<G: Playable>(home: &mut SessionWithStore<G>, name: &str) {
    home.tap("Escape y p");
    home.type_text(name);
    home.tap("Return");
}

#[test]
fn a_child_who_is_added_in_one_game_is_slower_and_wholly_modern_in_both() {
    let mut home = SessionWithStore::<Chomp>::new("name = 'Mum'");
    add_player(&mut home, "Kid");
    assert!(home.page().contains("How shall the games look for Kid?"));
    home.tap("Right Return");
    assert!(home.page().contains("Slower, for a child"));
    home.tap("Down Return");
    assert!(home.rig.session.overlays.page().is_none());

    let settings = home.settings();
    assert_eq!(start_of::<Chomp>(&settings), (Layout::Modern, 50));
    assert_eq!(start_of::<Tt>(&settings), (Layout::Modern, 50));
    assert!(Rig::<Tt>::new(&settings, Opening::Title).preferences().is_on(&NEXT));

    add_player(&mut home, "Mum");
    assert!(home.page().starts_with(" Menu"), "a known player is asked nothing");
    assert_eq!(start_of::<Tt>(&home.settings()), (Layout::Original, 100));
}

#[test]
fn a_new_player_who_answers_nothing_keeps_the_modern_style() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("Escape o Return F10");
    add_player(&mut home, "Kid");
    home.tap("F10");
    assert_eq!(home.rig.preferences().player(), "Kid");
    assert_eq!(start_of::<Chomp>(&home.settings()), (Layout::Modern, 100));
}

#[test]
fn a_childs_first_screen_says_that_it_is_practice_and_still_names_the_menu() {
    let home = SessionWithStore::<Tt>::new("layout = 'modern'\nspeed = 50");
    let screen = screen(&home);
    assert!(screen.contains("with a best of its own. Escape opens the menu."), "{screen}");
}

#[test]
fn left_and_right_move_between_the_pictures_of_the_styles() {
    for (keys, layout) in [("Right", Layout::Modern), ("Right Left", Layout::Original)] {
        let mut home = SessionWithStore::<Tt>::new("");
        add_player(&mut home, "Kid");
        home.tap(&format!("{keys} Return Return"));
        assert_eq!(start_of::<Tt>(&home.settings()), (layout, 100));
    }
}
