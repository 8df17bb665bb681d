//! Checks the control-flow graph: terminators, the entry, phis and branch weights.

use smallvec::SmallVec;

use super::{Check, Violation};
use crate::ir::*;
use crate::text::operand;

pub(super) fn check_blocks(function: Function) -> Result<(), Violation> {
    for block in function.blocks() {
        if function.lines(block).next().is_none() {
            return Err(Violation::at(function, block, "this block is empty: it needs a terminator".into()));
        }
        let mut follows_phis_only = true;
        for line in function.lines(block) {
            check_position(function, line, follows_phis_only)
                .map_err(|message| Violation::at(function, line, message))?;
            follows_phis_only &= function.opcode(line) == Opcode::Phi;
        }
    }
    Ok(())
}

fn check_position(function: Function, line: Inst, follows_phis_only: bool) -> Check {
    let instruction = &function[line];
    let is_last = function.next_line(line).is_none();
    require!(
        is_last || !instruction.opcode.is_terminator(),
        "a terminator must be the last instruction of its block"
    );
    require!(!is_last || instruction.opcode.is_terminator(), "this block ends without a terminator");
    let is_phi = instruction.opcode == Opcode::Phi;
    require!(
        !is_phi || follows_phis_only,
        "phis must stand at the top of their block, before all other instructions"
    );
    let entry = Value::Block(function.entry());
    for &value in instruction.operands.iter().filter(|operand| operand.is_local()) {
        let is_in_function = match value {
            Value::Inst(inst) => function.has_inst(inst) && function.has_block(function.block_of(inst)),
            Value::Block(block) => function.has_block(block),
            _ => true,
        };
        require!(is_in_function, "`{}` has been removed from the function", operand(function, value));
        require!(
            is_phi || value != entry,
            "nothing may branch to the entry block `{}`; give the function a new first block that jumps to it",
            operand(function, value)
        );
    }
    Ok(())
}

pub(super) fn check_phis(function: Function, block: Block) -> Result<(), Violation> {
    if function.phis(block).next().is_none() {
        return Ok(());
    }
    let mut edges: SmallVec<[Block; 8]> = function.predecessors(block).collect();
    edges.sort_unstable();
    for phi in function.phis(block) {
        check_entries(function, phi, &edges).map_err(|message| Violation::at(function, phi, message))?;
    }
    Ok(())
}

/// Checks that `phi` has one entry for each edge. `edges` are the block's predecessors, sorted, one for each
/// edge.
fn check_entries(function: Function, phi: Inst, edges: &[Block]) -> Check {
    let name = |value: Value| operand(function, value);
    let mut entries: SmallVec<[(Block, Value); 8]> =
        function[phi].incoming().map(|(value, from)| (from, value)).collect();
    require!(entries.len() * 2 == function[phi].operands.len(), "each entry of a phi is a value and a block");
    entries.sort_unstable();
    for &[(from, first), (other, second)] in entries.array_windows() {
        require!(
            from != other || first == second,
            "this phi has two values for `{}`: `{}` and `{}`",
            name(from.into()),
            name(first),
            name(second)
        );
    }
    let sources = || entries.iter().map(|&(from, _)| from);
    if sources().eq(edges.iter().copied()) {
        return Ok(());
    }
    let here = name(function.block_of(phi).into());
    if let Some(non_predecessor) = sources().find(|from| edges.binary_search(from).is_err()) {
        return Err(format!(
            "this phi has an entry for `{}`, which does not branch to `{here}`",
            name(non_predecessor.into())
        ));
    }
    // Both lists are sorted, so where they first differ, the smaller block occurs more often in one of them.
    let mut sources = sources();
    let mut mismatch = None;
    for &edge in edges {
        let from = sources.next();
        if from != Some(edge) {
            mismatch = Some(from.map_or(edge, |from| from.min(edge)));
            break;
        }
    }
    let Some(mismatch) = mismatch.or(sources.next()) else { return Ok(()) };
    let wanted = edges.iter().filter(|&&edge| edge == mismatch).count();
    let given = entries.iter().filter(|&&(from, _)| from == mismatch).count();
    let mismatch = name(mismatch.into());
    require!(given > 0, "this phi has no entry for `{mismatch}`, which branches to `{here}`");
    Err(format!(
        "a phi has one entry for each edge: from `{mismatch}` that makes {wanted}, but this has {given}"
    ))
}

pub(super) fn check_weights(function: Function, instruction: &Instruction, profile: Metadata) -> Check {
    let module = function.module;
    let text = |item: &Option<Metadata>| module.metadata_string((*item)?);
    let weights = match module.metadata.items(profile) {
        [kind, origin, weights @ ..] if text(kind) == Some(b"branch_weights") && text(origin).is_some() => {
            weights
        }
        [kind, weights @ ..] if text(kind) == Some(b"branch_weights") => weights,
        _ => return Ok(()),
    };
    let wanted = match instruction.opcode {
        Opcode::Invoke if weights.len() == 1 => 1,
        Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::Invoke | Opcode::CallBr => {
            instruction.blocks().count()
        }
        Opcode::Select => 2,
        Opcode::Call => 1,
        other => return Err(format!("a `{}` cannot have branch weights", other.keyword())),
    };
    require!(
        weights.len() == wanted,
        "this needs {wanted} branch weights, but its `!prof` has {}",
        weights.len()
    );
    let is_number = |weight: &Option<Metadata>| match weight.map(|weight| &module.metadata[weight]) {
        Some(&MetadataData::Const(weight)) => module.constants.int(weight).is_some(),
        _ => false,
    };
    require!(weights.iter().all(is_number), "a branch weight is an integer, as in `i32 10`");
    Ok(())
}
