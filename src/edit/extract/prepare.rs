//! Reshapes a region until one call can stand for it: it has no return inside and one entering edge, and gives each phi
//! of an exit one value. Only then are its inputs and outputs known.

use super::slots::{MovingSlot, moving_slots};
use super::{ExtractionSettings, Region};
use crate::analysis::{OrderedSet, only};
use crate::edit::{SplitSettings, split_block, split_predecessors};
use crate::ir::*;

/// A region that is ready to be extracted.
pub struct Prepared {
    pub region: Region,
    pub exits: Vec<Block>,
    pub inputs: Vec<Value>,
    pub outputs: Vec<Inst>,
    pub slots: Vec<MovingSlot>,
    /// Where the lifetimes of the slots that outlived the region will end.
    pub(super) last_block: Option<Block>,
}

/// One change that a region needed.
#[derive(Clone, Copy, Debug)]
pub enum Reshaping {
    /// The `ret` of a block stays behind, in this new one.
    SplitReturn { rest: Block },
    /// The edges from outside meet in the old header, which stays behind.
    SplitEntry { old: Block, new: Block },
    /// The region's edges to `exit` meet in a block of its own.
    SplitExit { exit: Block, new: Block },
    /// The region is entered under other conditions than those that its assumptions were made for.
    DropAssumptions { count: usize },
}

/// Reshapes `region`, which must have no obstacle. `tell` is called after each change, when the function is a program
/// again.
pub fn prepare(
    edit: &mut Editor,
    mut region: Region,
    settings: ExtractionSettings,
    mut tell: impl FnMut(Function, Reshaping),
) -> Prepared {
    for block in region.blocks.clone() {
        let terminator = edit.terminator(block);
        if edit[terminator].opcode == Opcode::Ret {
            let rest = split_block(edit, terminator, NewName::Suffixed(block.into(), ".ret"));
            tell(edit.function(), Reshaping::SplitReturn { rest });
        }
    }
    if let Some(change) = split_entry(edit, &mut region) {
        tell(edit.function(), change);
    }
    let exits: Vec<Block> = region.exits(edit).into_iter().collect();
    for &exit in &exits {
        let has_phi = edit.phis(exit).next().is_some();
        if has_phi && edit.predecessors(exit).filter(|&from| region.contains(from)).nth(1).is_some() {
            let new = split_exit(edit, &mut region, exit);
            tell(edit.function(), Reshaping::SplitExit { exit, new });
        }
    }
    let is_assumption = |&inst: &Inst| edit.function().intrinsic(inst) == Some(Intrinsic::Assume);
    let assumptions: Vec<Inst> = region.insts(edit).filter(is_assumption).collect();
    if !assumptions.is_empty() {
        for &assumption in assumptions.iter() {
            edit.remove(assumption);
        }
        tell(edit.function(), Reshaping::DropAssumptions { count: assumptions.len() });
    }

    let slots = if settings.keeps_slots {
        Vec::new()
    } else {
        moving_slots(edit.function(), &region, exits.len() == 1)
    };
    let last_block = slots.iter().any(|slot| slot.outside_end.is_some()).then(|| {
        // A lifetime may end only where the region is sure to be left. LLVM also ends it in a loop's latch.
        let leaving: OrderedSet<Block> =
            edit.predecessors(exits[0]).filter(|&from| region.contains(from)).collect();
        only(leaving).filter(|&block| edit.successors(block).all(|to| to == exits[0])).unwrap_or_else(|| {
            let new = split_exit(edit, &mut region, exits[0]);
            tell(edit.function(), Reshaping::SplitExit { exit: exits[0], new });
            new
        })
    });
    let stays = |input: &Value| slots.iter().all(|slot| *input != slot.alloca.into());
    let inputs = region.inputs(edit).into_iter().filter(stays).collect();
    Prepared { inputs, outputs: region.outputs(edit), region, exits, slots, last_block }
}

/// Splits the header if it has phis and several outside predecessors, since the call can bring only one value for each
/// phi. The function's entry block is split too, since it must stay behind.
fn split_entry(edit: &mut Editor, region: &mut Region) -> Option<Reshaping> {
    let old = region.header;
    let phis: Vec<Inst> = edit.phis(old).collect();
    let has_several_entries = edit.predecessors(old).filter(|&from| !region.contains(from)).nth(1).is_some();
    if old != edit.entry() && (phis.is_empty() || !has_several_entries) {
        return None;
    }
    let new = split_block(edit, edit.first_non_phi(old), NewName::Suffixed(old.into(), ".split"));
    region.blocks.shift_remove(&old);
    region.blocks.insert(new);
    region.header = new;

    let latches: OrderedSet<Block> = edit.predecessors(old).filter(|&from| region.contains(from)).collect();
    for &latch in &latches {
        edit.replace_operand(edit.terminator(latch), old, new);
    }
    for phi in phis.into_iter().filter(|_| !latches.is_empty()) {
        let name = NewName::Suffixed(phi.into(), ".ce");
        let inner = edit.insert(edit.start_of(new), name, Instruction::phi(edit[phi].ty, []));
        edit.replace_all_uses(phi.into(), inner.into());
        edit.add_incoming(inner, phi.into(), old);
        for (value, from) in
            edit[phi].incoming().filter(|(_, from)| latches.contains(from)).collect::<Vec<_>>()
        {
            edit.add_incoming(inner, value, from);
        }
        edit.retain_incoming(phi, |from| !latches.contains(&from));
    }
    Some(Reshaping::SplitEntry { old, new })
}

fn split_exit(edit: &mut Editor, region: &mut Region, exit: Block) -> Block {
    let leaving = edit.predecessors(exit).filter(|&from| region.contains(from)).collect();
    let settings = SplitSettings { block_suffix: ".split", phi_suffix: ".ce", keeps_every_phi: true };
    let new = split_predecessors(edit, exit, &leaving, settings);
    region.blocks.insert(new);
    new
}
