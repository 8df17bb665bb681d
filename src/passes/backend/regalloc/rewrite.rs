//! Moves live ranges into stack slots: those without a colour into spill slots, and in the end all into their registers.

use super::colouring::Colouring;
use super::ranges::{LiveRanges, Roles};
use crate::analysis::{OrderedMap, OrderedSet, fixed_layout, only};
use crate::edit::{load, located_at, split_named_edge, store};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{agree, counted, list, name, names};
use crate::passes::backend::slots::{add_slot, load_at, reload_at_each_use, store_at};
use crate::trace::{Explanation, Table};

/// The table of registers names this many ranges for each.
const MAX_NAMED: usize = 10;

/// The result of an `invoke` is stored at the start of its normal target, which must therefore be its own.
pub fn give_results_a_place(cx: &mut Context) {
    let mut made = Vec::new();
    for invoke in Vec::from_iter(cx.blocks().map(|block| cx.terminator(block)).filter(|&it| cx.is_used(it))) {
        let operand =
            cx[invoke].operands.iter().position(|it| it.as_block().is_some()).expect("an invoke has targets");
        if cx[invoke].blocks().take(1).any(|normal| cx.predecessors(normal).nth(1).is_some()) {
            made.push(split_named_edge(&mut cx.edit, invoke, operand, ""));
        }
    }
    if !made.is_empty() {
        cx.step("regalloc.split-edge", |f| {
            let text = format!(
                "The result of an invoke exists only on its normal edge. {} can store it there.",
                names(f, made.iter().copied())
            );
            Explanation::new("Make room for a result", text).focus(made.iter().copied())
        });
    }
}

pub fn spill(cx: &mut Context, ranges: &LiveRanges, colouring: &Colouring, roles: &mut Roles) {
    // Ranges that were coalesced share a slot, so that the copies between them still vanish.
    let mut slots: OrderedMap<usize, Inst> = OrderedMap::default();
    let mut loads = Vec::new();
    let spilled = colouring.uncoloured();
    for &node in &spilled {
        let value = ranges.nodes[node];
        let ty = ranges.type_of(cx.function(), node);
        let slot = *slots
            .entry(colouring.leader(node))
            .or_insert_with(|| add_slot(&mut cx.edit, ty, NewName::Text("spill")));
        loads.extend(move_to_slot(&mut cx.edit, ranges, node, slot));
        match value {
            Value::Arg(_) => roles.in_memory.insert(value),
            _ => roles.short.insert(value),
        };
    }
    roles.variables.retain(|&variable| variable.as_inst().is_some_and(|slot| cx.has_inst(slot)));
    remove_idle_copies(&mut cx.edit, slots.values().copied());
    for load in loads.into_iter().filter(|&load| cx.has_inst(load)) {
        let is_argument = cx.users(load).all(|user| cx.opcode(user).is_call());
        if is_argument {
            roles.in_memory.insert(load.into())
        } else {
            roles.short.insert(load.into())
        };
    }
    cx.step("regalloc.spill", |f| {
        let homes = spilled.iter().map(|&node| format!("{} in {}", name(f, ranges.nodes[node]), name(f, slots[&colouring.leader(node)])));
        let text = format!(
            "What has no register is kept in memory: {}. It is stored where it is assigned, and loaded before each use. \
             That leaves only short ranges of it, and the allocator starts again.",
            list(homes)
        );
        Explanation::new(format!("Spill {}", counted(spilled.len(), "range")), text)
    });
}

pub fn assign(cx: &mut Context, ranges: &LiveRanges, colouring: &Colouring) {
    let mut by_register: OrderedMap<usize, Vec<usize>> = OrderedMap::default();
    for node in 0..ranges.nodes.len() {
        by_register
            .entry(colouring.colour_of(node).expect("each range has a colour"))
            .or_default()
            .push(node);
    }
    let mut by_register = Vec::from_iter(by_register);
    by_register.order_by_key(|&(register, _)| register);
    let mut slots = Vec::new();
    for (register, nodes) in by_register.iter().rev() {
        let types: OrderedSet<Type> = nodes.iter().map(|&node| ranges.type_of(cx.function(), node)).collect();
        slots.push(add_register(&mut cx.edit, *register, &types));
    }
    for ((_, nodes), &slot) in by_register.iter().rev().zip(&slots) {
        for &node in nodes {
            move_to_slot(&mut cx.edit, ranges, node, slot);
        }
    }
    let vanished = remove_idle_copies(&mut cx.edit, slots.iter().copied());
    cx.step("regalloc.assign", |f| {
        let mut text = format!(
            "Each value is now written to its register, and read from there. That takes {}.",
            counted(slots.len(), "register")
        );
        if vanished > 0 {
            text += &format!(
                " {vanished} {} one register at both ends, and {} gone.",
                agree(vanished, "copy had", "copies had"),
                agree(vanished, "is", "are")
            );
        }
        let held = |nodes: &[usize]| match nodes.len() {
            ..=MAX_NAMED => {
                Vec::from_iter(nodes.iter().map(|&node| name(f, ranges.nodes[node]).to_string())).join(", ")
            }
            count => counted(count, "range"),
        };
        let row = |(register, nodes): &(usize, Vec<usize>)| [format!("r{register}"), held(nodes)];
        Explanation::new("Put the values in their registers", text).tabled(Table::new(
            "Registers",
            ["Register", "Holds"],
            by_register.iter().map(row),
        ))
    });
}

/// Adds a slot that is large and aligned enough for each of `types`.
fn add_register(edit: &mut Editor, register: usize, types: &OrderedSet<Type>) -> Inst {
    let layout = |&ty: &Type| fixed_layout(edit.function(), ty).expect("a range has a size");
    let largest = *types.iter().max_by_key(|ty| layout(ty).store_size()).expect("a register holds something");
    let strictest = types.iter().map(|ty| layout(ty).preferred_align).max().unwrap_or(1);
    let slot = add_slot(edit, largest, NewName::Text(&format!("r{register}")));
    edit.update(slot, |slot| slot.payload = Payload::Alloca { allocated: largest, align: strictest });
    slot
}

/// Keeps a range in `slot` from now on, and returns the loads that read it for an instruction.
fn move_to_slot(edit: &mut Editor, ranges: &LiveRanges, node: usize, slot: Inst) -> Vec<Inst> {
    let value = ranges.nodes[node];
    if let Some(variable) = value.as_inst().filter(|_| ranges.is_variable(node)) {
        return move_variable(edit, ranges, variable, slot);
    }
    let loads = reload_at_each_use(edit, value, slot);
    let at = match value.as_inst() {
        Some(invoke) if let Some(normal) = edit[invoke].blocks().next() => edit.after_phis(normal),
        Some(inst) => edit.after(inst),
        None => {
            let is_fixed_slot =
                |&inst: &Inst| edit.opcode(inst) == Opcode::Alloca && edit[inst].operands[0].is_const();
            At::Before(
                edit.insts(edit.entry()).find(|inst| !is_fixed_slot(inst)).expect("a block has a terminator"),
            )
        }
    };
    store_at(edit, at, value, slot);
    loads
}

fn move_variable(edit: &mut Editor, ranges: &LiveRanges, variable: Inst, slot: Inst) -> Vec<Inst> {
    // The accesses are made anew, since what the old ones promise about types and alignment does not hold for `slot`.
    let mut loads: OrderedMap<Inst, Inst> = OrderedMap::default();
    for access in Vec::from_iter(edit.users(variable)) {
        let ty = edit[access].ty;
        match edit.opcode(access) {
            Opcode::Load if ranges.reads.contains_key(&access) => {
                for user in OrderedSet::from_iter(edit.users(access)) {
                    let load =
                        *loads.entry(user).or_insert_with(|| load_at(edit, At::Before(user), ty, slot));
                    edit.replace_operand(user, access, load);
                }
            }
            Opcode::Load | Opcode::Store => {
                let fresh = match edit.opcode(access) {
                    Opcode::Load => load(edit.module, ty, slot.into()),
                    _ => store(edit.function(), edit[access].operands[0], slot.into()),
                };
                edit.update(access, |old| *old = located_at(fresh, old));
                continue;
            }
            _ => {}
        }
        edit.remove(access);
    }
    edit.remove(variable);
    loads.into_values().collect()
}

/// Removes each store to one of `slots` of what has just been loaded from it. Returns how many there were.
fn remove_idle_copies(edit: &mut Editor, slots: impl Iterator<Item = Inst>) -> usize {
    let mut count = 0;
    for store in
        Vec::from_iter(slots.flat_map(|slot| edit.users(slot)).filter(|&it| edit.opcode(it) == Opcode::Store))
    {
        let is_source = |&load: &Inst| {
            edit.opcode(load) == Opcode::Load
                && edit[store].operands[..] == [load.into(), edit[load].operands[0]]
                && only(edit.users(load)).is_some()
        };
        let mut earlier = std::iter::successors(edit.previous_line(store), |&line| edit.previous_line(line));
        if let Some(load) = earlier.find(|&line| !edit.opcode(line).is_debug_record()).filter(is_source) {
            edit.remove(store);
            edit.remove(load);
            count += 1;
        }
    }
    count
}
