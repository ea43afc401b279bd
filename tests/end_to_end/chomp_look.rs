//! xchomp's pictures, against the measurements of the 1990 game.

use xclassics_screen::{Bitmap, Point, Rect, Size};

use crate::rig::picture;

const CELL: Size = Size::new(16, 16);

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
