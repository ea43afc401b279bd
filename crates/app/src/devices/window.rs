//! The X window.

use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use xclassics_screen::{
    self as screen, Event, Placement, Point, Pointer, PointerAction, Rect, Scaling, Sprites, Window,
};

use super::{FrontEnd, pasted};
use crate::base::problem::Outcome;
use crate::draw::View;
use crate::draw::canvas::{Canvas, Glyphs};
use crate::input::{Chord, Gesture, Input, Key, KeyPress, Lag, Shape, Target, Zoom};
use crate::session::{Effect, Subject, ViewState};
use crate::settings::common;

pub(crate) struct GameWindow<V> {
    window: Window,
    view: V,
    glyphs: Glyphs,
    /// What the pointer can choose in the picture on show.
    targets: Vec<(Rect, Target)>,
    /// The session has not yet been told what shape the window opened in.
    is_new: bool,
    /// What the session has yet to hear of its effects.
    answer: Option<Input>,
}

impl<V: View> GameWindow<V> {
    pub(crate) fn open(placement: &Placement) -> Outcome<Self> {
        let mut sprites = Sprites::default();
        let view = V::new(&mut sprites);
        let window = Window::open(&V::identity(), V::SIZE, sprites, placement)?;
        Ok(Self {
            window,
            view,
            glyphs: Glyphs::default(),
            targets: Vec::new(),
            is_new: true,
            answer: None,
        })
    }

    fn input_of(&self, event: Event) -> Input {
        match event {
            Event::Key(press) => Input::Key(key_press(press)),
            Event::KeyUp(press) => Input::Release(key_press(press)),
            Event::ModifierTapped => Input::ModifierTapped,
            Event::Typed(character) => Input::Typed(character),
            Event::Pointer(Pointer { at, action }) => {
                Input::Pointer(gesture_of(action), self.target_at(at))
            }
            Event::Resized => Input::Resized(Shape {
                scale: self.window.scale().get(),
                is_fullscreen: self.window.is_fullscreen(),
            }),
            Event::Pasted(text) => pasted(text),
            Event::Hidden => Input::Hidden,
            Event::FocusLost => Input::FocusLost,
            Event::Closed => Input::Closed,
        }
    }

    fn target_at(&self, Point { x, y }: Point) -> Option<Target> {
        let holds = |rect: &Rect| {
            (rect.x..rect.right()).contains(&x) && (rect.y..rect.bottom()).contains(&y)
        };
        self.targets.iter().rfind(|(rect, _)| holds(rect)).map(|&(_, target)| target)
    }
}

impl<V: View> FrontEnd<V::Game> for GameWindow<V> {
    fn carry_out(&mut self, effect: Effect<V::Game>) -> Outcome {
        match effect {
            Effect::ToggleFullscreen => self.window.toggle_fullscreen()?,
            Effect::Zoom(Zoom::In) => self.window.zoom(screen::Zoom::In)?,
            Effect::Zoom(Zoom::Out) => self.window.zoom(screen::Zoom::Out)?,
            Effect::Copy(_) if !self.window.can_copy() => self.answer = Some(Input::CopyRefused),
            Effect::Copy(text) => self.window.copy(text)?,
            Effect::Paste => self.window.paste()?,
            Effect::Repaint => self.window.repaint(),
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, state: &ViewState<'_, V::Game>) -> Outcome {
        let mut canvas = Canvas::new(state.look.theme, &mut self.glyphs, self.window.sprites_mut());
        self.view.paint(state, &mut canvas);
        let Canvas { scene, targets, .. } = canvas;
        self.targets = targets;
        self.window.follow_pointer(!self.targets.is_empty())?;
        if matches!(state.subject, Subject::Watching { is_playing: true, .. }) {
            self.window.keep_awake()?;
        }
        let is_whole = state.preferences.is_on(&common::WHOLE_SCALES);
        self.window.set_scaling(if is_whole { Scaling::Whole } else { Scaling::Filling });
        self.window.show(scene)?;
        Ok(self.window.flush()?)
    }

    fn follow_refreshes(&mut self, is_wanted: bool) -> bool {
        self.window.follow_refreshes(is_wanted)
    }

    fn sources(&self) -> Vec<PollFd<'_>> {
        vec![PollFd::new(&self.window, PollFlags::IN)]
    }

    fn inputs(&mut self, is_ready: bool) -> Outcome<Vec<Input>> {
        let mut inputs = Vec::new();
        let events = self.window.events(is_ready)?;
        if self.is_new {
            self.is_new = false;
            inputs.push(self.input_of(Event::Resized));
        }
        for event in events {
            inputs.push(self.input_of(event));
        }
        if let Some(answer) = self.answer.take() {
            inputs.push(answer);
        }
        Ok(inputs)
    }

    fn needs_showing(&self) -> bool {
        self.window.needs_showing()
    }

    fn timeout(&self) -> Option<Duration> {
        self.window.timeout()
    }

    fn lag(&self) -> Lag {
        Lag::Unforeseen(self.window.lag())
    }

    fn is_remote(&self) -> bool {
        self.window.is_remote()
    }

    fn has_focus(&self) -> bool {
        self.window.has_focus()
    }

    fn keep_awake(&mut self) -> Outcome {
        Ok(self.window.keep_awake()?)
    }

    fn close(self: Box<Self>, _last: &ViewState<'_, V::Game>) {
        // A server that has gone has taken the clipboard with it.
        let _ = self.window.close();
    }
}

fn gesture_of(action: PointerAction) -> Gesture {
    match action {
        PointerAction::Moved => Gesture::Hover,
        PointerAction::Dragged => Gesture::Drag,
        PointerAction::Clicked => Gesture::Click,
        PointerAction::WheelUp => Gesture::WheelUp,
        PointerAction::WheelDown => Gesture::WheelDown,
    }
}

fn key_press(screen::KeyPress { meanings, chord, is_repeat }: screen::KeyPress) -> KeyPress {
    let chord = match chord {
        screen::Chord::None => Chord::None,
        screen::Chord::Ctrl => Chord::Ctrl,
        screen::Chord::Other => Chord::Other,
    };
    KeyPress { meanings: meanings.map(Key), chord, is_repeat }
}
