//! An operand as the simplification rules see it: a value of the function, which may be known to be a constant.

use super::unanimous;
use crate::ir::*;

/// An operand, and its value if that is known.
#[derive(Clone)]
pub struct Operand {
    pub value: Value,
    pub datum: Option<Datum>,
}

impl Operand {
    pub fn of(f: Function, value: Value) -> Self {
        Self { value, datum: f.datum(value) }
    }

    /// Returns the scalar, or what every lane is.
    fn lane(&self) -> Option<&Datum> {
        unanimous(self.datum.as_ref()?.members())
    }

    pub fn bits(&self) -> Option<u128> {
        self.lane()?.bits()
    }

    pub fn is_poison(&self) -> bool {
        self.lane() == Some(&Datum::Poison)
    }

    pub fn is_undef(&self) -> bool {
        matches!(self.lane(), Some(Datum::Undef { .. }))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.datum, &other.datum) {
            (None, None) => self.value == other.value,
            _ => self.bits().is_some_and(|bits| other.bits() == Some(bits)),
        }
    }

    /// Returns the instruction that computes it, unless it is known to be a constant.
    pub fn inst(&self) -> Option<Inst> {
        self.value.as_inst().filter(|_| self.datum.is_none())
    }

    /// Returns the instruction that computes it, if it has this opcode.
    pub fn made_by<'a>(&self, f: Function<'a>, opcode: Opcode) -> Option<&'a Instruction> {
        Some(&f.body[self.inst()?]).filter(|it| it.opcode == opcode)
    }
}

/// Returns the width of an integer of at most 128 bits, or of each lane of a vector of them.
pub fn lane_width(f: Function, ty: Type) -> Option<u32> {
    f.module.types.int_bits(f.module.types.scalar(ty)).filter(|&width| width <= u128::BITS)
}
