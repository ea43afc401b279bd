//! What years of play cost: 10,000 past games, 100 players and their saves.

use std::time::{Duration, Instant};

use jiff::ToSpan;
use jiff::civil::date;
use xclassics_harness::{Home, Process, Terminal, wait_until};
use xclassics_screen::{Point, Rect};

use crate::row;
use crate::stage::{MEMORY_TARGET, MOVES, Stage, TT_X, megabytes};

const GAMES: u32 = 10_000;
const PLAYERS: u32 = 100;
const KEYS_A_GAME: u32 = 500;
/// One game in so many is a try at a challenge. It is prime, so that every player has some.
const CHALLENGES: u32 = 11;
const DOWNLOADS: u32 = 100;
const RUNS: usize = 7;
const PAGE_TARGET: &str = "under 200 ms";
const F10: &str = "\x1b[21~";

/// Each page that reads records: its name, its letter in the menu, and words that only it shows.
const PAGES: [(&str, &str, &str); 7] = [
    ("Players", "p", "Lately"),
    ("Past games", "g", "Best "),
    ("Scores", "s", "From the account"),
    ("Today's challenge", "d", "Tries"),
    ("Load", "l", "gives up"),
    ("Options", "o", "Style"),
    ("a friend's replay", "v", "friend-"),
];

pub fn costs() {
    let empty = Stage::new();
    report("start with nothing stored", "", || start(&empty));
    for (name, players) in [("10,000 games of 100 players", PLAYERS), ("10,000 of one player", 1)] {
        let stage = Stage::new();
        fill(&stage.home, players);
        let unindexed = format!("{} ms", history(&stage.home).as_millis());
        row(&format!("tt-x: {name}: `--history`, when the index has to be made"), "", &unindexed);
        report(&format!("{name}: `--history`"), PAGE_TARGET, || history(&stage.home));
        report(&format!("{name}: start"), "as with none", || start(&stage));
        for (page, letter, words) in PAGES {
            report(&format!("{name}: {page}"), PAGE_TARGET, || open(&stage.home, letter, words));
        }
        memory(name, &stage);
    }

    for (name, kind, target) in [("tell", "00000000-", "as with none"), ("do not tell", "", "")] {
        let stage = Stage::new();
        for number in 0..GAMES {
            let file = format!("saves/tt-x-{kind}{number:08x}");
            store(&stage.home, &file, replay("keen", &format!("seed {}", number + 1)));
        }
        let figure = format!("start with 10,000 saves whose names {name} their kind");
        report(&figure, target, || start(&stage));
    }
}

/// Prints the median of several runs.
fn report(figure: &str, target: &str, time: impl Fn() -> Duration) {
    let mut times = [(); RUNS].map(|()| time());
    times.sort();
    row(&format!("tt-x: {figure}"), target, &format!("{} ms", times[RUNS / 2].as_millis()));
}

/// The past games are shared among `players`. Either way, a hundred players have settings, a save
/// and a place in the table, and it is the turn of `p0`.
fn fill(home: &Home, players: u32) {
    for number in 0..GAMES {
        let time = date(2024, 1, 1).at(0, 0, 0, 0) + i64::from(number).hours();
        let seed = match number % CHALLENGES {
            0 => format!("seed {}\norigin chosen-seed", time.strftime("%Y%m%d")),
            _ => format!("seed {number}"),
        };
        let file = format!("history/tt-x-{}-{number:08x}", time.strftime("%Y%m%d-%H%M%SZ"));
        store(home, &file, replay(&format!("p{}", number % players), &seed));
    }
    for number in 0..DOWNLOADS {
        home.write(&format!("Downloads/friend-{number}.replay"), replay("friend", "seed 1"));
    }

    let mut settings = "name = \"p0\"\n".to_owned();
    let mut table = Vec::new();
    for number in 0..PLAYERS {
        let name = format!("p{number}");
        settings += &format!("[player.{name}]\ntheme = \"colour\"\n");
        settings += &format!("[player.{name}.tt-x.keys]\ndrop = [\"z\"]\n");
        store(home, &format!("saves/tt-x-00000000-{number:08x}"), replay(&name, "seed 1"));
        // A record of the original's: name, account, score, pieces, lines, level and mode.
        table.extend(format!("{name:\0<20}{name:\0<12}").bytes());
        table.extend([u64::from(number) + 1, 9, 2, 0, 0].into_iter().flat_map(u64::to_le_bytes));
    }
    home.write(".config/xclassics/config.toml", settings);
    home.write("ttscores", table);
    Process::run(&mut home.command(TT_X, "--import-scores ttscores")).cleanly();
}

fn replay(player: &str, seed: &str) -> String {
    let moves = ["left", "rotate", "right", "rotate"].iter().cycle();
    let keys: String =
        (1..=KEYS_A_GAME).zip(moves).map(|(time, key)| format!("{time}00 {key}\n")).collect();
    format!("tt-x replay 1\nplayer {player}\n{seed}\n{keys}end {KEYS_A_GAME}00\n")
}

fn store(home: &Home, file: &str, replay: String) {
    home.write(&format!(".local/share/xclassics/{file}.replay"), replay);
}

/// The time to the first screen.
fn start(stage: &Stage) -> Duration {
    let is_blank = || {
        let corner = stage.desktop.part(Rect::new(0, 0, 64, 64));
        corner.pixels().iter().all(|&colour| Some(colour) == corner.pixel(Point::default()))
    };
    wait_until("the last window to go", is_blank);
    let mut command = stage.home.command(TT_X, "--scale 1 --geometry +0+0");
    let began = Instant::now();
    let _process = Process::start(command.env("DISPLAY", &stage.desktop.display));
    wait_until("the first screen", || !is_blank());
    began.elapsed()
}

/// The time from the key until the page has its rows, in a game that has only just started.
fn open(home: &Home, letter: &str, words: &str) -> Duration {
    let mut terminal =
        Terminal::start(&home.command(TT_X, "--terminal --name p0"), "xterm-256color");
    terminal.wait_to_show("Press a key:");
    terminal.send(F10);
    terminal.wait_to_show("closes the menu");
    assert!(!terminal.shows(words), "the menu itself shows {words:?}");
    let began = Instant::now();
    terminal.send(letter);
    terminal.wait_to_show(words);
    began.elapsed()
}

fn history(home: &Home) -> Duration {
    let began = Instant::now();
    let listing = Process::run(&mut home.command(TT_X, "--history")).cleanly();
    let time = began.elapsed();
    assert_eq!(listing.lines().count(), GAMES as usize);
    time
}

fn memory(name: &str, stage: &Stage) {
    let window = stage.open(TT_X, "--scale 1 --name p0");
    let peak = || format!("{:.1} MB", megabytes(window.process.id(), "VmHWM"));
    stage.begin();
    stage.play(&MOVES, 2);
    row(&format!("tt-x: {name}: peak memory in play"), MEMORY_TARGET, &peak());
    for (_, letter, _) in PAGES {
        stage.desktop.tap(&format!("F10 {letter}"));
        stage.play(&["Down"], 1);
        stage.desktop.tap("F10");
    }
    row(&format!("tt-x: {name}: peak memory after every page"), "", &peak());
}
