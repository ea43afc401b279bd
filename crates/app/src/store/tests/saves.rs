//! Which saves are offered and listed, and who holds them.

use super::*;
use crate::records::{Holder, SaveSummary};

/// What a player is offered who could begin this game.
fn offered(store: &mut Instance, like: &Replay<Tt>) -> Option<Replay<Tt>> {
    let save = store.take(SaveFilter::Like(Plan::of(like))).ok()?;
    Some(without_id(save.recording.replay().clone()))
}

fn listed(store: &mut Instance) -> Vec<SaveSummary> {
    match store.ask(Request::Read(vec![List::Saves])).remove(0) {
        Report::Saves(saves) => saves,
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
    let named_by_kind = Home::default();
    let named_as_at_first = Home::default();
    for (number, replay) in games.iter().enumerate() {
        Instance::new(&named_by_kind).save(replay.clone());
        // This is too long for the part that is read first.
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
fn the_list_has_every_save_and_says_who_has_it_open() {
    let home = Home::default();
    let mut here = Instance::new(&home);
    let mut there = Instance::new(&home);
    for number in 0..250 {
        home.write(
            &format!(".local/share/xclassics/saves/tt-x-{number}.replay"),
            game("player free", 1).to_string(),
        );
    }
    let own = here.save(game("player here", 2));
    let other = there.save(game("player there", 3));
    let refusal = here.take(SaveFilter::Of("there".into())).unwrap_err();
    assert!(refusal.brief().contains("open in another window"));
    let mut holders = |player: &str| -> Vec<Holder> {
        let theirs = listed(&mut here).into_iter().filter(|save| save.summary.player == player);
        theirs.map(|save| save.holder).collect()
    };
    assert_eq!(holders("free"), [Holder::Nobody; 250]);
    assert_eq!(
        [holders("here"), holders("there")],
        [[Holder::ThisCopy(own)], [Holder::AnotherCopy]]
    );
    there.ask(Request::Release(other));
    assert_eq!(holders("there"), [Holder::Nobody]);
}

#[test]
fn a_listed_save_opens_in_only_one_copy_and_goes_when_it_ends() {
    let home = Home::default();
    Instance::new(&home).save(game("player me", 1));
    let mut first = Instance::new(&home);
    let mut second = Instance::new(&home);
    let file = listed(&mut first).remove(0).file;
    let Some(Report::Opened(game)) = first.ask(Request::OpenSave(file.clone())).pop() else {
        panic!("it did not open");
    };
    assert!(matches!(second.ask(Request::OpenSave(file))[..], [Report::Notice(_)]));
    first.ask(Request::End(game));
    assert_eq!((names_in(&home.data("saves")).len(), past_games(&home).len()), (0, 1));
}

/// A kill just after a game has ended leaves its save behind.
#[test]
fn a_game_that_ends_twice_is_stored_once_and_playing_on_from_its_save_makes_another() {
    for identity in ["", "; game 00000000000000aa\n"] {
        let home = Home::default();
        let end_after = |drops: u32| {
            let save = format!("{}{identity}", game("", 1));
            home.write(".local/share/xclassics/saves/tt-x-1.replay", save);
            let mut store = Instance::new(&home);
            let id = store.take(SaveFilter::Any).unwrap().id();
            store.finish(id, game("", drops));
            assert_eq!(replays_in(&home.data("saves")), [] as [PathBuf; 0]);
            let mut scores =
                Vec::from_iter(past_games(&home).iter().map(|past| past.summary.stats.score));
            scores.sort();
            scores
        };
        assert_eq!(end_after(2), [8]);
        assert_eq!(end_after(1), [8]);
        assert_eq!(end_after(3), [8, 12]);
    }
}

#[test]
fn a_save_whose_name_is_not_utf8_is_left_as_it_is() {
    let home = Home::default();
    let bytes = b"tt-x replay 1\nplayer Zo\xeb\nend 5\n";
    home.write(".local/share/xclassics/saves/tt-x-1.replay", bytes);
    let mut notices = Vec::new();
    assert!(Saves::new(places(&home)).take::<Tt>(&SaveFilter::Any, &mut notices).is_err());
    assert!(notices[0].brief().starts_with("tt-x-1.replay: line 2: the name is not UTF-8"));
    assert_eq!(fs::read(home.data("saves/tt-x-1.replay")).unwrap(), bytes);
}

#[test]
fn the_saves_of_a_race_in_each_version_open_with_their_rival() {
    let samples = [
        &include_bytes!("../../../../../tests/formats/tt-x-race-1.replay")[..],
        include_bytes!("../../../../../tests/formats/tt-x-race-2.replay"),
    ];
    for sample in samples {
        let home = Home::default();
        home.write(".local/share/xclassics/saves/tt-x-1.replay", sample);
        let game = Instance::new(&home).take(SaveFilter::Any).unwrap();
        assert_eq!((game.summary().player.as_str(), game.rival.unwrap().name()), ("Ben", "Zoë"));
        assert_eq!(game.recording.replay().presses().len(), 2);
    }
}
