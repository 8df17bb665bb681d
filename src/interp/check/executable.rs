//! Rules out the blocks that no input can reach, so that the check does not wait for them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{closure, may_unwind, postorder, unanimous};
use crate::ir::{Block, Datum, Function, Global, Inst, Opcode, Value, fold};

/// A stack slot with more accesses than this is not followed, so that the time stays linear.
const MAX_ACCESSES: usize = 32;

/// Returns the blocks that constant propagation cannot rule out, but for those that only lead to
/// `unreachable`.
pub fn executable_blocks(f: Function, throwers: &mut Throwers) -> FxHashSet<Block> {
    let order: Vec<Block> =
        postorder([f.entry()], |block| f.body.successors(block)).into_iter().rev().collect();
    let mut edges: FxHashSet<(Block, Block)> = FxHashSet::default();
    let mut live = FxHashSet::from_iter([f.entry()]);
    // An instruction that is absent has not been seen to run, and `None` is one that varies.
    let mut values: FxHashMap<Inst, Option<Datum>> = FxHashMap::default();
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &block in &order {
            if !live.contains(&block) {
                continue;
            }
            for inst in f.insts(block) {
                let known = |value: Value| match value {
                    Value::Inst(other) => values.get(&other).cloned().flatten(),
                    _ => f.datum(value).filter(Datum::is_defined),
                };
                let value = if f[inst].opcode == Opcode::Phi {
                    let taken = f[inst].incoming().filter(|&(_, from)| edges.contains(&(from, block)));
                    unanimous(taken.map(|(value, _)| known(value))).flatten()
                } else if let Some(stored) = stores_for(f, inst) {
                    let executed = stored.into_iter().filter(|store| values.contains_key(store));
                    unanimous(executed.map(|store| known(f[store].operands[0]))).flatten()
                } else {
                    fold(f, inst, known)
                };
                if f[inst].opcode.is_terminator() {
                    let condition = f[inst].operands.first().and_then(|&it| known(it)?.bits());
                    for target in targets(f, inst, condition, throwers) {
                        has_changed |= edges.insert((block, target));
                        live.insert(target);
                    }
                }
                let is_lowered = values.get(&inst).is_some_and(|old| *old != value);
                has_changed |= is_lowered && values[&inst].is_some();
                values.insert(inst, value.filter(|_| !is_lowered));
            }
        }
    }
    live.retain(|&block| {
        f.insts(block).any(|inst| !matches!(f[inst].opcode, Opcode::Phi | Opcode::Unreachable))
    });
    live
}

/// Returns the stores to the slot that `inst` loads, if that slot is only loaded and stored, as a variable of
/// unoptimized code is.
fn stores_for(f: Function, inst: Inst) -> Option<Vec<Inst>> {
    let slot = f[inst].address().filter(|_| f[inst].opcode == Opcode::Load)?;
    f.definition(slot).filter(|it| it.opcode == Opcode::Alloca)?;
    let mut stores = Vec::new();
    for (user, number) in f.users(slot).filter(|&user| !f.is_lifetime_marker(user)).zip(0..) {
        let accessed = f.accessed_value(user);
        let is_plain = matches!(f[user].opcode, Opcode::Load | Opcode::Store) && !f[user].is_volatile();
        if !is_plain || accessed == slot || f.type_of(accessed) != f[inst].ty || number == MAX_ACCESSES {
            return None;
        }
        if f[user].opcode == Opcode::Store {
            stores.push(user);
        }
    }
    Some(stores)
}

/// Returns where a terminator can go if its first operand is `condition`.
fn targets(f: Function, terminator: Inst, condition: Option<u128>, throwers: &mut Throwers) -> Vec<Block> {
    let all: Vec<Block> = f[terminator].blocks().collect();
    match (f[terminator].opcode, condition) {
        (Opcode::Br, Some(bit)) => vec![all[usize::from(bit == 0)]],
        (Opcode::Switch, Some(number)) => {
            let case = f[terminator].cases().find(|&(value, _)| f.int(value) == Some(number));
            vec![case.map_or(all[0], |(_, target)| target)]
        }
        (Opcode::Invoke, _) if !throwers.may_throw(f, terminator) => vec![all[0]],
        _ => all,
    }
}

/// Remembers for each function whether an exception could start in it or below it.
#[derive(Default)]
pub struct Throwers(FxHashMap<Global, bool>);

impl Throwers {
    fn may_throw(&mut self, f: Function, call: Inst) -> bool {
        let module = f.module;
        // This gives `None` for a call that cannot unwind, and `Some(None)` for one that can and whose callee
        // has no body.
        let callee_of = |f: Function, inst: Inst| {
            may_unwind(f, inst)
                .then(|| f.called_function(inst).filter(|&callee| module.function(callee).is_some()))
        };
        let Some(start) = callee_of(f, call) else { return false };
        let Some(callee) = start else { return true };
        *self.0.entry(callee).or_insert_with(|| {
            let callees = |function: Option<Global>| {
                let Some(f) = function.map(|it| module.body_of(it)) else { return Vec::new() };
                f.all_lines().into_iter().filter_map(|inst| callee_of(f, inst)).collect()
            };
            closure([start], callees).contains(&None)
        })
    }
}
