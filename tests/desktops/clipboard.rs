//! The clipboard manager of Xfce.

use x11rb::NONE;
use x11rb::protocol::xproto::ConnectionExt;
use xclassics_harness::{Desktop, Home, Manager, Process, start_bus, wait_until};

use crate::play::TT_X;

#[test]
fn a_copied_replay_outlives_the_game_under_xfsettingsd() {
    let desktop = Desktop::new(Manager::None);
    let home = Home::default();
    let mut command = home.command("xfsettingsd", "--sm-client-disable --disable-wm-check");
    let _bus = start_bus(&home, &mut command);
    let _manager = Process::start(command.env("DISPLAY", &desktop.display));
    let role = desktop.atom("CLIPBOARD_MANAGER");
    wait_until("a clipboard manager", || {
        desktop.conn.get_selection_owner(role).unwrap().reply().unwrap().owner != NONE
    });
    home.write("r", "tt-x replay 1\nseed 1989\nend 9000");
    let window = desktop.launch(&mut home.command(TT_X, "--scale 1 --replay r"));
    wait_until("the copy", || {
        desktop.tap("Control_L+c");
        window.ping();
        desktop.clipboard_owner() == window.id
    });
    let id = window.id;
    let copied = desktop.pasted();
    assert!(copied.contains("seed 1989"), "{copied}");
    window.close().cleanly();
    wait_until("the game to let go", || desktop.clipboard_owner() != id);
    assert_eq!(desktop.pasted(), copied);
}
