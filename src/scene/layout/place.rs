//! Gives each vertex its x.
//!
//! Lanes and unbranched chains are aligned into columns, which makes them straight. Each column is then drawn
//! towards its neighbours above and below, and isotonic regression keeps the rows in order.

use std::collections::BTreeMap;

use super::rows::{Rows, Segment};

const BETWEEN_ITEMS: i32 = 32;
const BESIDE_LANE: i32 = 18;
const ROUNDS: usize = 12;

/// Returns the x of each vertex's left side. The least is zero.
pub fn place(rows: &Rows) -> Vec<i32> {
    let columns = Columns::align(rows);
    let mut xs: Vec<i32> = columns.heads.iter().map(|&head| -rows.vertices[head].width / 2).collect();
    let count = xs.len();
    let down_and_up = || (0..count).chain((0..count).rev());
    columns.separate(&mut xs);
    for _ in 0..ROUNDS {
        for column in down_and_up().filter(|&column| !columns.pulls[column].is_empty()) {
            let preferred =
                columns.pulls[column].iter().map(|&(other, distance)| i64::from(xs[other] + distance));
            xs[column] = preferred.sum::<i64>().div_euclid(columns.pulls[column].len() as i64) as i32;
        }
        columns.separate(&mut xs);
    }
    // Means leave edges a little askew. Medians, where there is room, make them exactly upright.
    for column in down_and_up() {
        let mut preferred: Vec<i32> =
            columns.pulls[column].iter().map(|&(other, by)| xs[other] + by).collect();
        preferred.sort_unstable();
        if preferred.is_empty() && !columns.on_left[column].is_empty() {
            // Nothing ties it to the rest, so the rounds above may have pushed it far away.
            xs[column] = columns.clear_of_left(column, i32::MIN, &xs);
        } else if !preferred.is_empty() {
            let median = preferred[(preferred.len() - 1) / 2].midpoint(preferred[preferred.len() / 2]);
            xs[column] = columns.clear_of_right(column, columns.clear_of_left(column, median, &xs), &xs);
        }
    }
    let lefts: Vec<i32> = columns.of_vertex.iter().map(|&(column, shift)| xs[column] + shift).collect();
    let least = lefts.iter().copied().min().unwrap_or(0);
    lefts.into_iter().map(|left| left - least).collect()
}

/// Another column, and a distance from it.
type Tie = (usize, i32);

/// Columns are numbered from the top down.
#[derive(Default)]
struct Columns {
    /// Each vertex's column, and its left side's distance from the column's x.
    of_vertex: Vec<Tie>,
    heads: Vec<usize>,
    /// Where each column would have to be for one of its segments to be upright.
    pulls: Vec<Vec<Tie>>,
    /// The least distances to the neighbours on either side.
    on_left: Vec<Vec<Tie>>,
    on_right: Vec<Vec<Tie>>,
    left_to_right: Vec<usize>,
}

impl Columns {
    fn align(rows: &Rows) -> Self {
        let mut columns = Self { of_vertex: vec![(0, 0); rows.vertices.len()], ..Self::default() };
        let mut aligned_with: Vec<Option<&Segment>> = vec![None; rows.vertices.len()];
        for (index, row) in rows.rows.iter().enumerate() {
            for &vertex in row {
                columns.of_vertex[vertex] = match aligned_with[vertex] {
                    Some(segment) => columns.upright_below(rows, segment),
                    None => {
                        columns.heads.push(vertex);
                        (columns.heads.len() - 1, 0)
                    }
                };
            }
            for segment in segments_to_align(rows, index) {
                aligned_with[segment.lower.vertex] = Some(segment);
            }
        }

        let count = columns.heads.len();
        columns.pulls = vec![Vec::new(); count];
        columns.on_left = columns.pulls.clone();
        columns.on_right = columns.pulls.clone();
        for segment in rows.gaps.iter().flatten() {
            let (upper, preferred_shift) = columns.upright_below(rows, segment);
            let (lower, shift) = columns.of_vertex[segment.lower.vertex];
            if upper != lower {
                columns.pulls[lower].push((upper, preferred_shift - shift));
                columns.pulls[upper].push((lower, shift - preferred_shift));
            }
        }
        for &[left, right] in rows.rows.iter().flat_map(|row| row.array_windows()) {
            let is_by_lane = rows.vertices[left].is_lane || rows.vertices[right].is_lane;
            let room = rows.vertices[left].width + if is_by_lane { BESIDE_LANE } else { BETWEEN_ITEMS };
            let (left, left_shift) = columns.of_vertex[left];
            let (right, right_shift) = columns.of_vertex[right];
            let distance = left_shift + room - right_shift;
            // Two long lanes side by side would otherwise repeat this in every row.
            if columns.on_left[right].last() != Some(&(left, distance)) {
                columns.on_left[right].push((left, distance));
                columns.on_right[left].push((right, distance));
            }
        }
        columns.sort();
        columns
    }

    /// Returns where the left side of the segment's lower vertex should be, from the upper one's column.
    fn upright_below(&self, rows: &Rows, segment: &Segment) -> Tie {
        let (column, shift) = self.of_vertex[segment.upper.vertex];
        // What follows a loop goes below its header. Below its exit, each loop would shift the rest sideways.
        let spine = rows.vertices[segment.upper.vertex]
            .spine
            .filter(|_| !rows.vertices[segment.lower.vertex].is_lane);
        (column, shift + spine.unwrap_or(segment.upper.offset) - segment.lower.offset)
    }

    /// Sorts the columns topologically. No two aligned segments cross, so they do have an order from left to
    /// right.
    fn sort(&mut self) {
        let mut waits_for: Vec<usize> = self.on_left.iter().map(Vec::len).collect();
        let mut ready: Vec<usize> = (0..waits_for.len()).filter(|&column| waits_for[column] == 0).collect();
        while let Some(column) = ready.pop() {
            self.left_to_right.push(column);
            for &(right, _) in &self.on_right[column] {
                waits_for[right] -= 1;
                if waits_for[right] == 0 {
                    ready.push(right);
                }
            }
        }
    }

    /// Removes overlaps by isotonic regression in the maximum norm. The result is the midpoint of pushing
    /// every overlap to the right and pushing every overlap to the left. Both are free of overlaps, and so
    /// their midpoint is.
    fn separate(&self, xs: &mut [i32]) {
        let mut pushed_right = xs.to_vec();
        for &column in &self.left_to_right {
            pushed_right[column] = self.clear_of_left(column, pushed_right[column], &pushed_right);
        }
        for &column in self.left_to_right.iter().rev() {
            xs[column] = self.clear_of_right(column, xs[column], xs);
        }
        for (x, right) in xs.iter_mut().zip(pushed_right) {
            *x = (*x + right).div_euclid(2);
        }
    }

    fn clear_of_left(&self, column: usize, x: i32, xs: &[i32]) -> i32 {
        self.on_left[column].iter().fold(x, |x, &(left, distance)| x.max(xs[left] + distance))
    }

    fn clear_of_right(&self, column: usize, x: i32, xs: &[i32]) -> i32 {
        self.on_right[column].iter().fold(x, |x, &(right, distance)| x.min(xs[right] - distance))
    }
}

/// Chooses the segments below `row` that are to be vertical. Those within lanes come first, then those that
/// are the only segment out of one vertex and into another. A segment that would cross a chosen one is
/// skipped.
fn segments_to_align(rows: &Rows, row: usize) -> Vec<&Segment> {
    let slots = |segment: &Segment| (rows.position(segment.upper).0, rows.position(segment.lower).0);
    let mut out_degree = vec![0; rows.rows[row].len()];
    let mut in_degree = vec![0; rows.rows.get(row + 1).map_or(0, Vec::len)];
    for (upper, lower) in rows.gaps[row].iter().map(slots) {
        out_degree[upper] += 1;
        in_degree[lower] += 1;
    }
    let (in_lanes, mut others): (Vec<&Segment>, Vec<&Segment>) = rows.gaps[row]
        .iter()
        .partition(|it| rows.vertices[it.upper.vertex].is_lane && rows.vertices[it.lower.vertex].is_lane);
    others.retain(|segment| out_degree[slots(segment).0] == 1 && in_degree[slots(segment).1] == 1);

    let mut chosen = Vec::new();
    let mut lower_by_upper = BTreeMap::new();
    for segment in in_lanes.into_iter().chain(others) {
        let (upper, lower) = slots(segment);
        let is_clear = lower_by_upper.range(..upper).next_back().is_none_or(|(_, &left)| left < lower)
            && lower_by_upper.range(upper..).next().is_none_or(|(_, &right)| lower < right);
        if is_clear && lower_by_upper.insert(upper, lower).is_none() {
            chosen.push(segment);
        }
    }
    chosen
}
