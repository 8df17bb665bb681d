//! The constant folder defines what each operation without side effects computes.
//!
//! An instruction is decoded into an [`Operation`], which is then applied to [`Datum`]s. Neither step
//! changes the module, so the passes, the inline cost and the interpreter share these semantics. The
//! interpreter calls [`Operation::apply`]. Whatever changes the program calls [`Operation::fold`], which claims less.

mod casts;
mod constants;
mod datum;
mod decode;
mod double_double;
pub mod elementary;
mod floats;
mod integers;
mod intrinsics;
mod operation;
mod replacement;
mod scalar;
mod undef;

pub use casts::Regrouping;
pub use datum::*;
pub use floats::{Math, Precision};
pub use operation::Operation;
pub use scalar::Scalar;

use super::{Function, Inst, Instruction, Value};

/// Folds `inst`, given what is `known` of its operands. Returns `None` if that does not settle its result.
pub fn fold(f: Function, inst: Inst, mut known: impl FnMut(Value) -> Option<Datum>) -> Option<Datum> {
    let operation = Operation::of(f, inst)?;
    let operands: Vec<Datum> = f[inst].inputs().iter().map(|&value| known(value)).collect::<Option<_>>()?;
    operation.fold(f, inst, &operands)
}

impl Function<'_> {
    /// Returns the value of a constant that holds no global's address, and is the same on every target.
    pub fn datum(self, value: Value) -> Option<Datum> {
        Datum::of_folded_constant(self.module, value.as_const()?)
    }
}

impl Instruction {
    /// Returns the operands that an [`Operation`] is applied to: of a call, only the arguments.
    pub fn inputs(&self) -> &[Value] {
        if self.opcode.is_call() { self.arguments() } else { &self.operands }
    }
}
