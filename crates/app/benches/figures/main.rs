//! Measures the figures of `docs/performance.md` and many more, and prints each beside its target.
//!
//! `cargo bench` takes about fifteen minutes. `cargo bench --bench figures -- WORD` measures only the
//! groups whose name has the word in it.

mod coach;
mod core_protocol;
mod cost;
mod devices;
mod effort;
mod gifs;
mod hoard;
mod latency;
mod mazes;
mod readers;
mod review;
mod rules;
mod smooth;
mod stage;
mod terminal;
mod traffic;

const GROUPS: &[(&str, fn())] = &[
    ("pace", traffic::pace),
    ("bytes", traffic::bytes),
    ("start", traffic::start),
    ("hoard", hoard::costs),
    ("backlog", traffic::backlog),
    ("core-protocol", core_protocol::figures),
    ("idle", cost::idle),
    ("cpu", cost::cpu),
    ("instructions", effort::instructions),
    ("shares", effort::shares),
    ("memory", cost::memory),
    ("libraries", cost::libraries),
    ("latency", latency::both),
    ("smooth-pictures", smooth::pictures),
    ("smooth-reversal", smooth::reversal),
    ("terminal", terminal::figures),
    ("devices-sound", devices::sound_delay),
    ("devices-idle", devices::idle),
    ("devices-memory", devices::memory),
    ("gifs", gifs::costs),
    ("rules", rules::speed),
    ("coach", coach::figures),
    ("mazes", mazes::figures),
    ("review", review::figures),
    ("readers", readers::at_their_limits),
];

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("| figure | target | measured |\n|---|---|---|");
    for (name, measure) in GROUPS {
        if name.contains(word.as_deref().unwrap_or_default()) {
            measure();
        }
    }
}

fn row(figure: &str, target: &str, measured: &str) {
    println!("| {figure} | {target} | {measured} |");
}
