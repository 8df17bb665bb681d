//! Finds the repeated substrings of a string by means of its suffix array.
//!
//! Sorting the suffixes brings those with a common prefix together. Each run of neighbours that share a prefix
//! is one inner node of the suffix tree (Abouelhoda, Kurtz and Ohlebusch, "Replacing suffix trees with enhanced
//! suffix arrays", 2004).

use super::compat::hash_slots;
use crate::ir::Sort;

const MIN_LENGTH: usize = 2;

#[derive(Debug, PartialEq, Eq)]
pub struct Repeat {
    pub length: usize,
    /// The starts are sorted. As in LLVM, a start counts only for the longest repeat that begins there.
    pub starts: Vec<usize>,
}

/// Lists the repeats, the longest first. The last number of `text` must occur nowhere else.
pub fn repeats(text: &[u32]) -> Vec<Repeat> {
    let suffixes = suffix_array(text);
    let shared = shared_prefixes(text, &suffixes);
    let mut found = Vec::new();
    // This stack holds the prefixes that the current suffix shares with earlier ones, the longest on top.
    let mut open: Vec<Repeat> = Vec::new();
    for (rank, &start) in suffixes.iter().enumerate() {
        let with_next = shared.get(rank + 1).copied().unwrap_or(0);
        if open.last().is_none_or(|top| top.length < with_next) {
            open.push(Repeat { length: with_next, starts: Vec::new() });
        }
        if let Some(longest) = open.last_mut() {
            longest.starts.push(start);
        }
        while let Some(closed) = open.pop_if(|top| top.length > with_next) {
            found.push(closed);
        }
        if open.last().is_none_or(|top| top.length < with_next) {
            open.push(Repeat { length: with_next, starts: Vec::new() });
        }
    }
    found.retain(|repeat| repeat.length >= MIN_LENGTH && repeat.starts.len() > 1);
    for repeat in found.iter_mut() {
        repeat.starts.sort_unstable();
    }
    let alphabet = shared.iter().filter(|&&length| length == 0).count();
    let slots = |repeat: &Repeat| hash_slots(&text[repeat.starts[0]..][..repeat.length], alphabet);
    found.order_by(|a, b| b.length.cmp(&a.length).then_with(|| slots(b).cmp(slots(a))));
    found
}

/// Returns the suffixes' starts in sorted order. Each round sorts by twice as long a prefix, and only the runs that are
/// still tied (Larsson and Sadakane, "Faster suffix sorting", 2007).
fn suffix_array(text: &[u32]) -> Vec<usize> {
    // Each entry is a suffix's sort key in this round, and its start.
    let mut suffixes: Vec<(u32, u32)> = text.iter().copied().zip(0..).collect();
    let mut ranks = vec![0; text.len()];
    let mut tied = Vec::from_iter(std::iter::once(0..text.len()));
    let mut reach = 1;
    while !tied.is_empty() {
        for run in std::mem::take(&mut tied) {
            let mut rank = run.start;
            suffixes[run.clone()].sort_unstable();
            for equals in suffixes[run].chunk_by(|a, b| a.0 == b.0) {
                for &(_, start) in equals.iter() {
                    ranks[start as usize] = rank as u32;
                }
                if equals.len() > 1 {
                    tied.push(rank..rank + equals.len());
                }
                rank += equals.len();
            }
        }
        for run in &tied {
            // The last number is unique, so a suffix that is tied goes on.
            for (key, start) in suffixes[run.clone()].iter_mut() {
                *key = ranks[*start as usize + reach];
            }
        }
        reach *= 2;
    }
    suffixes.into_iter().map(|(_, start)| start as usize).collect()
}

/// Computes the LCP array: the length of the prefix that each suffix shares with the one before it (Kasai and others,
/// 2001).
fn shared_prefixes(text: &[u32], suffixes: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; text.len()];
    for (rank, &start) in suffixes.iter().enumerate() {
        ranks[start] = rank;
    }
    let mut shared = vec![0; text.len()];
    let mut length = 0;
    for (start, &rank) in ranks.iter().enumerate() {
        let previous = rank.checked_sub(1).map_or(&[][..], |rank| &text[suffixes[rank]..]);
        length = length.min(previous.len());
        length += text[start + length..].iter().zip(&previous[length..]).take_while(|(a, b)| a == b).count();
        shared[rank] = length;
        // Without its first number, this suffix shares at least the rest with some other.
        length = length.saturating_sub(1);
    }
    shared
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn by_comparing_all_pairs(text: &[u32]) -> BTreeMap<&[u32], Vec<usize>> {
        let common =
            |a: usize, b: usize| text[a..].iter().zip(&text[b..]).take_while(|(x, y)| x == y).count();
        let mut found: BTreeMap<&[u32], Vec<usize>> = BTreeMap::new();
        for start in 0..text.len() {
            let longest =
                (0..text.len()).filter(|&other| other != start).map(|other| common(start, other)).max();
            found.entry(&text[start..][..longest.unwrap_or(0)]).or_default().push(start);
        }
        found.retain(|repeat, starts| repeat.len() >= MIN_LENGTH && starts.len() > 1);
        found
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn finds_what_comparing_all_pairs_finds(mut text in prop::collection::vec(0..3_u32, 0..40)) {
            text.push(u32::MAX);
            let found = repeats(&text).into_iter().map(|it| (&text[it.starts[0]..][..it.length], it.starts));
            prop_assert_eq!(found.collect::<BTreeMap<_, _>>(), by_comparing_all_pairs(&text));
        }
    }
}
