//! Checks what a range of steps of a recorded run did.

use super::changes::Changes;
use super::search::search;
use super::{Agreement, Effort, Finding, Versions, pair};
use crate::analysis::{OrderedSet, closure};
use crate::interp::program::globals_mentioned;
use crate::ir::{Global, Module};
use crate::trace::Trace;

/// The two versions of a trace's module after two numbers of steps, the smaller first.
pub struct Steps<'a>(pub &'a mut Trace, pub [usize; 2]);

impl Versions for Steps<'_> {
    fn module(&mut self, side: usize) -> &Module {
        self.0.seek(self.1[side])
    }
}

impl Steps<'_> {
    /// Returns the functions of the input whose behaviour the steps could have changed. One that a pass has
    /// added cannot be called from outside and may be unfinished, so its callers are tested in its place. The same goes
    /// for a function that is private to the module, if a step rests on how it is called.
    pub fn touched(&mut self) -> Vec<Global> {
        let edited = self.edited();
        if edited.is_empty() {
            return edited;
        }
        let Steps(trace, [from, to]) = self;
        let defined = |module: &Module| OrderedSet::from_iter(module.functions().map(|f| f.global));
        let [original, before, after] = [0, *from, *to].map(|step| defined(trace.seek(step)));
        let rests_on_callers = trace.steps[*from..*to].iter().any(|step| step.explanation.rests_on_callers);
        let module = trace.seek(*to);
        let is_private = |function: Global| rests_on_callers && module[function].linkage.is_local();
        let callers = |callee: Global| {
            let is_hidden = (!original.contains(&callee) || is_private(callee)) && after.contains(&callee);
            let calling =
                module.functions().filter(|&f| is_hidden && globals_mentioned(f).any(|it| it == callee));
            Vec::from_iter(calling.map(|f| f.global))
        };
        let is_in_all = |global: &Global| [&original, &before, &after].iter().all(|set| set.contains(global));
        closure(edited, callers).into_iter().filter(is_in_all).filter(|&it| !is_private(it)).collect()
    }

    fn edited(&self) -> Vec<Global> {
        let Steps(trace, [from, to]) = self;
        trace.module().edited_between(trace.position_after(*from), trace.position_after(*to))
    }

    /// Tests one of the [`Self::touched`] functions. A pass copies and rewires code that may never run, so it
    /// is enough that some of what it changed is reached. The finding names the rest.
    pub fn check(&mut self, function: Global, effort: Effort) -> Finding {
        let programs = match pair::programs(self, [function; 2]) {
            Ok(programs) => programs,
            Err(reason) => {
                let name = self.module(0).body_of(function).label().to_string();
                return Finding::new(&name, Agreement::Differs, &reason);
            }
        };
        let programs = programs.each_ref();
        let edited = self.edited();
        let changes = Changes::between(self, |side, module| {
            let reached = programs[side].reachable_functions().filter(|global| edited.contains(global));
            reached.map(|global| (module.body_of(global).label().to_string(), global)).collect()
        });
        let is_enough = |reached, missed| reached > 0 || missed == 0;
        let summary = search(self, programs, effort, &changes.blocks, is_enough);
        let missed = summary.missed(&changes.blocks);
        let missed_count = missed[0].len() + missed[1].len();
        let is_enough =
            is_enough(changes.blocks[0].len() + changes.blocks[1].len() - missed_count, missed_count);
        Finding::of(self, programs, &summary, &missed, is_enough)
    }
}
