//! Common subexpression elimination, in one walk down the dominator tree.
//!
//! ```text
//! entry: %a = add %x, %y            entry: %a = add %x, %y
//!        br …                  →           br …
//! then:  %b = add %y, %x            then:  ret %a
//!        ret %b
//! ```
//!
//! What a block computes is available in all the blocks that it dominates. What it loads or stores is available
//! only until anything is written or paths join: each of these starts a new generation of memory.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::{dce, instsimplify};
use crate::analysis::{DomTree, Expression, may_write, only};
use crate::edit::reuse;
use crate::ir::*;
use crate::pass::words::{name, spelt};
use crate::pass::{Context, OptParameter, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Word("memssa")],
    ..Pass::new(
        "early-cse",
        "Reuse what a dominating block has already computed or loaded.",
        Topic::Redundancy,
        Run::Function(run),
    )
};

#[derive(Default)]
struct Available {
    /// The walk never returns to a subtree, so an entry that no longer dominates can simply be overwritten.
    expressions: FxHashMap<Expression<Value>, Inst>,
    /// This maps a generation, an address and a type to the last load or store.
    contents: FxHashMap<(usize, Value, Type), Inst>,
    generations: usize,
}

fn run(cx: &mut Context) {
    let dom = cx.dom();
    let edits_before = cx.edit_count();
    let mut available = Available::default();
    let mut generation_at_end = SecondaryMap::new();
    for &block in dom.subtree(cx.entry()) {
        let mut generation = only(cx.predecessors(block))
            .map_or_else(|| available.next_generation(), |from| generation_at_end[from]);
        for inst in cx.insts(block).collect::<Vec<_>>() {
            if cx.has_inst(inst) && !dce::remove_unused(cx, inst, "early-cse.remove") {
                instsimplify::replace(cx, &dom, inst, "early-cse.simplify");
            }
            if cx.has_inst(inst) {
                available.visit(cx, &dom, inst, &mut generation);
            }
        }
        generation_at_end[block] = generation;
    }
    if cx.edit_count() == edits_before {
        cx.decide(|f| {
            let text = format!(
            "In {}, no instruction that depends on its operands alone repeats one that dominates it. \
             And no plain load repeats an access of its type through its pointer, without a join or a possible write in between.",
            f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "early-cse.nothing", text)
        });
    }
}

impl Available {
    fn next_generation(&mut self) -> usize {
        self.generations += 1;
        self.generations
    }

    fn visit(&mut self, cx: &mut Context, dom: &DomTree, inst: Inst, generation: &mut usize) {
        let f = cx.function();
        if may_write(f, inst) {
            *generation = self.next_generation();
        }
        let entry = match (Expression::of(f, inst, |value| value), f[inst].plain_access()) {
            (Some(expression), _) => self.expressions.entry(expression).or_insert(inst),
            (_, Some(address)) => {
                self.contents.entry((*generation, address, f.type_of(f.accessed_value(inst)))).or_insert(inst)
            }
            _ => return,
        };
        let earlier = *entry;
        if earlier == inst || !f.has_inst(earlier) || !dom.dominates(f.block_of(earlier), f.block_of(inst)) {
            *entry = inst;
            return;
        }
        let value = f.accessed_value(earlier);
        let is_load = f[inst].opcode == Opcode::Load;
        reuse(&mut cx.edit, inst, value);
        let kind = if is_load { "early-cse.reuse-load" } else { "early-cse.reuse" };
        cx.step(kind, |f| reused(f, inst, earlier, value));
    }
}

fn reused(f: Function, inst: Inst, earlier: Inst, value: Value) -> Explanation {
    let (title, why) = match f[inst].opcode {
        Opcode::Load => (
            "Reuse a load",
            format!("Nothing has been written since `{}`, and no paths have joined", spelt(f, earlier)),
        ),
        _ => (
            "Reuse a value",
            format!("`{}` dominates {} and computes the same", spelt(f, earlier), name(f, inst)),
        ),
    };
    Explanation::new(title, format!("{why}. So {} is {}.", name(f, inst), name(f, value)))
        .focus([inst, earlier])
}
