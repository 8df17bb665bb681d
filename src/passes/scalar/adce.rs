//! Aggressive dead code elimination: everything is dead until it is shown to matter. After Cytron et al. (1991).
//!
//! ```text
//! entry: br %c, %then, %join           entry: br %join
//! then:  %y = add %x, 1                then:  br %join
//!        br %join                 →    join:  ret %x
//! join:  %unused = phi [%x], [%y]
//!        ret %x
//! ```
//!
//! An instruction with an effect is live. So are the operands of a live instruction, and each branch that it is control
//! dependent on.

use crate::analysis::{
    ControlDependence, OrderedSet, PostDomTree, callee_name, closure, must_run, postorder,
};
use crate::edit::{fold_terminator, forget_variables};
use crate::ir::*;
use crate::pass::words::{agree, counted, name, names};
use crate::pass::{Context, Pass, PassOption, Run, Topic};
use crate::trace::{Annotation, Decision, Explanation, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&REMOVE_LOOPS, &REMOVE_BRANCHES],
    ..Pass::new(
        "adce",
        "Keep only what an effect depends on, by data dependence or control dependence.",
        Topic::Constants,
        Run::Function(run),
    )
};

const REMOVE_LOOPS: PassOption = PassOption::switch(
    "adce-remove-loops",
    false,
    "Remove loops that compute nothing, even if they might never end.",
);
const REMOVE_BRANCHES: PassOption =
    PassOption::switch("adce-remove-control-flow", true, "Remove branches on which nothing live depends.");

/// A large function takes dozens of rounds, and a few show the idea.
const MAX_ROUNDS_SHOWN: usize = 8;

#[derive(Default)]
struct Marks {
    insts: OrderedSet<Inst>,
    /// A block is live if it matters whether it runs.
    blocks: OrderedSet<Block>,
    /// The worklists are what follows these many instructions and blocks.
    insts_done: usize,
    blocks_done: usize,
}

fn run(cx: &mut Context) {
    let post_dom = cx.analyses.post_dom(cx);
    let dependence = ControlDependence::new(cx, &post_dom);
    // Whether a loop ends is an effect too.
    let latches = if cx.is_on(&REMOVE_LOOPS) { Vec::new() } else { cx.dom().back_edge_sources(cx).collect() };
    let mut live = Marks::default();
    live.insts.extend(roots(cx.function(), &post_dom));
    live.insts.extend(latches.iter().map(|&block| cx.terminator(block)));
    let keeps_branches = !cx.is_on(&REMOVE_BRANCHES);
    if keeps_branches {
        live.insts.extend(cx.blocks().map(|block| cx.terminator(block)));
    }
    live.blocks.insert(cx.entry());
    cx.step("adce.mark-effects", |f| marked_roots(f, &live, &latches, keeps_branches));
    for round in 0.. {
        let before = live.insts.len();
        live.mark_operands(cx);
        if live.insts.len() > before && round < MAX_ROUNDS_SHOWN {
            cx.step("adce.mark-operands", |f| marked_operands(f, &live, before));
        }
        let before = live.insts.len();
        let Some(decided) = live.mark_branches(cx, &dependence) else { break };
        if round < MAX_ROUNDS_SHOWN {
            cx.step("adce.mark-branches", |f| marked_branches(f, &live, before, decided));
        }
    }
    sweep(cx, &live.insts, &latches);
}

fn is_branch(instruction: &Instruction) -> bool {
    matches!(instruction.opcode, Opcode::Br | Opcode::Switch)
}

/// Lists the instructions that have an effect, and the branches from which no path leads to a `ret` first.
fn roots<'a>(f: Function<'a>, post_dom: &'a PostDomTree) -> impl Iterator<Item = Inst> {
    // Profiling a call's target is pointless once the target is known.
    let profiles_a_constant = move |inst| {
        callee_name(f, inst) == "__llvm_profile_instrument_target" && f[inst].operands[0].is_const()
    };
    let effects = f.body.blocks().flat_map(move |block| f.body.insts(block));
    let effects =
        effects.filter(move |&inst| must_run(f, inst) && !is_branch(&f[inst]) && !profiles_a_constant(inst));
    let ends_without_return = move |&block: &Block| {
        post_dom.parent(block).is_none() && f[f.terminator(block)].opcode != Opcode::Ret
    };
    let never_returning = f.body.blocks().filter(ends_without_return).flat_map(|end| post_dom.subtree(end));
    effects.chain(never_returning.map(move |&block| f.terminator(block)))
}

impl Marks {
    fn mark_operands(&mut self, body: &Body) {
        while let Some(&inst) = self.insts.get_index(self.insts_done) {
            self.insts_done += 1;
            self.insts.extend(body[inst].operands.iter().filter_map(|operand| operand.as_inst()));
            self.blocks.insert(body.block_of(inst));
            // For a phi it matters which edge is taken, and a live conditional branch keeps all its targets.
            if body[inst].as_jump().is_none() {
                self.blocks.extend(body[inst].blocks());
            }
        }
    }

    /// Marks the branches that the live blocks are control dependent on. Returns a block that depends on the first
    /// newly marked branch, if there is one.
    fn mark_branches(&mut self, body: &Body, dependence: &ControlDependence) -> Option<Block> {
        let mut decided = None;
        for &block in &self.blocks[self.blocks_done..] {
            for &deciding in dependence.deciders(block) {
                let is_new = self.insts.insert(body.terminator(deciding));
                if is_new && decided.is_none() {
                    decided = Some(block);
                }
            }
        }
        self.blocks_done = self.blocks.len();
        decided
    }
}

/// Removes all dead code in one step, since a dead instruction may trap on the path that a dead branch is turned into.
fn sweep(cx: &mut Context, live: &OrderedSet<Inst>, latches: &[Block]) {
    let insts = cx.blocks().flat_map(|block| cx.insts(block));
    let dead = insts.filter(|&inst| !live.contains(&inst) && cx[inst].as_jump().is_none());
    let (branches, values): (Vec<Inst>, Vec<Inst>) = dead.partition(|&inst| is_branch(&cx[inst]));
    if branches.is_empty() && values.is_empty() {
        return cx.decide(|f| all_live(f, latches));
    }
    // Any successor would do, as long as it leads on to an exit and not around a loop.
    let ends = cx.blocks().filter(|&block| cx.successors(block).next().is_none());
    let toward_exit = postorder(ends, |block| cx.predecessors(block));
    forget_conditional_variables(cx, &branches);
    for &branch in &branches {
        let target = cx[branch].blocks().rev().max_by_key(|to| toward_exit.get_index_of(to));
        let block = cx.block_of(branch);
        fold_terminator(&mut cx.edit, block, target.expect("a branch has a target"));
    }
    for &inst in values.iter().rev() {
        cx.edit.remove(inst);
    }
    cx.step("adce.sweep", |f| {
        let mut text = format!(
            "Apart from jumps, what has no mark is dead: {}.",
            counted(values.len() + branches.len(), "instruction")
        );
        if !branches.is_empty() {
            let blocks = names(f, branches.iter().map(|&branch| f.block_of(branch)));
            text += &format!(
                " Nothing live is control dependent on the {} in {blocks}, so a jump will do.",
                agree(branches.len(), "branch", "branches")
            );
        }
        Explanation::new("Remove the dead code", text).focus(values.iter().chain(&branches).copied())
    });
}

/// Tells the debugger that the variables that are assigned under a dead branch are unknown once its paths have met.
fn forget_conditional_variables(cx: &mut Context, dead_branches: &[Inst]) {
    let post_dom = cx.analyses.post_dom(cx);
    let mut covered = OrderedSet::default();
    for &branch in dead_branches {
        let block = cx.block_of(branch);
        let Some(join) = post_dom.parent(block).filter(|_| !covered.contains(&block)) else { continue };
        let before_join = |from| cx.successors(from).filter(|&to| to != join);
        let conditional = closure(before_join(block), before_join);
        let at = cx.after_phis(join);
        forget_variables(&mut cx.edit, conditional.iter().copied(), at);
        covered.extend(conditional);
    }
}

fn with_marks(explanation: Explanation, live: &Marks, first_new: usize) -> Explanation {
    let notes = live.insts.iter().map(|&inst| Annotation::InstNote(inst, "live".into()));
    explanation.annotate(notes).focus(live.insts[first_new..].iter().copied())
}

fn marked_roots(f: Function, live: &Marks, latches: &[Block], keeps_branches: bool) -> Explanation {
    let mut text =
        "Assume that every instruction is dead, except those with an effect, such as a store or a return."
            .to_owned();
    let is_other_branch = |&inst: &Inst| is_branch(&f[inst]) && !latches.contains(&f.block_of(inst));
    if keeps_branches {
        text += &format!(" {} is off, so every branch is live too.", REMOVE_BRANCHES.name);
    } else if live.insts.iter().any(is_other_branch) {
        text += " A branch from which no path leads to a return is live too.";
    }
    if !latches.is_empty() {
        text += &format!(
            " A loop might never end, so the back edge from {} is live too.",
            names(f, latches.iter().copied())
        );
    }
    with_marks(Explanation::new("Mark the instructions with effects", text), live, 0)
}

fn marked_operands(f: Function, live: &Marks, first_new: usize) -> Explanation {
    let text = format!(
        "What a live instruction uses is live, and so on: {}.",
        names(f, live.insts[first_new..].iter().copied())
    );
    with_marks(Explanation::new("Mark their operands", text), live, first_new)
}

fn marked_branches(f: Function, live: &Marks, first_new: usize, decided: Block) -> Explanation {
    let text = format!(
        "It matters whether {0} runs, and the branch in {1} decides that: {0} is control dependent on it. Such a branch is live.",
        name(f, decided),
        name(f, f.block_of(live.insts[first_new]))
    );
    with_marks(Explanation::new("Mark the controlling branches", text), live, first_new).focus([decided])
}

fn all_live(f: Function, latches: &[Block]) -> Decision {
    let text = format!(
        "Each instruction of {} is live: it has an effect, is a branch that must stay, or is used by a live one.",
        f.label()
    );
    let remedy = (!latches.is_empty()).then_some(Remedy::SetOption { option: REMOVE_LOOPS.name, value: 1 });
    Decision { remedy, ..Decision::new(Subject::Function, Verdict::LeftAlone, "adce.all-live", text) }
}
