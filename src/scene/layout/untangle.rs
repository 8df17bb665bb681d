//! Reduces crossings by moving lanes only. Items keep their order, so nothing here can flip two blocks.
//!
//! A lane is taken out whole and put back along the path, through the spaces between the other
//! vertices, that crosses the fewest segments.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rows::{End, Rows, Segment};
use crate::ir::Sort;

const ROUNDS: usize = 3;
/// Rerouting is cubic in a row's width. After this many steps in a region, its lanes stay where they are.
const EFFORT: usize = 20_000_000;
/// A crossing outweighs any number of moved vertices; among equally good paths, the present one wins.
const CROSSING: i64 = 3 << 24;
/// Two arcs of one node need not cross: they can trade ports. That only takes the true edge off the left.
const TRADE: i64 = 1 << 24;

pub fn untangle(rows: &mut Rows) {
    for row in 1..rows.rows.len() {
        follow_row_above(rows, row);
    }
    let mut lanes = rows.lanes.clone();
    lanes.order_by_key(Range::len);
    // The first round routes each lane around the shorter ones only: those have the least choice.
    let mut is_settled: Vec<bool> = rows.vertices.iter().map(|vertex| !vertex.is_lane).collect();
    let mut effort = EFFORT;
    for round in 0..ROUNDS {
        let mut has_moved = round == 0;
        for lane in &lanes {
            is_settled[lane.clone()].fill(true);
            let Some(slots) = best_path(rows, lane, &is_settled, &mut effort) else { continue };
            for (vertex, slot) in lane.clone().zip(slots) {
                let row = rows.vertices[vertex].row;
                let old_slot = rows.vertices[vertex].slot;
                if slot != old_slot {
                    has_moved = true;
                    rows.rows[row].remove(old_slot);
                    rows.rows[row].insert(slot, vertex);
                    rows.renumber(row);
                }
            }
        }
        if !has_moved {
            break;
        }
    }
}

/// Returns how many crossings there are below each end that has any, or `None` if counting is too much
/// effort.
pub fn crossings(rows: &Rows) -> Option<FxHashMap<End, usize>> {
    rows.gaps.iter().try_fold(EFFORT, |effort, gap| effort.checked_sub(gap.len().saturating_pow(2)))?;
    let mut counts = FxHashMap::default();
    for gap in &rows.gaps {
        for segment in gap {
            let count = gap.iter().filter(|other| rows.cross(segment, other)).count();
            if count > 0 {
                *counts.entry(segment.upper).or_default() += count;
            }
        }
    }
    Some(counts)
}

/// Makes the first guess for one row, in which each lane goes below where it comes from.
fn follow_row_above(rows: &mut Rows, row: usize) {
    let mut sources = vec![(usize::MAX, 0); rows.rows[row].len()];
    for segment in &rows.gaps[row - 1] {
        let source = &mut sources[rows.vertices[segment.lower.vertex].slot];
        *source = rows.position(segment.upper).min(*source);
    }
    let source_of = |vertex: usize| sources[rows.vertices[vertex].slot];
    let (mut lanes, items): (Vec<usize>, Vec<usize>) =
        rows.rows[row].iter().partition(|&&vertex| rows.vertices[vertex].is_lane);
    lanes.order_by_key(|&lane| source_of(lane));
    let mut lanes = lanes.into_iter().peekable();
    let mut merged = Vec::with_capacity(sources.len());
    for item in items {
        merged.extend(std::iter::from_fn(|| lanes.next_if(|&lane| source_of(lane) < source_of(item))));
        merged.push(item);
    }
    merged.extend(lanes);
    rows.rows[row] = merged;
    rows.renumber(row);
}

/// Returns the best slot in each of the lane's rows, or `None` if it crosses nothing, or the effort is spent.
fn best_path(
    rows: &Rows,
    lane: &Range<usize>,
    is_settled: &[bool],
    effort: &mut usize,
) -> Option<Vec<usize>> {
    let first_row = rows.vertices[lane.start].row;
    let gaps = first_row.saturating_sub(1)..first_row + lane.len();
    *effort = effort.checked_sub(gaps.clone().map(|gap| rows.gaps[gap].len()).sum())?;
    let gaps: Vec<Gap> = gaps.map(|gap| Gap::new(rows, gap, lane, is_settled)).collect();
    *effort = effort.checked_sub(gaps.iter().map(|gap| gap.own.len() * gap.others.len()).sum())?;
    if !gaps.iter().any(|gap| gap.is_crossed(rows)) {
        return None;
    }
    let width = |gap: &Gap| gap.own.len() + gap.others.len() + rows.rows[gap.row].len();
    *effort = effort
        .checked_sub(gaps.iter().map(|gap| width(gap).saturating_pow(2)).fold(0, usize::saturating_add))?;

    let mut costs: Vec<i64> = Vec::new();
    let mut came_from: Vec<Vec<usize>> = Vec::new();
    for vertex in lane.clone() {
        let row = rows.vertices[vertex].row;
        let slots = rows.rows[row].len();
        let above = row.checked_sub(1).map(|row| &gaps[row - gaps[0].row]);
        let below = &gaps[row - gaps[0].row];
        let mut next = vec![if vertex == lane.start { 0 } else { i64::MAX }; slots];
        let mut best = vec![0; slots];
        for (upper_slot, cost) in costs.iter().enumerate() {
            let side = |other: &Segment| {
                let is_left = slot_without(rows, other.upper, vertex - 1) < upper_slot;
                (if is_left { Ordering::Less } else { Ordering::Greater }, other.lower, CROSSING)
            };
            let others = above.iter().flat_map(|gap| &gap.others);
            for (slot, crossings) in crossings_by_slot(rows, vertex, others.map(side)).enumerate() {
                if cost + crossings < next[slot] {
                    next[slot] = cost + crossings;
                    best[slot] = upper_slot;
                }
            }
        }
        if let Some(gap) = above {
            gap.charge_branches(rows, vertex, |it| (it.lower, it.upper), &mut next);
        }
        below.charge_branches(rows, vertex, |it| (it.upper, it.lower), &mut next);
        for (slot, cost) in next.iter_mut().enumerate() {
            *cost += i64::from(slot != rows.vertices[vertex].slot);
        }
        costs = next;
        came_from.push(best);
    }

    let mut slot = (0..costs.len()).min_by_key(|&slot| costs[slot])?;
    let mut path = Vec::with_capacity(came_from.len());
    for best in came_from.iter().rev() {
        path.push(slot);
        slot = best[slot];
    }
    path.reverse();
    Some(path)
}

/// The segments below one row: those that touch the lane, and the others that count.
struct Gap {
    row: usize,
    own: Vec<Segment>,
    others: Vec<Segment>,
}

impl Gap {
    fn new(rows: &Rows, row: usize, lane: &Range<usize>, is_settled: &[bool]) -> Self {
        let settled =
            rows.gaps[row].iter().filter(|it| is_settled[it.upper.vertex] && is_settled[it.lower.vertex]);
        let (own, others) =
            settled.partition(|it| lane.contains(&it.upper.vertex) || lane.contains(&it.lower.vertex));
        Self { row, own, others }
    }

    fn is_crossed(&self, rows: &Rows) -> bool {
        self.own.iter().any(|own| self.others.iter().any(|other| rows.cross(own, other)))
    }

    /// Adds what the segments between `vertex` and items would cross, for each slot of `vertex`. `ends` gives
    /// a segment's end in the row of `vertex`, then its far end.
    fn charge_branches(
        &self,
        rows: &Rows,
        vertex: usize,
        ends: fn(&Segment) -> (End, End),
        costs: &mut [i64],
    ) {
        let is_branch =
            |(near, far): &(End, End)| near.vertex == vertex && !rows.vertices[far.vertex].is_lane;
        for (_, item) in self.own.iter().map(ends).filter(is_branch) {
            let is_node = rows.vertices[item.vertex].spine.is_none();
            let side = |(near, far): (End, End)| {
                let cost = if is_node && far.vertex == item.vertex { TRADE } else { CROSSING };
                (rows.position(far).cmp(&rows.position(item)), near, cost)
            };
            let crossings = crossings_by_slot(rows, vertex, self.others.iter().map(ends).map(side));
            for (cost, crossings) in costs.iter_mut().zip(crossings) {
                *cost += crossings;
            }
        }
    }
}

/// Returns the cost of a segment's crossings, for each slot that `vertex`, its near end, could take. Each of
/// `others` is given as the side on which it passes the far end, its own near end, and its cost.
fn crossings_by_slot(
    rows: &Rows,
    vertex: usize,
    others: impl Iterator<Item = (Ordering, End, i64)>,
) -> impl Iterator<Item = i64> {
    let mut changes = vec![0; rows.rows[rows.vertices[vertex].row].len()];
    for (side, near, cost) in others {
        let past = slot_without(rows, near, vertex) + 1;
        match side {
            Ordering::Less => {
                changes[0] += cost;
                changes[past] -= cost;
            }
            Ordering::Greater => changes[past] += cost,
            Ordering::Equal => {}
        }
    }
    changes.into_iter().scan(0, |count: &mut i64, change| {
        *count += change;
        Some(*count)
    })
}

/// Returns the slot of `end` in its row once `removed` is taken out of it.
fn slot_without(rows: &Rows, end: End, removed: usize) -> usize {
    let slot = rows.vertices[end.vertex].slot;
    slot - usize::from(slot > rows.vertices[removed].slot)
}
