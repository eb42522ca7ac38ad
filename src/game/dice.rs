//! Dice that roll the same in every release.
//!
//! `rand` does not keep its ranges and shuffles stable, so only the raw PCG stream is borrowed.

use rand::Rng;
use rand_pcg::Pcg32;

/// Keeps a board and its dice unrelated even when one chosen seed serves for both.
#[derive(Clone, Copy)]
pub enum Stream {
    Board = 1,
    Rolls = 2,
}

#[derive(Clone)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let stream = stream as u64;
        Self(Pcg32::new(scramble(scramble(seed) ^ stream), stream))
    }

    /// 1 to 6.
    pub fn roll(&mut self) -> u8 {
        self.below(6) + 1
    }

    /// Each of `0..bound` with equal chance.
    pub fn below(&mut self, bound: u8) -> u8 {
        let bound = u32::from(bound);
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let raw = self.0.next_u32();
            if raw < fair {
                return (raw % bound) as u8;
            }
        }
    }

    /// A Fisher-Yates shuffle, of up to 255 items.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u8 + 1).into());
        }
    }
}

/// One step of SplitMix64. People choose seeds like 1, 2 and 3, which should share nothing.
fn scramble(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    // Stored games depend on these values. They must never change.
    #[test]
    fn rolls_and_shuffles_are_pinned() {
        let mut dice = Dice::new(42, Stream::Rolls);
        assert_eq!([(); 10].map(|()| dice.roll()), [3, 2, 4, 2, 2, 6, 1, 3, 3, 6]);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Dice::new(42, Stream::Board).shuffle(&mut items);
        assert_eq!(items, [0, 2, 5, 3, 4, 7, 6, 1]);
    }

    #[test]
    fn the_first_roll_is_fair_across_small_seeds() {
        let mut faces = [0; 6];
        for seed in 0..60_000 {
            faces[usize::from(Dice::new(seed, Stream::Rolls).roll()) - 1] += 1;
        }
        assert!(faces.iter().all(|times| (9_600..10_400).contains(times)), "{faces:?}");
    }
}
