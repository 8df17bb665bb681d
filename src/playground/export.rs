//! A run in the formats of other tools.

use super::Run;
use crate::scene::{Member, Part, Shot, Side, dot};

impl Run {
    /// The functions with these names, or else all, in full after `step`, for Graphviz.
    pub fn dot(&mut self, step: usize, names: &[String]) -> String {
        let step = self.clamped(step);
        let module = self.trace().seek(step);
        let is_wanted =
            |global| names.is_empty() || names.contains(&crate::scene::function_name(module, global));
        let functions = module.functions().map(|f| f.global).filter(|&it| is_wanted(it));
        let cast = functions.map(|function| Member { function, part: Part::Unfolded, depth: 0 }).collect();
        let shot = Shot { steps: [step; 2], cast, is_program_only: true, ..Shot::default() };
        dot(&self.projector.compare(shot).scene(Side::After)).to_string()
    }
}
