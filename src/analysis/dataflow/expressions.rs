//! Finds a function's expressions, such as `a + b`, and what each block does to them.
//!
//! Before `mem2reg`, two instructions compute one expression if they do the same to the same variables. After it, they
//! must have the same operands, and only an operand's own definition kills the expression.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::sets::{BitSet, MAX_SET_BITS, TooLarge};
use super::variables::{VariableKind, Variables, declared_type};
use crate::analysis::{Expression, OrderedMap, reverse_postorder};
use crate::ir::*;

/// An expression over the source's variables has at most this many operands in all.
const MAX_LEAVES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// A variable or a constant.
    Leaf(Value),
    /// An expression, by its place in the table.
    Inner(usize),
}

pub struct Computed {
    /// The operands, in the order in which the first computation has them.
    pub operands: Vec<Term>,
    /// The variables, at any depth, whose assignment kills the expression.
    pub leaves: Vec<Value>,
    pub computations: Vec<Inst>,
}

pub struct Expressions {
    table: OrderedMap<Expression<Term>, Computed>,
    /// The places in the table of the expressions that are facts. A place in this list is a number in a set.
    facts: Vec<usize>,
    pub local: SecondaryMap<Block, LocalSets>,
}

#[derive(Clone)]
pub struct LocalSets {
    /// The block computes these before it assigns any of their operands.
    pub upward_exposed: BitSet,
    /// The block computes these, and assigns none of their operands afterwards.
    pub downward_exposed: BitSet,
    /// The block assigns an operand of these.
    pub killed: BitSet,
}

impl Expressions {
    /// Those that `is_wanted` accepts become facts. The others can still be parts of a fact.
    pub fn new(
        f: Function,
        variables: &Variables,
        is_wanted: impl Fn(&Computed) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut table = OrderedMap::default();
        for block in reverse_postorder(&f) {
            collect(f, variables, block, &mut table);
        }
        let facts = Vec::from_iter((0..table.len()).filter(|&place| is_wanted(&table[place])));
        if f.blocks().count().saturating_mul(facts.len()) > MAX_SET_BITS {
            return Err(TooLarge);
        }
        let empty = BitSet::with_capacity(facts.len());
        let nothing =
            LocalSets { upward_exposed: empty.clone(), downward_exposed: empty.clone(), killed: empty };
        let mut expressions = Self { table, facts, local: SecondaryMap::with_default(nothing) };
        expressions.find_local_sets(f, variables);
        Ok(expressions)
    }

    pub fn facts(&self) -> impl ExactSizeIterator<Item = &Computed> {
        self.facts.iter().map(|&place| &self.table[place])
    }

    pub fn inner(&self, place: usize) -> &Computed {
        &self.table[place]
    }

    fn find_local_sets(&mut self, f: Function, variables: &Variables) {
        let mut number_of: FxHashMap<Inst, usize> = FxHashMap::default();
        let mut readers: FxHashMap<Value, Vec<usize>> = FxHashMap::default();
        for (number, fact) in self.facts().enumerate() {
            number_of.extend(fact.computations.iter().map(|&inst| (inst, number)));
            for &leaf in &fact.leaves {
                readers.entry(leaf).or_default().push(number);
            }
        }
        for block in f.blocks() {
            let sets = &mut self.local[block];
            for inst in f.insts(block) {
                if let Some(&number) = number_of.get(&inst) {
                    sets.downward_exposed.insert(number);
                    if !sets.killed.contains(number) {
                        sets.upward_exposed.insert(number);
                    }
                }
                let assigned = match variables.kind {
                    VariableKind::Slots => {
                        variables.assigned_by(f, inst).map(|it| variables.all[it.variable])
                    }
                    VariableKind::Values => Some(inst.into()),
                };
                for &number in assigned.and_then(|leaf| readers.get(&leaf)).into_iter().flatten() {
                    sets.killed.insert(number);
                    sets.downward_exposed.remove(number);
                }
            }
        }
    }
}

/// Enters the computations of `block` into the table.
fn collect(
    f: Function,
    variables: &Variables,
    block: Block,
    table: &mut OrderedMap<Expression<Term>, Computed>,
) {
    // For each result, what it is in terms of variables, and when the first of those was loaded.
    let mut terms: FxHashMap<Value, (Term, usize)> = FxHashMap::default();
    let mut last_assigned: FxHashMap<Value, usize> = FxHashMap::default();
    for (time, inst) in f.insts(block).enumerate() {
        let opcode = f.opcode(inst);
        let variable = f[inst].address().filter(|&address| variables.number_of(address).is_some());
        if let Some(slot) = variable.filter(|_| variables.kind == VariableKind::Slots) {
            if opcode == Opcode::Store {
                last_assigned.insert(slot, time);
            } else if f[inst].plain_access().is_some() && declared_type(f, slot) == Some(f[inst].ty) {
                terms.insert(inst.into(), (Term::Leaf(slot), time));
            }
        }
        if !opcode.is_binary() && !opcode.is_cast() && opcode != Opcode::GetElementPtr {
            continue;
        }
        let term_of = |value: Value| match variables.kind {
            VariableKind::Slots if !value.is_const() => terms.get(&value).copied(),
            _ => Some((Term::Leaf(value), time)),
        };
        let Some(operands) = f[inst].operands.iter().map(|&it| term_of(it)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let leaves_of = |&(term, _): &(Term, usize)| match term {
            Term::Leaf(value) => vec![value],
            Term::Inner(place) => table[place].leaves.clone(),
        };
        let leaves = Vec::from_iter(operands.iter().flat_map(leaves_of));
        let loaded_at = operands.iter().map(|&(_, time)| time).min().unwrap_or(time);
        // After `x++`, the value that was loaded is no longer that of `x`.
        let is_stale = leaves.iter().any(|leaf| last_assigned.get(leaf) > Some(&loaded_at));
        let key = Expression::of(f, inst, |value| term_of(value).expect("each operand has a term").0);
        let Some(key) = key.filter(|_| !is_stale && leaves.len() <= MAX_LEAVES) else { continue };
        let entry = table.entry(key);
        terms.insert(inst.into(), (Term::Inner(entry.index()), loaded_at));
        let operands = operands.into_iter().map(|(term, _)| term).collect();
        entry.or_insert(Computed { operands, leaves, computations: Vec::new() }).computations.push(inst);
    }
}
