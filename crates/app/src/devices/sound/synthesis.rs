//! Turns an effect into samples.
//!
//! It uses only arithmetic: `sin` and `exp` would link the C maths library.

use crate::game::sound::{Loudness, Pitch, Sound};
use crate::settings::Volume;

/// The number of samples in a second, as nearly every sink has it.
pub(super) const RATE: u32 = 48_000;
/// A note rises over this many samples, since one that began at once would click.
const ATTACK: u32 = samples_in(5);
/// A little of the third harmonic lets a small loudspeaker carry the low notes.
const OVERTONE: f32 = 0.12;
/// The height of a soft effect's notes, as a share of the greatest sample.
const SOFT_PEAK: f32 = 0.14;
/// The height of a full effect's notes, at which four effects at once still do not clip.
const FULL_PEAK: f32 = 0.2;

const fn samples_in(milliseconds: u16) -> u32 {
    milliseconds as u32 * (RATE / 1000)
}

/// The number of samples until the last note has died away.
fn length(sound: &Sound) -> u32 {
    start_of(sound, sound.notes.len().saturating_sub(1)) + samples_in(sound.ring)
}

fn start_of(sound: &Sound, note: usize) -> u32 {
    samples_in(sound.rest) + note as u32 * samples_in(sound.step)
}

pub(super) fn samples(sound: &Sound, volume: Volume) -> impl Iterator<Item = i16> {
    let share = f32::from(volume.0) / f32::from(Volume::FULL.0);
    let peak = match sound.loudness {
        Loudness::Soft => SOFT_PEAK,
        Loudness::Full => FULL_PEAK,
    };
    // The square makes equal steps of the volume sound about equal.
    let gain = peak * share * share * f32::from(i16::MAX);
    (0..length(sound)).map(move |sample| (gain * sum_of_notes(sound, sample)) as i16)
}

/// The height of all the notes that ring at one sample of an effect.
fn sum_of_notes(sound: &Sound, sample: u32) -> f32 {
    let mut sum = 0.0;
    for (index, &pitch) in sound.notes.iter().enumerate() {
        if let Some(age) = sample.checked_sub(start_of(sound, index))
            && let Some(height) = note(pitch, age, samples_in(sound.ring))
        {
            sum += height;
        }
    }
    sum
}

/// A struck note, `age` samples after its start, unless it has died away.
fn note(pitch: Pitch, age: u32, ring: u32) -> Option<f32> {
    let left = ring.checked_sub(age)? as f32 / ring as f32;
    let risen = age.min(ATTACK) as f32 / ATTACK as f32;
    // This curve goes from 0 to 1 with no corner at either end.
    let smoothly_risen = risen * risen * (3.0 - 2.0 * risen);
    let envelope = smoothly_risen * left * left;
    let turns = pitch.0 * age as f32 / RATE as f32;
    Some(envelope * (sine(turns) + OVERTONE * left * sine(3.0 * turns)))
}

/// The sine of so many turns, to a thousandth: a parabola for each half, with a correction.
fn sine(turns: f32) -> f32 {
    let whole_turns = turns as u32 as f32;
    let from_middle = 1.0 - 2.0 * (turns - whole_turns);
    let parabola = 4.0 * from_middle * (1.0 - from_middle.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

#[cfg(test)]
mod tests {
    use xclassics_rules::chomp::Chomp;
    use xclassics_rules::tt::Tt;

    use super::*;
    use crate::game::sound::{Audible, SoundTable};

    const TABLES: [SoundTable; 2] = [Chomp::SOUNDS, Tt::SOUNDS];

    fn all() -> impl Iterator<Item = &'static Sound> {
        TABLES.into_iter().flat_map(SoundTable::all)
    }

    fn wave(sound: &Sound, volume: Volume) -> Vec<i32> {
        samples(sound, volume).map(i32::from).collect()
    }

    fn peak(wave: impl IntoIterator<Item = i32>) -> i32 {
        wave.into_iter().map(i32::abs).max().unwrap()
    }

    #[test]
    fn four_effects_at_once_do_not_clip() {
        for sound in all() {
            let peak = peak(wave(sound, Volume::FULL));
            assert!((3000..i32::from(i16::MAX) / 4).contains(&peak), "{sound:?}");
        }
    }

    /// A click is a corner in the wave: it bends more sharply than its highest note would.
    #[test]
    fn no_effect_clicks_at_its_start_its_end_or_between_notes() {
        for sound in all() {
            let wave = [vec![0; 2], wave(sound, Volume::FULL), vec![0; 2]].concat();
            let sharpest =
                peak(wave.array_windows().map(|[before, now, after]| before - 2 * now + after));
            let highest = sound.notes.iter().map(|pitch| pitch.0).fold(0.0, f32::max);
            let turn = std::f32::consts::TAU * highest / RATE as f32;
            assert!((sharpest as f32) < 3.0 * turn * turn * peak(wave) as f32, "{sound:?}");
        }
    }

    #[test]
    fn half_the_volume_is_a_quarter_of_the_amplitude() {
        for sound in all() {
            let [half, full] = [Volume(50), Volume::FULL].map(|volume| peak(wave(sound, volume)));
            assert!((full / 4).abs_diff(half) <= 1, "{sound:?}");
        }
    }

    #[test]
    fn the_effects_of_a_game_differ_in_name_and_in_notes() {
        for table in TABLES {
            for (index, one) in table.all().enumerate() {
                let differs = |other: &Sound| one.name != other.name && one.notes != other.notes;
                assert!(table.all().take(index).all(differs), "{one:?}");
            }
        }
    }
}
