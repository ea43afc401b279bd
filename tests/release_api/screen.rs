//! `xclassics-screen`.

use std::fmt::Debug;
use std::hash::Hash;
use std::os::fd::BorrowedFd;
use std::str::FromStr;
use std::time::Duration;

use xclassics_screen::{
    Bitmap, Chord, Colour, Error, Event, Figure, Geometry, Identity, Key, KeyPress, Placement,
    Point, Rect, Scale, Scene, Size, Sprite, Sprites, Window, Zoom,
};

implement!(Bitmap, Scene: Clone + Debug + Eq);
implement!(Sprite, Key, Chord, KeyPress, Figure, Event, Zoom: Copy + Debug + Eq);
implement!(Sprites, Placement: Clone + Debug + Default);
implement!(Identity: Clone + Debug);
implement!(Error: std::error::Error);
implement!(Point: Copy + Debug + Default + Eq + Hash);
implement!(Size, Rect: Copy + Debug + Default + Eq);
implement!(Colour: Copy + Debug + Eq + Hash);
implement!(Scale: Copy + Debug + Ord);
implement!(Geometry: Copy + Debug + Default + Eq + FromStr<Err = Error>);
implement!(Window: Sized);

variants!(Chord: None, Ctrl, Other);
variants!(Zoom: In, Out);
const _: fn(KeyPress) -> [Event; 4] =
    |press| [Event::Key(press), Event::Hidden, Event::FocusLost, Event::Closed];
const _: [Error; 3] = [Error::NoDisplay, Error::Lost, Error::Geometry];
const _: [fn(String) -> Error; 2] = [Error::Server, Error::Xbm];
const _: fn(String, String) -> Error = |display, cause| Error::Open { display, cause };

fields!(Point { x: i32, y: i32 });
fields!(Size { width: i32, height: i32 });
fields!(Rect { x: i32, y: i32, width: i32, height: i32 });
fields!(KeyPress { meanings: [Key; 2], chord: Chord, is_repeat: bool });
type Icon = Vec<(Bitmap, Colour)>;
fields!(Identity { name: &'static str, class: &'static str, title: &'static str, icon: Icon });
const _: fn(u32) -> Colour = Colour;
type PlacementFields = (Option<String>, Geometry, Option<Scale>, bool);
const _: fn(Placement) -> PlacementFields = |it| (it.display, it.geometry, it.scale, it.fullscreen);

const _: fn(i32) -> (Point, Size, Rect) =
    |it| (Point::new(it, it).moved(it, it), Size::new(it, it), Rect::new(it, it, it, it).grown(it));
// These functions are `const`.
const RECT: Rect = Size::new(1, 1).at(Point::new(0, 0).moved(1, 1));
const _: (Point, Size, i32, i32) = (RECT.corner(), RECT.size(), RECT.right(), RECT.bottom());
const _: Rect = Rect::new(0, 0, 1, 1).grown(1);

const _: fn(Size, &dyn Fn(Point) -> bool) -> Bitmap = |size, is_ink| Bitmap::from_fn(size, is_ink);
items!(Bitmap {
    LONGEST_SIDE: i32;
    from_xbm: fn(&str) -> Result<Bitmap, Error>;
    size: fn(&Bitmap) -> Size;
    is_ink: fn(&Bitmap, Point) -> bool;
    cut: fn(&Bitmap, Rect) -> Bitmap;
});
items!(Sprite { size: fn(Sprite) -> Size; });
items!(Sprites { add: fn(&mut Sprites, Bitmap) -> Sprite; });
items!(Key {
    named: fn(&str) -> Option<Key>;
    typing: fn(char) -> Key;
    name: fn(Key) -> Option<&'static str>;
    character: fn(Key) -> Option<char>;
    lowercase: fn(Key) -> Key;
    is_modifier: fn(Key) -> bool;
    is_media: fn(Key) -> bool;
});
items!(Figure {
    SIZE: Size;
    new: fn(&[(Sprite, Colour)]) -> Figure;
});
items!(Scene {
    new: fn(Colour) -> Scene;
    stamp: fn(&mut Scene, Sprite, Point, Colour);
    block: fn(&mut Scene, Rect, Colour);
    figure: fn(&mut Scene, Figure, Point);
    prepare: fn(&mut Scene, Figure);
});
items!(Scale {
    MAX: u8;
    new: fn(u8) -> Option<Scale>;
});
type Events = Result<Vec<Event>, Error>;
items!(Window {
    open: fn(&Identity, Size, Sprites, &Placement) -> Result<Window, Error>;
    show: fn(&mut Window, Scene) -> Result<(), Error>;
    repaint: fn(&mut Window);
    lag: fn(&Window) -> Duration;
    wait: fn(&mut Window, Option<Duration>, BorrowedFd<'_>) -> Events;
    doze: fn(&mut Window, Duration, BorrowedFd<'_>) -> Events;
    zoom: fn(&mut Window, Zoom) -> Result<(), Error>;
    toggle_fullscreen: fn(&mut Window) -> Result<(), Error>;
});
