//! xchomp's pictures, against the measurements of the 1990 game.

use xclassics_harness::Image;
use xclassics_screen::{Bitmap, Colour, Point, Rect, Size};

use crate::rig::Game::Chomp;
use crate::rig::{Play, Rig, SMALL_FONT, picture};

const CELL: Size = Size::new(16, 16);
const STATUS_TOP: i32 = 257;

/// A replay in which no key is pressed, paused at its very start.
fn watch<'a>(rig: &'a Rig, level: u32, options: &str) -> Play<'a> {
    rig.home.write("r", format!("xchomp replay 1\nlevel {level}\nend 99"));
    let play = rig.open(Chomp, &format!("--replay r {options}"));
    play.tap("space Left").see("Paused");
    play
}

fn is_black(image: &Image, at: Point) -> bool {
    image.pixel(at) == Some(Colour(0))
}

fn cell(file: &str, column: i32, row: i32) -> Bitmap {
    picture(file, CELL.at(Point::new(column * CELL.width, row * CELL.height)))
}

fn points(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = Point> {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| Point { x, y }))
}

fn ink(bitmap: &Bitmap) -> Vec<Point> {
    points(bitmap.size().at(Point::default())).filter(|&at| bitmap.is_ink(at)).collect()
}

/// The smallest rectangle around all the ink.
fn bounds(bitmap: &Bitmap) -> Rect {
    let (xs, ys): (Vec<i32>, Vec<i32>) = ink(bitmap).iter().map(|at| (at.x, at.y)).unzip();
    let [(x, right), (y, bottom)] =
        [xs, ys].map(|all| (*all.iter().min().unwrap(), all.iter().max().unwrap() + 1));
    Rect::new(x, y, right - x, bottom - y)
}

#[test]
fn chomp_is_hollow_and_pause_is_solid() {
    let has_solid_square = |top: i32| {
        let logo = picture("status-logo", Rect::new(0, top, 80, 16));
        ink(&logo).into_iter().any(|at| points(Size::new(4, 4).at(at)).all(|at| logo.is_ink(at)))
    };
    assert_eq!([0, 16].map(has_solid_square), [false, true]);
}

#[test]
fn a_dying_mouth_opens_bit_by_bit_from_the_closed_disc() {
    for way in 0..4 {
        let mut before = cell("player", 0, way);
        for wedge in (0..9).map(|column| cell("dying", column, way)) {
            assert!(ink(&wedge).into_iter().all(|at| before.is_ink(at)));
            assert!((1..=36).contains(&(ink(&before).len() - ink(&wedge).len())));
            before = wedge;
        }
    }
}

#[test]
fn point_values_are_9_pixels_high() {
    for value in 0..12 {
        assert_eq!(bounds(&cell("values", value, 0)).height, 9, "value {value}");
    }
}

#[test]
fn symbols_keep_clear_of_their_neighbours() {
    for Point { x: symbol, y: layer } in points(Rect::new(0, 0, 9, 3)) {
        let bounds = bounds(&cell("symbols", symbol, layer));
        assert!(bounds.x > 0 && bounds.right() < CELL.width, "symbol {symbol}");
    }
}

#[test]
fn the_fringe_is_long_and_sways_to_either_side() {
    let tips = |skirt: i32| -> Vec<i32> {
        let ghost = cell("ghost-ink", skirt, 0);
        let is_ragged = |y: &i32| (1..15).any(|x| !ghost.is_ink(Point::new(x, *y)));
        assert!((8..16).filter(is_ragged).count() >= 3);
        (0..16).filter(|&x| ghost.is_ink(Point::new(x, 15))).collect()
    };
    let [still, left, right] = [0, 1, 2].map(tips);
    assert!(left[0] < still[0] && right[0] >= still[0] + 2);
}

#[test]
fn ghosts_scowl_in_one_ink_and_keep_their_eyes_in_colour() {
    let body = cell("ghost-ink", 0, 0);
    let scowl = cell("scowl", 0, 0);
    let scowling = Bitmap::from_fn(CELL, |at| body.is_ink(at) && !scowl.is_ink(at));
    for (theme, scowls) in [("classic", true), ("dark", true), ("colour", false)] {
        let rig = Rig::new();
        // The steps go past the symbol, READY! and the still figures, to the first frame.
        let image = watch(&rig, 1, &format!("--theme {theme}"))
            .tap("period period period period")
            .settled();
        assert_eq!(image.find(&scowling).is_some(), scowls, "{theme}");
    }
}

#[test]
fn ready_and_the_score_are_in_the_light_face_and_spare_lives_are_12_apart() {
    let rig = Rig::new();
    let image = rig.open(Chomp, "").begin().see("READY!");
    assert_eq!(SMALL_FONT.line(&image, Point::new(150, 162), 6), "READY!");
    assert_eq!(SMALL_FONT.line(&image, Point::new(6, STATUS_TOP + 2), 7), "000000 ");
    let life = picture("life", Rect::new(0, 0, 12, 10));
    let first = image.find(&life).unwrap();
    assert!(first.y > STATUS_TOP && image.has_at(&life, first.moved(12, 0)));
}

#[test]
fn the_lines_of_the_title_are_16_apart() {
    let rig = Rig::new();
    let image = rig.open(Chomp, "").see_first_screen();
    let glyph = |character: char| {
        let index = character as i32 - ' ' as i32;
        picture("font-6x12", Rect::new(index % 16 * 6, index / 16 * 12, 6, 12))
    };
    // These letters come first in "High Score" and in "To Quit", on the next line.
    let [high, quit] = ['H', 'Q'].map(|character| image.find(&glyph(character)).unwrap());
    assert_eq!(quit.y - high.y, 16);
}

#[test]
fn a_notice_leaves_the_maze_in_view_and_takes_turns_with_the_pause() {
    let rig = Rig::new();
    let play = rig.open(Chomp, "");
    play.score_and_pause();
    let above_status =
        |image: &Image| image.pixels()[..(image.size().width * STATUS_TOP) as usize].to_vec();
    let maze = above_status(&play.see_paused());
    assert!(above_status(&play.tap("Shift_L+slash").see("practice")) == maze);
    play.see_paused();
}

#[test]
fn the_marble_shows_no_repeat() {
    let rig = Rig::new();
    let image = rig.open(Chomp, "").see_first_screen();
    let share_that_agrees = |strip: Rect, x: i32, y: i32| {
        let agrees = |at: &Point| is_black(&image, *at) == is_black(&image, at.moved(x, y));
        points(strip).filter(agrees).count() as f32 / points(strip).count() as f32
    };
    for shift in 4..=140 {
        assert!(share_that_agrees(Rect::new(0, 0, 192, 8), shift, 0) < 0.8, "{shift} across");
        assert!(share_that_agrees(Rect::new(0, 0, 24, 128), 0, shift) < 0.8, "{shift} down");
    }
}
