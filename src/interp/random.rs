//! Repeatable choices come from SplitMix64 (Steele, Lea and Flood, 2014), which is the same on every
//! platform.

#[derive(Clone, Copy)]
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Returns another sequence, which depends on `salt` too.
    pub fn with(mut self, salt: u64) -> Self {
        Self(self.next() ^ salt)
    }

    pub fn with_text(self, text: &str) -> Self {
        text.bytes().fold(self, |random, byte| random.with(byte.into()))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1) as u64) as usize)
    }
}
