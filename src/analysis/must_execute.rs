//! Finds whether an instruction is sure to run once its loop has been entered.

use rustc_hash::FxHashSet;

use super::{
    DomTree, Loop, OrderedSet, always_continues, compare_constants, is_unordered, loop_has_option, may_write,
    unanimous,
};
use crate::ir::{Attr, Block, Function, Inst, Opcode, Payload, Value};

/// Tells whether `inst` is sure to run in the first iteration. If so, whatever it would do wrong, it may as well do
/// before the loop.
pub fn runs_on_first_iteration(f: Function, dom: &DomTree, the_loop: Loop, inst: Inst) -> bool {
    FirstIteration::new(dom, the_loop).runs(f, inst)
}

/// Answers for many instructions of one loop. The answers hold while only instructions without effects are moved.
pub struct FirstIteration<'a> {
    dom: &'a DomTree,
    the_loop: Loop<'a>,
    examined: FxHashSet<Block>,
    /// The instructions of the examined blocks that are sure to run.
    sure: FxHashSet<Inst>,
}

impl<'a> FirstIteration<'a> {
    pub fn new(dom: &'a DomTree, the_loop: Loop<'a>) -> Self {
        Self { dom, the_loop, examined: FxHashSet::default(), sure: FxHashSet::default() }
    }

    pub fn runs(&mut self, f: Function, inst: Inst) -> bool {
        let block = f.block_of(inst);
        if self.examined.insert(block) && is_reached(f, self.dom, self.the_loop, block) {
            for reached in f.insts(block) {
                self.sure.insert(reached);
                if !always_continues(f, reached) {
                    break;
                }
            }
        }
        self.sure.contains(&inst)
    }
}

/// Tells whether the first iteration is sure to get to the start of `block`.
fn is_reached(f: Function, dom: &DomTree, the_loop: Loop, block: Block) -> bool {
    let header = the_loop.header();
    let predecessors =
        |to: Block| f.body.predecessors(to).filter(move |&from| to != header && the_loop.contains(from));
    let mut on_path = OrderedSet::from_iter(predecessors(block));
    let mut examined = 0;
    while let Some(&from) = on_path.get_index(examined) {
        if !f.insts(from).all(|inst| always_continues(f, inst)) {
            return false;
        }
        on_path.extend(predecessors(from));
        examined += 1;
    }
    let stays_on_path = |from: Block| {
        f.successors(from).all(|to| {
            to == block
                || (to != header && on_path.contains(&to))
                || (!the_loop.contains(to) && is_exit_skipped_at_first(f, the_loop, from, to))
        })
    };
    let may_loop_forever = |from: Block| {
        f.successors(from).any(|to| {
            to != header
                && the_loop.contains(to)
                && dom.place(to) <= dom.place(from)
                && !must_end(f, the_loop, to)
        })
    };
    !the_loop.latches(&f).any(|latch| on_path.contains(&latch))
        && on_path
            .iter()
            .all(|&from| dom.dominates(block, from) || (stays_on_path(from) && !may_loop_forever(from)))
}

/// Tells whether the cycle through `header`, inside `outer`, may be assumed to end. LLVM assumes it of every cycle, but
/// the language does only of a loop that must make progress and cannot do so by going on.
fn must_end(f: Function, outer: Loop, header: Block) -> bool {
    outer.nest().find(|inner| inner.header() == header).is_some_and(|inner| {
        let is_observable =
            |inst: Inst| may_write(f, inst) && !(f[inst].opcode == Opcode::Store && is_unordered(&f[inst]));
        (f.has_attr(Attr::MustProgress) || loop_has_option(f, inner, "llvm.loop.mustprogress"))
            && !inner.insts(&f).any(is_observable)
    })
}

/// Tells whether the first iteration cannot take the edge from `from` to `exit`, as in `for (i = 0; i < 10; …)`.
fn is_exit_skipped_at_first(f: Function, the_loop: Loop, from: Block, exit: Block) -> bool {
    let first_value = |value: Value| {
        let phi = value.as_inst().filter(|&inst| f.phis(the_loop.header()).any(|phi| phi == inst));
        phi.map_or(Some(value), |phi| f[phi].incoming_from(the_loop.preheader(&f)?))
    };
    let outcome = || {
        unanimous(f.predecessors(exit))?;
        let (condition, targets) = f[f.terminator(from)].as_branch()?;
        let is_true = match f.definition(condition) {
            None => condition.as_const()?.as_bool()?,
            Some(compare) => {
                let Payload::ICmp(predicate) = compare.payload else { return None };
                let [left, right] = [first_value(compare.operands[0])?, first_value(compare.operands[1])?];
                if left == compare.operands[0] && right == compare.operands[1] {
                    return None;
                }
                compare_constants(f, predicate, left, right)?
            }
        };
        Some(targets[usize::from(!is_true)])
    };
    outcome().is_some_and(|taken| taken != exit)
}
