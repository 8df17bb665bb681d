//! Dead store elimination: removes a store whose value nothing can read.
//!
//! ```text
//! store 1, %p
//! %x = add %a, %b      →     %x = add %a, %b
//! store %x, %p               store %x, %p
//! ```
//!
//! A store is dead if on every path from it, the memory is overwritten or ceases to exist before anything may read it.

use std::iter::successors;

use crate::analysis::{
    Aliasing, OrderedSet, address_of, always_continues, derived_pointers, escapes, fixed_layout,
    returns_twice,
};
use crate::edit::remove_if_dead;
use crate::ir::*;
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{agree, list, name, spelt};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass::new(
    "dse",
    "Remove the stores that nothing can read, and those that change nothing.",
    Topic::Pointers,
    Run::Function(run),
);

/// This many instructions are looked at for one store.
const MAX_SEARCH: usize = 150;

/// The reasons for this many of a function's stores are given.
const MAX_REFUSALS: usize = 20;

/// Why a store stays.
enum Refusal {
    Ordered,
    MayBeRead(Inst),
    Outlives(Inst),
    AddressChanges(Inst),
    TooFar,
}

fn run(cx: &mut Context) {
    let insts: Vec<Inst> = cx.dom().reverse_postorder().iter().flat_map(|&block| cx.insts(block)).collect();
    let nothing = |why: &'static str| {
        move |f: Function| {
            Decision::new(
                Subject::Function,
                Verdict::LeftAlone,
                "dse.nothing",
                format!("{} {why}.", f.label()),
            )
        }
    };
    if insts.iter().any(|&inst| returns_twice(cx.function(), inst)) {
        return cx.decide(nothing("has a call that returns twice, so its graph does not show every path"));
    }
    let edits_before = cx.edit_count();
    for &inst in &insts {
        if cx.has_inst(inst) && cx.opcode(inst) == Opcode::Alloca {
            remove_if_never_read(cx, inst);
        }
    }
    let stores: Vec<Inst> =
        insts.into_iter().filter(|&it| cx.has_inst(it) && cx.opcode(it) == Opcode::Store).collect();
    if stores.is_empty() && cx.edit_count() == edits_before {
        cx.decide(nothing("has no store that can run"));
    }
    let mut refusals = 0;
    for store in stores {
        if remove_if_no_op(cx, store) {
            continue;
        }
        match find_ends(cx.function(), store) {
            Ok(ends) => remove_dead(cx, store, &ends),
            Err(refusal) if refusals < MAX_REFUSALS => {
                refusals += 1;
                cx.decide(|f| refusal.decision(f, store));
            }
            Err(_) => {}
        }
    }
}

fn remove_with_operands(edit: &mut Editor, inst: Inst) {
    edit.remove(inst);
    for operand in edit[inst].operands.clone() {
        remove_if_dead(edit, operand);
    }
}

/// Returns the address and the length operand of a `memset`, `memcpy` or `memmove` that is not volatile.
fn filled_by(f: Function, call: Inst) -> Option<(Value, Value)> {
    let (Intrinsic::MemSet | Intrinsic::MemCpy | Intrinsic::MemMove) = f.intrinsic(call)? else {
        return None;
    };
    let &[address, _, length, Value::Const(Constant::FALSE)] = f[call].arguments() else { return None };
    (f.opcode(call) == Opcode::Call).then_some((address, length))
}

fn remove_if_never_read(cx: &mut Context, slot: Inst) {
    let f = cx.function();
    if escapes(f, slot.into()) {
        return;
    }
    let pointers = derived_pointers(f, slot.into());
    let users: OrderedSet<Inst> = pointers.iter().flat_map(|&pointer| f.body.users(pointer)).collect();
    let only_writes = |&user: &Inst| match f.opcode(user) {
        Opcode::Store => f[user].plain_access().is_some(),
        _ => filled_by(f, user).is_some() && !pointers.contains(&f[user].operands[1]),
    };
    let (writes, others): (Vec<Inst>, Vec<Inst>) = users.into_iter().partition(only_writes);
    let is_harmless = |&user: &Inst| f.opcode(user) == Opcode::GetElementPtr || f.is_lifetime_marker(user);
    if writes.is_empty() || !others.iter().all(is_harmless) {
        return;
    }
    for &user in writes.iter().chain(&others) {
        if cx.has_inst(user) && cx[user].ty == Type::VOID {
            remove_with_operands(&mut cx.edit, user);
        }
    }
    cx.step("dse.never-read", |f| {
        let text = format!(
            "Nothing reads {}, and no other code has its address. So every write to it is dead.",
            name(f, slot)
        );
        Explanation::new("Remove a variable that is only written", text).focus([slot]).focus(writes)
    });
}

fn remove_if_no_op(cx: &mut Context, store: Inst) -> bool {
    let f = cx.function();
    let reads_the_same = |&load: &Inst| {
        f.opcode(load) == Opcode::Load
            && f[load].plain_access().is_some_and(|it| Some(it) == f[store].plain_access())
    };
    let Some(load) = f[store].operands[0].as_inst().filter(reads_the_same) else { return false };
    let aliasing = Aliasing::new(f);
    let earlier = successors(f.previous_line(store), |&line| f.previous_line(line));
    let mut earlier = earlier.filter(|&line| !f.opcode(line).is_debug_record()).take(MAX_SEARCH);
    if earlier.find(|&inst| inst == load || aliasing.may_clobber(inst, load)) != Some(load) {
        return false;
    }
    remove_with_operands(&mut cx.edit, store);
    cx.step("dse.no-op", |f| {
        let text = format!(
            "`{}` writes back what was just read from there, so it changes nothing.",
            spelt(f, store)
        );
        Explanation::new("Remove a store that changes nothing", text).focus([store, load])
    });
    true
}

/// Follows each path from `store`, and returns the instructions at which its value is lost unread.
fn find_ends(f: Function, store: Inst) -> Result<Vec<Inst>, Refusal> {
    let pointer = f[store].plain_access().ok_or(Refusal::Ordered)?;
    let address = address_of(f, pointer);
    let is_in_frame = f.definition(address.base).is_some_and(|it| it.opcode == Opcode::Alloca);
    // Once a loop computes this value anew, the same name stands for another address.
    let anchor = if address.offset.is_some() { address.base } else { pointer };
    let aliasing = Aliasing::new(f);
    let mut ends = Vec::new();
    let mut starts = OrderedSet::from_iter(f.next_line(store));
    let mut budget = MAX_SEARCH;
    let mut searched = 0;
    while let Some(&start) = starts.get_index(searched) {
        searched += 1;
        for inst in
            successors(Some(start), |&line| f.next_line(line)).filter(|&it| !f.opcode(it).is_debug_record())
        {
            budget = budget.checked_sub(1).ok_or(Refusal::TooFar)?;
            let is_marker = f.is_lifetime_marker(inst) && f[inst].arguments().first() == Some(&address.base);
            let leaves =
                f.opcode(inst) == Opcode::Ret && is_in_frame || f.opcode(inst) == Opcode::Unreachable;
            if !is_marker && aliasing.may_read(inst, store) {
                return Err(Refusal::MayBeRead(inst));
            } else if is_marker || leaves || overwrites(f, inst, store) {
                ends.push(inst);
                break;
            } else if !is_in_frame && !always_continues(f, inst) {
                return Err(Refusal::Outlives(inst));
            } else if anchor == inst.into() {
                return Err(Refusal::AddressChanges(inst));
            }
            if f.opcode(inst).is_terminator() {
                starts.extend(f[inst].blocks().filter_map(|block| f.lines(block).next()));
            }
        }
    }
    // If a store only meets itself again, it is in a loop that never ends, and is all that the loop has to show.
    if ends.iter().all(|&end| end == store) { Err(Refusal::TooFar) } else { Ok(ends) }
}

/// Tells whether `later` is sure to write every byte that `store` does.
fn overwrites(f: Function, later: Inst, store: Inst) -> bool {
    let written = |inst: Inst| match f.opcode(inst) {
        Opcode::Store => {
            Some((f[inst].plain_access()?, fixed_layout(f, f.type_of(f[inst].operands[0]))?.store_size()))
        }
        _ => {
            filled_by(f, inst).and_then(|(address, length)| Some((address, f.int(length)?.try_into().ok()?)))
        }
    };
    let covers = || {
        let ((outer, outer_size), (inner, inner_size)) = written(later).zip(written(store))?;
        let [outer_address, inner_address] = [outer, inner].map(|pointer| address_of(f, pointer));
        let distance = match outer_address.base == inner_address.base {
            _ if outer == inner => 0,
            true => u64::try_from(inner_address.offset?.checked_sub(outer_address.offset?)?).ok()?,
            false => return None,
        };
        Some(distance.checked_add(inner_size)? <= outer_size)
    };
    covers() == Some(true)
}

fn remove_dead(cx: &mut Context, store: Inst, ends: &[Inst]) {
    remove_with_operands(&mut cx.edit, store);
    cx.step("dse.remove", |f| {
        let end = |&end: &Inst| match f.opcode(end) {
            Opcode::Ret => "the function returns".into(),
            Opcode::Unreachable => "a path ends that cannot be taken".into(),
            _ if f.is_lifetime_marker(end) => "the variable's lifetime ends".into(),
            _ => format!("`{}` overwrites it", spelt(f, end)),
        };
        let fates: OrderedSet<String> = ends.iter().filter(|&&it| it != store).map(end).collect();
        let text = format!(
            "Nothing can read what `{}` writes. {}{}.",
            spelt(f, store),
            agree(fates.len(), "Before anything might, ", "On the paths from it, "),
            list(fates)
        );
        Explanation::new("Remove a dead store", text).focus([store]).focus(ends.iter().copied())
    });
}

impl Refusal {
    fn decision(self, f: Function, store: Inst) -> Decision {
        let (reason, blame, why) = match self {
            Self::Ordered => ("dse.volatile", None, "it is volatile or atomic".into()),
            Self::MayBeRead(reader) => {
                ("dse.may-be-read", Some(reader), format!("`{}` may read it", spelt(f, reader)))
            }
            Self::Outlives(exit) => (
                "dse.outlives",
                Some(exit),
                format!("control may leave the function at `{}`, and the memory lives on", spelt(f, exit)),
            ),
            Self::AddressChanges(address) => (
                "dse.address-changes",
                Some(address),
                format!("{} may be another address on the next iteration", name(f, address)),
            ),
            Self::TooFar => (
                "dse.too-far",
                None,
                format!("a search of up to {MAX_SEARCH} instructions does not show it to be dead"),
            ),
        };
        let text = format!("`{}` stays: {why}.", spelt(f, store));
        let decision = Decision {
            blame,
            ..Decision::new(Subject::Instruction(store), Verdict::LeftAlone, reason, text)
        };
        match self {
            Self::MayBeRead(reader) => with_alias_cause(decision, f, store, reader),
            _ => decision,
        }
    }
}
