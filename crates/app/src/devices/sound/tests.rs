//! The shape of every effect of both games.

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;

use super::server::MOST_UNANSWERED;
use super::synthesis::{length, samples};
use crate::model::sound::{Audible, Sound, SoundTable, Volume};

const TABLES: [SoundTable; 2] = [Chomp::SOUNDS, Tt::SOUNDS];

fn all() -> impl Iterator<Item = &'static Sound> {
    TABLES.into_iter().flat_map(SoundTable::all)
}

fn wave(sound: &Sound, volume: Volume) -> Vec<i32> {
    samples(sound, volume, 0..length(sound)).map(i32::from).collect()
}

fn peak(wave: impl IntoIterator<Item = i32>) -> i32 {
    wave.into_iter().map(i32::abs).max().unwrap()
}

#[test]
fn as_many_effects_as_can_begin_at_once_do_not_clip() {
    for sound in all() {
        let peak = peak(wave(sound, Volume::FULL));
        assert!((3000..i32::from(i16::MAX) / MOST_UNANSWERED as i32).contains(&peak), "{sound:?}");
    }
}

/// A click is a corner in the wave: it bends more sharply than its highest note would.
#[test]
fn no_effect_clicks_at_its_start_its_end_or_between_notes() {
    for sound in all() {
        let wave = [vec![0; 2], wave(sound, Volume::FULL), vec![0; 2]].concat();
        let sharpest =
            peak(wave.array_windows().map(|[before, it, after]| before - 2 * it + after));
        let highest = sound.notes.iter().map(|pitch| pitch.0).fold(0.0, f32::max);
        let turn = std::f32::consts::TAU * highest / super::synthesis::RATE as f32;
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
