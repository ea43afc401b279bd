//! From an XTEST key to the changed pixels, read back.

use std::cmp::Ordering;
use std::process::Command;
use std::thread::{available_parallelism, sleep};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use x11rb::connection::Connection;
use x11rb::errors::ConnectionError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, Rectangle,
};
use xclassics_harness::{Desktop, Process, Window};
use xclassics_screen::{Colour, Rect, Size};

use crate::row;
use crate::stage::{SAFE_MAZE, Stage, TT_X, XCHOMP};

const SAMPLES: usize = 300;
const BLACK: Colour = Colour(0);
/// The wait between reads, so that the game and the server have a core.
const POLL: Duration = Duration::from_micros(100);

/// The first column of a strip that has ink.
fn left_edge(desktop: &Desktop, strip: Rect) -> usize {
    let image = desktop.part(strip);
    let inked = image.pixels().iter().enumerate().filter(|&(_, &colour)| colour == BLACK);
    inked.map(|(index, _)| index % strip.width as usize).min().expect("nothing is in the strip")
}

/// Presses Left and Right in turn, each at a random instant, and times how soon the ink in the
/// strip is seen to go that way.
pub fn sample(desktop: &Desktop, strip: Rect, count: usize, times: &mut Vec<Duration>) {
    let mut random = StdRng::seed_from_u64(times.len() as u64);
    for (key, way) in
        [("Right", Ordering::Greater), ("Left", Ordering::Less)].into_iter().cycle().take(count)
    {
        let code = format!("#{}", desktop.code_of(key));
        sleep(Duration::from_micros(random.random_range(70_000..95_000)));
        let mut seen = left_edge(desktop, strip);
        let began = Instant::now();
        desktop.tap(&code);
        loop {
            let now = left_edge(desktop, strip);
            if now.cmp(&seen) == way {
                break;
            }
            assert!(began.elapsed().as_secs() < 1, "the key did nothing");
            seen = now;
            sleep(POLL);
        }
        times.push(began.elapsed());
    }
}

pub fn report(figure: &str, target: &str, mut times: Vec<Duration>) {
    times.sort();
    let percentile = |per_cent: usize| times[times.len() * per_cent / 100].as_secs_f64() * 1e3;
    let measured = format!("median {:.1} ms, 99% within {:.1} ms", percentile(50), percentile(99));
    row(figure, target, &measured);
}

/// The least that any program can do: move a mark as soon as a key comes.
fn open_bare_client(desktop: &Desktop) -> u32 {
    let window = desktop.open_plain_window(Size::new(200, 320));
    let right = desktop.code_of("Right");
    let (conn, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let pen = conn.generate_id().unwrap();
    conn.create_gc(pen, window, &CreateGCAux::new().foreground(BLACK.0)).unwrap();
    conn.change_window_attributes(
        window,
        &ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS | EventMask::EXPOSURE),
    )
    .unwrap();
    std::thread::spawn(move || -> Result<(), ConnectionError> {
        let mut x = 100;
        loop {
            conn.clear_area(false, window, 0, 0, 200, 9)?;
            conn.poly_fill_rectangle(window, pen, &[Rectangle { x, y: 0, width: 9, height: 9 }])?;
            conn.flush()?;
            if let Event::KeyPress(key) = conn.wait_for_event()? {
                x = if key.detail == right { 110 } else { 100 };
            }
        }
    });
    window
}

pub fn both() {
    measure("cores idle");
    // On a virtual machine, waking an idle core can take longer than all the rest.
    let spin = |_| {
        Process::start(Command::new("chrt").args([
            "--idle",
            "0",
            "sh",
            "-c",
            "while :; do :; done",
        ]))
    };
    let _spinners: Vec<Process> = (0..available_parallelism().unwrap().get()).map(spin).collect();
    measure("cores kept awake");
}

fn measure(cores: &str) {
    let stage = Stage::new();
    let desktop = &stage.desktop;
    let well = Rect::new(96, 0, 24, 320);
    let mut floor = Vec::new();
    let mut tt = Vec::new();
    let mut chomp = Vec::new();
    let bare = open_bare_client(desktop);
    // The clients take turns, so that all meet the same noise.
    while tt.len() < SAMPLES {
        desktop.focus(bare);
        sleep(Duration::from_millis(100));
        sample(desktop, well, 30, &mut floor);

        let window = stage.open(TT_X, "--scale 1 --geometry +0+0 -m3 --seed 1");
        desktop.tap("x x");
        sleep(Duration::from_millis(450));
        for _ in 0..15 {
            // Two keys a row stay within the allowance, and the wait lets the piece fall.
            sample(desktop, well, 2, &mut tt);
            sleep(Duration::from_millis(210));
        }
        window.quit_with("q q");
    }
    report(&format!("a bare X client: key to pixel, {cores}"), "", floor);
    report(&format!("tt-x: key to pixel, {cores}"), "99% within 5 ms", tt);

    let (_window, strip) = open_corridor(&stage, 1, "");
    sample(desktop, strip, SAMPLES, &mut chomp);
    report(&format!("xchomp: reversal to pixel, {cores}"), "99% within 30 ms", chomp);
}

/// Begins xchomp in a corridor with no dots. Returns a strip in which only the player shows.
pub fn open_corridor<'a>(stage: &'a Stage, scale: i32, options: &str) -> (Window<'a>, Rect) {
    stage.home.write("bare", SAFE_MAZE.replace("#o........P.......#", "#         P       #"));
    let options = format!("--scale {scale} --geometry +0+0 --mazes bare {options}");
    let window = stage.open(XCHOMP, &options);
    stage.begin();
    // The top row of the disc is the same in every picture of the mouth.
    (window, Rect::new(16 * scale, 160 * scale, 272 * scale, 1))
}
