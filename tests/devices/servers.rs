//! When the games connect to a sound server, and what they do without one.

use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use xclassics_harness::{Ear, Image, Signal, SoundServer, SoundSystem, wait_for, wait_until};

use crate::effects::{LATENCY, MOVE, open_aloud};
use crate::rig::Game::Tt;
use crate::rig::{CONFIG, Play, Rig, figure_after};

fn tt(rig: &Rig, server: &SoundServer, options: &str) -> Command {
    let mut command = Tt.command(&rig.home, &format!("--scale 1 {options}"));
    command.env("PULSE_SERVER", server.socket());
    command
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
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
    rig.home.write(CONFIG, "volume = 100\n");
    let play = rig.open_with(Tt, &mut tt(&rig, &server, ""));
    play.begin().tap("Down").see_score_above(0);
    assert!(!server.has_client("tt-x"));

    hear_a_move(play.tap("F3"), &server);
    wait_until("the setting", || rig.home.read(CONFIG).contains("sound = true"));
    play.tap("F3");
    wait_until("the game to hang up", || !server.has_client("tt-x"));
    assert_eq!(notices(play), [""; 0]);
}

#[test]
fn no_sound_beats_the_settings_file() {
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
    rig.home.write(CONFIG, "sound = true");
    let silent = rig.open_with(Tt, &mut tt(&rig, &server, "--no-sound"));
    silent.score_and_pause();
    assert!(!server.has_client("tt-x"));
    drop(silent);
    let _play = rig.open_with(Tt, &mut tt(&rig, &server, ""));
    wait_until("the game to connect", || server.has_client("tt-x"));
}

#[test]
fn the_volume_holds_on_both_servers_and_a_paused_game_lets_the_sink_sleep() {
    for system in SoundSystem::BOTH {
        let rig = Rig::new();
        let server = SoundServer::new(system);
        rig.home.write(CONFIG, "volume = 50");
        let play = rig.open_with(Tt, &mut tt(&rig, &server, "--sound"));
        let mut ear = server.listen(LATENCY);
        move_until(play.begin(), &mut ear, |ear| ear.peak_since(0) > 0.02);
        // At full volume the peak is 0.1. A late server may play two effects at once.
        assert!(ear.peak_since(0) < 0.07, "{system:?}");
        play.tap("space");
        server.wait_for_silence();
        assert!(server.has_client("tt-x"));
    }
}

#[test]
fn two_copies_each_keep_their_own_volume() {
    for system in SoundSystem::BOTH {
        let rig = Rig::new();
        let other_rig = Rig::new();
        let server = SoundServer::new(system);
        let loud = open_aloud(&rig, &server, Tt, "");
        other_rig.home.write(CONFIG, "volume = 20");
        let soft = other_rig.open_with(Tt, &mut tt(&other_rig, &server, "--sound"));
        let mut ear = server.listen(LATENCY);
        move_until(soft.begin(), &mut ear, |ear| ear.peak_since(0) > 0.002);
        // A move comes to 0.004 at this volume, and to 0.1 at full.
        assert!(ear.peak_since(0) < 0.03, "{system:?}");
        move_until(loud.begin(), &mut ear, |ear| ear.peak_since(0) > 0.07);
    }
}

/// Whether the one stream that is playing is muted, once there is one.
fn is_stream_muted(server: &SoundServer) -> bool {
    wait_for("a stream", || {
        let stream = server.control("list sink-inputs");
        stream.contains("Mute:").then(|| stream.contains("Mute: yes"))
    })
}

#[test]
fn muting_another_game_does_not_mute_ours() {
    for system in SoundSystem::BOTH {
        let rig = Rig::new();
        let server = SoundServer::new(system);
        let other = server.play_as_game("other");
        assert!(!is_stream_muted(&server));
        let streams = server.control("list short sink-inputs");
        let number = streams.split_whitespace().next().unwrap();
        server.control(&format!("set-sink-input-mute {number} 1"));
        wait_until("the other game to be muted", || is_stream_muted(&server));
        drop(other);
        server.wait_for_silence();

        // This shows that the server does remember it.
        let third = server.play_as_game("third");
        wait_until("a third game to be muted too", || is_stream_muted(&server));
        drop(third);

        let play = open_aloud(&rig, &server, Tt, "");
        hear_a_move(play.begin(), &server);
    }
}

#[test]
fn pulse_sink_chooses_the_output() {
    for system in SoundSystem::BOTH {
        let rig = Rig::new();
        let server = SoundServer::new(system);
        server.add_sink("chosen");
        let mut usual = server.listen(LATENCY);
        let mut chosen = server.listen_to("chosen", LATENCY);
        let play = rig.open_with(Tt, tt(&rig, &server, "--sound").env("PULSE_SINK", "chosen"));
        move_until(play.begin(), &mut chosen, |ear| ear.peak_since(0) > 0.02);
        assert_eq!(usual.peak_since(0), 0.0, "{system:?}");
    }
}

#[test]
fn a_sink_that_is_not_there_gets_a_notice() {
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
    let play = rig.open_with(Tt, tt(&rig, &server, "--sound").env("PULSE_SINK", "missing"));
    play.score_and_pause();
    wait_until("a notice", || play.window.process.stderr().contains("PULSE_SINK"));
}

#[test]
fn the_users_server_is_found_or_else_the_systems() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "volume = 100");
    let [mut users, systems] = [SoundSystem::PulseAudio; 2].map(SoundServer::new);
    // The game has mounts of its own, in which the system's socket is that of our server.
    let mut command = rig.home.command("unshare", "--map-root-user --mount sh -c");
    command.arg(r#"mount --bind "$1" /var/run && exec "$2" --scale 1 --sound"#).arg("sh");
    command.arg(systems.runtime_folder()).arg(Tt.program());
    command.env_remove("PULSE_SERVER").env("XDG_RUNTIME_DIR", users.runtime_folder());
    let play = rig.open_with(Tt, &mut command);
    hear_a_move(play.begin(), &users);
    users.stop();
    hear_a_move(&play, &systems);
    assert_eq!(notices(play), [""; 0]);
}

#[test]
fn a_game_that_is_stopped_in_an_effect_leaves_no_stream_and_is_heard_again() {
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
    let play = open_aloud(&rig, &server, Tt, "");
    // The effect cannot end until the output is back.
    server.control("suspend-sink @DEFAULT_SINK@ 1");
    play.score_and_pause();
    wait_until("a stream", || !server.control("list short sink-inputs").is_empty());
    play.window.process.suspend();
    play.window.process.signal(Signal::CONT);
    server.control("suspend-sink @DEFAULT_SINK@ 0");
    server.wait_for_silence();
    hear_a_move(&play, &server);
    assert_eq!(notices(play), [""; 0]);
}

#[test]
fn a_server_that_comes_and_goes_gets_one_notice_and_sound_returns_with_it() {
    for system in SoundSystem::BOTH {
        let rig = Rig::new();
        let mut server = SoundServer::new(system);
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
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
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
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
    let options = format!("--sound --display {}", rig.desktop.remote_display());
    let mut command = tt(&rig, &server, &options);
    command.env_remove("PULSE_SERVER").env("XDG_RUNTIME_DIR", server.runtime_folder());
    let play = rig.open_with(Tt, &mut command);
    play.score_and_pause();
    assert!(!server.has_client("tt-x"));
    assert!(matches!(&notices(play)[..], [notice] if notice.contains("set PULSE_SERVER")));
}

#[test]
fn a_remote_player_hears_the_server_that_they_name_if_they_have_its_cookie() {
    let rig = Rig::new();
    let server = SoundServer::new(SoundSystem::PulseAudio);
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
