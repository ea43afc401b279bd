//! Sound on a real PulseAudio and a real PipeWire, and pads through umockdev. `tests/devices/run`
//! installs those and runs these tests, which `cargo test` leaves out.

mod effects;
mod pads;
#[expect(dead_code, reason = "it is shared, and these tests use only a part")]
#[path = "../end_to_end/rig.rs"]
mod rig;
mod servers;
mod terminal;
