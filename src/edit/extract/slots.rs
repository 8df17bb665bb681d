//! Finds which stack slots can move into the new function, and what becomes of the lifetime markers of those that stay.
//! A marker must name an alloca, so none can go into the new function alone.

use super::Region;
use crate::analysis::{
    OrderedMap, OrderedSet, address_of, closure, escapes, has_side_effects, only, returns_twice,
};
use crate::ir::*;

/// A slot that only the region uses.
#[derive(Clone, Copy, Debug)]
pub struct MovingSlot {
    pub alloca: Inst,
    /// Its markers, where they lie outside the region and so move in with it.
    pub(super) outside_start: Option<Inst>,
    pub(super) outside_end: Option<Inst>,
}

pub(super) fn moving_slots(f: Function, region: &Region, has_one_exit: bool) -> Vec<MovingSlot> {
    let holds = |inst| region.holds(&f, inst);
    let moving = |alloca| {
        let markers = private_markers(f, alloca, &holds)?;
        let [outside_start, outside_end] = markers.map(|marker| Some(marker).filter(|&it| !holds(it)));
        let slot = MovingSlot { alloca, outside_start, outside_end };
        ((outside_end.is_none() || has_one_exit) && !outlives_a_call(f, region, slot, markers))
            .then_some(slot)
    };
    // A slot that can move is made in the region or used there. As in LLVM, an unused one of the entry moves too.
    let inputs = region.inputs(&f).into_iter().filter_map(Value::as_inst);
    let nearby = region.insts(&f).chain(inputs).chain(f.body.insts(f.entry()));
    let movable: OrderedMap<Inst, MovingSlot> = nearby.filter_map(|it| Some((it, moving(it)?))).collect();
    let insts = || f.blocks().flat_map(|block| f.body.insts(block));
    // A `longjmp` may leave the region and lead back to it, on a path that the graph does not show.
    if movable.is_empty() || insts().any(|inst| returns_twice(f, inst)) {
        return Vec::new();
    }
    insts().filter_map(|inst| movable.get(&inst).copied()).collect()
}

/// Tells whether `inst` is a slot that only the instructions which `holds` accepts can reach.
pub fn could_move_into(f: Function, inst: Inst, holds: &impl Fn(Inst) -> bool) -> bool {
    private_markers(f, inst, holds).is_some()
}

/// Returns the one lifetime start and the one end of a slot that only the region can reach.
fn private_markers(f: Function, alloca: Inst, holds: &impl Fn(Inst) -> bool) -> Option<[Inst; 2]> {
    let is_fixed_slot = f.opcode(alloca) == Opcode::Alloca && f[alloca].operands[0].is_const();
    if !is_fixed_slot || !f.users(alloca).all(|user| holds(user) || f.is_lifetime_marker(user)) {
        return None;
    }
    let own = [
        only(markers(f, alloca, Intrinsic::LifetimeStart))?,
        only(markers(f, alloca, Intrinsic::LifetimeEnd))?,
    ];
    let is_private = f.users(alloca).all(|user| own.contains(&user) || holds(user));
    (is_private && (own.into_iter().all(holds) || !is_touched_outside(f, alloca, holds))).then_some(own)
}

fn markers(f: Function, alloca: Inst, kind: Intrinsic) -> impl Iterator<Item = Inst> {
    f.body.users(alloca).filter(move |&user| f.intrinsic(user) == Some(kind))
}

/// Tells whether code outside the region might reach the slot through a pointer that has escaped.
fn is_touched_outside(f: Function, alloca: Inst, holds: &impl Fn(Inst) -> bool) -> bool {
    let may_touch = |inst: Inst| match f[inst].address() {
        Some(address) if matches!(f[inst].opcode, Opcode::Load | Opcode::Store) => {
            let target = address_of(f, address);
            let is_slot = f.definition(target.base).is_some_and(|base| base.opcode == Opcode::Alloca);
            let is_other_slot = is_slot && target.offset.is_some() && target.base != alloca.into();
            !(address.is_const() || is_other_slot)
        }
        _ if matches!(f[inst].opcode, Opcode::Ret | Opcode::Unreachable) => false,
        _ => !f.is_lifetime_marker(inst) && (f.intrinsic(inst).is_some() || has_side_effects(f, inst)),
    };
    f.blocks().flat_map(|block| f.body.insts(block)).filter(|&inst| !holds(inst)).any(may_touch)
}

/// Tells whether the slot's contents may matter after the region is left: to the region's next run, or to code that has
/// its address. In the new function they would be lost. LLVM does not ask this.
fn outlives_a_call(f: Function, region: &Region, slot: MovingSlot, markers: [Inst; 2]) -> bool {
    let alive = reached(f, [f.after(markers[0])], |inst| markers.contains(&inst));
    let leaving = region.blocks.iter().filter(|&&block| alive.contains(&f.terminator(block)));
    let exits = leaving.flat_map(|&block| f.body.successors(block)).filter(|&to| !region.contains(to));
    let afterwards = reached(f, exits.map(|exit| f.start_of(exit)), |inst| markers.contains(&inst));
    let is_derived = |&user: &Inst| f.module.types.is_pointer(f[user].ty) && f[user].opcode != Opcode::Load;
    let pointers = closure([slot.alloca], |pointer| f.body.users(pointer).filter(is_derived));
    let is_use =
        |inst: Inst| f[inst].operands.iter().any(|it| it.as_inst().is_some_and(|it| pointers.contains(&it)));
    let has_escaped = escapes(f, slot.alloca.into());
    afterwards.iter().any(|&inst| is_use(inst) || has_escaped && region.holds(&f, inst))
        || has_escaped
            && !afterwards.is_empty()
            && is_touched_outside(f, slot.alloca, &|inst| region.holds(&f, inst))
}

/// Tells whether starting the lifetime of `alloca` just before the region, in place of the region's own markers, could
/// wipe out contents that matter.
pub(super) fn is_alive_on_entry(f: Function, region: &Region, alloca: Inst) -> bool {
    let is_own_marker = |inst| f.is_lifetime_marker(inst) && f[inst].operands[0] == alloca.into();
    let starts = markers(f, alloca, Intrinsic::LifetimeStart).map(|start| f.after(start));
    let alive = reached(f, starts, is_own_marker);
    let entering = f.predecessors(region.header).filter(|&from| !region.contains(from));
    let needs_contents = |&inst: &Inst| {
        !f.is_lifetime_marker(inst) && (f[inst].opcode.is_call() || f[inst].address().is_some())
    };
    entering.into_iter().any(|from| alive.contains(&f.terminator(from)))
        && reached(f, [f.start_of(region.header)], is_own_marker).iter().any(needs_contents)
}

/// Lists the instructions that can run from `starts` on, up to any that `stops` accepts.
fn reached(
    f: Function,
    starts: impl IntoIterator<Item = At>,
    stops: impl Fn(Inst) -> bool,
) -> OrderedSet<Inst> {
    let passable = |at: At| match at {
        At::Before(inst) if !stops(inst) => Some(inst),
        _ => None,
    };
    closure(starts.into_iter().filter_map(passable), |inst| {
        let targets = f[inst].blocks().filter(|_| f[inst].opcode.is_terminator()).map(|to| f.start_of(to));
        targets.chain([f.after(inst)]).filter_map(passable).collect::<Vec<_>>()
    })
}
