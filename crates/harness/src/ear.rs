//! Recording a sound server's output, and naming the notes in it.

use std::f32::consts::TAU;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use crate::{Process, wait_until};

/// The notes that can be told apart: C major, from the B below middle C.
const SCALE: [&str; 21] = [
    "B3", "C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5", "D5", "E5", "F5", "G5", "A5", "B5", "C6",
    "D6", "E6", "F6", "G6", "A6",
];
/// The spectrum is taken over 40 ms, every 5 ms.
const WINDOW: usize = Ear::RATE / 25;
const HOP: usize = Ear::RATE / 200;
/// A note begins when it is so strong, out of 1, and ends when it has fallen to a third of that.
const AUDIBLE: f32 = 0.035;
/// A peak that lasts for fewer hops is two neighbours beating.
const LEAST_HOPS: u32 = 3;

/// A recording in progress.
pub struct Ear {
    _recorder: Process,
    file: File,
    bytes: Vec<u8>,
    /// The first sample of the next window.
    next: usize,
    /// For how many hops each note has been a peak.
    sounding: [u32; SCALE.len()],
    notes: Vec<&'static str>,
}

impl Ear {
    /// The number of samples a second.
    pub const RATE: usize = 48_000;

    pub(crate) fn new(recorder: Process, path: &Path) -> Self {
        let mut ear = Self {
            _recorder: recorder,
            file: File::open(path).unwrap(),
            bytes: Vec::new(),
            next: 0,
            sounding: [0; _],
            notes: Vec::new(),
        };
        wait_until("the recording to begin", || ear.length() > 0);
        ear
    }

    /// How many samples have been recorded.
    pub fn length(&mut self) -> usize {
        self.file.read_to_end(&mut self.bytes).unwrap();
        self.bytes.len() / 2
    }

    /// Waits until so much more has been recorded.
    pub fn record_for(&mut self, time: Duration) {
        let end = self.length() + time.as_millis() as usize * Self::RATE / 1000;
        wait_until("the recording to go on", || self.length() >= end);
    }

    /// The strongest sample from the one at `start` on, out of 1.
    pub fn peak_since(&mut self, start: usize) -> f32 {
        (start..self.length()).map(|index| self.sample(index).abs()).fold(0.0, f32::max)
    }

    /// The notes so far, such as `A4`, in the order in which they began.
    pub fn notes(&mut self) -> &[&'static str] {
        while self.next + WINDOW <= self.length() {
            self.follow(self.spectrum());
            self.next += HOP;
        }
        &self.notes
    }

    fn sample(&self, index: usize) -> f32 {
        f32::from(i16::from_le_bytes(self.bytes.as_chunks().0[index])) / -f32::from(i16::MIN)
    }

    fn spectrum(&self) -> [f32; SCALE.len()] {
        let samples = (0..WINDOW).map(|offset| self.sample(self.next + offset));
        if samples.clone().all(|sample| sample == 0.0) {
            return [0.0; _];
        }
        let taper = |offset: usize| 1.0 - (TAU * offset as f32 / WINDOW as f32).cos();
        let window = Vec::from_iter(samples.enumerate().map(|(offset, it)| it * taper(offset)));
        SCALE.map(|note| strength(&window, frequency(note)))
    }

    fn follow(&mut self, spectrum: [f32; SCALE.len()]) {
        for (place, [below, here, above]) in (1..).zip(spectrum.array_windows()) {
            let hops = &mut self.sounding[place];
            if *here >= AUDIBLE && here > below && here > above {
                *hops += 1;
                self.notes.extend((*hops == LEAST_HOPS).then_some(SCALE[place]));
            } else if *hops < LEAST_HOPS || *here < AUDIBLE / 3.0 {
                *hops = 0;
            }
        }
    }
}

fn frequency(note: &str) -> f32 {
    let (letter, octave) = note.split_at(1);
    let semitones = "C D EF G A B".find(letter).unwrap() + 12 * octave.parse::<usize>().unwrap();
    const A4: f32 = 57.0;
    440.0 * ((semitones as f32 - A4) / 12.0).exp2()
}

/// The amplitude at one frequency, by Goertzel's algorithm.
fn strength(window: &[f32], frequency: f32) -> f32 {
    let pull = 2.0 * f64::from(TAU * frequency / Ear::RATE as f32).cos();
    let step = |(last, before): (f64, f64), &it: &f32| (f64::from(it) + pull * last - before, last);
    let (last, before) = window.iter().fold((0.0, 0.0), step);
    let power = last * last + before * before - pull * last * before;
    2.0 * power.max(0.0).sqrt() as f32 / window.len() as f32
}
