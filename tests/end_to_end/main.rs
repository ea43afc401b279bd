//! The programs as a user meets them: real processes, X servers, keys, pixels, signals and files.

mod accounts;
mod chomp_look;
mod command_line;
mod connecting;
mod keyboard;
mod links;
mod looks;
mod menu;
mod monitors;
mod playing;
mod replays;
mod rig;
mod saves;
mod scores;
mod smooth;
mod unseen;
mod window;
