//! The peephole optimizer: rewrites an instruction and the few that feed it into fewer or cheaper ones.
//!
//! ```text
//! %a = add %x, 1
//! %b = add %a, 2      →     %b = add %x, 3
//! %c = mul %b, 8            %c = shl %b, 3
//! ```
//!
//! Whatever a rewrite touches goes back on a worklist. The list runs dry, since no rewrite adds to the number of
//! instructions, and one that removes none makes an expression lighter, adds a flag or moves a constant to the right.

mod canonical;
mod copies;
mod flags;
mod own_rules;
mod rules;

pub use own_rules::{Endless, apply_own_rules};

use cranelift_entity::EntitySet;

use super::{dce, instsimplify};
use crate::analysis::DomTree;
use crate::ir::Inst;
use crate::pass::{Context, OptParameter, Pass, Run, Topic};
use crate::trace::{Decision, Subject, Verdict};

pub static PASS: Pass = Pass {
    opt_parameters: &[
        OptParameter::Needed("no-verify-fixpoint"),
        OptParameter::Word("verify-fixpoint"),
        OptParameter::Number("max-iterations", 0, i64::MAX),
    ],
    ..Pass::new(
        "instcombine",
        "Rewrite short runs of instructions into fewer or cheaper ones, by a table of rules.",
        Topic::Local,
        Run::Function(run),
    )
};

/// Each of these tries to rewrite an instruction, and returns whether it did.
const REWRITES: [fn(&mut Context, &DomTree, Inst) -> bool; 10] = [
    |cx, _, inst| dce::remove_unused(cx, inst, "instcombine.remove"),
    |cx, dom, inst| instsimplify::replace(cx, dom, inst, "instcombine.simplify"),
    canonical::move_constant_right,
    rules::apply_first,
    canonical::use_dominating_branch,
    canonical::invert_condition,
    canonical::merge_offsets,
    canonical::sink_through_phi,
    copies::use_constant_source,
    flags::infer,
];

/// A stack that holds no instruction twice. It is the busiest part of the pass, and too busy for hashing.
#[derive(Default)]
struct Worklist {
    stack: Vec<Inst>,
    waiting: EntitySet<Inst>,
}

impl Worklist {
    fn extend(&mut self, insts: impl IntoIterator<Item = Inst>) {
        for inst in insts {
            if self.waiting.insert(inst) {
                self.stack.push(inst);
            }
        }
    }

    fn pop(&mut self) -> Option<Inst> {
        let inst = self.stack.pop()?;
        self.waiting.remove(inst);
        Some(inst)
    }
}

fn run(cx: &mut Context) {
    let dom = cx.dom();
    let edits_before = cx.edit_count();
    let mut worklist = Worklist::default();
    for &block in dom.reverse_postorder() {
        worklist.extend(cx.insts(block));
    }
    // The worklist is popped from its end.
    worklist.stack.reverse();
    let mut neighbours = Vec::new();
    while let Some(inst) = worklist.pop() {
        if !cx.has_inst(inst) || !dom.is_reachable(cx.block_of(inst)) {
            continue;
        }
        neighbours.clear();
        neighbours.extend(cx.users(inst).rev());
        let user_count = neighbours.len();
        neighbours.extend(cx[inst].operands.iter().filter_map(|operand| operand.as_inst()));
        if REWRITES.iter().any(|rewrite| rewrite(cx, &dom, inst)) {
            let (users, operands) = neighbours.split_at(user_count);
            // An operand that has lost a user may now be dead, or worth rewriting along with its last one.
            for &operand in operands.iter().filter(|&&it| cx.has_inst(it) && cx.users(it).nth(1).is_none()) {
                worklist.extend(cx.users(operand).chain([operand]));
            }
            worklist.extend(users.iter().copied());
            worklist.extend([inst]);
            let operands = cx[inst].operands.iter().filter_map(|operand| operand.as_inst());
            worklist.extend(operands.filter(|&operand| cx.users(operand).nth(1).is_none()));
        }
    }
    if cx.edit_count() == edits_before {
        cx.decide(|f| {
            let text = format!(
                "No rule fits an instruction of {} without making the code longer, and none is dead.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "instcombine.nothing", text)
        });
    }
}
