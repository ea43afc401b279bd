//! A short game that must come out the same everywhere.

use std::fs;

use xclassics_harness::{Desktop, Home, Manager, Window, wait_until};

pub const XCHOMP: &str = env!("CARGO_BIN_EXE_xchomp");
pub const TT_X: &str = env!("CARGO_BIN_EXE_tt-x");
pub const OPTIONS: &str = "--scale 1 --seed 1 --record r";

/// Plays a game that was started in `home` with [`OPTIONS`], and closes it.
pub fn play(window: Window<'_>, program: &str, home: &Home) {
    if program == TT_X {
        // The game's first screen stands still, so it can be compared.
        let plain = Desktop::new(Manager::None);
        let plain_home = Home::default();
        let twin = plain.launch(&mut plain_home.command(program, OPTIONS));
        let is_drawn = |pixels: &[_]| pixels.iter().any(|pixel| *pixel != pixels[0]);
        window.wait_to_show("what Xvfb shows", |it| is_drawn(it.pixels()) && *it == twin.image());
    }
    let first = window.image();
    window.desktop.tap("x x");
    window.wait_to_show("a game", |image| *image != first);
    let protocols = window.desktop.words(window.id, "WM_PROTOCOLS");
    let answers_pings = protocols.contains(&window.desktop.atom("_NET_WM_PING"));
    // A pause writes the replay. A busy machine may pause the game too, which costs a key.
    wait_until("a move in the replay", || {
        window.desktop.tap("Right Right space");
        answers_pings.then(|| window.ping());
        fs::read_to_string(home.path("r")).is_ok_and(|replay| replay.contains(" right\n"))
    });
    window.close().cleanly();
}
