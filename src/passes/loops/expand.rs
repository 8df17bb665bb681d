//! Turns polynomials into instructions in front of a loop.

use crate::analysis::{DomTree, Factor, LastIteration, OrderedMap, Polynomial, is_well_defined};
use crate::edit::{call_intrinsic, wrapped_integer};
use crate::ir::*;

pub(super) struct Expander<'a> {
    dom: &'a DomTree,
    preheader: Block,
    /// What stands for each value. One that may be undef or poison is frozen, since a formula may use it twice, or use
    /// it where the loop would not have.
    operands: OrderedMap<Value, Value>,
    pub made: Vec<Inst>,
}

impl<'a> Expander<'a> {
    pub fn new(dom: &'a DomTree, preheader: Block) -> Self {
        Self { dom, preheader, operands: OrderedMap::default(), made: Vec::new() }
    }

    /// Computes what can only be computed by instructions, and returns the number of the last iteration.
    pub fn last_iteration(&mut self, edit: &mut Editor, last: &LastIteration, width: u32) -> Polynomial {
        use IntPredicate::*;
        let (first, step, stays_while, bound) = match *last {
            LastIteration::Constant(number) => return Polynomial::constant(number, width),
            LastIteration::Counted { ref first, step, stays_while, ref bound } => {
                (first, step, stays_while, bound)
            }
        };
        let end = match stays_while {
            Slt => self.extreme(edit, "smax", [bound, first]),
            Ult => self.extreme(edit, "umax", [bound, first]),
            Sgt => self.extreme(edit, "smin", [bound, first]),
            Ugt => self.extreme(edit, "umin", [bound, first]),
            _ => bound.clone(),
        };
        let mut count = if step > 0 { end.minus(first) } else { first.minus(&end) };
        if step.abs() > 1 {
            // This rounds the quotient up without an overflow.
            let rest = self.extreme(edit, "umin", [&count, &Polynomial::constant(1, count.width)]);
            let dividend = self.value(edit, &count.minus(&rest));
            let divisor = self.value(edit, &Polynomial::constant(step.unsigned_abs(), count.width));
            let quotient = self.binary(edit, Opcode::UDiv, [dividend, divisor]);
            count = Polynomial::factor(Factor::Value(quotient), count.width).plus(&rest);
        }
        if width == count.width {
            return count;
        }
        let opcode = if width > count.width { Opcode::ZExt } else { Opcode::Trunc };
        let count = self.value(edit, &count);
        let ty = edit.module.types.intern(TypeData::Int { bits: width });
        Polynomial::factor(Factor::Value(self.insert(edit, Instruction::new(opcode, ty, [count]))), width)
    }

    fn extreme(&mut self, edit: &mut Editor, intrinsic: &str, operands: [&Polynomial; 2]) -> Polynomial {
        let values = operands.map(|operand| self.value(edit, operand));
        let call = call_intrinsic(edit, intrinsic, edit.function().type_of(values[0]), &values);
        Polynomial::factor(Factor::Value(self.insert(edit, call)), operands[0].width)
    }

    /// Computes a polynomial that does not hold the iteration.
    pub fn value(&mut self, edit: &mut Editor, polynomial: &Polynomial) -> Value {
        let ty = edit.module.types.intern(TypeData::Int { bits: polynomial.width });
        let mut terms = Vec::from_iter(polynomial.terms());
        terms.order_by_key(|&(product, coefficient)| (product.is_empty(), coefficient == -1));
        let mut sum = None;
        for (product, coefficient) in terms {
            let is_subtracted = coefficient == -1 && sum.is_some() && !product.is_empty();
            let mut factors = Vec::new();
            for &factor in product {
                let Factor::Value(value) = factor else { unreachable!("the iteration has been replaced") };
                factors.push(self.operand(edit, value));
            }
            if product.is_empty() || coefficient != 1 && !is_subtracted {
                factors.push(wrapped_integer(edit.module, ty, coefficient as u128));
            }
            let mut term = factors[0];
            for &factor in &factors[1..] {
                term = self.binary(edit, Opcode::Mul, [term, factor]);
            }
            let opcode = if is_subtracted { Opcode::Sub } else { Opcode::Add };
            sum = Some(sum.map_or(term, |sum| self.binary(edit, opcode, [sum, term])));
        }
        sum.unwrap_or_else(|| wrapped_integer(edit.module, ty, 0))
    }

    fn operand(&mut self, edit: &mut Editor, value: Value) -> Value {
        if let Some(&known) = self.operands.get(&value) {
            return known;
        }
        if is_well_defined(edit.function(), self.dom, value, Some(self.preheader)) {
            return value;
        }
        let frozen =
            self.insert(edit, Instruction::new(Opcode::Freeze, edit.function().type_of(value), [value]));
        self.operands.insert(value, frozen);
        frozen
    }

    fn binary(&mut self, edit: &mut Editor, opcode: Opcode, operands: [Value; 2]) -> Value {
        self.insert(edit, Instruction::new(opcode, edit.function().type_of(operands[0]), operands))
    }

    fn insert(&mut self, edit: &mut Editor, instruction: Instruction) -> Value {
        let inst = edit.insert(edit.before_terminator(self.preheader), NewName::Unnamed, instruction);
        self.operands.insert(inst.into(), inst.into());
        self.made.push(inst);
        inst.into()
    }
}
