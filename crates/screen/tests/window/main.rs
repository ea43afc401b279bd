//! A window in this process, on an Xvfb of its own, and the events that it reports.

mod clipboard;
mod displays;
mod handover;
mod keys;
mod pointer;
mod rig;
mod sizes;
mod untrusted;
