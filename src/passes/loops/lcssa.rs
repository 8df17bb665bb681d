//! Loop-closed SSA: a value leaves its loop only through a phi in an exit block. A pass that copies the
//! loop then need only extend those phis, and not hunt for uses all over the function.
//!
//! ```text
//! loop: %sum = add …           loop: %sum = add …
//! exit: ret %sum          →    exit: %sum.lcssa = phi [%sum, %loop]
//!                                    ret %sum.lcssa
//! ```

use crate::analysis::{Frontiers, Loop, OperandUse, OrderedMap, ReachingDefinitions, Source, uses_of};
use crate::edit::{SsaVariable, located_at};
use crate::ir::{Body, Inst, Instruction, NewName, Opcode, Type, Value};
use crate::pass::words::{agree, loop_place, name, names};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    preparation: Some(crate::pass::LOOP_PREPARATION),
    ..Pass::new(
        "lcssa",
        "Let values leave a loop only through phis in its exit blocks.",
        Topic::Loops,
        Run::Function(run),
    )
};

fn run(cx: &mut Context) {
    let loops = cx.loops();
    if loops.is_empty() {
        cx.decide(|f| crate::pass::no_loops(f, "lcssa.no-loops"));
    }
    for the_loop in loops.inner_first() {
        let header = the_loop.header();
        if !close_loop(cx, the_loop) {
            cx.decide(|f| {
                let has_tokens = the_loop.insts(&f).any(|inst| f[inst].ty == Type::TOKEN);
                let text = format!(
                    "No value of the loop at {} is used outside it, except by a phi in an exit block.{}",
                    loop_place(f, header),
                    if has_tokens { " Tokens do not count, since no phi can carry one." } else { "" }
                );
                Decision::new(Subject::Loop { header }, Verdict::LeftAlone, "lcssa.already-closed", text)
            });
        }
    }
}

/// Closes the loops around each of `values`, for a pass that has given only these new uses.
pub(super) fn close_values(cx: &mut Context, values: impl IntoIterator<Item = Value>) {
    let loops = cx.loops();
    let mut pending: Vec<Inst> = values.into_iter().filter_map(|value| value.as_inst()).collect();
    while let Some(inst) = pending.pop() {
        if cx.has_inst(inst)
            && let Some(home) = loops.innermost(cx.block_of(inst))
            && !outside_uses(cx, home, inst).is_empty()
        {
            pending.extend(close_value(cx, home, inst));
        }
    }
}

/// Puts `the_loop` into LCSSA form, and returns whether anything changed. Its inner loops must be closed already.
pub(super) fn close_loop(cx: &mut Context, the_loop: Loop) -> bool {
    let own_insts = the_loop.own_blocks().flat_map(|block| cx.insts(block));
    let mut pending: Vec<Inst> =
        own_insts.filter(|&inst| !outside_uses(cx, the_loop, inst).is_empty()).collect();
    let has_work = !pending.is_empty();
    let loops = cx.loops();
    while let Some(inst) = pending.pop() {
        let home = loops.innermost(cx.block_of(inst)).expect("only values in loops are pending");
        let phis = close_value(cx, home, inst);
        // An exit may lie in an unrelated loop, which the new phi must then leave properly too.
        let is_in_other_loop = |&phi: &Inst| {
            loops.innermost(cx.block_of(phi)).is_some_and(|other| !other.contains(the_loop.header()))
        };
        pending.extend(phis.into_iter().filter(is_in_other_loop));
    }
    has_work
}

fn outside_uses(body: &Body, the_loop: Loop, inst: Inst) -> Vec<OperandUse> {
    /// A phi with more operands is not searched here, since it may be asked about for each of them.
    const FEW_OPERANDS: usize = 16;
    let comes_from_outside = |(value, from)| value == Value::Inst(inst) && !the_loop.contains(from);
    let may_be_outside = |user| match body.opcode(user) {
        Opcode::Phi => {
            body[user].operands.len() > FEW_OPERANDS || body[user].incoming().any(comes_from_outside)
        }
        _ => !the_loop.contains(body.block_of(user)),
    };
    // A token cannot pass through a phi.
    if !body.users(inst).any(may_be_outside) || body[inst].ty == Type::TOKEN {
        return Vec::new();
    }
    let mut uses = uses_of(body, inst);
    uses.retain(|found| !the_loop.contains(found.block) && !body[found.user].opcode.is_debug_record());
    uses
}

/// Drops all lifetime markers of `slot` if one is outside the loop, since a marker must name its `alloca` itself and
/// never a phi. A slot without markers is always alive.
fn drop_lifetime_markers(cx: &mut Context, the_loop: Loop, slot: Inst) {
    let f = cx.function();
    let markers: Vec<Inst> = f.users(slot).filter(|&user| f.is_lifetime_marker(user)).collect();
    if markers.iter().all(|&marker| the_loop.contains(f.block_of(marker))) {
        return;
    }
    for &marker in &markers {
        cx.edit.remove(marker);
    }
    cx.step("lcssa.drop-markers", |f| {
        let text = format!(
            "{} is allocated in the loop at {} and has a lifetime marker outside it. A marker cannot name a phi, so the slot loses its markers and counts as always alive.", name(f, slot), loop_place(f, the_loop.header()));
        Explanation::new(format!("Drop the lifetime markers of {}", name(f, slot)), text).focus([slot]).focus(markers)
    });
}

/// Routes the outside uses of `inst` through phis, and returns those.
fn close_value(cx: &mut Context, the_loop: Loop, inst: Inst) -> Vec<Inst> {
    drop_lifetime_markers(cx, the_loop, inst);
    let dom = cx.dom();
    let (uses, dead_uses): (Vec<OperandUse>, Vec<OperandUse>) =
        outside_uses(cx, the_loop, inst).into_iter().partition(|found| dom.is_reachable(found.block));
    if uses.is_empty() && dead_uses.is_empty() {
        return Vec::new();
    }
    let poison = cx.edit.poison(cx[inst].ty);
    for found in dead_uses.iter() {
        cx.edit.set_operand(found.user, found.operand, poison);
    }

    // Think of a variable that each exit assigns, and put it into SSA form.
    // The result of an invoke exists only in its normal successor.
    let normal_successor =
        cx.successors(cx.block_of(inst)).next().filter(|_| cx[inst].opcode == Opcode::Invoke);
    let defined_in = normal_successor.unwrap_or(cx.block_of(inst));
    let exits = the_loop.exits(cx).into_iter().filter(|&exit| dom.dominates(defined_in, exit));
    let reads = uses_of(cx, inst).into_iter().map(|found| found.block);
    let frontiers = Frontiers::in_live_range(cx, &dom, reads, |block| the_loop.contains(block));
    let reaching = ReachingDefinitions::new(&dom, &frontiers, exits);
    let feeding = |source| match source {
        Source::DefinitionIn(block) | Source::PhiIn(block) => cx
            .predecessors(block)
            .filter(|&from| !the_loop.contains(from))
            .map(|from| reaching.at_end(from))
            .collect(),
        Source::Nowhere => Vec::new(),
    };
    let needed = crate::analysis::closure(uses.iter().map(|found| reaching.at_end(found.block)), feeding);

    let mut variable = SsaVariable::new(poison);
    let mut exit_phis = OrderedMap::default();
    for source in needed {
        match source {
            Source::DefinitionIn(exit) => {
                let phi = located_at(Instruction::phi(cx[inst].ty, []), &cx[inst]);
                let phi = cx.edit.insert(cx.start_of(exit), NewName::Suffixed(inst.into(), ".lcssa"), phi);
                variable.definitions.insert(exit, phi.into());
                exit_phis.insert(exit, phi);
            }
            Source::PhiIn(join) => variable.place_phi(&mut cx.edit, join, NewName::After(inst.into(), "")),
            Source::Nowhere => {}
        }
    }
    variable.fill_phis(&mut cx.edit, &dom, &reaching);
    for (&exit, &phi) in &exit_phis {
        for from in cx.predecessors(exit).collect::<Vec<_>>() {
            let value =
                if the_loop.contains(from) { inst.into() } else { variable.value_of(reaching.at_end(from)) };
            cx.edit.add_incoming(phi, value, from);
        }
    }
    for found in &uses {
        cx.edit.set_operand(found.user, found.operand, variable.value_of(reaching.at_end(found.block)));
    }
    let records = cx.mentions(inst).iter().copied().filter(|&user| cx[user].opcode.is_debug_record());
    for record in records.collect::<Vec<_>>() {
        let block = cx.block_of(record);
        if !the_loop.contains(block)
            && let Source::DefinitionIn(exit) = reaching.at_end(block)
            && let Some(&phi) = exit_phis.get(&exit)
        {
            cx.edit.replace_operand(record, inst, phi);
        }
    }

    let phis: Vec<Inst> = exit_phis.values().chain(variable.phis.values()).copied().collect();
    cx.step("lcssa.close-value", |f| {
        let value = name(f, inst);
        let header = loop_place(f, the_loop.header());
        let text = if phis.is_empty() {
            format!("Outside the loop at {header}, only unreachable code uses {value}. It gets poison instead.")
        } else {
            format!(
                "{value} is computed in the loop at {header} and used after it. It now leaves through the {} {}, so a pass that changes the loop need not look for other uses.",
                agree(phis.len(), "phi", "phis"),
                names(f, phis.iter().copied())
            )
        };
        Explanation::new(format!("Pass {value} out through a phi"), text).focus([inst]).focus(phis.iter().copied())
    });
    phis
}
