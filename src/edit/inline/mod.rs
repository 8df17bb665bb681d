//! The inliner: puts a copy of a function's body in the place of one call.
//!
//! ```text
//! %r = call @abs(%x)        %neg.i = icmp slt %x, 0
//! ret %r               →    br %neg.i, %flip.i, %abs.exit
//!                           flip.i:   …
//!                           abs.exit: %r1 = phi …
//!                                     ret %r1
//! ```
//!
//! Its user asks [`call_site_obstacle`], calls [`inline`], and then [`Inlined::tidy`]. The module is a
//! program after each.

mod adapt;
mod frame;
mod obstacle;
mod tidy;
mod unwind;

pub use obstacle::call_site_obstacle;
pub use tidy::Folded;

use super::{Arrival, Copies, Excerpt, located_at, split_block};
use crate::analysis::{OrderedSet, reverse_postorder};
use crate::ir::*;

/// What inlining has put into the caller.
pub struct Inlined {
    /// The caller's block that held the call.
    pub head: Block,
    /// Where the caller goes on.
    exit: Block,
    blocks: OrderedSet<Block>,
    insts: Vec<Inst>,
    /// The callee's stack slots, which are now the caller's.
    slots: Vec<Inst>,
}

impl Inlined {
    /// Lists the new instructions that are still there.
    pub fn insts(&self, body: &Body) -> impl Iterator<Item = Inst> {
        self.insts.iter().copied().filter(|&inst| body.has_inst(inst))
    }
}

/// Inlines the body of `callee`, which has the signature of `call`. The call's variable arguments are handed
/// on to the body's calls of `varargs_target`.
pub fn inline(edit: &mut Editor, call: Inst, callee: Global, varargs_target: Option<Global>) -> Inlined {
    let site = edit[call].clone();
    let source = edit.module.body_of(callee);
    let reachable: OrderedSet<Block> = reverse_postorder(&source).into_iter().collect();
    let mut excerpt = Excerpt::of(&source, source.blocks().filter(|block| reachable.contains(block)));
    let args: Vec<Arg> = source.args().collect();
    adapt::to_caller(edit, &mut excerpt, &site, callee);

    let mut copies = Copies::default();
    let arguments = frame::copy_byval_arguments(edit, call, callee);
    let byval_copies: Vec<Value> =
        arguments.iter().copied().filter(|it| !site.operands.contains(it)).collect();
    for (arg, argument) in args.into_iter().zip(arguments) {
        copies.insert(arg, argument);
    }
    let (head, exit) = split_at_call(edit, call, callee);
    excerpt.place(edit, BlockAt::Before(exit), Arrival::Renamed(".i"), &mut copies);
    let blocks: OrderedSet<Block> = copies.blocks().collect();
    edit.set_operand(edit.terminator(head), 0, blocks[0]);
    let insts = blocks.iter().flat_map(|&block| edit.insts(block)).collect();
    let mut inlined = Inlined { head, exit, blocks, insts, slots: Vec::new() };

    adapt::calls(edit, &inlined, &site, varargs_target);
    inlined.slots = frame::adopt_slots(edit, &inlined, &byval_copies);
    if site.opcode == Opcode::Invoke {
        unwind::forward(edit, &mut inlined, call);
    }
    join_returns(edit, &mut inlined, call);

    inlined
}

/// Splits the call's block into a head, and an exit that starts with the call.
fn split_at_call(edit: &mut Editor, call: Inst, callee: Global) -> (Block, Block) {
    let head = edit.block_of(call);
    let name = format!("{}.exit", edit.module.symbols.text_of(edit.module[callee].name));
    (head, split_block(edit, call, NewName::Text(&name)))
}

/// Turns each `ret` into a jump to the exit, and the call into a phi of their values.
fn join_returns(edit: &mut Editor, inlined: &mut Inlined, call: Inst) {
    let returns = inlined.blocks.iter().map(|&block| edit.terminator(block));
    let returns: Vec<Inst> = returns.filter(|&last| edit[last].opcode == Opcode::Ret).collect();
    let results: Vec<(Value, Block)> =
        returns.iter().filter_map(|&ret| Some((*edit[ret].operands.first()?, edit.block_of(ret)))).collect();
    for ret in returns {
        edit.update(ret, |ret| *ret = located_at(Instruction::jump(inlined.exit), ret));
    }
    if edit[call].opcode == Opcode::Invoke {
        let normal = edit[call].blocks().next().expect("an invoke has two targets");
        edit.insert(
            At::EndOf(inlined.exit),
            NewName::Unnamed,
            located_at(Instruction::jump(normal), &edit[call]),
        );
    }
    if !edit.is_used(call) || results.is_empty() {
        return edit.remove(call);
    }
    let phi = Instruction::phi(edit[call].ty, results);
    let phi = edit.insert_clone(call, edit.start_of(inlined.exit), NewName::After(call.into(), ""), phi);
    edit.replace(call, phi.into());
    inlined.insts.push(phi);
}
