//! Numbers the nodes of a tree so that a node's interval holds exactly those of its descendants.
//!
//! The numbers lie far apart. That leaves room to number a part of the tree anew without touching the rest.

/// A number that only serves to be compared with others of the same tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u64);

const SPACING: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub start: Place,
    pub end: Place,
}

impl Interval {
    /// Takes the two moments at which a walk round the tree enters and leaves a node.
    pub fn new(start: u32, end: u32) -> Self {
        Self { start: Place(u64::from(start) * SPACING), end: Place(u64::from(end) * SPACING) }
    }

    /// Numbers a tree. `parents` gives the parent of each node. The root is node 0, and a parent comes before its
    /// children.
    pub fn of_tree(parents: &[usize]) -> Vec<Self> {
        let mut widths = vec![2; parents.len()];
        for node in (1..parents.len()).rev() {
            widths[parents[node]] += widths[node];
        }
        let mut intervals = vec![Self::new(0, widths[0] - 1); parents.len()];
        let mut next_free = vec![1; parents.len()];
        for node in 1..parents.len() {
            let start = next_free[parents[node]];
            next_free[parents[node]] += widths[node];
            next_free[node] = start + 1;
            intervals[node] = Self::new(start, start + widths[node] - 1);
        }
        intervals
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.start <= self.end
    }

    pub fn width(self) -> u64 {
        self.end.0 - self.start.0
    }
}

/// Fits the intervals of a newly numbered tree into the room that an old subtree took.
pub(super) struct Graft {
    /// The interval of the root, in the new numbering and in the old.
    pub root: [Interval; 2],
    /// The interval of a leaf of the new tree, and of the old subtree that hangs there and keeps its numbers.
    pub kept: Option<[Interval; 2]>,
}

impl Graft {
    /// Gives `None` where the old numbers leave too little room.
    pub fn fit(&self, interval: Interval) -> Option<Interval> {
        Some(Interval { start: self.fit_place(interval.start)?, end: self.fit_place(interval.end)? })
    }

    fn fit_place(&self, place: Place) -> Option<Place> {
        let [new, old] = [0, 1].map(|side| {
            let root = self.root[side];
            match self.kept {
                None => root,
                Some(kept) if place <= kept[0].start => Interval { start: root.start, end: kept[side].start },
                Some(kept) => Interval { start: kept[side].end, end: root.end },
            }
        });
        if place == new.end {
            return Some(old.end);
        }
        let spacing = old.width() / (new.width() / SPACING);
        (spacing > 0).then(|| Place(old.start.0 + (place.0 - new.start.0) / SPACING * spacing))
    }
}
