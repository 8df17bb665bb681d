//! Counts the crossings of a drawing, for tests and for the benchmark beside `dot`.

use super::Point;

/// Each edge is its target and its points. Edges to one target may share a lane, so a point at which several
/// cross counts once.
pub fn crossings(edges: &[(usize, &[Point])]) -> usize {
    let side = |[a, b]: [Point; 2], c: Point| {
        (i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)).signum()
    };
    let separates = |line: [Point; 2], other: [Point; 2]| side(line, other[0]) * side(line, other[1]) < 0;
    let mut crossings = std::collections::BTreeSet::new();
    for (index, (to, points)) in edges.iter().enumerate() {
        for (_, others) in edges[..index].iter().filter(|(other, _)| other != to) {
            for &a in points.array_windows() {
                for &b in others.array_windows().filter(|&&b| separates(a, b) && separates(b, a)) {
                    let mut ends = [a[1], b[1]].map(|end| (end.x, end.y));
                    ends.sort_unstable();
                    crossings.insert(ends);
                }
            }
        }
    }
    crossings.len()
}
