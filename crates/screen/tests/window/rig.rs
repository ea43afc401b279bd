//! A window with nothing in it, and ways to wait for its events.

use x11rb::protocol::xproto::ConnectionExt;
use xclassics_harness::{Desktop, Manager, WindowId, wait_for};
use xclassics_screen::{
    Colour, Error, Event, Identity, KeyPress, Pasted, Placement, Point, Scale, Scene, Size,
    Sprites, Window,
};

pub const NATURAL: Size = Size::new(100, 80);

/// A window at scale 2.
pub fn open(display: String) -> Result<Window, Error> {
    let identity = Identity { name: "rig", class: "Rig", title: "rig", icon: Vec::new() };
    let placement =
        Placement { display: Some(display), scale: Scale::new(2), ..Placement::default() };
    Window::open(&identity, NATURAL, Sprites::default(), &placement)
}

pub struct Rig {
    pub window: Window,
    pub id: WindowId,
    pub desktop: Desktop,
    pub seen: Vec<Event>,
}

impl Rig {
    pub fn new() -> Self {
        Self::under(Manager::None)
    }

    /// The window has the focus.
    pub fn under(manager: Manager) -> Self {
        let desktop = Desktop::new(manager);
        Self::of(open(desktop.display.clone()).unwrap(), desktop)
    }

    /// The server does not trust the window, which cannot take the focus by itself.
    pub fn untrusted() -> Self {
        let desktop = Desktop::new(Manager::Openbox);
        Self::of(open(desktop.untrusted_display()).unwrap(), desktop)
    }

    fn of(window: Window, desktop: Desktop) -> Self {
        let mut rig = Self { window, id: 0, desktop, seen: Vec::new() };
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
            self.seen.extend(self.window.events(true).unwrap());
            self.window.flush().unwrap();
            is_so(self).then(|| std::mem::take(&mut self.seen))
        })
    }

    #[track_caller]
    pub fn run_to(&mut self, event: Event) -> Vec<Event> {
        self.run_until(&format!("{event:?}"), |rig| rig.seen.contains(&event))
    }

    #[track_caller]
    pub fn paste(&mut self) -> Pasted {
        self.window.paste().unwrap();
        let is_answer = |event: &Event| matches!(event, Event::Pasted(_));
        let events = self.run_until("the paste", |rig| rig.seen.iter().any(is_answer));
        let Some(Event::Pasted(pasted)) = events.into_iter().find(is_answer) else {
            unreachable!()
        };
        pasted
    }

    /// Taps keys, and returns all the events so far. A tap of F12 marks their end.
    #[track_caller]
    pub fn events_of(&mut self, keys: &str) -> Vec<Event> {
        self.desktop.tap(&format!("{keys} F12"));
        let is_mark = |press: &KeyPress| Some(press.meanings[0]) == kbvm::Keysym::from_str("F12");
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
