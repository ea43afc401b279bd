//! Displays that are reached in unusual ways, or cannot be used.

use std::net::TcpListener;

use xclassics_harness::{Desktop, Home, Process};

use crate::rig::Game::{self, Tt};
use crate::rig::Rig;

fn socket_of(desktop: &Desktop) -> String {
    format!("/tmp/.X11-unix/X{}", &desktop.display[1..])
}

#[test]
fn a_server_with_only_its_abstract_socket_is_found() {
    let rig = Rig::new();
    std::fs::remove_file(socket_of(&rig.desktop)).unwrap();
    rig.open(Tt, "").see_first_screen();
}

#[test]
fn an_address_may_stand_in_brackets() {
    let rig = Rig::new();
    // A machine with no IPv6 still has the brackets to get right.
    let listener = TcpListener::bind("[::1]:0").or_else(|_| TcpListener::bind("127.0.0.1:0"));
    let listener = listener.unwrap();
    let address = listener.local_addr().unwrap();
    let option = format!("--display [{}]:{}", address.ip(), rig.desktop.relay(listener));
    rig.open(Tt, &option).see_first_screen();
}

#[test]
fn a_key_of_a_kind_that_is_not_supported_is_named() {
    let home = Home::default();
    // The server lets everyone in until this file has a key.
    let desktop = Desktop::with_options(&format!("-auth {}", home.path(".Xauthority").display()));
    let (any_host, key) = ([0xff, 0xff, 0, 0], "0123456789abcdef");
    let fields = [&desktop.display[1..], "XDM-AUTHORIZATION-1", key]
        .map(|text| [&[0, text.len() as u8], text.as_bytes()].concat());
    home.write(".Xauthority", [&any_host[..], &fields.concat()].concat());
    let ended = Process::run(Tt.command(&home, "").env("DISPLAY", &desktop.display));
    ended.saying(1, "its key is an XDM-AUTHORIZATION-1, and only MIT-MAGIC-COOKIE-1 is supported");
}

#[test]
fn a_server_without_render_gets_the_advice_to_use_ssh_y() {
    let (home, desktop) = (Home::default(), Desktop::with_options("-extension RENDER"));
    for game in Game::BOTH {
        let ended = Process::run(game.command(&home, "").env("DISPLAY", &desktop.display));
        ended.saying(1, "lacks the RENDER extension; through ssh, use ssh -Y");
    }
}
