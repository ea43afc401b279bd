//! GNOME's and Xfce's window managers, and a screen locker.

use xclassics_harness::{Desktop, Home, Manager, Process, Reader, wait_until};
use xclassics_screen::{Point, Size};

use crate::play::{OPTIONS, TT_X, XCHOMP, play};

const UNDER_THE_WELL: Point = Point::new(0, 20 * 16);

fn play_both(desktop: &Desktop) {
    for program in [XCHOMP, TT_X] {
        let home = Home::default();
        play(desktop.launch(&mut home.command(program, OPTIONS)), program, &home);
    }
}

fn leave_fullscreen(desktop: &Desktop) {
    let home = Home::default();
    let window = desktop.launch(&mut home.command(XCHOMP, "--scale 2 --fullscreen"));
    wait_until("fullscreen", || window.rect().size() == Desktop::SIZE);
    desktop.tap("F11");
    wait_until("the size of its scale, under a title bar that is on the screen", || {
        let rect = window.rect();
        let frame = desktop.words(window.id, "_NET_FRAME_EXTENTS");
        let title_bar = frame.get(2).map_or(0, |&height| height as i32);
        rect.size() == Size::new(672, 548) && (1..=rect.y).contains(&title_bar)
    });
}

#[test]
fn both_games_play_under_mutter_on_wayland() {
    play_both(&Desktop::on_wayland());
}

#[test]
fn both_games_play_under_xfwm4() {
    play_both(&Desktop::new(Manager::Xfwm4));
}

#[test]
fn a_window_that_began_fullscreen_leaves_it_whole_and_in_reach() {
    leave_fullscreen(&Desktop::on_wayland());
    leave_fullscreen(&Desktop::new(Manager::Mutter));
    leave_fullscreen(&Desktop::new(Manager::Xfwm4));
}

#[test]
fn i3lock_pauses_even_under_a_compositor() {
    let desktop = Desktop::new(Manager::Xfwm4);
    let home = Home::default();
    home.write(".config/xclassics/config.toml", "pause-on-focus-loss = false");
    let font = Reader::new(include_str!("../../bitmaps/font-8x16.xbm"));
    let window = desktop.launch(&mut home.command(TT_X, OPTIONS));
    wait_until("a game", || {
        desktop.tap("x");
        window.ping();
        font.line(&window.image(), UNDER_THE_WELL, 22) == "++===================="
    });
    let _locker = Process::start(home.command("i3lock", "-n").env("DISPLAY", &desktop.display));
    window.wait_to_show("a pause", |it| font.line(it, UNDER_THE_WELL, 22).contains("Paused"));
}
