//! Chooses the source locations of instructions that are made, merged or moved.

use std::iter::successors;

use super::{artificial_location, node, subprogram_of, with_metadata_of};
use crate::analysis::{Loop, closure, loop_options};
use crate::ir::*;

/// Gives `instruction` the source location of `model`.
pub fn located_at(instruction: Instruction, model: &Instruction) -> Instruction {
    with_metadata_of(instruction, model, &[MetadataKind::DBG])
}

/// Gives `instruction`, which will be inserted at `at`, the source location of the instruction that follows there.
pub fn located_by_next(body: &Body, instruction: Instruction, at: At) -> Instruction {
    let At::Before(line) = at else { return instruction };
    let mut rest = successors(Some(line), |&line| body.next_line(line));
    match rest.find(|&line| !body[line].opcode.is_debug_record()) {
        Some(next) => located_at(instruction, &body[next]),
        None => instruction,
    }
}

/// Returns line 0 in the scope of `location`, which tells a debugger that code belongs to no one line.
pub fn without_line(module: &mut Module, location: Metadata) -> Metadata {
    let kept = |name| (name, module.field(location, name).cloned());
    let fields = [("line", Some(FieldValue::Int(0))), kept("scope"), kept("inlinedAt")];
    node(module, "DILocation", false, &fields)
}

/// Takes the location from an instruction that now runs under other conditions, so that a debugger does not show a line
/// that the program has not reached. A call needs a scope in order to be inlined, and gets that of the whole function.
pub fn drop_location(edit: &mut Editor, inst: Inst) {
    let needs_scope = edit[inst].opcode.is_call() && edit[inst].metadata.has(MetadataKind::DBG);
    let scope = subprogram_of(edit.module, edit.function().global).filter(|_| needs_scope);
    let location = scope.map(|scope| artificial_location(edit.module, scope));
    edit.set_metadata(inst, MetadataKind::DBG, location);
}

/// Returns the location of one instruction that stands for all of `originals`. It says only what is true of each.
pub fn merged_location(edit: &mut Editor, originals: &[Inst]) -> Option<Metadata> {
    let locations = originals.iter().map(|&inst| edit[inst].metadata.get(MetadataKind::DBG));
    let locations: Vec<Metadata> = locations.collect::<Option<_>>()?;
    let (&first, others) = locations.split_first()?;
    others.iter().try_fold(first, |merged, &other| merge_two(edit.module, merged, other))
}

fn merge_two(module: &mut Module, first: Metadata, second: Metadata) -> Option<Metadata> {
    let chain = |start, field| closure([start], |link| module.node_field(link, field));
    // From the outside in, inlined code is compared by its calls for as long as it comes from the same one.
    let [first_calls, second_calls] = [first, second].map(|it| chain(it, "inlinedAt").into_iter().rev());
    let Some((first, second)) = first_calls.zip(second_calls).find(|(one, other)| one != other) else {
        return Some(first);
    };
    let second_scopes = chain(second, "scope");
    let scope = chain(first, "scope").into_iter().find(|scope| second_scopes.contains(scope))?;
    let line = module.int_field(first, "line").filter(|&line| module.int_field(second, "line") == Some(line));
    let fields = [
        ("line", Some(FieldValue::Int(line.unwrap_or(0)))),
        ("scope", Some(FieldValue::Node(scope))),
        ("inlinedAt", module.field(first, "inlinedAt").cloned()),
    ];
    Some(node(module, "DILocation", false, &fields))
}

/// Returns where the loop starts in the source, if its `!llvm.loop` says so.
pub fn start_location(f: Function, the_loop: Loop) -> Option<Metadata> {
    loop_options(f, the_loop).iter().flatten().copied().find(|&item| f.module.is_node_of(item, "DILocation"))
}
