//! The sizes that outlining a group removes and adds. `cost.rs` measures them.

#[derive(Clone)]
pub(super) struct Price {
    /// Each region has this size, which outlining removes.
    pub sizes: Vec<i64>,
    pub reloads: i64,
    pub parameters: i64,
    /// The different output sets have this many outputs together.
    pub stores: i64,
    pub sets: i64,
    /// A region has this many outside targets and branch conditions.
    pub targets: i64,
}

impl Price {
    pub fn benefit(&self) -> i64 {
        self.sizes.iter().sum()
    }

    /// Returns the regions' average size.
    pub fn one_copy(&self) -> i64 {
        self.benefit() / self.sizes.len() as i64
    }

    pub fn cost(&self) -> i64 {
        self.charges().iter().sum()
    }

    pub fn gain(&self) -> i64 {
        self.benefit() - self.cost()
    }

    /// Lists the costs. As in LLVM, the calls themselves are free, and so are the stores of regions without a branch.
    pub fn charges(&self) -> [i64; 6] {
        let regions = self.sizes.len() as i64;
        [
            self.one_copy(),
            self.parameters,
            2 * self.parameters * regions,
            self.reloads,
            (self.stores + self.sets) * self.targets,
            if self.sets > 1 { self.sets * self.targets } else { 0 },
        ]
    }
}
