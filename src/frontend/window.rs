//! The X window.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use xclassics_screen::{Event, Placement, Sprites, Window, Zoom};

use crate::base::problem::Outcome;
use crate::model::input::Input;
use crate::shell::Showing;
use crate::ui::canvas::{Canvas, Glyphs};
use crate::ui::view::View;

pub(crate) struct GameWindow<V> {
    window: Window,
    view: V,
    glyphs: Glyphs,
}

impl<V: View> GameWindow<V> {
    pub(crate) fn open(placement: &Placement) -> Outcome<Self> {
        let mut sprites = Sprites::default();
        let view = V::new(&mut sprites);
        let window = Window::open(&V::identity(), V::SIZE, sprites, placement)?;
        Ok(Self { window, view, glyphs: Glyphs::default() })
    }

    pub(crate) fn show(&mut self, showing: &Showing<'_, V::Game>) -> Outcome {
        let mut canvas =
            Canvas::new(showing.look.theme, &mut self.glyphs, self.window.sprites_mut());
        self.view.paint(showing, &mut canvas);
        let scene = canvas.scene;
        Ok(self.window.show(scene)?)
    }

    /// Sends what is due, and takes what has arrived. It reads only if told that it can.
    pub(crate) fn inputs(&mut self, is_readable: bool) -> Outcome<Vec<Input>> {
        self.window.flush()?;
        Ok(self.window.events(is_readable)?.into_iter().filter_map(input_of).collect())
    }

    /// Whether the picture must be shown again, though nothing in it has changed.
    pub(crate) fn needs_showing(&self) -> bool {
        self.window.needs_showing()
    }

    /// How soon its inputs must be taken, even if nothing arrives.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.window.timeout()
    }

    /// How far the picture is behind.
    pub(crate) fn lag(&self) -> Duration {
        self.window.lag()
    }

    pub(crate) fn toggle_fullscreen(&mut self) -> Outcome {
        Ok(self.window.toggle_fullscreen()?)
    }

    pub(crate) fn zoom(&mut self, zoom: Zoom) -> Outcome {
        Ok(self.window.zoom(zoom)?)
    }

    pub(crate) fn repaint(&mut self) {
        self.window.repaint();
    }
}

impl<V> AsFd for GameWindow<V> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.window.as_fd()
    }
}

fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Key(press) => Some(Input::Key(press)),
        Event::Hidden => Some(Input::Hidden),
        Event::FocusLost => Some(Input::FocusLost),
        Event::Closed => Some(Input::Closed),
        _ => None,
    }
}
