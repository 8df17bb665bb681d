//! Gives each item of a region its row: one below the lowest item that leads to it.

use super::adjacency;

/// Returns the row of each item. Items are numbered in reverse postorder, and rows from one. Where arcs form
/// a cycle, which is then irreducible or partly ghost, the arcs into its earliest item end up running
/// upwards.
pub fn rank(is_reachable: &[bool], arcs: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let count = is_reachable.len();
    let successors = adjacency(count, arcs);
    let mut waits_for = vec![0; count];
    for &item in successors.iter().flatten() {
        waits_for[item] += 1;
    }

    let mut rows = vec![1; count];
    let mut is_ranked = vec![false; count];
    let mut order = Vec::with_capacity(count);
    let mut ready: Vec<usize> = (0..count).filter(|&item| waits_for[item] == 0).collect();
    let mut earliest = 0..count;
    while let Some(item) = ready.pop().or_else(|| earliest.find(|&item| !is_ranked[item])) {
        is_ranked[item] = true;
        order.push(item);
        for &next in successors[item].iter().filter(|&&next| !is_ranked[next]) {
            rows[next] = rows[next].max(rows[item] + 1);
            waits_for[next] -= 1;
            if waits_for[next] == 0 {
                ready.push(next);
            }
        }
    }

    // Nothing holds an unreachable item up, so it sinks to just above what it jumps to.
    for &item in order.iter().rev().filter(|&&item| !is_reachable[item]) {
        let below = successors[item].iter().map(|&next| rows[next]).filter(|&row| row > rows[item]).min();
        rows[item] = below.map_or(rows[item], |row| row - 1);
    }
    rows
}
