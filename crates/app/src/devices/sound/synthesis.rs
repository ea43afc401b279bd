//! Turns an effect into samples.
//!
//! It uses only arithmetic: `sin` and `exp` would link the C maths library.

use std::ops::Range;

use crate::model::sound::{Loudness, Pitch, Sound, Volume};

/// Samples a second, as nearly every sink has it.
pub(super) const RATE: u32 = 48_000;
/// A note that began at once would click.
const ATTACK: u32 = samples_in(5);
/// A little of the third harmonic lets a small loudspeaker carry the low notes.
const OVERTONE: f32 = 0.12;

const fn samples_in(milliseconds: u16) -> u32 {
    milliseconds as u32 * (RATE / 1000)
}

/// The number of samples until the last note has died away.
pub(super) fn length(sound: &Sound) -> u32 {
    start_of(sound, sound.notes.len().saturating_sub(1)) + samples_in(sound.ring)
}

fn start_of(sound: &Sound, note: usize) -> u32 {
    samples_in(sound.rest) + note as u32 * samples_in(sound.step)
}

/// Any part of an effect, so that the whole need never be in memory. Past its end is silence.
pub(super) fn samples(
    sound: &Sound,
    volume: Volume,
    part: Range<u32>,
) -> impl Iterator<Item = i16> {
    let share = f32::from(volume.0) / f32::from(Volume::FULL.0);
    let peak = match sound.loudness {
        Loudness::Soft => 0.14,
        Loudness::Full => 0.2,
    };
    // The square makes equal steps of the volume sound about equal.
    let gain = peak * share * share * f32::from(i16::MAX);
    part.map(move |index| {
        let ringing = sound.notes.iter().enumerate().filter_map(|(place, &pitch)| {
            note(pitch, index.checked_sub(start_of(sound, place))?, samples_in(sound.ring))
        });
        (gain * ringing.sum::<f32>()) as i16
    })
}

/// A struck note, `age` samples after its start, unless it has died away.
fn note(pitch: Pitch, age: u32, ring: u32) -> Option<f32> {
    let left = ring.checked_sub(age)? as f32 / ring as f32;
    let risen = age.min(ATTACK) as f32 / ATTACK as f32;
    let envelope = risen * risen * (3.0 - 2.0 * risen) * left * left;
    let turns = pitch.0 * age as f32 / RATE as f32;
    Some(envelope * (sine(turns) + OVERTONE * left * sine(3.0 * turns)))
}

/// The sine of so many turns, to a thousandth: a parabola for each half, with a correction.
fn sine(turns: f32) -> f32 {
    let from_middle = 1.0 - 2.0 * (turns - turns as u32 as f32);
    let parabola = 4.0 * from_middle * (1.0 - from_middle.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}
