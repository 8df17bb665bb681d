//! Finds the constant that a compiler may put in the place of an operation. It must be a result that every
//! run can give, on every machine.
//!
//! [`Operation::apply`] serves a running program. It calls a bit undef whenever it cannot tell, and takes one
//! machine's answer where machines differ. A constant in the program must promise no less than the operation
//! did, so here undef operands are given a value first, and what depends on the machine is left alone.

use super::intrinsics::IntFunction;
use super::{Datum, Math, Operation, Precision, Scalar};
use crate::ir::{Attr, Function, Inst, IntrinsicRow, Module, Opcode, Type};

impl Operation {
    /// Returns what `inst`, which this operation was decoded from, may be replaced by, or `None` if only a
    /// run can tell. As in LLVM, what would be undefined behaviour folds to poison. As in a constant, each
    /// scalar of the operands and of the result is undef wholly or not at all.
    pub fn fold(&self, f: Function, inst: Inst, operands: &[Datum]) -> Option<Datum> {
        if self.changes_address_space() || is_approximation(f, inst) {
            return None;
        }
        let Some(result) = self.refine(operands) else {
            return Datum::filled(f.module, f[inst].ty, &|_| Datum::Poison);
        };
        let result = as_constant(f.module, f[inst].ty, &result)?;
        let depends_on_machine = self.depends_on_fusing(operands)
            || self.is_float_arithmetic() && depends_on_environment(f, inst, self, operands, &result);
        (!depends_on_machine).then_some(result)
    }

    /// Folds a constant expression. None of those computes with floating-point numbers, so the machine does
    /// not matter.
    pub(super) fn fold_expression(&self, module: &Module, ty: Type, operands: &[Datum]) -> Option<Datum> {
        let result = self.refine(operands).filter(|_| !self.changes_address_space())?;
        as_constant(module, ty, &result)
    }

    /// Returns one of the results that `operands` allow, or `None` for undefined behaviour. A bit of the
    /// result is undef only if it is independent of all the others.
    fn refine(&self, operands: &[Datum]) -> Option<Datum> {
        let chosen: Vec<Datum> = operands
            .iter()
            .enumerate()
            .map(|(index, operand)| resolve_undef(operand, self.choice(index)))
            .collect();
        self.apply(&chosen.iter().collect::<Vec<_>>()).ok()
    }

    /// Chooses the value that undef stands for in operand number `index`. Any number would be right, and
    /// these are LLVM's.
    fn choice(&self, index: usize) -> UndefChoice {
        use Opcode::*;
        match self {
            // These reach every result from an undef operand, or else `apply` tells exactly which they reach.
            Self::Lanewise(Scalar::Int(Add | Sub | Xor, ..) | Scalar::ICmp(..)) => UndefChoice::Undef,
            Self::Lanewise(Scalar::Float(Math::Negate, ..)) => UndefChoice::Undef,
            Self::Lanewise(Scalar::Cast(cast)) if cast.is_resizing() && cast.to <= cast.from => {
                UndefChoice::Undef
            }
            // With all bits set, a shift amount is too large and a floating-point number is a NaN.
            Self::Lanewise(Scalar::Int(Shl | LShr | AShr, ..)) if index == 1 => UndefChoice::Ones,
            Self::Lanewise(Scalar::Int(Or, ..) | Scalar::Float(..) | Scalar::FCmp(..)) => UndefChoice::Ones,
            Self::Lanewise(_) | Self::WithOverflow(..) | Self::Reduce(_) => UndefChoice::Zero,
            // The others only move values about, as a condition or an index tells them.
            Self::Select if index == 0 => UndefChoice::Zero,
            Self::ExtractElement if index == 1 => UndefChoice::Ones,
            Self::InsertElement if index == 2 => UndefChoice::Ones,
            _ => UndefChoice::Undef,
        }
    }

    /// Only the target knows how addresses map between its spaces. Even null need not stay null.
    fn changes_address_space(&self) -> bool {
        matches!(self, Self::Lanewise(Scalar::Cast(cast)) if cast.opcode == Opcode::AddrSpaceCast)
    }

    /// Returns whether this is an `llvm.fmuladd` that rounds differently on a processor that fuses its two
    /// halves.
    fn depends_on_fusing(&self, operands: &[Datum]) -> bool {
        let Self::Lanewise(Scalar::Float(Math::MultiplyAdd, flags, precision)) = *self else { return false };
        let fused = Self::Lanewise(Scalar::Float(Math::FusedMultiplyAdd, flags, precision));
        fused.refine(operands) != self.refine(operands)
    }

    /// Returns whether the operation treats floating-point values as numbers, and not merely as bits.
    fn is_float_arithmetic(&self) -> bool {
        let (Self::Lanewise(scalar) | Self::Reduce(scalar)) = self else { return false };
        match scalar {
            Scalar::Float(math, ..) => !matches!(math, Math::Negate | Math::Absolute | Math::CopySign),
            Scalar::FCmp(..) => true,
            Scalar::Cast(cast) => !cast.is_resizing(),
            Scalar::IntFunction(function, _) => matches!(
                function,
                IntFunction::Clamped { .. } | IntFunction::Rounded { .. } | IntFunction::Scale(..)
            ),
            Scalar::Int(..) | Scalar::ICmp(..) => false,
        }
    }
}

#[derive(Clone, Copy)]
enum UndefChoice {
    Zero,
    Ones,
    /// It stays undef.
    Undef,
}

/// Replaces the undef bits in each scalar of `datum` according to `choice`.
fn resolve_undef(datum: &Datum, choice: UndefChoice) -> Datum {
    match (datum, choice) {
        (Datum::Members(members), _) => members.iter().map(|member| resolve_undef(member, choice)).collect(),
        (&Datum::Undef { bits, mask }, UndefChoice::Ones) => Datum::Bits(bits | mask),
        (&Datum::Undef { bits, .. }, UndefChoice::Zero) => Datum::Bits(bits),
        _ => datum.clone(),
    }
}

/// No constant is partly undef, so in such a scalar of `datum` the undef bits become zero.
fn as_constant(module: &Module, ty: Type, datum: &Datum) -> Option<Datum> {
    match datum {
        Datum::Members(members) => {
            let typed = module.member_types(ty)?.zip(members.iter());
            typed.map(|(ty, member)| as_constant(module, ty, member)).collect()
        }
        &Datum::Undef { bits, .. } if *datum != Datum::undef(module.scalar_width(ty)?) => {
            Some(Datum::Bits(bits))
        }
        _ => Some(datum.clone()),
    }
}

/// Returns whether `inst` calls a function such as `sin`. Maths libraries differ in the last bit of those, so
/// the program's own library must compute them.
fn is_approximation(f: Function, inst: Inst) -> bool {
    let row = f.called_function(inst).and_then(|callee| IntrinsicRow::named(f.module.global_name(callee)));
    row.is_some_and(|row| row.stem == "powi" || Math::approximate(&row.stem).is_some())
}

/// Returns whether the rounding mode, or the way in which denormal numbers are flushed, may change `result`.
fn depends_on_environment(
    f: Function,
    inst: Inst,
    operation: &Operation,
    operands: &[Datum],
    result: &Datum,
) -> bool {
    let has_hidden_results =
        matches!(operation, Operation::Reduce(_) | Operation::Lanewise(Scalar::Float(Math::MultiplyAdd, ..)));
    let may_be_flushed = |(ty, datum): (Type, &Datum)| {
        let Some(precision) = Precision::of(f.module, f.module.types.scalar(ty)) else { return false };
        let mut lanes = datum.members().iter().filter_map(Datum::bits);
        f.may_flush_denormals(ty) && (has_hidden_results || lanes.any(|bits| precision.is_tiny(bits)))
    };
    let types = f[inst].inputs().iter().map(|&input| f.type_of(input));
    f.has_attr(Attr::StrictFp)
        || f.call_has(inst, Attr::StrictFp)
        || types.zip(operands).chain([(f[inst].ty, result)]).any(may_be_flushed)
}

impl Function<'_> {
    /// Returns whether arithmetic on `ty` may take a denormal number for zero, as operand or as result.
    pub fn may_flush_denormals(self, ty: Type) -> bool {
        let is_float = Precision::of(self.module, self.module.types.scalar(ty)) == Some(Precision::Single);
        let for_float = self.string_attr("denormal-fp-math-f32").filter(|_| is_float);
        let mode = for_float.or_else(|| self.string_attr("denormal-fp-math")).unwrap_or_default();
        mode.split(|&byte| byte == b',').any(|half| !matches!(half, b"" | b"ieee"))
    }

    /// Returns whether arithmetic on `ty` rounds to nearest, keeps denormal numbers, and raises no exception
    /// that matters.
    pub fn has_default_float_environment(self, ty: Type) -> bool {
        !self.has_attr(Attr::StrictFp) && !self.may_flush_denormals(ty)
    }
}
