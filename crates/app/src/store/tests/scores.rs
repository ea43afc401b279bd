//! Verdicts, and scores that have to wait.

use super::*;
use crate::records::{Best, Placing, TableId};

const TABLE: TableId = TableId::Tt { set: 4 };

fn names(home: &Home, table: Option<PathBuf>) -> Vec<String> {
    let tables =
        ScoreBook::new(Tt::RANKING, crate::games::RANKINGS, places(home), table).read().unwrap();
    tables.entries(TABLE).iter().map(|entry| entry.name.clone()).collect()
}

#[test]
fn a_verdict_has_a_rank_only_if_that_very_game_entered_the_table() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    for (settings, drops, placing, best) in [
        ("player a", 0, Placing::NoScore, Best::None),
        ("player a", 2, Placing::Ranks(1), Best::New),
        ("player a", 0, Placing::NoScore, Best::Stands(8)),
        ("player a", 1, Placing::Beaten, Best::Stands(8)),
        ("player b", 1, Placing::Ranks(2), Best::New),
        ("player b\norigin takeover", 4, Placing::Unranked, Best::None),
        ("player b", 3, Placing::Ranks(1), Best::New),
    ] {
        assert_eq!(
            store.play(game(settings, drops)),
            Verdict { placing, best },
            "{settings} {drops}"
        );
    }
    assert_eq!(names(&home, None), ["b", "a"]);
}

#[test]
fn a_score_that_a_shared_table_could_not_take_is_listed_with_it_and_merged_when_it_can() {
    let home = Home::default();
    let stranger = Home::default();
    let shared = Some(home.path("mount/table"));
    Instance::sharing(&home, shared.clone()).play(game("player a", 1));
    Instance::sharing(&home, shared.clone()).play(game("player b", 2));
    Instance::new(&home).play(game("player private", 3));
    assert_eq!(names(&home, None), ["private", "b", "a"]);
    assert_eq!(names(&home, Some(home.path("another"))), [""; 0]);
    assert_eq!(names(&home, shared.clone()), ["b", "a"]);
    assert_eq!(names_in(&home.data("waiting")).len(), 1);

    fs::create_dir(home.path("mount")).unwrap();
    names(&home, shared.clone());
    assert_eq!(names(&stranger, shared), ["b", "a"]);
    assert_eq!(names_in(&home.data("waiting")), [""; 0]);
}

#[test]
fn a_score_that_nothing_could_take_gets_its_verdict_when_it_is_entered() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    block(&home, "waiting");
    fs::create_dir(home.data("tt-x.scores")).unwrap();
    assert_eq!(store.play(game("", 1)).placing, Placing::Failed);
    fs::remove_dir(home.data("tt-x.scores")).unwrap();
    let expected = Verdict { placing: Placing::Ranks(1), best: Best::New };
    assert_eq!(verdict_in(&store.ask(Request::Flush)), expected);
}
