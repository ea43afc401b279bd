//! What xchomp's scenes hold, with no display.

use xclassics_rules::chomp::{Chomp, Heading, Phase, Settings};
use xclassics_rules::{Game, Playback, Seed};
use xclassics_screen::{Point, Scene, Sprites};

use super::art::{Art, point};
use super::maze_layer::MazeLayer;
use super::painter::ChompPainter;
use crate::base::theme::{Look, Theme};
use crate::draw::canvas::{Canvas, Glyphs};
use crate::session::Glide;

fn scene(paint: impl FnOnce(&mut ChompPainter<'_, '_>)) -> Scene {
    let mut sprites = Sprites::default();
    let mut glyphs = Glyphs::default();
    let look = Look::default();
    let art = Art::new(&mut sprites);
    let mut canvas = Canvas::new(look.theme, &mut glyphs, &mut sprites);
    paint(&mut ChompPainter {
        art: &art,
        maze_layer: &mut MazeLayer::default(),
        look,
        canvas: &mut canvas,
    });
    canvas.scene
}

/// The first moment of its kind in games that nobody steers.
fn game_where(is_wanted: impl Fn(&Chomp) -> bool) -> Chomp {
    for seed in 1..=9 {
        let mut game = Chomp::new(&Settings::default(), Seed::new(seed).unwrap());
        while game.next_step().is_some() {
            if is_wanted(&game) {
                return game;
            }
            game.step();
        }
    }
    panic!("no game has such a moment");
}

#[test]
fn a_pause_and_reduced_flashing_show_the_power_dots_that_the_blink_had_hidden() {
    let game = game_where(|game| game.phase() == Phase::Playing && !game.power_dots_shown());
    let unblinking = scene(|painter| {
        painter.look.is_calm = true;
        painter.board(&game, false);
    });
    assert!(scene(|painter| painter.board(&game, true)) == unblinking);
    let maze = |is_paused: bool| {
        scene(|painter| {
            let layer = painter.maze_layer.of(&game, is_paused, painter.art, painter.look);
            painter.canvas.scene.layer(layer);
        })
    };
    assert!(maze(true) != maze(false));
}

#[test]
fn a_player_caught_with_an_open_mouth_shuts_it_when_the_ghosts_vanish() {
    let game = game_where(|game| game.phase() == Phase::Alone && (1..7).contains(&game.beat()));
    let closed = scene(|painter| {
        let mouth = painter.art.mouth(painter.theme(), Heading::Left, 0);
        painter.canvas.scene.figure(mouth, point(game.player().position));
    });
    assert!(scene(|painter| painter.figures(&game, None)) == closed);
}

/// Each moment of a game with feasts, deaths and new levels.
fn moments() -> impl Iterator<Item = Chomp> {
    let replay = include_str!("../../../../../tests/conformance/xchomp/04-one-game.replay");
    let mut playback = Playback::<Chomp>::new(replay.parse().unwrap());
    std::iter::from_fn(move || {
        playback.seek(playback.next_change()?);
        Some(playback.game().clone())
    })
}

#[test]
fn a_maze_that_is_kept_equals_one_drawn_afresh() {
    let art = Art::new(&mut Sprites::default());
    let mut kept = MazeLayer::default();
    for (index, game) in moments().enumerate() {
        let theme = if index / 50 % 2 == 0 { Theme::Classic } else { Theme::Colour };
        let look = Look { theme, is_calm: index / 70 % 2 == 1, ..Look::default() };
        let is_paused = index % 30 == 0;
        let mut fresh = MazeLayer::default();
        assert!(kept.of(&game, is_paused, &art, look) == fresh.of(&game, is_paused, &art, look));
    }
}

#[test]
fn figures_slide_within_play_but_not_into_a_death_a_feast_or_a_new_level() {
    let slides_into = |is_wanted: fn(Phase) -> bool| {
        let mut glides = moments().filter(|game| game.phase() == Phase::Playing).map(|game| {
            let mut next = game.clone();
            next.step();
            (game, Glide { next, share: 0.5 })
        });
        let (game, glide) = glides.find(|(_, glide)| is_wanted(glide.next.phase())).unwrap();
        let gliding = scene(|painter| painter.figures(&game, Some(&glide)));
        let still = scene(|painter| painter.figures(&game, None));
        gliding != still
    };
    assert!(slides_into(|phase| phase == Phase::Playing));
    assert!(!slides_into(|phase| phase == Phase::Caught));
    assert!(!slides_into(|phase| matches!(phase, Phase::Feast { .. })));
    assert!(!slides_into(|phase| phase == Phase::Cleared));
}

#[test]
fn a_level_begins_with_no_maze_and_its_symbols_appear_from_the_newest() {
    let replay = "xchomp replay 1\nlevel 3\nend 9".parse().unwrap();
    let mut game = Playback::<Chomp>::new(replay).game().clone();
    let blank = moments().find(|game| game.phase() == Phase::Blank).unwrap();
    let board = |game: &Chomp, is_paused: bool| scene(|painter| painter.board(game, is_paused));
    for shown in 0..=3 {
        let expected = scene(|painter| {
            for (level, column) in [(3, 8), (2, 9), (1, 10)].into_iter().take(shown) {
                painter.symbol(level, Point::new(16 * column, 257));
            }
        });
        assert!(scene(|painter| painter.symbols(&game)) == expected);
        assert!(board(&game, false) == board(&blank, false));
        assert!(board(&game, true) != board(&blank, true));
        game.step();
    }
    assert_eq!(game.phase(), Phase::Ready);
}
