//! Evaluates a constant, which may be an expression, to a [`Datum`].

use super::{Datum, Operation};
use crate::ir::{Constant, ConstantData, ConstantKind, Module, Type};

impl Datum {
    /// Evaluates `constant` for the interpreter. `other` is asked for what only a running program knows:
    /// addresses, and arithmetic on them.
    pub fn of_constant(
        module: &Module,
        constant: Constant,
        other: &impl Fn(Constant) -> Option<Self>,
    ) -> Option<Self> {
        let apply = |operation: Operation, _, operands: &[Self]| {
            operation.apply(&operands.iter().collect::<Vec<_>>()).ok()
        };
        Self::evaluate(module, constant, &apply, other)
    }

    /// Evaluates `constant` as far as a compiler may, without knowing addresses or the target.
    pub(super) fn of_folded_constant(module: &Module, constant: Constant) -> Option<Self> {
        let fold =
            |operation: Operation, ty, operands: &[Self]| operation.fold_expression(module, ty, operands);
        Self::evaluate(module, constant, &fold, &|_| None)
    }

    /// `compute` gives the value of an expression of some type, from its operands. The parser bounds the depth of
    /// constants, and so this recursion.
    fn evaluate(
        module: &Module,
        constant: Constant,
        compute: &impl Fn(Operation, Type, &[Self]) -> Option<Self>,
        other: &impl Fn(Constant) -> Option<Self>,
    ) -> Option<Self> {
        let ConstantData { ty, kind } = &module.constants[constant];
        let of = |member: &Constant| Self::evaluate(module, *member, compute, other);
        match kind {
            ConstantKind::Int(bits) | ConstantKind::Float(bits) => Some(Self::Bits(*bits)),
            _ if !module.can_hold(*ty) => None,
            ConstantKind::Zero => Self::filled(module, *ty, &|_| Self::Bits(0)),
            ConstantKind::Undef => Self::filled(module, *ty, &Self::undef),
            ConstantKind::Poison => Self::filled(module, *ty, &|_| Self::Poison),
            ConstantKind::Bytes(bytes) => {
                Some(module.symbols[*bytes].iter().map(|&byte| Self::Bits(byte.into())).collect())
            }
            ConstantKind::Aggregate(members) => members.iter().map(of).collect(),
            ConstantKind::Splat(lane) => {
                of(lane).and_then(|lane| Self::filled(module, *ty, &|_| lane.clone()))
            }
            ConstantKind::Expr(expression)
                if let Some(operation) = Operation::of_expression(module, expression, *ty) =>
            {
                let operands: Vec<Self> = expression.operands.iter().map(of).collect::<Option<_>>()?;
                compute(operation, *ty, &operands)
            }
            _ => other(constant),
        }
    }
}
