//! Constant propagation: each integer variable has no value yet (⊤), is one constant, or is not a constant (⊥).
//!
//! The transfer is monotone but not distributive, so the fixed point can know less than the meet over all paths.

use rustc_hash::FxHashMap;

use super::sets::{MAX_SET_BITS, TooLarge};
use super::solver::{Direction, Problem};
use super::variables::{VariableKind, Variables, declared_type};
use crate::analysis::OrderedSet;
use crate::ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constancy {
    Undefined,
    Constant(i64),
    Varies,
}

pub struct ConstantProblem<'a> {
    f: Function<'a>,
    /// These are the variables that hold an integer of at most 64 bits.
    pub variables: Variables,
}

impl Constancy {
    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Undefined, known) | (known, Self::Undefined) => known,
            _ if self == other => self,
            _ => Self::Varies,
        }
    }
}

impl<'a> ConstantProblem<'a> {
    pub fn new(f: Function<'a>, Variables { kind, all }: Variables) -> Result<Self, TooLarge> {
        let is_integer = |&variable: &Value| match kind {
            VariableKind::Slots => declared_type(f, variable).and_then(|ty| width(f, ty)).is_some(),
            VariableKind::Values => width(f, f.type_of(variable)).is_some(),
        };
        let all: OrderedSet<Value> = all.into_iter().filter(is_integer).collect();
        if f.blocks().count().saturating_mul(all.len()) > MAX_SET_BITS / (8 * size_of::<Constancy>()) {
            return Err(TooLarge);
        }
        Ok(Self { f, variables: Variables { kind, all } })
    }

    /// Gives what is known of an operand, from the variables and from the results of the block so far.
    fn operand(&self, value: Value, fact: &[Constancy], results: &FxHashMap<Value, Constancy>) -> Constancy {
        let variable =
            self.variables.number_of(value).filter(|_| self.variables.kind == VariableKind::Values);
        match (variable, self.f.signed_int(value)) {
            (Some(variable), _) => fact[variable],
            (_, Some(number)) => i64::try_from(number).map_or(Constancy::Varies, Constancy::Constant),
            _ => results.get(&value).copied().unwrap_or(Constancy::Varies),
        }
    }

    /// Gives the variable that `access` loads or stores, if it does so plainly and with the variable's own type.
    fn accessed(&self, access: Inst) -> Option<usize> {
        let f = self.f;
        let slot = f[access].plain_access()?;
        let has_its_type = declared_type(f, slot) == Some(f.type_of(f.accessed_value(access)));
        self.variables.number_of(slot).filter(|_| has_its_type)
    }

    fn evaluate(&self, inst: Inst, operand: impl Fn(Value) -> Constancy) -> Constancy {
        let f = self.f;
        let inputs = Vec::from_iter(f[inst].inputs().iter().map(|&input| operand(input)));
        let Some(result_width) = width(f, f[inst].ty).filter(|_| Operation::of(f, inst).is_some()) else {
            return Constancy::Varies;
        };
        if inputs.contains(&Constancy::Varies) {
            return Constancy::Varies;
        }
        if inputs.contains(&Constancy::Undefined) {
            return Constancy::Undefined;
        }
        let known = |value| match operand(value) {
            Constancy::Constant(number) => {
                Some(Datum::Bits(truncate(number as u128, width(f, f.type_of(value))?)))
            }
            _ => None,
        };
        let bits = fold(f, inst, known).and_then(|result| result.bits());
        bits.map_or(Constancy::Varies, |bits| Constancy::Constant(sign_extend(bits, result_width) as i64))
    }
}

fn width(f: Function, ty: Type) -> Option<u32> {
    f.module.types.int_bits(ty).filter(|&bits| bits <= i64::BITS)
}

impl Problem for ConstantProblem<'_> {
    type Fact = Vec<Constancy>;

    fn direction(&self) -> Direction {
        Direction::Forward
    }

    fn boundary(&self) -> Vec<Constancy> {
        let at_entry =
            |it: &Value| if it.as_arg().is_some() { Constancy::Varies } else { Constancy::Undefined };
        self.variables.all.iter().map(at_entry).collect()
    }

    fn start(&self) -> Vec<Constancy> {
        vec![Constancy::Undefined; self.variables.all.len()]
    }

    fn meet(&self, fact: &mut Vec<Constancy>, other: &Vec<Constancy>) {
        for (own, &other) in fact.iter_mut().zip(other) {
            *own = own.meet(other);
        }
    }

    fn transfer(&self, block: Block, fact: &Vec<Constancy>) -> Vec<Constancy> {
        let f = self.f;
        let mut fact = fact.clone();
        let mut results = FxHashMap::default();
        for inst in f.insts(block).filter(|&inst| f.opcode(inst) != Opcode::Phi) {
            let operand = |value| self.operand(value, &fact, &results);
            let result = match (f.opcode(inst), self.accessed(inst)) {
                (Opcode::Load, Some(variable)) => fact[variable],
                (Opcode::Store, Some(_)) => operand(f[inst].operands[0]),
                _ => self.evaluate(inst, operand),
            };
            results.insert(inst.into(), result);
            if let Some(assignment) = self.variables.assigned_by(f, inst) {
                fact[assignment.variable] = result;
            }
        }
        fact
    }

    /// The phis of `to` are assigned on the edge, all at once.
    fn cross_edge(&self, from: Block, to: Block, fact: &mut Vec<Constancy>) {
        let f = self.f;
        let assigned = |phi: Inst| {
            let value = self.operand(f[phi].incoming_from(from)?, fact, &FxHashMap::default());
            Some((self.variables.number_of(phi.into())?, value))
        };
        for (variable, value) in Vec::from_iter(f.phis(to).filter_map(assigned)) {
            fact[variable] = value;
        }
    }
}
