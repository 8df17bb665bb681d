//! Finds the family of each basic induction variable i: the values that are `a × i + b` for invariant a and b.

use crate::analysis::{DomTree, Factor, Induction, Loop, OrderedMap, Polynomial, induction_variables};
use crate::ir::*;

/// A longer formula would cost more before the loop than it is likely to save.
const MAX_FACTORS: usize = 6;

#[derive(Clone, PartialEq)]
pub struct Triple {
    /// The basic variable, by its place in [`Families::basic`].
    pub basic: usize,
    pub factor: Polynomial,
    pub offset: Polynomial,
    /// A product or a shift went into it.
    pub is_costly: bool,
}

/// A derived variable that now has a phi of its own.
pub struct Reduced {
    pub triple: Triple,
    pub phi: Inst,
}

pub struct Families {
    pub basic: Vec<Induction>,
    /// Each value comes after its operands. A basic variable has the triple (i, 1, 0).
    pub triples: OrderedMap<Inst, Triple>,
}

enum Operand {
    Invariant(Polynomial),
    Member(Triple),
}

impl Families {
    pub fn of(f: Function, dom: &DomTree, the_loop: Loop) -> Self {
        let basic = induction_variables(f, the_loop);
        let mut triples = OrderedMap::default();
        for (number, counter) in basic.iter().enumerate() {
            let width = f.module.types.int_bits(f[counter.phi].ty).expect("a counter is an integer");
            let [offset, factor] = [0, 1].map(|bits| Polynomial::constant(bits, width));
            triples.insert(counter.phi, Triple { basic: number, factor, offset, is_costly: false });
        }
        let mut families = Self { basic, triples };
        let mut blocks = Vec::from_iter(the_loop.blocks().iter().copied());
        blocks.order_by_key(|&block| dom.place(block));
        for inst in blocks.into_iter().flat_map(|block| f.body.insts(block)) {
            let is_short =
                |it: &Triple| it.factor.factors().chain(it.offset.factors()).count() <= MAX_FACTORS;
            if let Some(triple) = families.derive(f, the_loop, inst).filter(is_short) {
                families.triples.insert(inst, triple);
            }
        }
        families
    }

    fn derive(&self, f: Function, the_loop: Loop, inst: Inst) -> Option<Triple> {
        use Operand::{Invariant, Member};
        let opcode = f.opcode(inst);
        if !matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl) {
            return None;
        }
        let width = f.module.types.int_bits(f[inst].ty).filter(|&width| width <= 64)?;
        let constant = |bits| Polynomial::constant(bits, width);
        let operand = |value: Value| match f.int(value) {
            Some(bits) => Some(Invariant(constant(bits))),
            None if the_loop.is_invariant(&f, value) => {
                Some(Invariant(Polynomial::factor(Factor::Value(value), width)))
            }
            None => self.triples.get(&value.as_inst()?).cloned().map(Member),
        };
        let mut right = operand(f[inst].operands[1])?;
        // A difference is a sum with the negated operand, and a shift is a product.
        match (opcode, &mut right) {
            (Opcode::Sub, Invariant(amount)) => *amount = constant(0).minus(amount),
            (Opcode::Sub, Member(triple)) => *triple = triple.times(&constant(u128::MAX)),
            (Opcode::Shl, _) => {
                right = Invariant(constant(1 << f.int(f[inst].operands[1]).filter(|&it| it < width.into())?));
            }
            _ => {}
        }
        let is_sum = matches!(opcode, Opcode::Add | Opcode::Sub);
        match (operand(f[inst].operands[0])?, right) {
            (Member(triple), Invariant(other)) | (Invariant(other), Member(triple)) => Some(match is_sum {
                true => Triple { offset: triple.offset.plus(&other), ..triple },
                false => Triple { is_costly: true, ..triple.times(&other) },
            }),
            (Member(left), Member(right)) if is_sum && left.basic == right.basic => Some(Triple {
                basic: left.basic,
                factor: left.factor.plus(&right.factor),
                offset: left.offset.plus(&right.offset),
                is_costly: left.is_costly || right.is_costly,
            }),
            _ => None,
        }
    }

    /// Lists the costly values that something outside the families needs, the last first. The others die with them.
    pub fn worth_reducing(&self, body: &Body) -> Vec<Inst> {
        let is_needed = |inst| body.users(inst).any(|user| !self.triples.contains_key(&user));
        let costly = self.triples.iter().rev().filter(|(_, triple)| triple.is_costly).map(|(&inst, _)| inst);
        costly.filter(|&inst| is_needed(inst)).collect()
    }
}

impl Triple {
    fn times(&self, other: &Polynomial) -> Self {
        Self { factor: self.factor.times(other), offset: self.offset.times(other), ..*self }
    }
}
