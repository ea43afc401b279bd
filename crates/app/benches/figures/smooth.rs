//! Smooth motion: how many refreshes get a picture of their own, and how soon a reversal shows.

use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::present::{ConnectionExt, EventMask};
use xclassics_harness::{Desktop, Image};

use crate::latency::{open_corridor, report, sample};
use crate::row;
use crate::stage::Stage;

const SCALE: i32 = 2;
const WATCHED: Duration = Duration::from_secs(6);
/// The player would otherwise reach the end of the corridor, and stand still.
const BETWEEN_REVERSALS: Duration = Duration::from_millis(750);
const REVERSALS: usize = 200;

/// Waits for the next refresh, and returns its number.
fn next_refresh(desktop: &Desktop) -> u64 {
    desktop.conn.present_notify_msc(desktop.root, 0, 0, 1, 0).unwrap();
    desktop.conn.flush().unwrap();
    loop {
        if let Event::PresentCompleteNotify(refresh) = desktop.conn.wait_for_event().unwrap() {
            return refresh.msc;
        }
    }
}

/// The share of refreshes that show a new picture, in per cent. The pixels are read halfway
/// between refreshes, so as not to race with the game.
fn share_of_new_pictures(hertz: u32) -> f64 {
    let stage = Stage::at_rate(hertz);
    let desktop = &stage.desktop;
    let (_window, strip) = open_corridor(&stage, SCALE, "--smooth");
    let id = desktop.conn.generate_id().unwrap();
    desktop.conn.present_select_input(id, desktop.root, EventMask::COMPLETE_NOTIFY).unwrap();
    let keys = ["Right", "Left"].map(|key| format!("#{}", desktop.code_of(key)));
    let mut seen = Vec::<(u64, Image)>::new();
    let mut reversals = 0;
    let began = Instant::now();
    while began.elapsed() < WATCHED {
        let refresh = next_refresh(desktop);
        sleep(Duration::from_secs(1) / hertz / 2);
        seen.push((refresh, desktop.part(strip)));
        if began.elapsed() > BETWEEN_REVERSALS * reversals {
            desktop.tap(&keys[reversals as usize % 2]);
            reversals += 1;
        }
    }
    // A refresh that the benchmark itself has missed tells nothing.
    let pairs = || seen.windows(2).filter(|pair| pair[0].0 + 1 == pair[1].0);
    100.0 * pairs().filter(|pair| pair[0].1 != pair[1].1).count() as f64 / pairs().count() as f64
}

pub fn pictures() {
    let shares = [60, 120, 144].map(|hertz| format!("{:.1}%", share_of_new_pictures(hertz)));
    let figure = "xchomp, smooth at 2×: refreshes with a new picture at 60, 120 and 144 Hz";
    row(figure, "98%, 95%, 95%", &shares.join(", "));
}

pub fn reversal() {
    let stage = Stage::at_rate(144);
    let mut times = Vec::new();
    let (_window, strip) = open_corridor(&stage, SCALE, "--smooth");
    sample(&stage.desktop, strip, REVERSALS, &mut times);
    report("xchomp, smooth at 144 Hz: reversal to pixel", "median under 8 ms", times);
}
