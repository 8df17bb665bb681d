//! Replaces the region by a block that calls the new function, reloads the outputs and goes on to the exit that was
//! taken.

use super::passing::Passing;
use super::slots::is_alive_on_entry;
use super::{Prepared, exit_code};
use crate::analysis::OrderedSet;
use crate::edit::{
    alloca, artificial_location, call, end_lifetime, forget_variables, load, rename_incoming, ret,
    start_lifetime, store, subprogram_of, switch, zero,
};
use crate::ir::*;

/// Replaces the region by a call of `new`, and returns the call.
pub(super) fn replace_region(edit: &mut Editor, new: Global, prepared: &Prepared, passing: &Passing) -> Inst {
    let region = &prepared.region;
    let restarted = settle_markers(edit, prepared);
    let location = call_location(edit, region.header);
    let block = edit.insert_block(BlockAt::Before(region.header), NewName::Text("codeRepl"));
    let end = At::EndOf(block);

    let (arguments, slots) = pass_arguments(edit, block, passing);
    for &slot in slots.iter().chain(&restarted) {
        start_lifetime(edit, end, slot);
    }
    let mut instruction = call(edit.module, new, &arguments);
    instruction.metadata.set(MetadataKind::DBG, location);
    if let Payload::Call(data) = &mut instruction.payload {
        data.attributes.params = passing.parameter_attributes(edit.module);
    }
    let call = edit.insert(end, NewName::Text("targetBlock"), instruction);
    let mut reloads = Vec::new();
    for (index, output) in passing.outputs() {
        let address = match passing.aggregate {
            Some(_) => passing.field(edit, end, arguments[0], index, "gep_reload_"),
            None => arguments[index],
        };
        let name = output.affixed(edit.module, "", ".reload");
        reloads.push(edit.insert(end, NewName::Text(&name), load(edit.module, output.ty, address)));
    }
    for &slot in &slots {
        end_lifetime(edit, end, slot);
    }
    let dispatch = dispatch(edit, call, new, &prepared.exits);
    edit.insert(end, NewName::Unnamed, dispatch);
    forget_variables(edit, region.blocks.iter().copied(), edit.start_of(block));

    for from in
        edit.predecessors(region.header).filter(|&from| !region.contains(from)).collect::<OrderedSet<_>>()
    {
        edit.replace_operand(edit.terminator(from), region.header, block);
    }
    for &exit in &prepared.exits {
        for from in edit.predecessors(exit).filter(|&from| region.contains(from)).collect::<OrderedSet<_>>() {
            rename_incoming(edit, exit, from, block);
        }
    }
    for (&output, &reload) in prepared.outputs.iter().zip(&reloads) {
        let outside = edit.mentions(output).iter().copied().filter(|&user| !region.holds(edit, user));
        for user in outside.collect::<Vec<_>>() {
            edit.replace_operand(user, output, reload);
        }
    }
    for &block in region.blocks.iter().rev() {
        edit.remove_block(block);
    }
    for slot in &prepared.slots {
        for inst in [slot.outside_start, slot.outside_end, Some(slot.alloca)].into_iter().flatten() {
            edit.remove(inst);
        }
    }
    call
}

/// Returns the slots that stay behind and whose lifetime began in the region, so that it can begin before the call.
/// Where that could wipe out a slot that is already in use, the slot loses all its markers and so is always alive.
fn settle_markers(edit: &mut Editor, Prepared { region, inputs, .. }: &Prepared) -> Vec<Value> {
    let f = edit.function();
    let starts = region.insts(&f).filter(|&inst| f.intrinsic(inst) == Some(Intrinsic::LifetimeStart));
    let slots = starts
        .map(|start| f[start].operands[0])
        .filter(|slot| inputs.contains(slot))
        .collect::<OrderedSet<_>>();
    let (in_use, restarted): (Vec<Value>, _) = slots
        .into_iter()
        .partition(|slot| slot.as_inst().is_some_and(|slot| is_alive_on_entry(f, region, slot)));
    let markers =
        in_use.iter().flat_map(|&slot| f.body.users(slot)).filter(|&user| f.is_lifetime_marker(user));
    for marker in markers.collect::<Vec<_>>() {
        edit.remove(marker);
    }
    restarted
}

/// Chooses the call's source location. In a function with debug information, a call to another such function must have
/// one.
fn call_location(edit: &mut Editor, header: Block) -> Option<Metadata> {
    let subprogram = subprogram_of(edit.module, edit.function().global)?;
    let first = edit.insts(header).find_map(|inst| edit[inst].metadata.get(MetadataKind::DBG));
    first.or_else(|| Some(artificial_location(edit.module, subprogram)))
}

/// Returns the call's arguments, and among them the outputs' slots.
fn pass_arguments(edit: &mut Editor, block: Block, passing: &Passing) -> (Vec<Value>, Vec<Value>) {
    let new_slot = |edit: &mut Editor, ty, name: &str| -> Value {
        let slot = alloca(edit.module, ty);
        edit.insert(edit.start_of(edit.entry()), NewName::Text(name), slot).into()
    };
    let Some(aggregate) = passing.aggregate else {
        let mut slots = Vec::new();
        for (_, output) in passing.outputs() {
            slots.push(new_slot(edit, output.ty, &output.affixed(edit.module, "", ".loc")));
        }
        return (passing.inputs().map(|(_, input)| input.value).chain(slots.clone()).collect(), slots);
    };
    let base = new_slot(edit, aggregate, "structArg");
    for (index, input) in passing.inputs() {
        let field = passing.field(edit, At::EndOf(block), base, index, "gep_");
        edit.insert(At::EndOf(block), NewName::Unnamed, store(edit.function(), input.value, field));
    }
    (vec![base], Vec::new())
}

fn dispatch(edit: &mut Editor, call: Inst, new: Global, exits: &[Block]) -> Instruction {
    match *exits {
        [] if edit.module.body_of(new).has_attr(Attr::NoReturn) => {
            Instruction::new(Opcode::Unreachable, Type::VOID, [])
        }
        // The new function can only unwind. LLVM writes a return that is never reached.
        [] => {
            let result = edit.function().signature().result;
            ret((result != Type::VOID).then(|| zero(edit.module, result)))
        }
        [exit] => Instruction::jump(exit),
        [first, second] => Instruction::branch(call.into(), first, second),
        [ref others @ .., last] => {
            let case = |(number, &exit)| Some((exit_code(edit.module, number, exits.len())?, exit));
            switch(call.into(), last, others.iter().enumerate().filter_map(case))
        }
    }
}
