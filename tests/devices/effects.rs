//! The right effects in the right order, as recorded from each server's output.

use std::time::{Duration, Instant};

use xclassics_harness::{Ear, Image, SoundServer, SoundSystem, wait_until};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Play, Rig, SAFE_MAZE, project_file};

const START: &str = "G4 D5 C5 G5 E5 C6";
const DOT: &str = "A4";
const POWER_DOT: &str = "D4 G4 D5";
/// The warning's two notes run together.
const WARNING: &str = "F5";
const GHOST: &str = "E5 A5 D6";
const FRUIT: &str = "C6 G5 E6";
const EXTRA_LIFE: &str = "C5 G5 C6 D6 G6";
const DEATH: &str = "E5 B4 D5 G4 E4 C4";
const LEVEL: &str = "C5 E5 D5 G5 E5 A5 C6";
pub const MOVE: &str = "A4";
const ROTATE: &str = "D5";
const LOCK: &str = "D4";
const ONE_LINE: &str = "C5 G5";
const GAME_OVER: &str = "E5 B4 G4 E4 C4";
const NEW_BEST: &str = "G5 D6 C6 E6 D6 G6";

const TIME_TO_SHOW: Duration = Duration::from_secs(3);
pub const LATENCY: Duration = Duration::from_millis(50);

/// Starts a game at full volume, and waits until it has connected.
pub fn open_aloud<'a>(rig: &'a Rig, server: &SoundServer, game: Game, options: &str) -> Play<'a> {
    server.lengthen_cycles();
    rig.home.write(CONFIG, "volume = 100");
    let mut command = game.command(&rig.home, &format!("--scale 1 --sound {options}"));
    let play = rig.open_with(game, command.env("PULSE_SERVER", server.socket()));
    wait_until("the game to connect", || server.has_client(game.name()));
    play
}

/// Taps `keys` whenever the window calls for it, until it shows the `goal`. On a busy machine a
/// stall pauses the game, and the keys of that moment are dropped.
#[track_caller]
fn press_on(
    play: &Play<'_>,
    keys: &str,
    is_needed: impl Fn(&Image) -> bool,
    goal: impl Fn(&Image) -> bool,
) {
    let mut last: Option<Instant> = None;
    wait_until(&format!("what should follow {keys}"), || {
        let image = play.window.image();
        let is_reached = goal(&image);
        if !is_reached && is_needed(&image) && last.is_none_or(|it| it.elapsed() > TIME_TO_SHOW) {
            play.tap(keys);
            last = Some(Instant::now());
        }
        is_reached
    });
}

/// Waits until the notes are right, and checks that they still are once all has died away.
#[track_caller]
fn hear(mut ear: Ear, server: &SoundServer, is_right: impl Fn(&str) -> bool) {
    let mut shown = 0;
    let mut is_heard = |ear: &mut Ear| {
        let notes = ear.notes();
        for note in &notes[shown..] {
            print!("{note} ");
        }
        shown = notes.len();
        is_right(&notes.join(" "))
    };
    wait_until("the right notes", || is_heard(&mut ear));
    server.wait_for_silence();
    ear.record_for(4 * LATENCY);
    assert!(is_heard(&mut ear), "wrong notes followed");
}

/// `alone` are heard one after another. Then those that begin `together` mask some of each other's
/// notes, but not the last of a run.
#[track_caller]
fn assert_replay_sounds(system: SoundSystem, game: Game, alone: &[&str], together: &[&str]) {
    let rig = Rig::new();
    let server = SoundServer::new(system);
    let replay = project_file(&format!("tests/devices/{}.replay", game.name()));
    std::fs::copy(replay, rig.home.path("game")).unwrap();
    let play = open_aloud(&rig, &server, game, "--replay game");
    let is_paused = |image: &Image| game.shows(image, "Paused");
    // Stop and go back to the beginning, now that the game has connected.
    let is_rewound = |image: &Image| is_paused(image) && game.shows(image, "0:00/");
    press_on(&play, "period Left Left Left", |_| true, is_rewound);
    server.wait_for_silence();
    let ear = server.listen(LATENCY);
    press_on(&play, "space", is_paused, |image| game.shows(image, "The end"));
    hear(ear, &server, |notes| {
        let mut runs = together.iter().filter_map(|it| it.rsplit_once(' '));
        notes.strip_prefix(&alone.join(" ")).is_some_and(|rest| {
            rest.split_whitespace().all(|note| together.concat().contains(note))
                && runs.all(|(_, last)| rest.contains(last))
        })
    });
    play.window.close().cleanly();
}

fn xchomp_replay(system: SoundSystem) {
    let alone = [START, DOT, POWER_DOT, WARNING, GHOST, FRUIT, DEATH];
    assert_replay_sounds(system, Chomp, &alone, &[DOT, LEVEL, EXTRA_LIFE]);
}

fn tt_replay(system: SoundSystem) {
    let alone = [MOVE, MOVE, MOVE, MOVE, LOCK, ROTATE, MOVE, MOVE, MOVE, LOCK, MOVE, MOVE, LOCK];
    assert_replay_sounds(system, Tt, &alone, &[LOCK, ONE_LINE]);
}

fn xchomp_live(system: SoundSystem) {
    let rig = Rig::new();
    let server = SoundServer::new(system);
    // Two dots in a row would sound as one if the first came late.
    rig.home.write("safe", SAFE_MAZE.replace("o........P", "o   .   .P"));
    let play = open_aloud(&rig, &server, Chomp, "--mazes safe");
    let ear = server.listen(LATENCY);
    // The player runs left to the corner.
    press_on(play.begin(), "x", |it| Chomp.is_paused(it), |it| Chomp.score(it) > Some(20));
    hear(ear, &server, |notes| notes.starts_with(&[START, DOT, DOT, POWER_DOT].join(" ")));
}

fn tt_live(system: SoundSystem) {
    let rig = Rig::new();
    let server = SoundServer::new(system);
    let play = open_aloud(&rig, &server, Tt, "");
    let ear = server.listen(LATENCY);
    // The pieces pile up in the middle.
    play.begin().tap("Down Down Down Down");
    press_on(&play, "x", |it| Tt.is_paused(it), |it| Tt.shows(it, "Score ranks #1"));
    // The last piece locks as the game ends, and masks or joins the first note.
    let ending = format!("{} {NEW_BEST}", GAME_OVER.split_once(' ').unwrap().1);
    hear(ear, &server, |notes| notes.starts_with(LOCK) && notes.ends_with(&ending));
}

#[test]
fn an_xchomp_replay_is_heard_on_pulseaudio() {
    xchomp_replay(SoundSystem::PulseAudio);
}

#[test]
fn an_xchomp_replay_is_heard_on_pipewire() {
    xchomp_replay(SoundSystem::PipeWire);
}

#[test]
fn a_tt_replay_is_heard_on_pulseaudio() {
    tt_replay(SoundSystem::PulseAudio);
}

#[test]
fn a_tt_replay_is_heard_on_pipewire() {
    tt_replay(SoundSystem::PipeWire);
}

#[test]
fn xchomp_is_heard_in_play_on_both_servers() {
    for system in SoundSystem::BOTH {
        xchomp_live(system);
    }
}

#[test]
fn a_first_game_of_tt_ends_with_a_new_best_on_both_servers() {
    for system in SoundSystem::BOTH {
        tt_live(system);
    }
}
