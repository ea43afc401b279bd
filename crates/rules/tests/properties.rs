//! What holds in every game, whatever is pressed and when.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::chomp::{self, Cell, Chomp, GhostState, Heading, Maze, Pixel, Tile};
use xclassics_rules::tt::{self, PieceSet, Square, Tt, Well};
use xclassics_rules::{Game, Playback, Recording, Replay, Seed};

/// A wait, and then a key.
type Input<Key> = (Duration, Key);

fn inputs<Key: Copy + std::fmt::Debug + 'static>(
    keys: Vec<Key>,
    longest_wait_ms: u64,
) -> impl Strategy<Value = Vec<Input<Key>>> {
    let wait = (0..longest_wait_ms * 1000).prop_map(Duration::from_micros);
    prop::collection::vec((wait, prop::sample::select(keys)), 0..300)
}

fn seeds() -> impl Strategy<Value = Seed> {
    (0..=Seed::MAX).prop_map(|number| Seed::new(number).unwrap())
}

fn chomp_games() -> impl Strategy<Value = (Replay<Chomp>, Vec<Input<Heading>>)> {
    let settings = (1..30u32).prop_map(|level| chomp::Settings::default().with_level(level));
    let replays = (settings, seeds()).prop_map(|(settings, seed)| Replay::new(settings, seed));
    (replays, inputs(Heading::ALL.to_vec(), 700))
}

fn tt_games() -> impl Strategy<Value = (Replay<Tt>, Vec<Input<tt::Key>>)> {
    use tt::Key::{Drop, Left, Right, Rotate};
    let sets = prop::sample::select(PieceSet::ALL.to_vec());
    let replays = (sets, 0..3u8, -10..=20i8, seeds()).prop_map(|(set, mode, level, seed)| {
        Replay::new(tt::Settings::new(set, mode).unwrap().with_level(level).unwrap(), seed)
    });
    (replays, inputs(vec![Left, Left, Right, Right, Rotate, Drop], 150))
}

/// Plays, and shows `check` the game before and after each step and key.
fn play<G: Game>(
    mut live: Recording<G>,
    inputs: &[Input<G::Key>],
    check: impl Fn(&G, &G),
) -> Recording<G> {
    for &(wait, key) in inputs {
        let until = live.clock() + wait;
        while live.game().next_step().is_some_and(|step| step <= until) {
            let before = live.game().clone();
            live.step();
            check(&before, live.game());
        }
        live.advance_to(until);
        let before = live.game().clone();
        live.press(key);
        check(&before, live.game());
    }
    live
}

fn reread<G: Game>(live: &Recording<G>) -> Replay<G> {
    live.replay().to_string().parse().unwrap()
}

/// Saves and resumes halfway, quits at the end, and watches the result.
fn check_replay_is_the_game<G: Game>(replay: Replay<G>, inputs: &[Input<G::Key>]) {
    let (first, second) = inputs.split_at(inputs.len() / 2);
    let live = play(Recording::start(replay), first, |_, _| {});
    let mut live = play(Recording::start(reread(&live)), second, |_, _| {});
    live.finish();
    while live.game().is_lost() && live.game().next_step().is_some() {
        live.step();
    }
    let mut playback = Playback::new(reread(&live));
    playback.finish();
    // A replay ends where an interlude begins, however much of it the player sat through.
    let mut replayed = playback.game().clone();
    while replayed.next_step() < live.game().next_step() {
        assert!(replayed.step().is_none());
    }
    assert!(replayed == *live.game(), "{}", live.replay());

    playback.seek(playback.clock() / 3);
    let mut fresh = Playback::new(reread(&live));
    fresh.seek(playback.clock());
    assert!(playback.game() == fresh.game(), "{}", live.replay());
}

fn overlaps(maze: &Maze, corner: Pixel, tile: Tile) -> bool {
    let span = |from: i32| [from / Cell::SIZE, (from + Cell::SIZE - 1) / Cell::SIZE];
    let mut cells = span(corner.x).into_iter().zip(span(corner.y));
    cells.any(|(column, row)| maze.tile(Cell { column, row }) == Some(tile))
}

fn filled_squares(well: &Well) -> u32 {
    let rows = -4..Well::DEPTH;
    let squares = rows.flat_map(|row| (0..well.width()).map(move |column| Square { row, column }));
    squares.filter(|&square| well.get(square).is_some()).count() as u32
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nobody_is_ever_in_a_wall_and_the_score_never_falls((replay, inputs) in chomp_games()) {
        play(Recording::start(replay), &inputs, |before, game| {
            let maze = game.maze();
            let player = game.player().position;
            assert!(!overlaps(maze, player, Tile::Wall) && !overlaps(maze, player, Tile::Door));
            for ghost in game.ghosts() {
                assert!(!overlaps(maze, ghost.position(), Tile::Wall));
                let roams = matches!(ghost.state(), GhostState::Chasing | GhostState::Fleeing);
                assert!(!(roams && overlaps(maze, ghost.position(), Tile::Door)));
            }
            assert!(game.score() >= before.score());
        });
    }

    #[test]
    fn the_piece_always_fits_and_no_square_is_lost((replay, inputs) in tt_games()) {
        play(Recording::start(replay), &inputs, |before, game| {
            assert_eq!(game.well().fits(game.piece()), !game.is_lost());
            assert!(game.score() >= before.score());
            if game.settings().set() != PieceSet::Seven {
                let placed = game.pieces() * u32::from(game.settings().set().number());
                let removed = game.lines() * game.well().width() as u32;
                assert_eq!(filled_squares(game.well()), placed - removed);
            }
        });
    }

    #[test]
    fn an_xchomp_replay_is_the_game_that_was_played((replay, inputs) in chomp_games()) {
        check_replay_is_the_game(replay, &inputs);
    }

    #[test]
    fn a_tt_replay_is_the_game_that_was_played((replay, inputs) in tt_games()) {
        check_replay_is_the_game(replay, &inputs);
    }
}
