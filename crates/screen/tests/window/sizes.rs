//! The scale and fullscreen, as their owner would remember them.

use xclassics_harness::{Desktop, Manager};
use xclassics_screen::{Event, Size, Zoom};

use crate::rig::Rig;

#[test]
fn the_scale_is_that_of_the_window_when_it_is_not_fullscreen() {
    for manager in [Manager::None, Manager::Openbox] {
        let mut rig = Rig::under(manager);
        let state = |rig: &Rig| (rig.window.scale().get(), rig.window.is_fullscreen());
        rig.window.zoom(Zoom::In).unwrap();
        rig.run_to(Event::Resized);
        assert_eq!((state(&rig), rig.size()), ((3, false), Size::new(300, 240)));

        rig.window.toggle_fullscreen().unwrap();
        rig.run_to(Event::Resized);
        rig.run_until("the whole screen", |rig| rig.size() == Desktop::SIZE);
        assert_eq!((rig.events_of(""), state(&rig)), (vec![], (3, true)), "{manager:?}");

        rig.window.zoom(Zoom::In).unwrap();
        rig.window.toggle_fullscreen().unwrap();
        rig.run_until("the scale that it had", |rig| {
            (state(rig), rig.size()) == ((3, false), Size::new(300, 240))
        });
    }
}
