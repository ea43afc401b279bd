//! Sound and pads for tt-x in a terminal.

use std::process::Command;

use xclassics_harness::{Home, Make, PadBed, Part, SoundServer, SoundSystem, Terminal, wait_until};

use crate::rig::Game::Tt;

fn command(home: &Home, bed: &PadBed, server: &SoundServer) -> Command {
    let mut command = Tt.command(home, "--terminal --sound");
    bed.surround(&mut command).env("PULSE_SERVER", server.socket());
    command
}

#[test]
fn a_terminal_has_sound_and_a_pad_while_it_has_the_focus() {
    let home = Home::default();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let server = SoundServer::new(SoundSystem::PulseAudio);
    let mut terminal = Terminal::start(&command(&home, &bed, &server), "xterm");
    terminal.wait_to_show("Press a key");
    wait_until("the game to connect", || server.has_client("tt-x"));
    terminal.send("x");
    terminal.wait_to_show("Pieces:");

    let focus_lost = "\x1b[O";
    let focus_gained = "\x1b[I";
    let help = "\x1bOP";
    terminal.send(focus_lost);
    terminal.wait_to_show("Paused");
    // If this press counted, it would open the menu, and the next press would close that.
    pad.tap(Part::START);
    terminal.send([focus_gained, help].concat());
    terminal.wait_to_show("All the keys");
    pad.tap(Part::EAST);
    terminal.wait_until("the pause", |it| it.shows("Paused") && !it.shows("Esc "));
    pad.tap(Part::START);
    terminal.wait_to_show("closes the menu");
}

#[test]
fn a_terminal_reached_by_ssh_has_neither() {
    let home = Home::default();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let server = SoundServer::new(SoundSystem::PulseAudio);
    let mut command = command(&home, &bed, &server);
    command.env_remove("PULSE_SERVER").env("XDG_RUNTIME_DIR", server.runtime_folder());
    let mut terminal = Terminal::start(command.env("SSH_TTY", "/dev/pts/0"), "xterm");
    terminal.wait_to_show("you are playing remotely");
    assert!(!pad.is_open_in(terminal.child.id()) && !server.has_client("tt-x"));
}
