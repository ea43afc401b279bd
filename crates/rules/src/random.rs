//! glibc's `random()`, which both originals draw from.

use std::fmt;

const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 16_807;
const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
const WARM_UP_DRAWS: usize = 310;

/// What fixes every random number of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u32);

impl Seed {
    /// Seed 1, with which the 1990 xchomp always played its first game.
    pub const FIRST: Self = Self(1);
    /// The greatest number that is a seed.
    pub const MAX: u32 = MODULUS as u32;

    /// The seed with this number, if it is at most [`Seed::MAX`]. As in glibc, 0 counts as 1.
    pub fn new(number: u32) -> Option<Self> {
        if number > Self::MAX {
            return None;
        }
        Some(Self(number.max(1)))
    }

    /// The seed's number.
    pub fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// An additive generator over the last 31 words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Random {
    words: [u32; LONG_LAG],
    oldest: usize,
}

impl Random {
    pub(crate) fn new(seed: Seed) -> Self {
        let mut words = [seed.0; LONG_LAG];
        for index in 1..LONG_LAG {
            words[index] = (u64::from(words[index - 1]) * MULTIPLIER % MODULUS) as u32;
        }
        let mut random = Self { words, oldest: SHORT_LAG };
        for _ in 0..WARM_UP_DRAWS {
            random.draw();
        }
        random
    }

    fn draw(&mut self) -> u32 {
        let recent = self.words[(self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
        let word = self.words[self.oldest].wrapping_add(recent);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % LONG_LAG;
        word >> 1
    }

    /// The next number modulo `count`, bias and all.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.draw() as usize % count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_one_gives_the_numbers_of_glibc() {
        let mut random = Random::new(Seed::FIRST);
        assert_eq!([random.draw(), random.draw()], [1_804_289_383, 846_930_886]);
    }

    #[test]
    fn seeds_run_from_one_to_the_modulus_and_zero_counts_as_one() {
        assert_eq!(Seed::new(0), Some(Seed::FIRST));
        assert_eq!(Seed::new(2_147_483_647).map(Seed::number), Some(2_147_483_647));
        assert_eq!(Seed::new(2_147_483_648), None);
    }
}
