//! Sound effects as data. Each is a short run of notes, and all are in one key.

use xclassics_rules::Cue;

/// The pitch of a note, in hertz.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pitch(pub(crate) f32);

/// The notes of C major that the effects use. C4 is middle C.
pub(crate) mod notes {
    use super::Pitch;

    pub(crate) const C4: Pitch = Pitch(261.6);
    pub(crate) const D4: Pitch = Pitch(293.7);
    pub(crate) const E4: Pitch = Pitch(329.6);
    pub(crate) const G4: Pitch = Pitch(392.0);
    pub(crate) const A4: Pitch = Pitch(440.0);
    pub(crate) const B4: Pitch = Pitch(493.9);
    pub(crate) const C5: Pitch = Pitch(523.3);
    pub(crate) const D5: Pitch = Pitch(587.3);
    pub(crate) const E5: Pitch = Pitch(659.3);
    pub(crate) const F5: Pitch = Pitch(698.5);
    pub(crate) const G5: Pitch = Pitch(784.0);
    pub(crate) const A5: Pitch = Pitch(880.0);
    pub(crate) const C6: Pitch = Pitch(1046.5);
    pub(crate) const D6: Pitch = Pitch(1174.7);
    pub(crate) const E6: Pitch = Pitch(1318.5);
    pub(crate) const G6: Pitch = Pitch(1568.0);
}

/// What is heard all the time is soft, and what is rare may stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loudness {
    Soft,
    Full,
}

/// One effect. The times are in milliseconds.
#[derive(Debug, PartialEq)]
pub(crate) struct Sound {
    /// One word, which no other effect of the game has.
    pub(crate) name: &'static str,
    pub(crate) notes: &'static [Pitch],
    pub(crate) loudness: Loudness,
    /// The silence before the first note.
    pub(crate) rest: u16,
    /// The time from the start of one note to the start of the next.
    pub(crate) step: u16,
    /// How long each note takes to die away.
    pub(crate) ring: u16,
}

impl Sound {
    /// One soft, short note.
    pub(crate) const fn tick(name: &'static str, note: &'static [Pitch; 1], ring: u16) -> Self {
        Self { name, notes: note, loudness: Loudness::Soft, rest: 0, step: 0, ring }
    }

    /// Notes at an even pace, each ringing on under the next.
    pub(crate) const fn run(name: &'static str, notes: &'static [Pitch], step: u16) -> Self {
        Self { name, notes, loudness: Loudness::Full, rest: 0, step, ring: step * 5 / 2 }
    }

    /// The silence before this effect lets the end of the game be heard first.
    const NEW_BEST: Self = {
        use notes::{C6, D6, E6, G5, G6};
        Self { rest: 800, ..Self::run("new-best", &[G5, D6, C6, E6, D6, G6], 100) }
    };
}

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Cue(Cue),
    NewBest,
    /// Sound has been turned on, or up or down.
    NewVolume,
}

/// How a game sounds.
pub(crate) trait Audible {
    const SOUNDS: SoundTable;
}

/// A game's effects. The first is its commonest, and so shows best what a volume is like.
#[derive(Clone, Copy)]
pub(crate) struct SoundTable(pub(crate) &'static [(Cue, Sound)]);

impl SoundTable {
    pub(crate) fn all(self) -> impl Iterator<Item = &'static Sound> {
        self.0.iter().map(|(_, sound)| sound).chain([&Sound::NEW_BEST])
    }

    pub(crate) fn find(self, occasion: Occasion) -> Option<&'static Sound> {
        match occasion {
            Occasion::Cue(cue) => {
                let (_, sound) = self.0.iter().find(|(known, _)| *known == cue)?;
                Some(sound)
            }
            Occasion::NewBest => Some(&Sound::NEW_BEST),
            Occasion::NewVolume => self.all().next(),
        }
    }
}
