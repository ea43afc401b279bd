//! What tt-x sounds like. Each line that goes at once climbs one note higher.

use xclassics_rules::Cue;
use xclassics_rules::tt::Tt;

use crate::game::sound::notes::*;
use crate::game::sound::{Audible, Sound, SoundTable};

impl Audible for Tt {
    const SOUNDS: SoundTable = SoundTable(&[
        (Cue::Moved, Sound::tick("move", &[A4], 50)),
        (Cue::Rotated, Sound::tick("rotate", &[D5], 70)),
        (Cue::Locked, Sound::tick("lock", &[D4], 130)),
        (Cue::Lines(1), Sound::run("one-line", &[C5, G5], 80)),
        (Cue::Lines(2), Sound::run("two-lines", &[C5, G5, A5], 80)),
        (Cue::Lines(3), Sound::run("three-lines", &[C5, G5, A5, C6], 80)),
        (Cue::Lines(4), Sound::run("four-lines", &[C5, G5, A5, C6, E6], 80)),
        (Cue::Lines(5), Sound::run("five-lines", &[C5, G5, A5, C6, E6, G6], 80)),
        (Cue::GameOver, Sound::run("game-over", &[E5, B4, G4, E4, C4], 135)),
    ]);
}
