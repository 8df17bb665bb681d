//! Carries out a plan: inserts the phis, and removes the slot with its loads and stores.

use super::debug_info::{Variables, locate_phi};
use super::plan::Plan;
use crate::analysis::is_known_non_null;
use crate::edit::SsaVariable;
use crate::ir::*;
use crate::pass::Context;

/// Rewrites the function by `plan`, and returns the new phis.
pub(super) fn apply(cx: &mut Context, plan: &Plan) -> Vec<Inst> {
    let dom = cx.dom();
    let mut variable = SsaVariable::new(plan.initial);
    let debug_variables = Variables::of(cx, plan.slot);
    for (&join, &name) in &plan.phis {
        variable.place_phi(&mut cx.edit, join, NewName::Reserved(name));
        locate_phi(&mut cx.edit, &dom, plan, variable.phis[&join]);
        debug_variables.describe_phi(&mut cx.edit, variable.phis[&join]);
    }
    // Dominators come first, so what a store writes has already been rewritten, and so has a block's source.
    for (&block, accesses) in &plan.accesses {
        let mut current = None;
        for &access in accesses {
            if cx[access].opcode == Opcode::Store {
                current = Some(cx[access].operands[0]);
                variable.definitions.insert(block, cx[access].operands[0]);
                debug_variables.describe_store(&mut cx.edit, access);
            } else if dom.is_reachable(block) {
                let value = *current.get_or_insert_with(|| variable.value_of(plan.reaching.at_start(block)));
                keep_load_metadata(cx, access, value);
                cx.edit.replace_all_uses(access.into(), value);
            }
        }
    }
    // The newest use is the quickest to drop.
    for &access in plan.accesses.values().flatten().rev() {
        cx.edit.remove(access);
    }
    variable.fill_phis(&mut cx.edit, &dom, &plan.reaching);
    debug_variables.finish(&mut cx.edit);
    remove_with_hints(&mut cx.edit, plan.slot);
    variable.phis.into_values().collect()
}

/// Keeps what `!noundef` and `!nonnull` on a load say, as instructions, since the load is about to be removed.
fn keep_load_metadata(cx: &mut Context, load: Inst, value: Value) {
    if !cx[load].metadata.has(MetadataKind::NOUNDEF) {
        return;
    }
    let before = At::Before(load);
    if matches!(cx.function().constant(value), Some(ConstantKind::Undef | ConstantKind::Poison)) {
        // The promise is broken. A store to poison is LLVM's way to say "unreachable" inside a block.
        let store =
            Instruction::new(Opcode::Store, Type::VOID, [Constant::TRUE.into(), cx.edit.poison(Type::PTR)]);
        let payload = Payload::Memory(MemoryAccess { align: 1, ..MemoryAccess::default() });
        cx.edit.insert(before, NewName::Unnamed, Instruction { payload, ..store });
    } else if cx[load].metadata.has(MetadataKind::NONNULL) && !is_known_non_null(cx.function(), value) {
        let ty = cx[load].ty;
        let null = cx.edit.module.constants.intern(ty, ConstantKind::Zero);
        let is_non_null =
            cx.edit.insert(before, NewName::Unnamed, Instruction::icmp(IntPredicate::Ne, value, null.into()));
        let assume = assumption(cx.edit.module, is_non_null.into());
        cx.edit.insert(before, NewName::Unnamed, assume);
    }
}

fn assumption(module: &mut Module, condition: Value) -> Instruction {
    let signature = Signature { result: Type::VOID, params: [Type::I1].into(), variadic: false };
    let signature = module.types.intern(TypeData::Function(signature));
    let callee = module.declare_intrinsic("llvm.assume", signature);
    let call = CallData {
        signature,
        convention: None,
        tail: None,
        attributes: AttrList::default(),
        argument_count: 1,
        bundles: Vec::new(),
    };
    let operands = [condition, module.address_of(callee).into()];
    Instruction {
        payload: Payload::Call(Box::new(call)),
        ..Instruction::new(Opcode::Call, Type::VOID, operands)
    }
}

/// Removes the slot, or a cast of it, with the markers that still mention it.
fn remove_with_hints(edit: &mut Editor, address: Inst) {
    while let Some(user) = { edit.users(address).next_back() } {
        if edit.function().intrinsic(user) == Some(Intrinsic::Assume) {
            ignore_bundles_on(edit, user, address);
        } else {
            remove_with_hints(edit, user);
        }
    }
    edit.remove(address);
}

/// Takes `address` out of an assumption. An assumption may say other things too, so only its bundles about `address`
/// are struck out.
fn ignore_bundles_on(edit: &mut Editor, assume: Inst, address: Inst) {
    let ignore = edit.module.symbols.intern("ignore");
    edit.update(assume, |instruction| {
        let Payload::Call(call) = &mut instruction.payload else { return };
        let mut start = call.argument_count as usize;
        for (tag, len) in &mut call.bundles {
            let end = start + *len as usize;
            let is_about_address = instruction.operands[start..end].contains(&address.into());
            start = end;
            if is_about_address {
                *tag = ignore;
            }
        }
    });
    let poison = edit.poison(edit[address].ty);
    edit.replace_operand(assume, address, poison);
}
