//! Chooses which functions a step shows, and in what order.
//!
//! A pass that works across functions takes several steps for one transformation. So that the picture holds still,
//! the functions of the neighbouring steps stay on as bystanders.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Function, Global, Inst, Sort};
use crate::trace::Trace;

/// How many steps away a function may be touched, and still stand by.
const REACH: usize = 12;
/// Bystanders fill the picture up to this many functions.
const FULL_PICTURE: usize = 5;
const MOST_PEERS: usize = 3;

/// How much a function has to do with the step. The least relevant are folded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    Bystander,
    Involved,
    Lead,
    /// The user has asked to see all of it.
    Unfolded,
}

#[derive(Clone, Copy, Debug)]
pub struct ShownFunction {
    pub function: Global,
    pub relevance: Relevance,
    /// Its column: as a rule, the longest chain of calls to it among the shown functions.
    pub depth: usize,
}

/// What is known of a whole run, from which each step's functions follow.
pub struct FunctionsByStep {
    /// For each step from the first: its own function, those that it names, then the others that it edits.
    touched: Vec<Vec<Global>>,
    /// Every caller with its callee, at any time in the run. It is empty if no step has two functions.
    calls: FxHashSet<(Global, Global)>,
    /// The stages in which some step has two functions.
    spanning_stages: FxHashSet<usize>,
    stages: Vec<usize>,
    /// Each function's place in the text; those that passes made come last.
    text_order: FxHashMap<Global, usize>,
}

impl FunctionsByStep {
    pub fn new(trace: &mut Trace, functions: &[Global]) -> Self {
        let touched: Vec<Vec<Global>> = (1..=trace.steps.len()).map(|step| trace.touched(step)).collect();
        let stages: Vec<usize> = trace.steps.iter().map(|step| step.stage).collect();
        let spanning_stages: FxHashSet<usize> =
            stages.iter().zip(&touched).filter(|(_, all)| all.len() > 1).map(|(&stage, _)| stage).collect();
        let mut calls = FxHashSet::default();
        if !spanning_stages.is_empty() {
            for f in trace.seek(0).functions() {
                calls.extend(f.all_lines().into_iter().filter_map(|line| call_edge(f, line)));
            }
            for step in 1..=touched.len() {
                let start = trace.position_after(step - 1);
                let module = trace.seek(step);
                for (function, line) in module.lines_edited_between(start, module.journal_position()) {
                    calls.extend(module.function(function).and_then(|f| call_edge(f, line)));
                }
            }
        }
        let text_order = functions.iter().copied().zip(0..).collect();
        Self { touched, calls, spanning_stages, stages, text_order }
    }

    /// The step's own function comes first. Step zero touches none.
    pub fn touched(&self, step: usize) -> &[Global] {
        step.checked_sub(1).and_then(|index| self.touched.get(index)).map_or(&[], Vec::as_slice)
    }

    /// Functions that nearby steps touch and that calls link to this step's, the nearest in time first.
    pub fn bystanders(&self, step: usize, exists: impl Fn(Global) -> bool) -> Vec<Global> {
        let touched = self.touched(step);
        let stage = self.stages[step - 1];
        if !self.spanning_stages.contains(&stage) || touched.len() >= FULL_PICTURE {
            return Vec::new();
        }
        let nearby = (1..=REACH).flat_map(|distance| [step.saturating_sub(distance), step + distance]);
        let nearby = nearby.filter(|&other| other > 0 && self.stages.get(other - 1) == Some(&stage));
        let mut candidates: Vec<Global> = Vec::new();
        for &function in nearby.flat_map(|other| self.touched(other).iter().take(FULL_PICTURE)) {
            if !touched.contains(&function) && !candidates.contains(&function) {
                candidates.push(function);
            }
        }
        let mut linked = touched.to_vec();
        while let Some(at) = candidates.iter().position(|&a| linked.iter().any(|&b| self.are_linked(a, b))) {
            linked.push(candidates.remove(at));
        }
        let others = linked.into_iter().skip(touched.len()).filter(|&function| exists(function));
        others.take(FULL_PICTURE - touched.len()).collect()
    }

    /// Orders functions from left to right: callers before their callees, and otherwise as in the text.
    pub fn line_up(&self, mut pending: Vec<(Global, Relevance)>) -> Vec<ShownFunction> {
        pending.order_by_key(|(function, _)| self.text_order[function]);
        let mut ordered: Vec<ShownFunction> = Vec::new();
        while !pending.is_empty() {
            let calls = |caller, callee| self.calls.contains(&(caller, callee));
            let is_uncalled =
                |&(callee, _): &(Global, Relevance)| pending.iter().all(|&(it, _)| !calls(it, callee));
            // Where all that are left call one another, the first in the text breaks the cycle.
            let (function, relevance) = pending.remove(pending.iter().position(is_uncalled).unwrap_or(0));
            let callers = ordered.iter().filter(|shown| calls(shown.function, function));
            let depth = callers.map(|caller| caller.depth + 1).max().unwrap_or(0);
            ordered.push(ShownFunction { function, relevance, depth });
        }
        ordered.order_by_key(|shown| (shown.depth, self.text_order[&shown.function]));
        // A few functions that have no calls between them are there to be compared, which is easier side by side.
        if ordered.len() <= MOST_PEERS && ordered.iter().all(|shown| shown.depth == 0) {
            for (column, shown) in ordered.iter_mut().enumerate() {
                shown.depth = column;
            }
        }
        ordered
    }

    fn are_linked(&self, a: Global, b: Global) -> bool {
        self.calls.contains(&(a, b)) || self.calls.contains(&(b, a))
    }
}

/// Gives the caller and the callee, if `line` calls another function that has a body.
fn call_edge(caller: Function, line: Inst) -> Option<(Global, Global)> {
    let callee = caller.called_function(line).filter(|_| caller.has_inst(line))?;
    (callee != caller.global && caller.module.function(callee).is_some()).then_some((caller.global, callee))
}
