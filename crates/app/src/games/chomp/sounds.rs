//! What xchomp sounds like. Good news rises, and bad news falls.

use xclassics_rules::Cue;
use xclassics_rules::chomp::Chomp;

use crate::game::sound::notes::*;
use crate::game::sound::{Audible, Sound, SoundTable};

impl Audible for Chomp {
    const SOUNDS: SoundTable = SoundTable(&[
        (Cue::Dot, Sound::tick("dot", &[A4], 70)),
        (Cue::Started, Sound::run("start", &[G4, D5, C5, G5, E5, C6], 130)),
        (Cue::PowerDot, Sound::run("power-dot", &[D4, G4, D5], 70)),
        (Cue::Warning, Sound::run("warning", &[F5, F5], 120)),
        (Cue::Ghost, Sound::run("ghost", &[E5, A5, D6], 55)),
        (Cue::Fruit, Sound::run("fruit", &[C6, G5, E6], 70)),
        (Cue::ExtraLife, Sound::run("extra-life", &[C5, G5, C6, D6, G6], 80)),
        (Cue::Death, Sound::run("death", &[E5, B4, D5, G4, E4, C4], 115)),
        (Cue::LevelCleared, Sound::run("level", &[C5, E5, D5, G5, E5, A5, C6], 100)),
    ]);
}
