//! What tt-x costs a terminal, its line and the machine.

use std::time::Duration;

use xclassics_harness::{Home, Terminal};

use crate::row;
use crate::stage::{MEMORY_TARGET, TT_X, megabytes, wake_ups};

const SECONDS_OF_PLAY: usize = 12;
const BETWEEN_KEYS: Duration = Duration::from_millis(500);
const SETTLING: Duration = Duration::from_millis(500);

pub fn figures() {
    // The original was measured on a vt100, so only that has targets.
    measure("vt100", "", ["under 1,200", "at most 205"]);
    measure("xterm-256color", "--theme colour", ["", "well under 960, for 9,600 baud"]);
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
    let peak = format!("{:.1} MB", megabytes(terminal.child.id(), "VmHWM"));
    row(&figure("peak memory"), MEMORY_TARGET, &peak);
}

fn start(home: &Home, term: &str, arguments: &str) -> Terminal {
    let mut terminal =
        Terminal::start(&home.command(TT_X, &format!("--terminal {arguments}")), term);
    terminal.wait_to_show("Press a key:");
    terminal
}

fn idle(terminal: &mut Terminal) -> String {
    terminal.watch(SETTLING);
    let wakes = wake_ups(terminal.child.id());
    let bytes = terminal.output.len();
    terminal.watch(Duration::from_secs(2));
    format!("{}, {}", wake_ups(terminal.child.id()) - wakes, terminal.output.len() - bytes)
}
