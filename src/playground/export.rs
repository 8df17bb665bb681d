//! A run in the formats of other tools.

use super::Run;
use crate::scene::{Relevance, SceneSpec, ShownFunction, Side, dot};

impl Run {
    /// The functions with these names, or else all, in full after `step`, for Graphviz.
    pub fn dot(&mut self, step: usize, names: &[String]) -> String {
        let step = self.clamped(step);
        let module = self.trace().seek(step);
        let is_wanted =
            |global| names.is_empty() || names.contains(&crate::scene::function_name(module, global));
        let functions = module.functions().map(|f| f.global).filter(|&it| is_wanted(it));
        let functions = functions
            .map(|function| ShownFunction { function, relevance: Relevance::Unfolded, depth: 0 })
            .collect();
        let spec = SceneSpec { steps: [step; 2], functions, is_program_only: true, ..SceneSpec::default() };
        dot(&self.scenes.compare(spec).scene(Side::After)).to_string()
    }
}
