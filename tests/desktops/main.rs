//! Both games on real desktops and through a real ssh. These need more than `tests/run` installs,
//! so only `.ci/release` runs them: `cargo test --test desktops`.

mod clipboard;
mod compositors;
mod play;
mod ssh;
