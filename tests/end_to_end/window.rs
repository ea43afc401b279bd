//! The window among window managers.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, CLIENT_MESSAGE_EVENT, ChangeWindowAttributesAux, ConnectionExt, EventMask, GrabMode,
    GrabStatus, InputFocus, PropMode, SEND_EVENT_REQUEST, SET_INPUT_FOCUS_REQUEST,
};
use x11rb::wrapper::ConnectionExt as _;
use xclassics_harness::{Desktop, Home, Line, Manager, Process, Wire, wait_for, wait_until};
use xclassics_screen::{Point, Rect, Size};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Play, Rig, keys_of};

const ICONIC: u32 = 3;
const FROM_PAGER: u32 = 2;

#[track_caller]
fn wait_for_size(play: &Play<'_>, width: i32, height: i32) {
    wait_until("another size", || play.window.rect().size() == Size::new(width, height));
}

#[test]
fn both_games_play_and_close_under_every_window_manager() {
    for manager in [Manager::None, Manager::Openbox, Manager::Twm, Manager::I3] {
        let rig = Rig::under(manager);
        for game in Game::BOTH {
            let play = rig.open(game, "--record r");
            let first = play.window.image();
            let size = play.window.rect().size();
            assert_eq!(size == game.size(), manager != Manager::I3, "{manager:?}");
            play.tap("x x Right").window.wait_to_show("a change", |image| *image != first);
            play.window.quit_with("space q").cleanly();
            assert_eq!(keys_of(&rig.home.read("r")), "right", "{manager:?}");
            rig.open(game, "").window.close().cleanly();
        }
    }
}

#[test]
fn the_window_introduces_itself_and_answers_a_ping() {
    let rig = Rig::new();
    let desktop = &rig.desktop;
    let play = rig.open(Chomp, "");
    let id = play.window.id;
    let conn = &desktop.conn;
    assert_eq!(desktop.property(id, "WM_CLASS"), b"xchomp\0Xchomp\0");
    assert_eq!(desktop.property(id, "WM_NAME"), b"xchomp");
    assert_eq!(desktop.property(id, "_NET_WM_NAME"), b"xchomp");
    assert!(!desktop.property(id, "WM_CLIENT_MACHINE").is_empty());
    assert_eq!(
        desktop.words(id, "WM_PROTOCOLS"),
        ["WM_DELETE_WINDOW", "_NET_WM_PING"].map(|it| desktop.atom(it))
    );
    assert_eq!(desktop.words(id, "WM_NORMAL_HINTS")[5..7], [336, 274], "the least size");
    let icon = desktop.words(id, "_NET_WM_ICON");
    assert!(icon[..2] == [32, 32] && icon.len() == 2 + 32 * 32 && icon.contains(&0xffff_d92e));

    let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    conn.change_window_attributes(desktop.root, &listen).unwrap();
    play.window.send_protocol("_NET_WM_PING");
    let pong = wait_for("an answer", || match conn.poll_for_event().unwrap() {
        Some(Event::ClientMessage(message)) => Some((message.window, message.data.as_data32())),
        _ => None,
    });
    assert_eq!(pong, (desktop.root, [desktop.atom("_NET_WM_PING"), 0, id, 0, 0]));
}

#[test]
fn the_answer_to_a_ping_and_the_taking_of_the_focus_are_as_the_icccm_has_them() {
    let rig = Rig::new();
    let wire = Wire::to(&rig.desktop.display, Line::default());
    let play = rig.open(Chomp, &format!("--display {}", wire.display()));
    play.window.ping();
    let requests = wire.traffic().latest;
    assert_eq!(requests[&SEND_EVENT_REQUEST][12], CLIENT_MESSAGE_EVENT, "the event's type");
    let focus = &requests[&SET_INPUT_FOCUS_REQUEST];
    assert_eq!(InputFocus::from(focus[1]), InputFocus::PARENT);
    assert_ne!(focus[8..], [0; 4], "the time");
}

#[test]
fn the_user_time_is_that_of_the_launch_and_then_of_a_key() {
    let rig = Rig::new();
    let mut command = Chomp.command(&rig.home, "");
    let play = rig.open_with(Chomp, command.env("DESKTOP_STARTUP_ID", "menu-1_TIME7"));
    let user_time = || rig.desktop.words(play.window.id, "_NET_WM_USER_TIME");
    assert_eq!(user_time(), [7]);
    play.tap("x");
    wait_until("a later time", || user_time()[0] > 7);
}

#[test]
fn the_first_size_suits_the_monitor_and_xft_dpi_unless_the_user_says() {
    let desktop = Desktop::with_screen(Manager::None, Size::new(2000, 1400), 24);
    let rig = Rig { desktop, home: Home::default() };
    let rect = |arguments: &str| {
        rig.open_with(Chomp, &mut Chomp.command(&rig.home, arguments)).window.rect()
    };
    assert_eq!(rect("").width, 2 * 336);
    let conn = &rig.desktop.conn;
    let name = AtomEnum::RESOURCE_MANAGER;
    let set = conn.change_property8(
        PropMode::REPLACE,
        rig.desktop.root,
        name,
        AtomEnum::STRING,
        b"Xft.dpi:\t192\n",
    );
    set.unwrap().check().unwrap();
    assert_eq!(rect("").width, 4 * 336);
    rig.home.write(CONFIG, "scale = 3");
    assert_eq!(rect("").width, 3 * 336);
    assert_eq!(rect("--scale 1 --geometry -0-0"), Rect::new(2000 - 336, 1400 - 274, 336, 274));
    assert_eq!(rect("-geometry 500x400+10+20"), Rect::new(10, 20, 500, 400));
}

#[test]
fn the_display_option_beats_the_variable_in_both_spellings() {
    let rig = Rig::new();
    let name = &rig.desktop.display;
    let by_path = format!("--display /tmp/.X11-unix/X{}", &name[1..]);
    for option in [format!("-display {name}"), format!("--display unix{name}"), by_path] {
        let mut command = Tt.command(&rig.home, &option);
        let process = Process::start(command.env("DISPLAY", "nonsense"));
        rig.desktop.window_of(process).close().cleanly();
    }
}

#[test]
fn f11_fills_the_monitor_and_gives_the_old_place_back() {
    for manager in [Manager::None, Manager::Openbox, Manager::Twm] {
        let rig = Rig::under(manager);
        let play = rig.open(Tt, "--geometry +50+60");
        let before = play.window.rect();
        let whole = Desktop::SIZE.at(Point::default());
        play.tap("F11");
        wait_until(&format!("fullscreen under {manager:?}"), || play.window.rect() == whole);
        play.tap("F11");
        wait_until(&format!("the old place under {manager:?}"), || play.window.rect() == before);
        play.window.close().cleanly();

        let play = rig.open(Tt, "--fullscreen");
        wait_until(&format!("--fullscreen under {manager:?}"), || play.window.rect() == whole);
        play.tap("F11");
        wait_for_size(&play, 640, 384);
    }
}

#[test]
fn ctrl_with_plus_and_minus_changes_the_scale_and_is_not_any_key() {
    let rig = Rig::under(Manager::Openbox);
    let play = rig.open(Chomp, "");
    play.tap("Control_L+Shift_L+equal");
    wait_for_size(&play, 672, 548);
    play.tap("Control_L+KP_Add");
    wait_for_size(&play, 1008, 822);
    play.tap("Control_L+minus");
    wait_for_size(&play, 672, 548);
    play.tap("Control_L+minus Control_L+minus").see_first_screen();
    play.tap(&"Control_L+equal ".repeat(9));
    wait_for_size(&play, 4 * 336, 4 * 274);
    // The presses beyond the monitor's size have not piled up.
    play.tap("Control_L+minus");
    wait_for_size(&play, 3 * 336, 3 * 274);
}

#[test]
fn a_game_that_was_iconified_or_left_on_another_workspace_comes_back_paused() {
    let rig = Rig::under(Manager::Openbox);
    rig.home.write(CONFIG, "pause-on-focus-loss = false");
    let desktop = &rig.desktop;
    for game in Game::BOTH {
        let play = rig.open(game, "");
        let id = play.window.id;
        play.begin();
        for (window, request, value) in
            [(id, "WM_CHANGE_STATE", ICONIC), (desktop.root, "_NET_CURRENT_DESKTOP", 1)]
        {
            desktop.ask_manager(window, request, [value, 0, 0, 0, 0]);
            wait_until("the window to go", || !desktop.is_viewable(id));
            desktop.ask_manager(desktop.root, "_NET_CURRENT_DESKTOP", [0; 5]);
            desktop.ask_manager(id, "_NET_ACTIVE_WINDOW", [FROM_PAGER, 0, 0, 0, 0]);
            desktop.wait_for_focus(id);
            assert!(game.is_paused(&play.settled()), "{request}");
            play.tap("x").see_running();
        }
    }
}

#[test]
fn a_game_that_is_hidden_but_never_unmapped_pauses() {
    let rig = Rig::new();
    let desktop = &rig.desktop;
    let play = rig.open(Chomp, "");
    let set = |window: u32, name: &str, kind: AtomEnum, value: &[u32]| {
        let change = desktop.conn.change_property32(
            PropMode::REPLACE,
            window,
            desktop.atom(name),
            kind,
            value,
        );
        change.unwrap().check().unwrap();
    };
    play.begin();
    for state in ["_NET_WM_STATE_HIDDEN", "_NET_WM_STATE_SHADED"] {
        set(play.window.id, "_NET_WM_STATE", AtomEnum::ATOM, &[desktop.atom(state)]);
        play.see_paused();
        set(play.window.id, "_NET_WM_STATE", AtomEnum::ATOM, &[]);
        play.tap("x").see_running();
    }
    set(desktop.root, "_NET_CURRENT_DESKTOP", AtomEnum::CARDINAL, &[0]);
    set(play.window.id, "_NET_WM_DESKTOP", AtomEnum::CARDINAL, &[1]);
    play.see_paused();
}

#[test]
fn losing_the_focus_pauses_unless_the_settings_say_not_and_a_brief_grab_never_does() {
    for pauses in [true, false] {
        let rig = Rig::new();
        rig.home.write(CONFIG, format!("pause-on-focus-loss = {pauses}"));
        let conn = &rig.desktop.conn;
        let play = rig.open(Chomp, "");
        play.begin();
        // Both requests go together, so that the grab is brief however busy the machine is.
        let grab =
            conn.grab_keyboard(false, rig.desktop.root, 0u32, GrabMode::ASYNC, GrabMode::ASYNC);
        conn.ungrab_keyboard(0u32).unwrap();
        assert_eq!(grab.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);
        assert!(!Chomp.is_paused(&play.settled()));
        rig.desktop.focus(rig.desktop.open_plain_window(Size::new(9, 9)));
        rig.desktop.focus(play.window.id);
        assert_eq!(Chomp.is_paused(&play.settled()), pauses);
    }
}
