//! Builds the new function: its header, and the region's blocks between a root and one stub for each exit.

use super::passing::Passing;
use super::{ExtractionSettings, Prepared, attributes, exit_code, exit_code_type};
use crate::edit::{Arrival, Copies, Excerpt, ExcerptLine, Rehoming, load, ret, store};
use crate::ir::*;

pub(super) fn header(
    module: &mut Module,
    old: Global,
    prepared: &Prepared,
    passing: &Passing,
    settings: ExtractionSettings,
) -> GlobalData {
    let f = module.body_of(old);
    let first_block = module.symbols.text_of(f.name(prepared.region.header));
    let suffix = settings.suffix.unwrap_or(if first_block.is_empty() { "extracted" } else { &first_block });
    let name = [module.global_name(old), b".", suffix.as_bytes()].concat();
    let variadic = settings.takes_varargs && f.signature().variadic;
    let FunctionHeader { personality, gc, .. } = *f.header();

    let function = attributes::of_part(module, old, prepared);
    let attributes =
        AttrList { function, params: passing.parameter_attributes(module), ..AttrList::default() };
    let result = exit_code_type(module, prepared.exits.len());
    let params = passing.parameter_types(module);
    let signature = module.types.intern(TypeData::Function(Signature { result, params, variadic }));
    let kind =
        GlobalKind::Function(FunctionHeader { attributes, personality, gc, ..FunctionHeader::default() });
    GlobalData {
        linkage: Linkage::Internal,
        dso_local: true,
        address_space: module[old].address_space,
        ..GlobalData::new(module.unique_global_name(&name), signature, kind)
    }
}

/// Fills the new function, without changing the old one yet. Returns what the old function's values have become, and
/// the stubs.
pub(super) fn fill(
    module: &mut Module,
    old: Global,
    new: Global,
    prepared: &Prepared,
    passing: &Passing,
    mut rehoming: Option<Rehoming>,
) -> (Copies, Vec<Block>) {
    let (mut excerpt, mut prologue) = lift(module.body_of(old), prepared);
    let exit_names: Vec<Name> = prepared.exits.iter().map(|&exit| module.body_of(old).name(exit)).collect();
    for instruction in excerpt.instructions().chain(prologue.iter_mut().map(|line| &mut line.instruction)) {
        match &mut rehoming {
            Some(rehoming) => rehoming.apply(module, instruction),
            None => instruction.metadata.set(MetadataKind::DBG, None),
        }
    }
    if rehoming.is_none() {
        excerpt.drop_debug_records();
    }
    let first_location = excerpt.instructions().find_map(|instruction| {
        instruction.metadata.get(MetadataKind::DBG).filter(|_| !instruction.opcode.is_debug_record())
    });

    let edit = &mut module.edit(new);
    let mut moved = Copies::default();
    let parameters = add_parameters(edit, passing);
    let root = edit.insert_block(BlockAt::End, NewName::Text("newFuncRoot"));
    for line in prologue {
        line.place(edit, At::EndOf(root), Arrival::Moved, &mut moved);
    }
    for (index, input) in passing.inputs() {
        let value = if passing.aggregate.is_some() {
            let field = passing.field(edit, At::EndOf(root), parameters[0], index, "gep_");
            let name = input.affixed(edit.module, "loadgep_", "");
            edit.insert(At::EndOf(root), NewName::Text(&name), load(edit.module, input.ty, field)).into()
        } else {
            parameters[index]
        };
        moved.insert(input.value, value);
    }
    let stubs = add_stubs(edit, &exit_names);
    for (&exit, &stub) in prepared.exits.iter().zip(&stubs) {
        moved.insert(exit, stub);
    }
    // The header's phis name the header itself as a stand-in for the root: see `lift`.
    let from_outside = entries_from_outside(&mut excerpt, prepared);
    excerpt.place(edit, edit.after_block(root), Arrival::Moved, &mut moved);
    for (phi, operand) in from_outside {
        edit.set_operand(moved.inst(phi), operand, root);
    }
    let mut jump = Instruction::jump(moved.block(prepared.region.header));
    jump.metadata.set(MetadataKind::DBG, first_location);
    edit.insert(At::EndOf(root), NewName::Unnamed, jump);

    for (index, output) in passing.outputs() {
        let value = moved.value(output.value);
        let at = insertion_point_after(edit, value.as_inst().expect("an output is an instruction"));
        let address = match passing.aggregate {
            Some(_) => passing.field(edit, at, parameters[0], index, "gep_"),
            None => parameters[index],
        };
        edit.insert(at, NewName::Unnamed, store(edit.function(), value, address));
    }
    (moved, stubs)
}

/// Copies out the region in the order of the text, and the lines for the root: the slots that move in and their
/// markers.
fn lift(f: Function, Prepared { region, slots, last_block, .. }: &Prepared) -> (Excerpt, Vec<ExcerptLine>) {
    let blocks = f.blocks_near(region.header, region.blocks.len(), |block| region.contains(block));
    let mut excerpt = Excerpt::of(&f, blocks);
    let moves = |slot: Value| slots.iter().any(|moving| slot == moving.alloca.into());
    for block in &mut excerpt.blocks {
        block.lines.retain(|line| !f.is_lifetime_marker(line.inst) || moves(line.instruction.operands[0]));
        if Some(block.block) == *last_block {
            let before_terminator = block.lines.len() - 1;
            let ends = slots.iter().filter_map(|slot| Some(ExcerptLine::of(&f, slot.outside_end?)));
            block.lines.splice(before_terminator..before_terminator, ends);
        }
    }
    let allocas = slots.iter().rev().map(|slot| slot.alloca);
    let starts = slots.iter().rev().filter_map(|slot| slot.outside_start);
    (excerpt, allocas.chain(starts).map(|inst| ExcerptLine::of(&f, inst)).collect())
}

/// Finds the operands of the header's phis that name a block outside. That block may be an exit too, and
/// must not become its stub here, so they name the header until the caller points them at the root.
fn entries_from_outside(excerpt: &mut Excerpt, Prepared { region, .. }: &Prepared) -> Vec<(Inst, usize)> {
    let mut found = Vec::new();
    let lines = excerpt.blocks.iter_mut().flat_map(|block| &mut block.lines);
    for phi in lines.filter(|line| line.instruction.opcode == Opcode::Phi) {
        for (index, operand) in phi.instruction.operands.iter_mut().enumerate() {
            if operand.as_block().is_some_and(|from| !region.contains(from)) {
                *operand = region.header.into();
                found.push((phi.inst, index));
            }
        }
    }
    found
}

fn add_parameters(edit: &mut Editor, passing: &Passing) -> Vec<Value> {
    let types = edit.function().signature().params.clone();
    let mut parameters = Vec::new();
    for (index, ty) in types.into_iter().enumerate() {
        let passed = passing.values[index];
        let pointer_name = passed.affixed(edit.module, "", ".out");
        let name = match passing.aggregate {
            Some(_) => NewName::Unnamed,
            None if index < passing.input_count => NewName::Kept(passed.name),
            None => NewName::Text(&pointer_name),
        };
        parameters.push(edit.add_arg(ty, name, Lineage::New).into());
    }
    parameters
}

fn add_stubs(edit: &mut Editor, exits: &[Name]) -> Vec<Block> {
    let mut stubs = Vec::new();
    for (number, &exit) in exits.iter().enumerate() {
        let name = format!("{}.exitStub", edit.module.symbols.text_of(exit));
        let stub = edit.insert_block(BlockAt::End, NewName::Text(&name));
        let code = exit_code(edit.module, number, exits.len());
        edit.insert(At::EndOf(stub), NewName::Unnamed, ret(code));
        stubs.push(stub);
    }
    stubs
}

/// Returns the first insertion point where the result of `inst` is available. An invoke has its result only on its
/// normal edge, whose target may be a stub.
fn insertion_point_after(body: &Body, inst: Inst) -> At {
    match body[inst].opcode {
        Opcode::Invoke => body.after_phis(body[inst].blocks().next().expect("an invoke has two targets")),
        Opcode::Phi => body.after_phis(body.block_of(inst)),
        _ => body.after(inst),
    }
}
