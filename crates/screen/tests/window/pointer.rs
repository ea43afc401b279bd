//! Clicks, the wheel and motion.

use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt};
use xclassics_harness::{Button, Manager};
use xclassics_screen::{Event, Point, Pointer, PointerAction, Scaling, Size};

use crate::rig::Rig;

fn event(action: PointerAction, x: i32, y: i32) -> Event {
    Event::Pointer(Pointer { at: Point::new(x, y), action })
}

#[test]
fn clicks_and_the_wheel_come_in_the_pixels_of_the_scene() {
    let mut rig = Rig::new();
    rig.point_at(21, 158);
    for button in [Button::Main, Button::Right, Button::WheelUp, Button::WheelDown] {
        rig.desktop.press(button);
    }
    let actions = [PointerAction::Clicked, PointerAction::WheelUp, PointerAction::WheelDown];
    assert_eq!(rig.events_of(""), actions.map(|action| event(action, 10, 79)));

    let larger = ConfigureWindowAux::new().width(250).height(200);
    rig.desktop.conn.configure_window(rig.id, &larger).unwrap();
    for (scaling, x, y) in [(Scaling::Whole, -1, 85), (Scaling::Filling, 9, 76)] {
        rig.window.set_scaling(scaling);
        rig.point_at(24, 190);
        rig.desktop.press(Button::Main);
        assert_eq!(rig.events_of(""), [event(PointerAction::Clicked, x, y)]);
    }
}

#[test]
fn motion_is_reported_only_while_it_is_followed() {
    let mut rig = Rig::new();
    for (follows, x) in [(false, 10), (true, 20), (false, 30)] {
        rig.window.follow_pointer(follows).unwrap();
        // The answer shows that the server has handled that.
        rig.paste();
        rig.point_at(2 * x, 8);
        let moved = follows.then(|| event(PointerAction::Moved, x.into(), 4));
        assert_eq!(rig.events_of(""), moved.as_slice());
    }
}

#[test]
fn a_click_that_only_gives_the_focus_is_not_reported() {
    for manager in [Manager::None, Manager::Openbox] {
        let mut rig = Rig::under(manager);
        let other = rig.desktop.open_plain_window(Size::new(9, 9));
        rig.desktop.focus(other);
        rig.run_to(Event::FocusLost);
        rig.point_at(100, 100);
        rig.desktop.press(Button::Main);
        assert_eq!(rig.run_until("the focus", |rig| rig.window.has_focus()), [], "{manager:?}");
        assert_eq!(rig.events_of(""), [], "{manager:?}");
        rig.desktop.let_focus_settle();
        rig.desktop.press(Button::Main);
        rig.run_to(event(PointerAction::Clicked, 50, 50));
    }
}
