//! Several monitors, and monitors and window managers that come and go.

use xclassics_harness::{Desktop, Home, Manager, wait_until};
use xclassics_screen::{Point, Rect, Size};

use crate::rig::Game::Chomp;
use crate::rig::{Play, Rig};

const LEFT: Rect = Rect::new(0, 0, 600, 500);
const RIGHT: Rect = Rect::new(600, 0, 800, 1100);
const WHOLE: Rect = Desktop::SIZE.at(Point::new(0, 0));

#[track_caller]
fn wait_for_rect(play: &Play<'_>, rect: Rect) {
    wait_until(&format!("{rect:?}"), || play.window.rect() == rect);
}

#[test]
fn a_window_opens_on_the_monitor_that_it_was_sized_for() {
    let desktop = Desktop::with_screen(Manager::None, Size::new(5120, 2160), 24);
    let rig = Rig { desktop, home: Home::default() };
    let large = Rect::new(1280, 0, 3840, 2160);
    rig.desktop.set_monitors(&[Rect::new(0, 0, 1280, 1024), large]);
    rig.desktop.move_pointer(Point::new(10, 10));
    rig.desktop.replace_manager(Manager::Openbox);
    rig.desktop.move_pointer(Point::new(2000, 1000));
    let rect = rig.open_with(Chomp, &mut Chomp.command(&rig.home, "")).window.rect();
    assert!(rect.width == 3 * 336 && rect.x >= large.x, "{rect:?}");
}

#[test]
fn fullscreen_takes_the_monitor_of_the_geometry_and_not_the_pointers() {
    let rig = Rig::new();
    rig.desktop.set_monitors(&[LEFT, RIGHT]);
    for (geometry, pointer, monitor) in [("+50+50", RIGHT, LEFT), ("-50+50", LEFT, RIGHT)] {
        rig.desktop.move_pointer(pointer.corner());
        let play = rig.open(Chomp, &format!("--geometry {geometry} --fullscreen"));
        assert_eq!(play.window.rect(), monitor);
    }
}

#[test]
fn fullscreen_follows_monitors_that_come_and_go() {
    let rig = Rig::new();
    let play = rig.open(Chomp, "--geometry +900+50");
    rig.desktop.set_monitors(&[LEFT, RIGHT]);
    wait_for_rect(play.tap("F11"), RIGHT);
    rig.desktop.set_monitors(&[LEFT]);
    wait_for_rect(&play, LEFT);
    wait_for_rect(play.tap("F11"), Rect::new(132, 113, 336, 274));
}

#[test]
fn fullscreen_follows_a_window_manager_that_comes_and_goes() {
    let rig = Rig::new();
    let desktop = &rig.desktop;
    let play = rig.open(Chomp, "--geometry +50+50");
    let id = play.window.id;
    let fullscreen = desktop.atom("_NET_WM_STATE_FULLSCREEN");
    for manager in [Manager::Openbox, Manager::None] {
        desktop.replace_manager(manager);
        wait_until("the window", || desktop.is_viewable(id));
        desktop.focus(id);
        let before = play.window.rect();
        wait_for_rect(play.tap("F11"), WHOLE);
        let is_by_manager = || desktop.words(id, "_NET_WM_STATE").contains(&fullscreen);
        wait_until("the state", || is_by_manager() == (manager == Manager::Openbox));
        wait_for_rect(play.tap("F11"), before);
    }
}
