//! Tells the registers and the spill slots of an allocated function from its other memory.

use crate::ir::{Function, Inst, Opcode};
use crate::scene::Provenance;

pub enum AllocatedSlot {
    Register,
    Spill,
}

/// Gives the kind of the slot that `inst` makes or accesses, if a pass has added that slot and named it so.
pub fn allocated_slot(f: Function, inst: Inst, provenance: &Provenance) -> Option<AllocatedSlot> {
    let slot = f[inst].address().map_or(Some(inst), |address| address.as_inst())?;
    if f.opcode(slot) != Opcode::Alloca || provenance.lines_of_local(f.identity(slot)?.id).is_some() {
        return None;
    }
    match f.module.symbols.text_of(f.name(slot)).trim_end_matches(|last: char| last.is_ascii_digit()) {
        "r" => Some(AllocatedSlot::Register),
        "spill" if slot != inst => Some(AllocatedSlot::Spill),
        _ => None,
    }
}
