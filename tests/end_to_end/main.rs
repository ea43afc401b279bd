//! The programs as a user meets them: real processes, X servers, keys, pixels, signals and files.

mod accounts;
mod chomp_look;
mod command_line;
mod connecting;
mod core_protocol;
mod friends;
mod full_disk;
mod gifs;
mod history;
mod icons;
mod keyboard;
mod links;
mod looks;
mod menu;
mod monitors;
mod other_files;
mod playing;
mod replays;
mod rig;
mod saves;
mod scores;
mod signals;
mod smooth;
mod terminal;
mod unseen;
mod window;
