//! An X11 window that shows [`Scene`]s and reports a few [`Event`]s. It knows no game.
//!
//! A scene says which bitmap stands where, in which colour. [`Window::show`] compares it with the
//! last one and sends only the difference, and the traffic is the same at every scale. It needs no
//! extension of the server. While the window is open, nothing waits for a reply.

mod bitmap;
mod clipboard;
mod connection;
mod desktop;
mod error;
mod event;
mod geometry;
mod keyboard;
mod link;
mod paint;
mod pixels;
mod scene;
mod server;
mod stencil;
mod window;

pub use bitmap::{Bitmap, Sprite, Sprites};
pub use error::Error;
pub use event::{Chord, Event, KeyPress, Pasted, Pointer, PointerAction};
pub use geometry::{FinePoint, Point, Rect, Size};
pub use paint::{Scale, Scaling};
pub use pixels::Pixels;
pub use scene::{Colour, Figure, Layer, Scene};
pub use window::{Geometry, Identity, Placement, Window, Zoom};
