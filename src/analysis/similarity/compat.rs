//! Imitates an accident of LLVM's suffix tree that decides ties between groups.

/// Returns a key that orders repeats of equal length as LLVM does. `alphabet` is the number of different symbols.
///
/// Of two equally good groups that overlap, the first wins. LLVM's order is that of the hash tables in its suffix
/// tree's nodes, so this gives each number's slot there, as if no two collided.
pub(super) fn hash_slots(repeat: &[u32], alphabet: usize) -> impl Iterator<Item = usize> {
    const SMALLEST_TABLE: usize = 64;
    let at_root = (alphabet * 4 / 3 + 1).next_power_of_two().max(SMALLEST_TABLE);
    let sizes = std::iter::once(at_root).chain(std::iter::repeat(SMALLEST_TABLE));
    repeat.iter().zip(sizes).map(|(&number, size)| number.wrapping_mul(37) as usize & (size - 1))
}
