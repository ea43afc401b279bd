//! Which saves are offered and listed, and who holds them.

use super::*;
use crate::model::storage::{SaveSummary, Wanted};

/// What a player wants who could begin this game.
fn wanted(like: &Replay<Tt>) -> Wanted<Tt> {
    let seed = (like.origin == xclassics_rules::Origin::ChosenSeed).then_some(like.seed);
    Wanted {
        player: like.player.clone().unwrap(),
        rules: like.settings,
        speed: like.speed(),
        seed,
        rival: None,
    }
}

fn offered(store: &mut Instance, like: &Replay<Tt>) -> Option<Replay<Tt>> {
    let save = store.new_id();
    match store.ask(Request::Offer(save, wanted(like))).pop() {
        Some(Report::Offered(id, game)) if id == save => Some(game?.recording.replay().clone()),
        other => panic!("{other:?}"),
    }
}

fn listed(store: &mut Instance) -> Vec<SaveSummary> {
    match store.ask(Request::ListSaves).pop() {
        Some(Report::Saves(saves)) => saves,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_save_is_offered_only_to_its_player_with_its_rules_speed_and_chosen_seed() {
    let kinds = [
        "player a",
        "player b",
        "player a\nrotation clockwise",
        "player a\nspeed 50",
        "player a\norigin chosen-seed\nseed 2",
        "player a\norigin chosen-seed\nseed 3",
    ];
    let games = kinds.map(|settings| game(settings, 1));
    let (named_by_kind, named_as_at_first) = (Home::default(), Home::default());
    for (number, replay) in games.iter().enumerate() {
        Instance::new(&named_by_kind).save(replay.clone());
        // Too long for the part that is read first.
        let text = format!("{replay}{}", ";\n".repeat(2000));
        named_as_at_first
            .write(&format!(".local/share/xclassics/saves/tt-x-{number}.replay"), text);
    }
    for home in [named_by_kind, named_as_at_first] {
        for replay in &games {
            let mut store = Instance::new(&home);
            assert_eq!(offered(&mut store, replay).as_ref(), Some(replay));
            assert_eq!(offered(&mut store, replay), None);
        }
    }
}

/// If the kind in a name were ever worked out otherwise, stored saves would not be offered.
#[test]
fn the_kind_in_a_saves_name_stays_as_it_is_and_others_are_not_opened() {
    let home = Home::default();
    let replay = game("player Zoë\nseed 7", 1);
    home.write(".local/share/xclassics/saves/tt-x-85b5eced-00000001.replay", replay.to_string());
    home.write(".local/share/xclassics/saves/tt-x-00000000-00000002.replay", "damaged");
    assert_eq!(offered(&mut Instance::new(&home), &replay), Some(replay));
    assert_eq!(replays_in(&home.data("saves")).len(), 2);
}

#[test]
fn the_list_has_every_players_saves_but_not_those_that_another_instance_holds() {
    let home = Home::default();
    let (mut here, mut there) = (Instance::new(&home), Instance::new(&home));
    Instance::new(&home).save(game("player free", 1));
    let own = here.save(game("player here", 2));
    let other = there.save(game("player there", 3));
    let mut seen = || {
        let saves = listed(&mut here).into_iter();
        let mut seen = Vec::from_iter(saves.map(|it| (it.stats.score, it.player, it.held_as)));
        seen.sort();
        seen
    };
    assert_eq!(seen(), [(4, "free".into(), None), (8, "here".into(), Some(own))]);
    there.ask(Request::Release(other));
    assert_eq!(seen()[2], (12, "there".into(), None));
}

#[test]
fn a_listed_save_opens_in_only_one_instance_and_goes_when_it_is_finished() {
    let home = Home::default();
    Instance::new(&home).save(game("player me", 1));
    let (mut first, mut second) = (Instance::new(&home), Instance::new(&home));
    let (name, save) = (listed(&mut first).remove(0).name, first.new_id());
    let Some(Report::Opened(game)) = first.ask(Request::OpenSave(save, name.clone())).pop() else {
        panic!("it did not open");
    };
    assert!(matches!(second.ask(Request::OpenSave(save, name))[..], [Report::Notice(_)]));
    first.ask(Request::Finish(game));
    assert_eq!((names_in(&home.data("saves")).len(), past_games(&home).len()), (0, 1));
}
