//! The rules of Jerry J. Shekhel's xchomp (1990) and Mike Taylor's Tetris for Terminals (1989).
//!
//! A game is a value. It has no clock, file or display: settings and a [`Seed`] go in, then keys
//! and steps, and it can be cloned and compared. [`chomp::Chomp`] and [`tt::Tt`] both implement
//! [`Game`]. A [`Recording`] plays one and writes down the keys, and a [`Playback`] plays the
//! resulting [`Replay`] again. As a [`Coach`], a game finds good moves and the way back from bad ones,
//! and a [`Reviewer`] finds the moments of a replay at which it could have gone better.
//!
//! ```
//! use std::time::Duration;
//! use xclassics_rules::{Game, Playback, Recording, Replay, Seed, tt};
//!
//! let mut live = Recording::<tt::Tt>::start(Replay::new(tt::Settings::default(), Seed::FIRST));
//! live.advance_to(Duration::from_millis(450));
//! live.press(tt::Key::Drop);
//! live.finish();
//!
//! let text = live.replay().to_string();
//! let mut again = Playback::new(text.parse::<Replay<tt::Tt>>()?);
//! again.finish();
//! assert_eq!(again.game().pieces(), 1);
//! assert_eq!(again.game().score(), live.game().score());
//! # Ok::<(), xclassics_rules::ParseError>(())
//! ```

pub mod chomp;
mod coach;
mod cue;
mod game;
mod header;
mod random;
mod replay;
mod review;
mod text;
pub mod tt;

pub use coach::{Coach, Mark, MarkKind};
pub use cue::Cue;
pub use game::{Game, Press, Time};
pub use random::Seed;
pub use replay::{Code, GameId, Help, Origin, Playback, Recording, Replay, Speed};
pub use review::{Judgement, Review, Reviewer, TurningPoint};
pub use text::ParseError;
