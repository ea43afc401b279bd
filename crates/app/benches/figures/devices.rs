//! Sound and pads, on real sound servers and umockdev.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use xclassics_harness::{Device, Ear, Make, PadBed, Part, SoundServer, SoundSystem};

use crate::row;
use crate::stage::{
    ARROWS, ENDLESS, MEMORY_TARGET, MOVES, Stage, TT_X, XCHOMP, megabytes, wake_ups,
};

const GAMES_TIMED: usize = 4;
/// So many moves fit in the fall of a game's first piece, so that no lock is heard.
const MOVES_A_GAME: usize = 10;
const AUDIBLE: f32 = 0.002;
const BETWEEN_JITTERS: Duration = Duration::from_millis(10);

fn aloud(stage: &Stage, server: &SoundServer, program: &str, arguments: &str) -> Command {
    let mut command = stage.home.command(program, &format!("--sound {arguments}"));
    command.env("PULSE_SERVER", server.socket());
    command
}

/// The time from before the key, and so before its frame, until the recorder has written the sound.
fn time_move(stage: &Stage, ear: &mut Ear, key: &str) -> Duration {
    sleep(Duration::from_millis(200));
    let start = ear.length();
    let began = Instant::now();
    stage.desktop.tap(key);
    while ear.peak_since(start) < AUDIBLE {
        assert!(began.elapsed().as_secs() < 2, "the move was not heard");
        sleep(Duration::from_micros(500));
    }
    began.elapsed()
}

pub fn sound_delay() {
    for system in SoundSystem::BOTH {
        let stage = Stage::new();
        let server = SoundServer::new(system);
        let mut times = Vec::new();
        let mut ear = server.listen(Duration::from_millis(5));
        for _ in 0..GAMES_TIMED {
            let window = stage.desktop.launch(&mut aloud(&stage, &server, TT_X, "--seed 1"));
            // The game needs this time to connect.
            sleep(Duration::from_secs(1));
            stage.desktop.tap("x x");
            sleep(Duration::from_millis(300));
            let keys = ["Left", "Right"].into_iter().cycle().take(MOVES_A_GAME);
            times.extend(keys.map(|key| time_move(&stage, &mut ear, key)));
            window.quit_with("q q");
        }
        times.sort();
        let [median, most] = [times.len() / 2, times.len() - 1].map(|it| times[it].as_millis());
        let figure = format!("tt-x: key and frame to recorded sound, {system:?}");
        row(&figure, "within 50 ms", &format!("median {median} ms, at most {most} ms"));
    }
}

fn jitter(pad: &Device, seconds: u64) {
    let began = Instant::now();
    for value in [3, -3].into_iter().cycle().take_while(|_| began.elapsed().as_secs() < seconds) {
        pad.set(&[(Part::STICK_X, value)]);
        sleep(BETWEEN_JITTERS);
    }
}

/// umockdev cannot mask an axis as Linux does, so the last figure is that of the fallback. It also
/// turns each call on the pad into several wake-ups, so only the ratio of the two is ours.
pub fn idle() {
    let stage = Stage::new();
    let server = SoundServer::new(SoundSystem::PipeWire);
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let window = stage.desktop.launch(bed.surround(&mut aloud(&stage, &server, TT_X, "")));
    sleep(Duration::from_millis(500));
    stage.desktop.tap("x x Left space");
    sleep(Duration::from_millis(1500));
    let wakes = || wake_ups(window.process.id());
    let during = |wait: &dyn Fn()| {
        let before = wakes();
        wait();
        (wakes() - before).to_string()
    };
    let still = during(&|| sleep(Duration::from_secs(3)));
    row("tt-x: wake-ups in 3 s of pause, with sound on and a still pad", "none", &still);
    let streams = server.control("list short sink-inputs").lines().count();
    row("tt-x: sound streams in a pause", "none", &streams.to_string());
    let first = during(&|| jitter(&pad, 3));
    jitter(&pad, 18);
    let later = during(&|| jitter(&pad, 3));
    row(
        "tt-x: wake-ups in 3 s, with umockdev's, from an unmasked stick that jitters at 100 Hz",
        "few, in the end",
        &format!("{first} at first, {later} after 20 s"),
    );
}

/// The figure counts umockdev's library too.
pub fn memory() {
    let chomp = format!("{ENDLESS} --smooth");
    for (name, program, options, keys) in
        [("xchomp", XCHOMP, chomp.as_str(), &ARROWS[..]), ("tt-x", TT_X, "-gN", &MOVES)]
    {
        let stage = Stage::new();
        let server = SoundServer::new(SoundSystem::PipeWire);
        let bed = PadBed::default();
        let pad = bed.plug(Make::Pad);
        let options = format!("{options} --theme colour --fullscreen");
        let window =
            stage.desktop.launch(bed.surround(&mut aloud(&stage, &server, program, &options)));
        stage.begin();
        pad.flick(Part::HAT_X, 1);
        stage.play(keys, 4);
        stage.play(&["F1", "F10", "Down"], 2);
        let peak = format!("{:.1} MB", megabytes(window.process.id(), "VmHWM"));
        row(&format!("{name}: peak memory with everything on"), MEMORY_TARGET, &peak);
    }
}
