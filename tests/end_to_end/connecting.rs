//! Displays that ask for a key, or cannot be used.

use std::os::unix::fs::symlink;

use xclassics_harness::{Desktop, Home, Process};

use crate::rig::Game::Tt;

/// An authority file with one key, for a display on any host.
fn authority(number: &str, key: &str) -> Vec<u8> {
    let any_host = [0xff, 0xff, 0, 0];
    let fields = [number, "MIT-MAGIC-COOKIE-1", key]
        .map(|text| [&[0, text.len() as u8], text.as_bytes()].concat());
    [&any_host[..], &fields.concat()].concat()
}

#[test]
fn a_display_over_tcp_lets_in_the_right_key_and_refuses_another_in_one_line() {
    let home = Home::default();
    // The server lets everyone in until this file has a key.
    let desktop = Desktop::with_options(&format!("-auth {}", home.path("server").display()));
    home.write("server", authority(&desktop.display[1..], "0123456789abcdef"));
    let start = |key: &str| {
        let display = desktop.remote_display();
        home.write(".Xauthority", authority(display.split_once(':').unwrap().1, key));
        Process::start(Tt.command(&home, "").env("DISPLAY", display))
    };
    start("fedcba9876543210").wait().saying(1, "Invalid MIT-MAGIC-COOKIE-1 key");
    desktop.window_of(start("0123456789abcdef")).close().cleanly();
}

#[test]
fn a_display_at_a_sockets_path_gets_the_key_of_display_0() {
    let home = Home::default();
    let desktop = Desktop::with_options(&format!("-auth {}", home.path("server").display()));
    let number = &desktop.display[1..];
    home.write("server", authority(number, "0123456789abcdef"));
    let path = home.path("org.xquartz:0");
    symlink(format!("/tmp/.X11-unix/X{number}"), &path).unwrap();
    let start = || Process::start(Tt.command(&home, "").env("DISPLAY", &path));
    start().wait().saying(1, "Authorization required");
    home.write(".Xauthority", authority("0", "0123456789abcdef"));
    desktop.window_of(start()).close().cleanly();
}
