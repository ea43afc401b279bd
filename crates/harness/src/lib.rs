//! Plays the games from outside, as a person would: its own Xvfb and window manager, real keys
//! through XTEST, and real pixels read back. Whatever goes wrong is a panic that says what.

mod desktop;
mod ear;
mod glass;
mod home;
mod image;
mod input;
mod pad_bed;
mod process;
mod sound_server;
mod terminal;
mod untrusted;
mod window;
mod wire;
mod x_server;

pub use avt::Color as Colour;
pub use desktop::{Desktop, WindowId};
pub use ear::Ear;
pub use glass::Glass;
pub use home::Home;
pub use image::{Image, Reader};
pub use input::Button;
pub use pad_bed::{Device, Make, PadBed, Part};
pub use process::{Child, Ended, Process};
pub use rustix::process::Signal;
pub use sound_server::{SoundServer, SoundSystem};
pub use terminal::{Terminal, modes_of, pseudo_terminal};
pub use window::Window;
pub use wire::{Line, Traffic, Wire};
pub use x_server::{Manager, start_bus};

use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(5);

/// Asks until there is an answer, and panics if a minute brings none.
#[track_caller]
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = answer() {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(POLL);
    }
}

/// Asks until the answer is yes, and panics if a minute brings none.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    wait_for(what, || is_so().then_some(()));
}
