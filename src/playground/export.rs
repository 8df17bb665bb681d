//! A run in the formats of other tools.

use super::Run;

impl Run {
    /// Every function of the result, in full, for Graphviz.
    #[cfg(not(target_family = "wasm"))]
    pub fn dot(&mut self) -> String {
        use crate::scene::{Member, Part, Shot, Side, dot};
        let last = self.clamped(usize::MAX);
        let functions = self.trace().seek(last).functions();
        let cast = functions.map(|f| Member { function: f.global, part: Part::Unfolded, depth: 0 }).collect();
        let shot = Shot { steps: [last; 2], cast, ..Shot::default() };
        dot(&self.projector.compare(shot).scene(Side::After)).to_string()
    }
}
