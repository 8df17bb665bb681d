//! Checks what a stretch of a recorded run did.

use super::Versions;
use crate::analysis::{OrderedSet, closure};
use crate::ir::{Function, Global, Module};
use crate::trace::Trace;

/// The module after one number of steps, and after a greater one.
pub struct Steps<'a>(pub &'a mut Trace, pub [usize; 2]);

impl Versions for Steps<'_> {
    fn module(&mut self, side: usize) -> &Module {
        self.0.seek(self.1[side])
    }
}

impl Steps<'_> {
    /// The functions of the input whose behaviour the steps could have changed. One that a pass has
    /// added is nobody's to call and may be unfinished, so its callers stand in for it.
    pub fn touched(&mut self) -> Vec<Global> {
        let Steps(trace, [from, to]) = self;
        let edited = trace.module().edited_between(trace.position_after(*from), trace.position_after(*to));
        if edited.is_empty() {
            return edited;
        }
        let defined = |module: &Module| OrderedSet::from_iter(module.functions().map(|f| f.global));
        let [original, before, after] = [0, *from, *to].map(|step| defined(trace.seek(step)));
        let module = trace.seek(*to);
        let callers = |callee: Global| {
            let mentions = |f: &Function| {
                let mut lines = f.all_lines().into_iter();
                lines.any(|inst| f[inst].operands.iter().any(|&it| module.as_global(it) == Some(callee)))
            };
            let is_added = !original.contains(&callee) && after.contains(&callee);
            Vec::from_iter(module.functions().filter(|f| is_added && mentions(f)).map(|f| f.global))
        };
        let is_in_all = |global: &Global| [&original, &before, &after].iter().all(|set| set.contains(global));
        closure(edited, callers).into_iter().filter(is_in_all).collect()
    }
}
