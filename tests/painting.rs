//! The screen crate's drawing, on a real server: filling, fine places, layers and the core protocol.

use std::ops::Range;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use xclassics_harness::{Desktop, Image, Manager, wait_for, wait_until};
use xclassics_screen::{
    Bitmap, Colour, Figure, FinePoint, Identity, Layer, Placement, Point, Rect, Scaling, Scene,
    Size, Sprite, Sprites, Window, Zoom,
};

const NATURAL: Size = Size::new(120, 80);
const PAPER: Colour = Colour(0xffffff);
const INK: Colour = Colour(0);
/// The colour of this square tells one frame from the next.
const TALLY: Rect = Rect::new(0, 76, 4, 4);
const NO_RENDER: &str = "-extension RENDER";

/// A window at the top left of a desktop, of just the scene's shape.
struct Easel<'a> {
    desktop: &'a Desktop,
    window: Window,
    size: Size,
    frames: u32,
    square: Sprite,
    lattice: Sprite,
}

impl<'a> Easel<'a> {
    fn new(desktop: &'a Desktop, width: i32) -> Self {
        let size = Size::new(width, width * NATURAL.height / NATURAL.width);
        let mut sprites = Sprites::default();
        let square = sprites.add(Bitmap::from_fn(Figure::SIZE, |_| true));
        let lattice = sprites.add(Bitmap::from_fn(Figure::SIZE, |at| (at.x + at.y) % 3 == 0));
        let identity = Identity { name: "easel", class: "Easel", title: "easel", icon: Vec::new() };
        let placement = Placement {
            display: Some(desktop.display.clone()),
            geometry: format!("{}x{}+0+0", size.width, size.height).parse().unwrap(),
            ..Placement::default()
        };
        let window = Window::open(&identity, NATURAL, sprites, &placement).unwrap();
        Self { desktop, window, size, frames: 0, square, lattice }
    }

    fn filling(desktop: &'a Desktop, width: i32) -> Self {
        let mut easel = Self::new(desktop, width);
        easel.window.set_scaling(Scaling::Filling);
        easel
    }

    /// Shows what `draw` adds, and returns the picture above the tally.
    fn show(&mut self, draw: impl FnOnce(&mut Scene)) -> Image {
        self.frames += 1;
        let mut scene = Scene::new(PAPER);
        let tally = Colour(self.frames);
        scene.block(TALLY, tally);
        draw(&mut scene);
        let Size { width, height } = self.size;
        let above = height * (TALLY.y - 1) / NATURAL.height;
        wait_for("the frame", || {
            self.window.events(true).unwrap();
            self.window.show(scene.clone()).unwrap();
            self.window.flush().unwrap();
            let all = self.desktop.part(Rect::new(0, 0, width, height));
            all.pixels().contains(&tally).then(|| self.desktop.part(Rect::new(0, 0, width, above)))
        })
    }
}

/// How much of each pixel of a row is ink.
fn ink_along(image: &Image, y: i32) -> Vec<f64> {
    let ink = |x| 1.0 - f64::from(image.pixel(Point { x, y }).unwrap().0 & 0xff) / 255.0;
    (0..image.size().width).map(ink).collect()
}

fn inked_columns(image: &Image, y: i32) -> Range<usize> {
    let row = ink_along(image, y);
    row.iter().position(|&it| it > 0.0).unwrap()..row.iter().rposition(|&it| it > 0.0).unwrap() + 1
}

#[test]
fn the_scaling_can_change_between_two_frames() {
    let desktop = Desktop::new(Manager::None);
    let mut easel = Easel::new(&desktop, 300);
    let mut columns = |scaling: Scaling| {
        easel.window.set_scaling(scaling);
        inked_columns(&easel.show(|scene| scene.block(Rect::new(0, 0, 120, 70), INK)), 99)
    };
    assert_eq!(columns(Scaling::Whole), 30..270);
    assert_eq!(columns(Scaling::Filling), 0..300);
    assert_eq!(columns(Scaling::Whole), 30..270);
}

#[test]
fn filling_gives_even_stripes_with_edges_soft_by_at_most_one_pixel() {
    let desktop = Desktop::new(Manager::None);
    for width in [273, 300, 339, 471, 699] {
        let image = Easel::filling(&desktop, width).show(|scene| {
            for x in (1..119).step_by(2) {
                scene.block(Rect::new(x, 0, 1, 70), INK);
            }
        });
        let row = ink_along(&image, 9);
        let scale = f64::from(width) / f64::from(NATURAL.width);
        let stripes: Vec<&[f64]> = row.split(|&it| it == 0.0).filter(|it| !it.is_empty()).collect();
        assert_eq!(stripes.len(), 59, "at {scale}");
        for stripe in stripes {
            assert!((stripe.iter().sum::<f64>() - scale).abs() < 0.25, "{stripe:?} at {scale}");
            assert!(stripe[1..stripe.len() - 1].iter().all(|&it| it == 1.0), "{stripe:?}");
        }
    }
}

#[test]
fn a_figure_moves_by_single_pixels_of_the_window_and_leaves_no_trail() {
    let desktop = Desktop::new(Manager::None);
    for (width, start, steps, side) in [(720, 120, 12, 96), (300, 50, 5, 40)] {
        let mut easel = Easel::filling(&desktop, width);
        let figure = Figure::new(&[(easel.square, INK)]);
        for step in 0..=steps {
            let share = step as f32 / steps as f32;
            let at = FinePoint::between(Point::new(20, 0), Point::new(22, 0), share);
            let image = easel.show(|scene| scene.fine_figure(figure, at));
            assert_eq!(inked_columns(&image, 9), start + step..start + step + side);
        }
    }
}

#[test]
fn random_scenes_drawn_bit_by_bit_equal_a_full_repaint_at_any_scale() {
    let desktop = Desktop::new(Manager::None);
    let mut random = StdRng::seed_from_u64(1990);
    for width in [120, 141, 333, 360, 561] {
        let mut easel = Easel::filling(&desktop, width);
        let square = easel.square;
        let lattice = easel.lattice;
        // Some places reach over the edges, but none over the tally.
        let mut place = || Point::new(random.random_range(-20..125), random.random_range(-20..58));
        let mut marks: [Point; 6] = std::array::from_fn(|_| place());
        let mut figures: [Point; 4] = std::array::from_fn(|_| place());
        let mut ground = Scene::new(PAPER);
        for _ in 0..20 {
            ground.stamp(lattice, place(), Colour(0x00a000));
        }
        let ground = Layer::from(ground);
        for frame in 0..60 {
            marks[frame % 6] = if frame % 4 == 0 { place() } else { marks[frame % 6] };
            figures[frame % 4] = if frame % 7 == 0 { place() } else { figures[frame % 4] };
            let draw = |scene: &mut Scene| {
                scene.layer(&ground);
                for &at in &marks {
                    scene.stamp(lattice, at, Colour(0x2000ff));
                }
                for (&at, index) in figures.iter().zip(0..) {
                    let colour = Colour(0xff0000 + 99 * (frame as u32 * index % 11));
                    let layers = [(square, Colour(0x808080)), (lattice, colour)];
                    let share = (frame as u32 * index % 9) as f32 / 9.0;
                    let at = FinePoint::between(at, at.moved(2, -2), share);
                    scene.fine_figure(Figure::new(&layers[index as usize % 2..]), at);
                }
            };
            let drawn = easel.show(draw);
            if frame % 10 == 9 {
                easel.window.repaint();
                assert!(easel.show(draw) == drawn, "frame {frame} at a width of {width}");
            }
        }
    }
}

#[test]
fn random_scenes_by_the_core_protocol_equal_renders() {
    let desktops = ["", NO_RENDER].map(Desktop::with_options);
    let mut random = StdRng::seed_from_u64(1987);
    // One of these widths leaves a border.
    for width in [120, 240, 381, 840] {
        let mut easels = desktops.each_ref().map(|desktop| Easel::new(desktop, width));
        let square = easels[0].square;
        let lattice = easels[0].lattice;
        let mut place = || Point::new(random.random_range(-20..125), random.random_range(-20..58));
        let mut places: [Point; 12] = std::array::from_fn(|_| place());
        for frame in 0..40 {
            places[frame as usize * 5 % 12] = place();
            let draw = |scene: &mut Scene| {
                scene.block(Size::new(30, 9).at(places[0]), Colour(0x00a000));
                scene.block(Rect::new(-9_999, 30, 19_999, 2), INK);
                scene.stamp(square, Point::new(9_363, 0), INK);
                for &at in &places[1..8] {
                    scene.stamp(lattice, at, Colour(0x2000ff));
                }
                for (&at, index) in places[8..].iter().zip(0..) {
                    let layers = [(square, Colour(0x808080)), (lattice, Colour(0xff0000 + frame))];
                    let at = FinePoint::between(at, at.moved(2, -2), (frame % 9) as f32 / 9.0);
                    scene.fine_figure(Figure::new(&layers[index % 2..]), at);
                }
                // In time, these are more figures than either renderer keeps.
                for shade in 0..9 {
                    scene.prepare(Figure::new(&[(square, Colour(9 * frame + shade))]));
                }
            };
            let [render, core] = easels.each_mut().map(|easel| easel.show(draw));
            assert!(core == render, "frame {frame} at a width of {width}");
        }
    }
}

#[test]
fn the_core_protocol_keeps_to_whole_scales_as_the_window_is_resized() {
    let desktop = Desktop::with_options(NO_RENDER);
    let mut easel = Easel::filling(&desktop, 300);
    let square = easel.square;
    let figure = Figure::new(&[(easel.square, INK)]);
    let draw = |scene: &mut Scene| {
        scene.stamp(square, Point::default(), INK);
        scene.figure(figure, Point::new(104, 0));
    };
    let ink = |image: &Image| ink_along(image, 25).iter().sum::<f64>();
    let image = easel.show(draw);
    assert_eq!((inked_columns(&image, 25), ink(&image)), (30..270, 64.0));

    easel.window.zoom(Zoom::In).unwrap();
    easel.size = Size::new(360, 240);
    wait_until("the next scale", || ink(&easel.show(draw)) == 96.0);
    assert_eq!(inked_columns(&easel.show(draw), 25), 0..360);
}
