//! The X window.

use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use xclassics_screen::{Event, Placement, Scaling, Sprites, Window};

use super::FrontEnd;
use crate::base::problem::Outcome;
use crate::model::input::Input;
use crate::model::settings::common;
use crate::shell::{Effect, Showing};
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
}

impl<V: View> FrontEnd for GameWindow<V> {
    type Game = V::Game;

    fn carry_out(&mut self, effect: Effect<V::Game>) -> Outcome {
        match effect {
            Effect::ToggleFullscreen => self.window.toggle_fullscreen()?,
            Effect::Zoom(zoom) => self.window.zoom(zoom)?,
            Effect::Repaint => self.window.repaint(),
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, showing: &Showing<'_, V::Game>) -> Outcome {
        let mut canvas =
            Canvas::new(showing.look.theme, &mut self.glyphs, self.window.sprites_mut());
        self.view.paint(showing, &mut canvas);
        let scene = canvas.scene;
        let is_whole = showing.preferences.is_on(&common::WHOLE_SCALES);
        self.window.set_scaling(if is_whole { Scaling::Whole } else { Scaling::Filling });
        Ok(self.window.show(scene)?)
    }

    fn follow_refreshes(&mut self, is_wanted: bool) -> bool {
        self.window.follow_refreshes(is_wanted);
        self.window.has_refreshes()
    }

    fn sources(&self) -> Vec<PollFd<'_>> {
        vec![PollFd::new(&self.window, PollFlags::IN)]
    }

    fn inputs(&mut self, is_ready: bool) -> Outcome<Vec<Input>> {
        self.window.flush()?;
        Ok(self.window.events(is_ready)?.into_iter().filter_map(input_of).collect())
    }

    fn needs_showing(&self) -> bool {
        self.window.needs_showing()
    }

    fn timeout(&self) -> Option<Duration> {
        self.window.timeout()
    }

    fn lag(&self) -> Duration {
        self.window.lag()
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
