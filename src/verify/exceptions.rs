//! Checks exception pads, and the edges that may lead to them.

use super::Check;
use crate::ir::*;
use crate::text::operand;

pub(super) fn check(function: Function, inst: Inst) -> Check {
    let instruction = &function[inst];
    let opcode = instruction.opcode;
    if opcode.is_exception_pad() || opcode == Opcode::Resume {
        require!(
            function.header().personality.is_some(),
            "a function with a `{}` needs a `personality`",
            opcode.keyword()
        );
    }
    if opcode.is_exception_pad() {
        let block = function.block_of(inst);
        require!(
            function.first_non_phi(block) == inst,
            "a `{}` must come first in its block, after the phis",
            opcode.keyword()
        );
        require!(block != function.entry(), "the entry block cannot be an exception pad");
    }
    check_operands(function, instruction)?;
    if opcode.is_terminator() {
        for (index, target) in instruction.blocks().enumerate() {
            check_edge(function, instruction, index, target)?;
        }
    }
    Ok(())
}

fn check_operands(function: Function, instruction: &Instruction) -> Check {
    let opcode = instruction.opcode;
    let parents: &[Opcode] = match opcode {
        Opcode::LandingPad => {
            let has_purpose = !instruction.operands.is_empty() || instruction.flags.contains(Flags::CLEANUP);
            require!(has_purpose, "a `landingpad` needs `cleanup`, a `catch` or a `filter`");
            return Ok(());
        }
        Opcode::CatchSwitch | Opcode::CleanupPad if instruction.operands[0].is_const() => &[],
        Opcode::CatchSwitch | Opcode::CleanupPad => &[Opcode::CatchPad, Opcode::CleanupPad],
        Opcode::CatchPad => &[Opcode::CatchSwitch],
        Opcode::CatchRet => &[Opcode::CatchPad],
        Opcode::CleanupRet => &[Opcode::CleanupPad],
        _ => return Ok(()),
    };
    let parent = instruction.operands[0];
    require!(
        parents.is_empty()
            || function.definition(parent).is_some_and(|parent| parents.contains(&parent.opcode)),
        "a `{}` belongs to a `{}`, and `{}` is not one",
        opcode.keyword(),
        parents[0].keyword(),
        operand(function, parent)
    );
    let has_handler =
        instruction.blocks().count() > usize::from(!instruction.flags.contains(Flags::UNWINDS_TO_CALLER));
    require!(opcode != Opcode::CatchSwitch || has_handler, "a `catchswitch` needs a handler");
    Ok(())
}

/// Checks the edge to the successor at `index`.
fn check_edge(function: Function, terminator: &Instruction, index: usize, target: Block) -> Check {
    let is_unwinding_switch = !terminator.flags.contains(Flags::UNWINDS_TO_CALLER);
    let pads: &[Opcode] = match (terminator.opcode, index) {
        (Opcode::Invoke, 1) => &[Opcode::LandingPad, Opcode::CleanupPad, Opcode::CatchSwitch],
        (Opcode::CleanupRet, _) => &[Opcode::CleanupPad, Opcode::CatchSwitch],
        (Opcode::CatchSwitch, 0) if is_unwinding_switch => &[Opcode::CleanupPad, Opcode::CatchSwitch],
        (Opcode::CatchSwitch, _) => &[Opcode::CatchPad],
        // A function without a personality has no pads, so its targets need no check.
        _ if function.header().personality.is_none() => return Ok(()),
        _ => &[],
    };
    let first = function[function.first_non_phi(target)].opcode;
    let name = operand(function, target);
    match pads {
        [] => require!(
            !first.is_exception_pad(),
            "`{name}` starts with a `{}`, so only unwinding can enter it",
            first.keyword()
        ),
        [usual, ..] => require!(
            pads.contains(&first),
            "this unwinds to `{name}`, which must start with a pad such as `{}`",
            usual.keyword()
        ),
    }
    Ok(())
}
