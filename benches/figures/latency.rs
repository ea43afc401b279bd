//! From an XTEST key to the changed pixels, read back.

use std::cmp::Ordering;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use xclassics_harness::Window;
use xclassics_screen::{Colour, Rect};

use crate::row;
use crate::stage::{SAFE_MAZE, Stage, TT_X, XCHOMP};

const SAMPLES: usize = 300;
const BLACK: Colour = Colour(0);
/// Between reads, so that the game and the server have a core.
const POLL: Duration = Duration::from_micros(100);

/// The first column of a strip that has ink.
fn left_edge(window: &Window<'_>, strip: Rect) -> usize {
    let image = window.part(strip);
    let inked = image.pixels().iter().enumerate().filter(|&(_, &colour)| colour == BLACK);
    inked.map(|(index, _)| index % strip.width as usize).min().expect("nothing is in the strip")
}

/// Presses Left and Right in turn, each at a random instant, and times how soon the ink in the
/// strip is seen to go that way.
fn sample(window: &Window<'_>, strip: Rect, count: usize, times: &mut Vec<Duration>) {
    let mut random = StdRng::seed_from_u64(times.len() as u64);
    for (key, way) in
        [("Right", Ordering::Greater), ("Left", Ordering::Less)].into_iter().cycle().take(count)
    {
        let code = format!("#{}", window.desktop.code_of(key));
        sleep(Duration::from_micros(random.random_range(70_000..95_000)));
        let (mut seen, began) = (left_edge(window, strip), Instant::now());
        window.desktop.tap(&code);
        loop {
            let now = left_edge(window, strip);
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

fn report(figure: &str, target: &str, mut times: Vec<Duration>) {
    times.sort();
    let percentile = |per_cent: usize| times[times.len() * per_cent / 100].as_secs_f64() * 1e3;
    let measured = format!("{:.1} ms, {:.1} ms", percentile(50), percentile(99));
    row(&format!("{figure}: median and 99th percentile of {}", times.len()), target, &measured);
}

pub fn both() {
    let (stage, mut times) = (Stage::new(), Vec::new());
    while times.len() < SAMPLES {
        // Two keys a row stay within the allowance: the rest of each wait lets the piece fall.
        let window = stage.open(TT_X, "--scale 1 -m3 --seed 1");
        stage.desktop.tap("x x");
        sleep(Duration::from_millis(450));
        for _ in 0..15 {
            sample(&window, Rect::new(80, 0, 64, 320), 2, &mut times);
            sleep(Duration::from_millis(210));
        }
        window.quit_with("q q");
    }
    report("tt-x: key to pixel", "5 ms", times);

    let mut times = Vec::new();
    stage.home.write("bare", SAFE_MAZE.replace("#o........P.......#", "#         P       #"));
    let window = stage.open(XCHOMP, "--scale 1 --mazes bare");
    stage.begin();
    // The top row of the disc is the same in every picture of the mouth.
    sample(&window, Rect::new(16, 160, 272, 1), SAMPLES, &mut times);
    report("xchomp: reversal to pixel", "30 ms", times);
}
