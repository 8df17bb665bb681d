//! Steensgaard's analysis (1996). An assignment makes two sets equal, so each node points to one class of nodes. With
//! union-find, one pass over the constraints is enough.

use super::constraints::{Constraint, Constraints, Pointer};

/// The nodes come first. The classes after them stand for what a pointer points to, before anything is known of that.
pub struct Steensgaard {
    parents: Vec<usize>,
    /// These are kept up for the leader of each class.
    members: Vec<Vec<usize>>,
    pointees: Vec<Option<usize>>,
    /// A size counts the empty classes that have gone into a class too.
    sizes: Vec<usize>,
}

impl Steensgaard {
    pub fn start(constraints: &Constraints) -> Self {
        let count = constraints.nodes.len();
        Self {
            parents: (0..count).collect(),
            members: (0..count).map(|node| vec![node]).collect(),
            pointees: vec![None; count],
            sizes: vec![1; count],
        }
    }

    pub fn solve(constraints: &Constraints) -> Self {
        let mut analysis = Self::start(constraints);
        for &constraint in constraints.all.keys() {
            analysis.apply(constraint);
        }
        analysis
    }

    /// Gives the leader of the class of `node`.
    pub fn class_of(&self, mut node: usize) -> usize {
        while self.parents[node] != node {
            node = self.parents[node];
        }
        node
    }

    pub fn members(&self, class: usize) -> &[usize] {
        &self.members[class]
    }

    pub fn pointee_of(&self, node: usize) -> Option<usize> {
        self.pointees[self.class_of(node)].map(|pointee| self.class_of(pointee))
    }

    pub fn targets_of(&self, node: usize) -> &[usize] {
        self.pointee_of(node).map_or(&[], |class| self.members(class))
    }

    /// Applies one constraint. Returns a node of each class in which it has merged nodes that were apart.
    pub fn apply(&mut self, Constraint { place, value }: Constraint) -> Vec<usize> {
        let receiver = self.evaluate(place);
        let mut pending = vec![[self.pointee(receiver), self.evaluate(value)]];
        let mut merged = Vec::new();
        while let Some(pair) = pending.pop() {
            let [mut kept, mut other] = pair.map(|node| self.class_of(node));
            if kept == other {
                continue;
            }
            // The smaller class goes under the larger, which keeps the way to a leader short.
            if self.sizes[kept] < self.sizes[other] {
                std::mem::swap(&mut kept, &mut other);
            }
            self.parents[other] = kept;
            let members = std::mem::take(&mut self.members[other]);
            self.sizes[kept] += self.sizes[other];
            merged.extend(members.first().filter(|_| !self.members[kept].is_empty()));
            self.members[kept].extend(members);
            // A class points to one class, so what the two pointed to becomes one as well.
            match (self.pointees[kept], self.pointees[other]) {
                (Some(one), Some(another)) => pending.push([one, another]),
                (one, another) => self.pointees[kept] = one.or(another),
            }
        }
        merged
    }

    /// Gives the class that `pointer` is the address of.
    fn evaluate(&mut self, pointer: Pointer) -> usize {
        match pointer {
            Pointer::AddressOf(node) => node,
            Pointer::In(node) => self.pointee(node),
            Pointer::Behind(node) => {
                let first = self.pointee(node);
                self.pointee(first)
            }
        }
    }

    /// Gives the class that `node` points to, which is a new and empty one if need be.
    fn pointee(&mut self, node: usize) -> usize {
        self.pointee_of(node).unwrap_or_else(|| {
            let class = self.class_of(node);
            let fresh = self.parents.len();
            self.parents.push(fresh);
            self.members.push(Vec::new());
            self.pointees.push(None);
            self.sizes.push(1);
            self.pointees[class] = Some(fresh);
            fresh
        })
    }
}
