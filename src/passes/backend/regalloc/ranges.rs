//! Finds what needs a register: the SSA values, and the variables that are assigned in several places.
//!
//! A variable is a stack slot. A store to it is a copy, and a load from it is only an operand of the load's users.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::dataflow::{
    Port, TooLarge, VariableKind, Variables, declared_type, is_simple_variable, live_variables, solve,
};
use crate::analysis::{OrderedSet, fixed_layout};
use crate::ir::*;

/// What the rounds of the allocator remember.
pub struct Roles {
    pub variables: OrderedSet<Value>,
    /// These values only carry something to or from a spill slot, so spilling them would gain nothing.
    pub short: FxHashSet<Value>,
    /// These are arguments that are passed in memory, to this function or by it.
    pub in_memory: FxHashSet<Value>,
}

pub struct LiveRanges {
    /// A range's place here is its node in the graph. Those that may be live between blocks come first.
    pub nodes: OrderedSet<Value>,
    pub global_count: usize,
    pub variable_count: usize,
    /// These loads are operands, and each has its variable's node.
    pub reads: FxHashMap<Inst, usize>,
}

impl Roles {
    pub fn new(f: Function) -> Result<Self, TooLarge> {
        let slots = Variables::new(f, VariableKind::Slots);
        let live = solve(&f, &live_variables(f, &slots)?);
        // One that may be read before it is assigned stays in memory, or it would show another range's value.
        let is_fit = |&(number, &slot): &(usize, &Value)| {
            slot.as_inst().is_some_and(|slot| f.block_of(slot) == f.entry() && is_simple_variable(f, slot))
                && declared_type(f, slot).is_some_and(|ty| fits_a_register(f, ty))
                && f.users(slot).any(|user| !f.is_lifetime_marker(user))
                && !live.at(f.entry(), Port::In).contains(number)
        };
        let variables = slots.all.iter().enumerate().filter(is_fit).map(|(_, &slot)| slot).collect();
        Ok(Self { variables, short: FxHashSet::default(), in_memory: FxHashSet::default() })
    }
}

fn fits_a_register(f: Function, ty: Type) -> bool {
    !matches!(f.module.types[ty], TypeData::X86Amx | TypeData::Target { .. }) && fixed_layout(f, ty).is_some()
}

/// A slot's address is a constant of the frame, and nothing may come between a forced tail call and its return.
fn needs_a_register(f: Function, value: Value) -> bool {
    let is_exempt = match value {
        Value::Inst(inst) => {
            let is_last_call = |inst: Inst| {
                f[inst].as_call().is_some_and(|call| call.tail == Some(TailKind::MustTail))
                    || f.intrinsic(inst) == Some(Intrinsic::Deoptimize)
            };
            let is_its_cast =
                f.opcode(inst) == Opcode::BitCast && f[inst].operands[0].as_inst().is_some_and(is_last_call);
            f.opcode(inst) == Opcode::Alloca || is_last_call(inst) || is_its_cast
        }
        Value::Arg(arg) => f.module.attributes.has(f.arg_attrs(arg), Attr::SwiftError),
        _ => true,
    };
    !is_exempt && f.is_used(value) && fits_a_register(f, f.type_of(value))
}

impl LiveRanges {
    pub fn new(f: Function, roles: &Roles) -> Self {
        let reads = operand_loads(f, &roles.variables);
        let insts = f.blocks().flat_map(|block| f.body.insts(block)).filter(|inst| !reads.contains_key(inst));
        let values = f.args().map(Value::Arg).chain(insts.map(Value::Inst));
        let values = values.filter(|value| needs_a_register(f, *value) && !roles.in_memory.contains(value));
        let crossing = Variables::new(f, VariableKind::Values).all;
        let (global, local): (Vec<Value>, Vec<Value>) = values.partition(|value| crossing.contains(value));
        let variable_count = roles.variables.len();
        let global_count = variable_count + global.len();
        let nodes = roles.variables.iter().copied().chain(global).chain(local).collect();
        Self { nodes, global_count, variable_count, reads }
    }

    pub fn is_variable(&self, node: usize) -> bool {
        node < self.variable_count
    }

    pub fn type_of(&self, f: Function, node: usize) -> Type {
        let declared = declared_type(f, self.nodes[node]).filter(|_| self.is_variable(node));
        declared.unwrap_or_else(|| f.type_of(self.nodes[node]))
    }

    /// Gives the range that an operand reads. A variable's own address is none.
    fn read_as(&self, operand: Value) -> Option<usize> {
        let read = operand.as_inst().and_then(|load| self.reads.get(&load)).copied();
        read.or_else(|| self.nodes.get_index_of(&operand).filter(|&node| !self.is_variable(node)))
    }

    fn variable_at(&self, f: Function, access: Inst) -> Option<usize> {
        self.nodes.get_index_of(&f[access].address()?).filter(|&node| self.is_variable(node))
    }

    pub fn used_by(&self, f: Function, inst: Inst) -> OrderedSet<usize> {
        match f.opcode(inst) {
            _ if self.reads.contains_key(&inst) => OrderedSet::default(),
            Opcode::Load if let Some(variable) = self.variable_at(f, inst) => {
                OrderedSet::from_iter([variable])
            }
            _ => f[inst].operands.iter().filter_map(|&operand| self.read_as(operand)).collect(),
        }
    }

    pub fn defined_by(&self, f: Function, inst: Inst) -> Option<usize> {
        match f.opcode(inst) {
            Opcode::Store => self.variable_at(f, inst),
            Opcode::Alloca => None,
            _ => self.nodes.get_index_of(&Value::Inst(inst)),
        }
    }

    /// Gives the range that `inst` copies, if it is a copy.
    pub fn copied_by(&self, f: Function, inst: Inst) -> Option<usize> {
        let variable = self.variable_at(f, inst)?;
        if f.opcode(inst) == Opcode::Store { self.read_as(f[inst].operands[0]) } else { Some(variable) }
    }

    /// Counts the registers that `inst` needs at once, however much is spilled.
    pub fn demand(&self, f: Function, inst: Inst) -> usize {
        let takes_memory = f.opcode(inst).is_call() || f.opcode(inst) == Opcode::Phi;
        let operands = if takes_memory { 0 } else { self.used_by(f, inst).len() };
        operands.max(usize::from(self.defined_by(f, inst).is_some()))
    }
}

/// Finds the loads of variables whose users all come in the same block, before the variable is assigned again.
fn operand_loads(f: Function, variables: &OrderedSet<Value>) -> FxHashMap<Inst, usize> {
    let mut reads = FxHashMap::default();
    for block in f.blocks() {
        // The walk goes backwards, so a smaller distance from the end is later.
        let mut distances: FxHashMap<Inst, usize> = FxHashMap::default();
        let mut next_store: FxHashMap<usize, usize> = FxHashMap::default();
        let insts = Vec::from_iter(f.insts(block).filter(|&inst| f.opcode(inst) != Opcode::Phi));
        for (distance, inst) in insts.into_iter().rev().enumerate() {
            if let Some(variable) = f[inst].address().and_then(|address| variables.get_index_of(&address)) {
                let is_in_time =
                    |user| distances.get(&user).is_some_and(|it| Some(it) >= next_store.get(&variable));
                if f.opcode(inst) == Opcode::Store {
                    next_store.insert(variable, distance);
                } else if f.users(inst).all(is_in_time) {
                    reads.insert(inst, variable);
                }
            }
            distances.insert(inst, distance);
        }
    }
    reads
}
