//! What cannot be written is told, and tried again.

use super::*;
use crate::records::Placing;
use crate::store::thread::Inbox;

/// Whether something is unwritten, each time that was reported.
fn unwritten(reports: &[Report<Tt>]) -> Vec<bool> {
    let state = |report: &Report<Tt>| match report {
        Report::Disk(disk) => Some(disk.problem().is_some()),
        _ => None,
    };
    reports.iter().filter_map(state).collect()
}

#[test]
fn each_change_between_safe_and_unsafe_is_told_once() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    let save = GameId(rand::random());
    for drops in [1, 2] {
        block(&home, "saves");
        assert_eq!(unwritten(&store.ask(Request::Save(open_game(save, game("", drops))))), [true]);
        assert!(matches!(store.ask(Request::Flush)[..], [Report::Flushed]));
        unblock(&home, "saves");
        let reports = store.ask(Request::Flush);
        assert!(matches!(reports[..], [Report::Disk(Disk::UpToDate), Report::Flushed]));
        assert_eq!(read_game(&replays_in(&home.data("saves"))[0]), game("", drops));
    }
}

#[test]
fn closing_tries_once_more_and_fails_if_something_is_lost() {
    for is_mended in [false, true] {
        let home = Home::default();
        let mut store = Instance::new(&home);
        block(&home, "saves");
        let save = store.save(game("", 1));
        store.ask(Request::Release(save));
        if is_mended {
            unblock(&home, "saves");
        }
        assert_eq!(store.0.close().stored.is_ok(), is_mended);
        assert_eq!(replays_in(&home.data("saves")).len(), usize::from(is_mended));
    }
}

#[test]
fn a_home_that_was_announced_as_unwritable_is_not_mentioned_again_until_it_has_worked() {
    let home = Home::default();
    home.write(".local", "in the way");
    let mut store = Instance::new(&home);
    assert!(matches!(
        store.ask(Request::Flush)[..],
        [Report::Notice(_), Report::Disk(Disk::Unwritable), Report::Flushed]
    ));
    let save = GameId(rand::random());
    assert!(store.ask(Request::Save(open_game(save, game("", 1)))).is_empty());

    fs::remove_file(home.path(".local")).unwrap();
    assert!(matches!(
        store.ask(Request::Flush)[..],
        [Report::Disk(Disk::UpToDate), Report::Flushed]
    ));
    block(&home, "saves");
    assert_eq!(unwritten(&store.ask(Request::Save(open_game(save, game("", 2))))), [true]);
}

#[test]
fn the_save_stays_until_a_replay_is_kept_though_the_score_is_in_a_table_elsewhere() {
    let home = Home::default();
    let mut store = Instance::sharing(&home, Some(home.path("shared")));
    let save = store.save(game("", 1));
    block(&home, "history");
    block(&home, "replays");
    let reports = store.finish(save, game("", 2));
    assert_eq!(verdict_in(&reports).placing, Placing::Ranks(1));
    assert_eq!(unwritten(&reports), [true]);
    assert_eq!(replays_in(&home.data("saves")).len(), 1);
    let reports = store.ask(Request::Read(vec![List::Saves]));
    assert!(matches!(&reports[..], [Report::Saves(all), _] if all.is_empty()));

    unblock(&home, "history");
    unblock(&home, "replays");
    assert_eq!(unwritten(&store.ask(Request::Flush)), [false]);
    assert_eq!((names_in(&home.data("saves")).len(), past_games(&home).len()), (0, 1));
}

#[test]
fn an_earlier_game_that_is_written_late_does_not_become_the_last() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    block(&home, "replays");
    store.play(game("", 2));
    unblock(&home, "replays");
    store.play(game("", 1));
    let kept = replays_in(&home.data("replays")).into_iter().map(|path| read_game(&path));
    assert!(kept.eq([game("", 2), game("", 1)]));
}

#[test]
fn a_saves_folder_that_is_removed_in_play_is_made_again_with_its_lock() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    let save = store.save(game("", 1));
    fs::remove_dir_all(home.path(".local")).unwrap();
    assert!(store.ask(Request::Save(open_game(save, game("", 2)))).is_empty());
    let mut other = Instance::new(&home);
    assert!(other.take(SaveFilter::Any).is_err());
    drop(store);
    assert!(other.take(SaveFilter::Any).is_ok());
}

#[test]
fn of_saves_of_one_game_in_a_row_only_the_latest_waits_for_the_disk() {
    let inbox = Inbox::new();
    let first = GameId(rand::random());
    let second = GameId(rand::random());
    for (id, drops) in [(second, 2), (first, 1), (first, 3), (first, 4)] {
        inbox.put(Request::Save(open_game(id, game("", drops))));
    }
    inbox.close();
    let waiting = std::iter::from_fn(|| inbox.take()).map(|request| match request {
        Request::Save(game) => (game.id(), game.recording.replay().presses().len()),
        other => panic!("{other:?}"),
    });
    assert!(waiting.eq([(second, 2), (first, 4)]));
}
