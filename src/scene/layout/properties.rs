//! Checks what every drawing must satisfy. It uses brute force, and none of the layout's own ideas of loops.

use super::{Point, Rect};

/// A drawing, whether of an abstract graph or of a scene. Block zero is the entry.
pub struct Picture {
    pub blocks: Vec<Rect>,
    pub edges: Vec<Arrow>,
    /// Each loop's header and box.
    pub loops: Vec<(usize, Rect)>,
}

pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub points: Vec<Point>,
    pub is_back: bool,
}

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

pub fn holds(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}

fn dot(point: Point) -> Rect {
    Rect { x: point.x, y: point.y, width: 0, height: 0 }
}

/// `Some(true)` where `a` stands to the left of `b`; `None` where one is wholly above the other.
pub fn is_left_of(a: Rect, b: Rect) -> Option<bool> {
    (a.y < b.bottom() && b.y < a.bottom()).then_some(a.x < b.x)
}

impl Picture {
    /// Asserts that nothing overlaps, and that edges avoid blocks. This holds for a picture with ghosts too.
    pub fn assert_tidy(&self, name: &str) {
        for (index, &block) in self.blocks.iter().enumerate() {
            assert!(
                !self.blocks[..index].iter().any(|&other| overlap(block, other)),
                "{name}: blocks overlap"
            );
        }
        for edge in &self.edges {
            let first = edge.points[0];
            let last = edge.points[edge.points.len() - 1];
            let from = self.blocks[edge.from];
            let to = self.blocks[edge.to];
            assert!(holds(from, dot(first)) && holds(to, dot(last)), "{name}: an edge misses its blocks");
            assert!(
                edge.is_back || edge.points.is_sorted_by_key(|point| point.y),
                "{name}: a forward edge rises"
            );
            for &[a, b] in edge.points.array_windows() {
                let reach = dot(a).union(dot(b));
                assert!(
                    !self.blocks.iter().any(|&block| overlap(reach, block)),
                    "{name}: an edge cuts a block"
                );
            }
        }
        for (index, &(header, rect)) in self.loops.iter().enumerate() {
            assert!(holds(rect, self.blocks[header]), "{name}: a header is outside its box");
            let others = self.blocks.iter().chain(self.loops[index + 1..].iter().map(|(_, rect)| rect));
            for &other in others {
                assert!(holds(rect, other) || !overlap(rect, other), "{name}: something straddles a box");
            }
            for edge in self.edges.iter().filter(|edge| !edge.is_back && holds(rect, self.blocks[edge.from]))
            {
                let target = self.blocks[edge.to];
                assert!(
                    holds(rect, target) || target.y > rect.bottom(),
                    "{name}: an exit is not below its loop"
                );
            }
        }
    }

    /// The boxes of reachable blocks are the natural loops, and only an edge on a cycle runs upwards.
    pub fn assert_loops_are_natural(&self, name: &str) {
        let count = self.blocks.len();
        let forwards = super::adjacency(count, self.edges.iter().map(|edge| (edge.from, edge.to)));
        let backwards = super::adjacency(count, self.edges.iter().map(|edge| (edge.to, edge.from)));
        let reached_from = |arcs: &[Vec<usize>], mut stack: Vec<usize>, avoided: Option<usize>| {
            let mut is_reached = vec![false; count];
            while let Some(node) = stack.pop() {
                if Some(node) != avoided && !std::mem::replace(&mut is_reached[node], true) {
                    stack.extend(&arcs[node]);
                }
            }
            is_reached
        };
        let is_reachable = reached_from(&forwards, vec![0], None);
        for header in (0..count).filter(|&block| is_reachable[block]) {
            let avoids_header = reached_from(&forwards, vec![0], Some(header));
            let is_latch = |&block: &usize| is_reachable[block] && !avoids_header[block];
            let latches: Vec<usize> = backwards[header].iter().copied().filter(is_latch).collect();
            let boxed = self.loops.iter().find(|(other, _)| *other == header);
            assert_eq!(boxed.is_some(), !latches.is_empty(), "{name}: is block {header} a header?");
            let Some(&(_, rect)) = boxed else { continue };
            let leads_to_latch = reached_from(&backwards, latches, Some(header));
            for block in 0..count {
                let is_in_loop = block == header || is_reachable[block] && leads_to_latch[block];
                assert_eq!(
                    holds(rect, self.blocks[block]),
                    is_in_loop,
                    "{name}: block {block} and loop {header}"
                );
            }
        }
        for edge in self.edges.iter().filter(|edge| edge.is_back) {
            assert!(
                reached_from(&forwards, vec![edge.to], None)[edge.from],
                "{name}: an edge on no cycle runs upwards"
            );
        }
    }

    pub fn crossings(&self) -> usize {
        super::crossings::crossings(&Vec::from_iter(
            self.edges.iter().map(|edge| (edge.to, &edge.points[..])),
        ))
    }
}
