//! Merges the instructions that do one operation on each path into a block, and does it once after the join.
//!
//! ```text
//! a:    %x = add %p, 1                   a:
//! b:    %y = add %q, 1              →    b:
//! join: %r = phi [%x, %a], [%y, %b]      join: %r.in = phi [%p, %a], [%q, %b]
//!                                              %r = add %r.in, 1
//! ```

use super::{forget_value, keep_common_promises, merged_location};
use crate::analysis::{OrderedSet, is_convergent, only, unanimous};
use crate::ir::*;

/// One instruction for each edge into `join`. They are alike in all but their flags, their metadata and one operand.
pub struct CommonOperation {
    join: Block,
    pub copies: Vec<(Inst, Block)>,
    /// The phi that merges their results, and is their only user.
    pub phi: Option<Inst>,
    pub differing: Option<usize>,
}

impl CommonOperation {
    pub fn of(f: Function, join: Block, copies: Vec<(Inst, Block)>) -> Option<Self> {
        let &(first, _) = copies.first()?;
        let model = &f[first];
        let insts = || copies.iter().map(|&(inst, _)| inst);
        if OrderedSet::from_iter(insts()).len() < 2
            || f.opcode(f.first_non_phi(join)).is_exception_pad()
            || !insts().all(|inst| can_share(f, inst) && is_same_operation(f, inst, first))
        {
            return None;
        }
        let phi = f.users(first).next();
        let feeds_only_phi = |&(inst, from): &(Inst, Block)| {
            f.users(inst).all(|user| Some(user) == phi)
                && phi.is_none_or(|phi| {
                    f.opcode(phi) == Opcode::Phi
                        && f.block_of(phi) == join
                        && f[phi].incoming_from(from) == Some(inst.into())
                })
        };
        let is_shared = |index: usize| unanimous(insts().map(|inst| f[inst].operands[index])).is_some();
        let differing: Vec<usize> = (0..model.operands.len()).filter(|&index| !is_shared(index)).collect();
        // In a loop, a value of the join itself would be that of the next iteration there.
        let is_from_join =
            |index: usize| model.operands[index].as_inst().is_some_and(|it| f.block_of(it) == join);
        let can_merge = copies.iter().all(feeds_only_phi)
            && differing.len() <= 1
            && differing.iter().all(|&index| insts().all(|inst| can_be_a_phi(f, inst, index)))
            && !(0..model.operands.len()).any(|index| is_shared(index) && is_from_join(index));
        can_merge.then_some(Self { join, phi, differing: only(differing), copies })
    }

    /// Does the operation at the start of the join, and returns the instruction that does.
    pub fn sink(&self, edit: &mut Editor) -> Inst {
        let originals: Vec<Inst> =
            Vec::from_iter(OrderedSet::from_iter(self.copies.iter().map(|&(inst, _)| inst)));
        let kept = originals[0];
        let location = merged_location(edit, &originals);
        let needs_location = edit[kept].opcode.is_call() && location.is_none();
        if !needs_location {
            edit.set_metadata(kept, MetadataKind::DBG, location);
        }
        if let Some(index) = self.differing {
            let entries = self.copies.iter().map(|&(inst, from)| (edit[inst].operands[index], from));
            let operand = edit[kept].operands[index];
            let merged = Instruction::phi(edit.function().type_of(operand), entries);
            let name =
                self.phi.map_or(NewName::After(operand, ".sink"), |phi| NewName::After(phi.into(), ".in"));
            let merged = edit.insert(edit.start_of(self.join), name, merged);
            edit.set_operand(kept, index, merged);
        }
        forget_value(edit, kept);
        edit.move_inst(kept, edit.after_phis(self.join));
        if let Some(phi) = self.phi {
            edit.replace(phi, kept.into());
        }
        for &other in &originals[1..] {
            keep_common_promises(edit, kept, &edit[other].clone(), &[MetadataKind::DBG]);
            edit.remove(other);
        }
        kept
    }
}

/// Tells whether two instructions differ at most in their operands' values, their metadata and what their flags promise.
pub fn is_same_operation(f: Function, a: Inst, b: Inst) -> bool {
    let types = |inst: Inst| f[inst].operands.iter().map(move |&operand| f.type_of(operand));
    let demands = |inst: Inst| f[inst].flags - Flags::POISON_GENERATING - Flags::FAST;
    (f[a].opcode, f[a].ty, &f[a].payload, demands(a)) == (f[b].opcode, f[b].ty, &f[b].payload, demands(b))
        && types(a).eq(types(b))
}

/// Tells whether one copy of `inst` may serve several paths.
pub fn can_share(f: Function, inst: Inst) -> bool {
    let opcode = f.opcode(inst);
    let is_plain_call = |call: &CallData| {
        call.bundles.is_empty()
            && call.tail != Some(TailKind::MustTail)
            && !is_convergent(f, inst)
            && !f.call_has(inst, Attr::NoMerge)
            && !f.call_has(inst, Attr::ReturnsTwice)
            && f.called_function(inst).is_some()
            && (f.intrinsic(inst).is_none()
                || f.is_lifetime_marker(inst)
                || f.call_has(inst, Attr::Speculatable))
    };
    !matches!(opcode, Opcode::Phi | Opcode::Alloca)
        && !opcode.is_terminator()
        && !opcode.is_exception_pad()
        && f[inst].ty != Type::TOKEN
        && f[inst].as_call().is_none_or(is_plain_call)
}

/// Some operands must be constants, and others are better so. A phi of addresses would keep a variable in memory.
fn can_be_a_phi(f: Function, inst: Inst, index: usize) -> bool {
    use Opcode::*;
    let operand = f[inst].operands[index];
    let is_special_address = match operand {
        Value::Inst(source) => f.opcode(source) == Alloca,
        Value::Arg(arg) => f.module.attributes.has(f.arg_attrs(arg), Attr::SwiftError),
        _ => false,
    };
    !is_special_address
        && match f.opcode(inst) {
            Call => index < f[inst].arguments().len() && f.intrinsic(inst).is_none(),
            Store => index == 0,
            Load | ShuffleVector => false,
            GetElementPtr | UDiv | SDiv | URem | SRem => !operand.is_const(),
            _ => true,
        }
}
