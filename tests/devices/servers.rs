//! When the games connect to a sound server, and what they do without one.

use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use xclassics_harness::{Ear, Image, Signal, SoundServer, SoundSystem, wait_until};

use crate::effects::{LATENCY, MOVE, open_aloud};
use crate::rig::Game::Tt;
use crate::rig::{CONFIG, Play, Rig, figure_after};

fn tt(rig: &Rig, server: &SoundServer, options: &str) -> Command {
    let mut command = Tt.command(&rig.home, &format!("--scale 1 {options}"));
    command.env("XDG_RUNTIME_DIR", server.runtime_folder());
    command
}

fn is_connected(server: &SoundServer) -> bool {
    server.control("list clients").contains("tt-x")
}

/// Moves the piece to and fro until that is heard. The other key leaves any pause or prompt.
fn move_until(play: &Play<'_>, ear: &mut Ear, is_heard: impl Fn(&mut Ear) -> bool) {
    let mut keys = ["x Left", "x Right"].into_iter().cycle();
    wait_until("a move to be heard", || {
        play.tap(keys.next().unwrap());
        ear.record_for(Duration::from_millis(300));
        is_heard(ear)
    });
}

fn hear_a_move(play: &Play<'_>, server: &SoundServer) {
    move_until(play, &mut server.listen(LATENCY), |ear| ear.notes().contains(&MOVE));
}

/// Presses keys, sees the game go on to the next piece, and pauses it.
fn play_on(play: &Play<'_>, keys: &str) {
    let pieces = |image: &Image| figure_after(image, 9, "Pieces:");
    let before = pieces(&play.tap("x").see_running());
    play.tap(keys).window.wait_to_show("another piece", |image| pieces(image) != before);
    play.tap("space");
}

fn notices(play: Play<'_>) -> Vec<String> {
    let ended = play.window.close();
    assert!(ended.status.success(), "{ended:?}");
    ended.stderr.lines().filter(|line| line.contains("sound")).map(str::to_owned).collect()
}

#[test]
fn nothing_connects_until_f3_turns_sound_on_and_that_is_remembered() {
    let (rig, server) = (Rig::new(), SoundServer::new(SoundSystem::PulseAudio));
    rig.home.write(CONFIG, "volume = 100\n");
    let play = rig.open_with(Tt, &mut tt(&rig, &server, ""));
    play.begin().tap("Down").see_score_above(0);
    assert!(!is_connected(&server) && server.control("list short samples").is_empty());

    hear_a_move(play.tap("F3"), &server);
    wait_until("the setting", || rig.home.read(CONFIG).contains("sound = true"));
    play.tap("F3");
    wait_until("the game to hang up", || !is_connected(&server));
    assert_eq!(notices(play), [""; 0]);
}

#[test]
fn no_sound_beats_the_settings_file() {
    let (rig, server) = (Rig::new(), SoundServer::new(SoundSystem::PulseAudio));
    rig.home.write(CONFIG, "sound = true");
    rig.open_with(Tt, &mut tt(&rig, &server, "--no-sound")).score_and_pause();
    assert_eq!(server.control("list short samples"), "");
    let _play = rig.open_with(Tt, &mut tt(&rig, &server, ""));
    server.wait_for_sample("tt-x-move");
}

#[test]
fn the_volume_holds_on_both_servers_and_a_paused_game_lets_the_sink_sleep() {
    for system in SoundSystem::BOTH {
        let (rig, server) = (Rig::new(), SoundServer::new(system));
        rig.home.write(CONFIG, "volume = 50");
        let play = rig.open_with(Tt, &mut tt(&rig, &server, "--sound"));
        let mut ear = server.listen(LATENCY);
        move_until(play.begin(), &mut ear, |ear| ear.peak_since(0) > 0.02);
        // At full volume it is 0.1. A late server may play two effects at once.
        assert!(ear.peak_since(0) < 0.07, "{system:?}");
        play.tap("space");
        wait_until("no stream", || server.control("list short sink-inputs").is_empty());
        assert!(is_connected(&server));
    }
}

#[test]
fn a_server_that_comes_and_goes_gets_one_notice_and_sound_returns_with_it() {
    for system in SoundSystem::BOTH {
        let (rig, mut server) = (Rig::new(), SoundServer::new(system));
        server.stop();
        rig.home.write(CONFIG, "volume = 100");
        let play = rig.open_with(Tt, &mut tt(&rig, &server, "--sound"));
        wait_until("a notice", || play.window.process.stderr().contains("no sound"));
        play.score_and_pause();
        for _ in 0..2 {
            server.start();
            hear_a_move(&play, &server);
            play.tap("space");
            server.stop();
            play_on(&play, "");
        }
        assert_eq!(notices(play), ["tt-x: no sound: neither PulseAudio nor PipeWire answers"]);
    }
}

#[test]
fn a_stopped_server_holds_nothing_up_and_gets_no_pile_of_effects() {
    let (rig, server) = (Rig::new(), SoundServer::new(SoundSystem::PulseAudio));
    let play = open_aloud(&rig, &server, Tt, "");
    hear_a_move(play.begin(), &server);
    let mut ear = server.listen(LATENCY);
    server.process().suspend();
    play_on(&play, "Left Right Left Right Left Right Left Right");
    server.process().signal(Signal::CONT);
    ear.record_for(Duration::from_secs(1));
    // A move and a lock together come to 0.21. Eight moves would come to 0.8.
    assert!(ear.peak_since(0) < 0.35);
    hear_a_move(&play, &server);
    assert_eq!(notices(play), [""; 0]);
}

#[test]
fn a_remote_player_is_told_why_there_is_no_sound() {
    let (rig, server) = (Rig::new(), SoundServer::new(SoundSystem::PulseAudio));
    let options = format!("--sound --display {}", rig.desktop.remote_display());
    let play = rig.open_with(Tt, &mut tt(&rig, &server, &options));
    play.score_and_pause();
    assert!(!is_connected(&server));
    assert!(matches!(&notices(play)[..], [notice] if notice.contains("set PULSE_SERVER")));
}

#[test]
fn a_remote_player_hears_the_server_that_they_name_if_they_have_its_cookie() {
    let (rig, server) = (Rig::new(), SoundServer::new(SoundSystem::PulseAudio));
    rig.home.write("cookie", [7; 256]);
    let mut port = 0;
    wait_until("a free port", || {
        port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        server.listen_on(port, &rig.home.path("cookie"))
    });
    let open = || {
        let options = format!("--sound --display {}", rig.desktop.remote_display());
        let servers = format!("unix:missing tcp:127.0.0.1:{port}");
        rig.open_with(Tt, tt(&rig, &server, &options).env("PULSE_SERVER", servers))
    };
    let refused = open();
    wait_until("a notice", || refused.window.process.stderr().contains("refuses this user"));
    drop(refused);

    rig.home.write(".config/pulse/cookie", [7; 256]);
    rig.home.write(CONFIG, "volume = 100");
    let play = open();
    hear_a_move(play.begin(), &server);
    assert_eq!(notices(play), [""; 0]);
}
