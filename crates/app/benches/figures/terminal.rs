//! What tt-x costs a terminal, its line and the machine.

use std::time::Duration;

use xclassics_harness::{Home, Terminal};

use crate::row;
use crate::stage::{TT_X, megabytes, wake_ups};

const SECONDS_OF_PLAY: usize = 12;
const BETWEEN_KEYS: Duration = Duration::from_millis(500);
const SETTLING: Duration = Duration::from_millis(500);
const MEMORY: &str = "at most 4 MB";
const RUNS: usize = 21;
const DOWN: &str = "\x1b[B";
const F10: &str = "\x1b[21~";

pub fn figures() {
    // The original was measured on a vt100, so only that has targets.
    measure("vt100", "", ["under 1,200", "at most 205"]);
    measure("xterm-256color", "--theme colour", ["", "well under 960, for 9,600 baud"]);
    row(
        "tt-x in a terminal, with settings, colour and every page: peak memory",
        MEMORY,
        &peaks(tour),
    );
}

fn measure(term: &str, arguments: &str, [first_target, rate_target]: [&str; 2]) {
    let home = Home::default();
    let mut terminal = start(&home, term, arguments);
    let figure = |what: &str| format!("tt-x on {}: {what}", format!("{term} {arguments}").trim());
    let at_prompt = idle(&mut terminal);
    row(&figure("bytes of the first screen"), first_target, &terminal.output.len().to_string());

    terminal.send("xx");
    terminal.watch(BETWEEN_KEYS);
    let before = terminal.output.len();
    for key in b",/.,".iter().cycle().take(2 * SECONDS_OF_PLAY) {
        terminal.send([*key]);
        terminal.watch(BETWEEN_KEYS);
    }
    assert!(terminal.shows("++====================++"), "the game has stopped");
    let rate = (terminal.output.len() - before) / SECONDS_OF_PLAY;
    row(&figure("bytes a second, at two keys a second"), rate_target, &rate.to_string());

    terminal.send("s");
    terminal.wait_to_show("Paused");
    let both = format!("{at_prompt}; {}", idle(&mut terminal));
    row(&figure("wake-ups and bytes in 2 s on the first screen; paused"), "none", &both);
    row(&figure("peak memory"), MEMORY, &peaks(|home| play(home, term, arguments)));
}

/// The figure varies with the addresses that the kernel picks for the program and for libc.
fn peaks(run: impl Fn(&Home) -> Terminal) -> String {
    let mut peaks = [(); RUNS].map(|()| megabytes(run(&Home::default()).child.id(), "VmHWM"));
    peaks.sort_by(f64::total_cmp);
    format!("median {:.2} MB, most {:.2} MB", peaks[RUNS / 2], peaks[RUNS - 1])
}

/// Leaves the game paused.
fn play(home: &Home, term: &str, arguments: &str) -> Terminal {
    let mut terminal = start(home, term, arguments);
    terminal.send("x");
    for keys in [",", "/", ".", DOWN].repeat(5) {
        terminal.send(keys);
        terminal.watch(Duration::from_millis(50));
    }
    terminal.send("s");
    terminal.wait_to_show("The game is saved");
    terminal
}

/// Ends a game, opens each page, and watches that game.
fn tour(home: &Home) -> Terminal {
    home.write(".config/xclassics/config.toml", include_str!("../../../../examples/config.toml"));
    let mut terminal = play(home, "xterm-256color", "--theme colour --ghost --next");
    terminal.send("r");
    terminal.wait_to_show("ranks #1");
    let pages = ["l", "p", "o", "k", "s", "d", "h"].map(|page| [F10, page, DOWN, F10]);
    for keys in pages.into_iter().flatten().chain([F10, "g", "\r"]) {
        terminal.send(keys);
        terminal.watch(Duration::from_millis(50));
    }
    terminal.wait_to_show("The end");
    terminal
}

fn start(home: &Home, term: &str, arguments: &str) -> Terminal {
    let mut terminal =
        Terminal::start(&home.command(TT_X, &format!("--terminal {arguments}")), term);
    terminal.wait_to_show("Press a key:");
    terminal
}

fn idle(terminal: &mut Terminal) -> String {
    terminal.watch(SETTLING);
    let (wakes, bytes) = (wake_ups(terminal.child.id()), terminal.output.len());
    terminal.watch(Duration::from_secs(2));
    format!("{}, {}", wake_ups(terminal.child.id()) - wakes, terminal.output.len() - bytes)
}
