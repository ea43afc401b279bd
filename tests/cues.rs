//! The cues of the rules, against what visibly happens in the reference games.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use xclassics_rules::chomp::{Chomp, Fright, Fruit, Maze, Phase, Tile};
use xclassics_rules::tt::{self, Tt};
use xclassics_rules::{Cue, Game, Playback, Recording, Replay, Seed};

fn reference_games<G: Game>() -> impl Iterator<Item = Replay<G>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(G::NAME);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let replays = files.filter(|path| path.extension().unwrap() == "replay");
    replays.map(|path| fs::read_to_string(path).unwrap().parse().unwrap())
}

/// Shows `check` the game before and after each change, and gives every cue that came up.
fn watch_all<G: Game>(check: impl Fn(&G, &G, &[Cue])) -> HashSet<Cue> {
    let mut heard = HashSet::new();
    for replay in reference_games::<G>() {
        let mut playback = Playback::new(replay);
        while playback.next_change().is_some() {
            let before = playback.game().clone();
            playback.change();
            let cues: Vec<Cue> = playback.take_cues().collect();
            check(&before, playback.game(), &cues);
            heard.extend(cues);
        }
    }
    heard
}

fn tt_game(keys: &str) -> Replay<Tt> {
    format!("tt-x replay 1\n{keys}").parse().unwrap()
}

#[test]
fn xchomp_cues_what_happens_and_nothing_else() {
    let heard = watch_all::<Chomp>(|before, game, cues| {
        let eaten = (game.maze().dots_left() < before.maze().dots_left()).then(|| {
            let changed = |&cell: &_| game.maze().tile(cell) != before.maze().tile(cell);
            before.maze().tile(Maze::cells().find(changed).unwrap()).unwrap()
        });
        let began = |phase: Phase| game.phase() == phase && before.phase() != phase;
        let warns = |game: &Chomp| game.fright() == Some(Fright::Warning);
        let ghost = matches!(game.phase(), Phase::Feast { .. }) && game.score() > before.score();
        let fruit = before.fruit() != game.fruit() && game.fruit() == Some(Fruit::Value);
        let expected = [
            (Cue::Started, began(Phase::Ready) && game.time_at(Duration::ZERO).0 == 0),
            (Cue::Dot, eaten == Some(Tile::Dot)),
            (Cue::PowerDot, eaten == Some(Tile::PowerDot)),
            (Cue::Warning, warns(game) && !warns(before)),
            (Cue::Ghost, ghost),
            (Cue::Fruit, fruit),
            (Cue::ExtraLife, game.lives() > before.lives()),
            (Cue::Death, began(Phase::Caught)),
            (Cue::LevelCleared, began(Phase::Cleared)),
        ];
        for (cue, happened) in expected {
            let count = cues.iter().filter(|&&it| it == cue).count();
            assert_eq!(count, usize::from(happened), "{cue:?}");
        }
        assert_eq!(game.ghosts_eaten(), before.ghosts_eaten() + u32::from(ghost));
        assert_eq!(game.fruit_eaten(), before.fruit_eaten() + u32::from(fruit));
    });
    assert_eq!(heard.len(), 9, "{heard:?}");
}

#[test]
fn tt_cues_each_lock_and_then_its_lines_and_the_end() {
    let heard = watch_all::<Tt>(|before, game, cues| {
        let lines = game.lines() - before.lines();
        let expected = [
            (game.pieces() > before.pieces()).then_some(Cue::Locked),
            (lines > 0).then_some(Cue::Lines(lines as u8)),
            (game.is_lost() && !before.is_lost()).then_some(Cue::GameOver),
        ];
        let found = cues.iter().copied().skip_while(|cue| matches!(cue, Cue::Moved | Cue::Rotated));
        assert!(found.eq(expected.into_iter().flatten()), "{cues:?}");
        assert_eq!(game.fours(), before.fours() + u32::from(lines >= 4));
    });
    assert!([Cue::Lines(1), Cue::Lines(4), Cue::GameOver].iter().all(|cue| heard.contains(cue)));
}

#[test]
fn a_key_that_moves_nothing_is_not_cued() {
    let mut live = Recording::start(tt_game("end 400"));
    live.press(tt::Key::Rotate);
    for _ in 0..10 {
        live.press(tt::Key::Left);
    }
    live.advance_to(Duration::from_millis(1000));
    let columns_moved = 5 - live.game().piece().origin().column as usize;
    assert!(columns_moved < 10);
    let expected = [vec![Cue::Rotated], vec![Cue::Moved; columns_moved]].concat();
    assert_eq!(live.take_cues().collect::<Vec<Cue>>(), expected);
    assert_eq!(live.take_cues().count(), 0);
}

#[test]
fn a_recording_begins_with_no_cues_and_a_new_xchomp_then_starts() {
    assert_eq!(Recording::start(tt_game("500 drop")).take_cues().count(), 0);
    let mut playback = Playback::new(tt_game("500 drop"));
    playback.finish();
    assert_eq!(playback.clone().take_cues().collect::<Vec<Cue>>(), [Cue::Locked]);
    assert_eq!(playback.take_over().take_cues().count(), 0);

    let mut live = Recording::<Chomp>::start(Replay::new(Default::default(), Seed::FIRST));
    live.step();
    live.step();
    assert_eq!(live.take_cues().collect::<Vec<Cue>>(), [Cue::Started]);
}

#[test]
fn untaken_cues_are_the_latest_64_and_make_no_game_unequal() {
    let longest = reference_games::<Tt>().max_by_key(|replay| replay.presses().len()).unwrap();
    let [mut heard, mut unheard] = [longest.clone(), longest].map(Playback::new);
    let mut all = Vec::new();
    while heard.next_change().is_some() {
        heard.change();
        all.extend(heard.take_cues());
    }
    unheard.finish();
    assert!(heard.game() == unheard.game());
    assert_eq!(unheard.take_cues().collect::<Vec<Cue>>(), all[all.len() - 64..]);
}
