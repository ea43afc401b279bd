//! Runs a game with no screen, under an Xvfb of its own, and saves a picture of it.
//!
//! ```text
//! cargo run --example screenshot title.png "" target/release/xchomp --scale 2
//! ```
//!
//! The second argument is the keys to tap first, by their X names. They must leave the picture
//! still: on a first screen, in a pause, or in a paused replay. `docs/pictures/make` makes the
//! README's still pictures this way.

use std::error::Error;
use std::path::{self, Path};
use std::time::Duration;

use xclassics_harness::{Desktop, Home, Manager, wait_for};

/// A picture that stays for this long has no more keys to catch up with.
const STILL: Duration = Duration::from_millis(400);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [picture, keys, program, options @ ..] = &arguments[..] else {
        return Err("usage: screenshot PICTURE KEYS PROGRAM [OPTION]...".into());
    };

    // An empty home keeps your own settings and scores out of it.
    let desktop = Desktop::new(Manager::None);
    let home = Home::default();
    let mut command = home.command(path::absolute(program)?, "");
    let window = desktop.launch(command.args(options).current_dir(std::env::current_dir()?));
    desktop.tap(keys);

    let image = wait_for("a still picture", || {
        let before = window.image();
        std::thread::sleep(STILL);
        (window.image() == before).then_some(before)
    });
    image.save_png(Path::new(picture));
    if window.close().status.success() { Ok(()) } else { Err("the game failed".into()) }
}
