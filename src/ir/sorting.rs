//! A stable sort whose code all types share.
//!
//! The standard library's sort is compiled anew for each type and comparison, and adds kilobytes to the download each
//! time. It remains the right one for the few long lists whose sorting takes noticeable time.

use std::cmp::Ordering;

use smallvec::SmallVec;

type Indices = SmallVec<[usize; 16]>;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (place, &other) in swaps.iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// Returns, for each place in turn, the place to swap it with. `compare` takes the places of two items.
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Indices {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Indices::new();
    }
    let mut sources: Indices = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood at an earlier place has been swapped away from there, perhaps several times.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Sort;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn agrees_with_the_standard_stable_sort(mut ours in prop::collection::vec((0..8_u8, any::<u8>()), 0..60)) {
            let mut standard = ours.clone();
            standard.sort_by_key(|&(key, _)| key);
            ours.order_by_key(|&(key, _)| key);
            prop_assert_eq!(ours, standard);
        }
    }
}
