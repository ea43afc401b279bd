//! The generator's own random numbers, which are those of SplitMix64.

const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;
const FIRST_MULTIPLIER: u64 = 0xbf58_476d_1ce4_e5b9;
const SECOND_MULTIPLIER: u64 = 0x94d0_49bb_1331_11eb;

/// A stream of random numbers. Neighbouring numbers begin streams that have nothing in common.
pub(super) struct Dice {
    state: u64,
}

impl Dice {
    pub(super) fn new(number: u64) -> Self {
        Self { state: number }
    }

    fn draw(&mut self) -> u64 {
        self.state = self.state.wrapping_add(INCREMENT);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(FIRST_MULTIPLIER);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(SECOND_MULTIPLIER);
        mixed ^ (mixed >> 31)
    }

    /// The next number below `count`, which must not be 0.
    pub(super) fn below(&mut self, count: u32) -> u32 {
        (self.draw() % u64::from(count)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_zero_gives_the_numbers_of_splitmix64() {
        let mut dice = Dice::new(0);
        assert_eq!([dice.draw(), dice.draw()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
