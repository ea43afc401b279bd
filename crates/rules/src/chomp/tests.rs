//! The rules of xchomp, one by one.

use std::time::Duration;

use super::GhostState::{Boxed, Chasing, Eyes, Fleeing, ScaredInBox};
use super::Heading::{Down, Left, Right, Up};
use super::*;

/// The ghosts come out into a room of their own, so a test meets only those that it places.
const CORRIDOR: &str = "\
#####################
#####################
#####################
#####################
#####################
#########   #########
##########-##########
########     ########
########GGGG ########
#####################
#.....o...P.........#
#.######.##########.#
#...................#
#####################
#####################
#####################";

/// Eyes that follow their bearing never leave the ring under the box.
const TRAP: &str = "\
#####################
#####################
#####################
#####################
#####################
#.............#######
#.########-##########
#.######     ########
#.######GGGG ########
#.###################
#.#######.P.#########
#.#######.#.#########
#...........#########
#####################
#####################
#####################";

fn game_on(maze: &str, level: u32) -> Chomp {
    let settings = Settings::default().with_mazes(maze.parse().unwrap()).with_level(level);
    let mut game = Chomp::new(&settings, Seed::FIRST);
    game.phase = Phase::Playing;
    game
}

fn corridor() -> Chomp {
    game_on(CORRIDOR, 1)
}

fn at(column: i32, row: i32) -> Pixel {
    Cell { column, row }.corner()
}

fn frames(game: &mut Chomp, count: u32) {
    let last = game.frames_begun + count;
    while game.frames_begun < last {
        game.step();
    }
}

fn frames_until(game: &mut Chomp, done: impl Fn(&Chomp) -> bool) -> u32 {
    let first = game.frames_begun;
    while !done(game) {
        assert!(game.frames_begun - first < 5000 && game.phase != Phase::Over, "it never happened");
        game.step();
    }
    game.frames_begun - first
}

fn press(game: &mut Chomp, key: Heading) {
    game.press(key, Time::default());
}

/// Plays up to the frame in which the corridor's power dot is eaten.
fn frightened(level: u32) -> Chomp {
    let mut game = game_on(CORRIDOR, level);
    frames_until(&mut game, |game| game.fright.is_some());
    game
}

fn put_on_player(game: &mut Chomp, ghost: usize, state: GhostState) {
    game.ghosts[ghost] = Ghost::new(state, game.player.position, Right);
}

/// The phases from now until play goes on or ends, with the milliseconds that each lasts.
fn interludes(game: &mut Chomp) -> Vec<(Phase, u128)> {
    let mut seen = Vec::new();
    while let Some(next) = game.next_step().filter(|_| game.phase != Phase::Playing) {
        seen.push((game.phase, (next - game.clock).as_millis()));
        game.step();
    }
    seen
}

#[test]
fn the_wanted_direction_waits_for_an_opening() {
    let mut game = corridor();
    press(&mut game, Down);
    frames(&mut game, 17);
    assert_eq!(game.player.position, at(8, 10).moved(Down, 2));
}

#[test]
fn between_cells_the_player_can_only_turn_round() {
    let mut game = corridor();
    frames(&mut game, 3);
    press(&mut game, Up);
    frames(&mut game, 1);
    assert_eq!(game.player.facing, Left);
    press(&mut game, Right);
    frames(&mut game, 1);
    assert_eq!(game.player.position, at(10, 10).moved(Left, 6));
}

#[test]
fn the_player_stops_at_a_wall_with_ten_a_dot_and_fifty_a_power_dot() {
    let mut game = corridor();
    frames(&mut game, 100);
    assert_eq!((game.player.position, game.score), (at(1, 10), 8 * 10 + 50));
}

#[test]
fn a_power_dot_turns_a_chaser_round_and_scares_the_boxed() {
    let mut game = corridor();
    frames(&mut game, 32);
    game.ghosts[0] = Ghost::new(Chasing, at(15, 10).moved(Left, 4), Left);
    frames(&mut game, 1);
    assert_eq!(game.ghosts[0], Ghost::new(Fleeing, at(15, 10).moved(Left, 3), Right));
    assert_eq!(game.ghosts[1].state(), ScaredInBox);
}

#[test]
fn ghosts_are_worth_double_each_time_and_each_freezes_play_for_a_second() {
    let mut game = frightened(1);
    let before = game.score;
    for ghost in 0..4 {
        put_on_player(&mut game, ghost, Fleeing);
    }
    let frame = game.frames_begun;
    game.step();
    let feasts = [(0, 200), (1, 400), (2, 800), (3, 1600)];
    let feasts = feasts.map(|(ghost, value)| (Phase::Feast { ghost, value }, 1000));
    assert_eq!(interludes(&mut game), feasts);
    assert_eq!((game.score - before, game.frames_begun), (3000, frame + 1));
}

#[test]
fn a_ghost_six_pixels_away_does_not_catch_and_one_at_five_does() {
    for (gap, outcome) in [(6, Event::Moved), (5, Event::Caught)] {
        let mut game = corridor();
        game.ghosts[0] = Ghost::new(Chasing, at(10, 10).moved(Right, gap), Right);
        assert_eq!(game.step(), Some(outcome));
    }
}

#[test]
fn a_fright_warns_and_ends_by_the_level() {
    for (level, warning, end) in [(1, 13, 19), (4, 1, 7), (26, 8, 14)] {
        let mut game = frightened(level);
        let warned = frames_until(&mut game, |game| game.fright() == Some(Fright::Warning));
        let over = warned + frames_until(&mut game, |game| game.fright.is_none());
        assert_eq!((warned, over), ((warning - 1) * 16, (end - 1) * 16), "level {level}");
    }
}

#[test]
fn on_level_17_a_fright_ends_in_the_frame_that_began_it() {
    let mut game = game_on(CORRIDOR, 17);
    frames_until(&mut game, |game| game.score >= 80);
    assert_eq!((game.fright(), game.ghosts[0].state()), (None, Boxed));
}

#[test]
fn a_reborn_ghost_is_not_scared() {
    let mut game = frightened(1);
    game.ghosts[0] = Ghost::new(Eyes, at(10, 5), Left);
    frames_until(&mut game, |game| game.ghosts[0].state() != Eyes);
    assert_eq!((game.ghosts[0].state(), game.fright()), (Boxed, Some(Fright::On)));
}

#[test]
fn a_ghost_stands_for_one_frame_in_a_dead_end() {
    let mut game = corridor();
    game.ghosts[0] = Ghost::new(Chasing, at(9, 5), Left);
    frames(&mut game, 1);
    assert_eq!((game.ghosts[0].position(), game.ghosts[0].heading()), (at(9, 5), None));
    frames(&mut game, 1);
    assert_eq!(game.ghosts[0].position(), at(9, 5).moved(Right, 2));
}

#[test]
fn eyes_that_would_circle_for_ever_take_the_shortest_way_home() {
    let mut game = game_on(TRAP, 1);
    let start = Cell { column: 11, row: 11 };
    assert!(!steering::bearing_leads_home(&game.maze, start, Some(Up)));
    game.ghosts[0] = Ghost::new(Eyes, start.corner(), Up);
    let cells = 1 + 10 + 7 + 9;
    let home = frames_until(&mut game, |game| game.ghosts[0].position() == at(10, 5));
    assert_eq!(home, cells * 4);
}

#[test]
fn eyes_get_home_from_every_cell_of_every_built_in_maze() {
    let mut random = Random::new(Seed::FIRST);
    for maze in Mazes::default().as_slice() {
        let outside = maze.distances_from(Maze::START);
        for cell in Maze::cells().filter(|&cell| outside.get(cell).flatten().is_some()) {
            for heading in Heading::ALL {
                let mut eyes = Ghost::new(Eyes, cell.corner(), heading);
                let reborn = (0..2000).any(|_| {
                    eyes.steer(maze, at(1, 1), &mut random);
                    eyes.advance();
                    eyes.state() == Boxed
                });
                assert!(reborn, "lost from {cell:?} heading {heading:?} in\n{maze}");
            }
        }
    }
}

#[test]
fn fruit_comes_twice_a_level() {
    let mut game = corridor();
    let shows = |game: &Chomp| game.fruit().is_some();
    assert_eq!(frames_until(&mut game, shows), 30 * 16 + 1);
    assert_eq!(frames_until(&mut game, |game| !shows(game)), 20 * 16);
    assert_eq!(frames_until(&mut game, shows), 30 * 16);
    frames_until(&mut game, |game| !shows(game));
    for _ in 0..60 * 16 {
        game.step();
        assert!(!shows(&game));
    }
}

#[test]
fn eaten_fruit_gives_its_value_and_shows_it_for_seven_beats() {
    let mut game = game_on(CORRIDOR, 8);
    frames_until(&mut game, |game| game.fruit().is_some());
    frames(&mut game, 15);
    let before = game.score;
    game.player.position = at(10, 10);
    frames(&mut game, 1);
    assert_eq!((game.score - before, game.fruit()), (1000, Some(Fruit::Value)));
    assert_eq!(frames_until(&mut game, |game| game.fruit().is_none()), 7 * 16);
}

#[test]
fn ten_thousand_points_give_one_life_once() {
    let mut game = corridor();
    let lives = [9990, 10, 10_000].map(|points| {
        game.award(points);
        game.lives
    });
    assert_eq!(lives, [3, 4, 4]);
}

#[test]
fn clearing_a_level_gives_its_bonus_and_the_next_maze() {
    let one_dot = CORRIDOR.replace(['.', 'o'], " ").replace(" P", "oP");
    let mut game = game_on(&one_dot, 3);
    frames_until(&mut game, |game| game.phase == Phase::Cleared);
    assert_eq!((game.score, game.fright()), (50 + 300, None));
    let mut expected = vec![(Phase::Cleared, 2000)];
    expected.extend((1..=7).map(|inversions| (Phase::Flash { inversions }, 350)));
    expected.push((Phase::Blank, 2000));
    expected.extend((0..=4).map(|shown| (Phase::Symbols { shown }, 100)));
    expected.extend([(Phase::Ready, 2000), (Phase::Poised, 2000)]);
    assert_eq!(interludes(&mut game), expected);
    assert_eq!((game.level, game.maze.dots_left()), (4, 1));
}

#[test]
fn the_last_life_ends_with_the_fold_and_game_over() {
    let mut game = corridor();
    game.lives = 1;
    put_on_player(&mut game, 0, Chasing);
    game.step();
    assert!(game.is_lost());
    let mut expected = vec![(Phase::Caught, 1000), (Phase::Alone, 1000)];
    expected.extend((0..11).map(|picture| (Phase::Folding { picture }, 125)));
    expected.extend([(Phase::Folded, 150), (Phase::Bare, 2000), (Phase::GameOver, 3000)]);
    assert_eq!(interludes(&mut game), expected);
    assert_eq!(game.next_step(), None);
}

#[test]
fn a_key_pressed_while_dying_outlasts_the_reset() {
    let mut game = corridor();
    put_on_player(&mut game, 0, Chasing);
    game.step();
    press(&mut game, Right);
    frames(&mut game, 1);
    assert_eq!((game.player.position, game.lives), (at(10, 10).moved(Right, 2), 2));
}

#[test]
fn the_frame_time_changes_frames_and_not_interludes() {
    let mut game = Chomp::new(&Settings::default().with_frame_micros(1000), Seed::FIRST);
    frames(&mut game, 11);
    assert_eq!(game.clock, Duration::from_millis(200 + 2000 + 2000 + 10));
}

#[test]
fn six_mazes_come_in_the_1990_order_and_others_in_rotation() {
    let order = |count: usize| (1..=25).map(move |level| level::maze_index(level, count) + 1);
    let of_1990 = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 5, 1, 2, 6, 6, 3, 4, 6, 5, 1];
    assert!(order(6).eq(of_1990));
    assert!(order(3).take(5).eq([1, 2, 3, 1, 2]));
}
