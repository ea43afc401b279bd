//! A window with nothing in it, and ways to wait for its events.

use std::io::{PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::time::Duration;

use x11rb::protocol::xproto::ConnectionExt;
use xclassics_harness::{Desktop, Manager, WindowId, wait_for};
use xclassics_screen::{
    Colour, Event, Identity, Key, KeyPress, Placement, Point, Scale, Scene, Size, Sprites, Window,
};

pub const NATURAL: Size = Size::new(100, 80);

pub struct Rig {
    pub window: Window,
    pub id: WindowId,
    pub desktop: Desktop,
    /// Nobody rings it.
    alarm: (PipeReader, PipeWriter),
    seen: Vec<Event>,
}

impl Rig {
    pub fn new() -> Self {
        Self::under(Manager::None)
    }

    /// The window is at scale 2, and has the focus.
    pub fn under(manager: Manager) -> Self {
        let desktop = Desktop::new(manager);
        let identity = Identity { name: "rig", class: "Rig", title: "rig", icon: Vec::new() };
        let mut placement = Placement::default();
        (placement.display, placement.scale) = (Some(desktop.display.clone()), Scale::new(2));
        let window = Window::open(&identity, NATURAL, Sprites::default(), &placement).unwrap();
        let alarm = std::io::pipe().unwrap();
        let mut rig = Self { window, id: 0, desktop, alarm, seen: Vec::new() };
        rig.run_until("the focus", |rig| rig.window.has_focus());
        rig.id = wait_for("the window", || rig.desktop.window_id_of(std::process::id()));
        rig.events_of("");
        rig.desktop.let_focus_settle();
        rig
    }

    /// Serves the window until something is so, and returns its events since the last time.
    #[track_caller]
    pub fn run_until(
        &mut self,
        what: &str,
        mut is_so: impl FnMut(&mut Self) -> bool,
    ) -> Vec<Event> {
        wait_for(what, || {
            self.window.show(Scene::new(Colour(0))).unwrap();
            let events = self.window.wait(Some(Duration::from_millis(5)), self.alarm.0.as_fd());
            self.seen.extend(events.unwrap());
            self.window.flush().unwrap();
            is_so(self).then(|| std::mem::take(&mut self.seen))
        })
    }

    #[track_caller]
    pub fn run_to(&mut self, event: Event) -> Vec<Event> {
        self.run_until(&format!("{event:?}"), |rig| rig.seen.contains(&event))
    }

    /// Taps keys, and returns all the events so far. A tap of F12 marks their end.
    #[track_caller]
    pub fn events_of(&mut self, keys: &str) -> Vec<Event> {
        self.desktop.tap(&format!("{keys} F12"));
        let is_mark = |press: &KeyPress| Some(press.meanings[0]) == Key::named("F12");
        let is_end = |event: &Event| matches!(event, Event::KeyUp(press) if is_mark(press));
        let mut events = self.run_until("the keys", |rig| rig.seen.iter().any(is_end));
        // On a busy machine, the server may see a tap as held for long enough to repeat.
        events.retain(|event| match event {
            Event::Key(press) | Event::KeyUp(press) => !is_mark(press) && !press.is_repeat,
            _ => true,
        });
        events
    }

    pub fn size(&self) -> Size {
        let size = self.desktop.conn.get_geometry(self.id).unwrap().reply().unwrap();
        Size::new(size.width.into(), size.height.into())
    }

    pub fn point_at(&self, x: i16, y: i16) {
        let place = self.desktop.conn.translate_coordinates(self.id, self.desktop.root, x, y);
        let place = place.unwrap().reply().unwrap();
        self.desktop.move_pointer(Point::new(place.dst_x.into(), place.dst_y.into()));
    }
}
