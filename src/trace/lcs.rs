//! Aligns two lists along a longest common subsequence.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Merges two lists along a longest common subsequence. Each entry has its index in one list or in both.
pub fn align<T: Eq + std::hash::Hash>(before: &[T], after: &[T]) -> Vec<(Option<usize>, Option<usize>)> {
    // The diff algorithm is a lot of code. Numbering the items first lets the page download it for one type only.
    let mut seen = crate::analysis::OrderedSet::default();
    let numbers: Vec<usize> = before.iter().chain(after).map(|item| seen.insert_full(item).0).collect();
    let (before, after) = numbers.split_at(before.len());
    align_numbers(before, after)
}

fn align_numbers(before: &[usize], after: &[usize]) -> Vec<(Option<usize>, Option<usize>)> {
    let mut pairs = Vec::with_capacity(before.len().max(after.len()));
    for (tag, old, new) in
        capture_diff_slices(Algorithm::Myers, before, after).iter().map(|it| it.as_tag_tuple())
    {
        if tag == DiffTag::Equal {
            pairs.extend(old.map(Some).zip(new.map(Some)));
        } else {
            pairs.extend(old.map(|at| (Some(at), None)).chain(new.map(|at| (None, Some(at)))));
        }
    }
    pairs
}
