//! Decodes an instruction, a constant expression or a call of an intrinsic into an [`Operation`].

use super::casts::{Cast, Regrouping};
use super::intrinsics::IntFunction;
use super::{Math, Operation, Precision, Scalar, elementary};
use crate::ir::{
    ConstantExpr, Flags, Function, Inst, Instruction, IntPredicate, IntrinsicRow, Keyword, Module, Opcode,
    Payload, RmwOperation, Type,
};

impl Operation {
    /// Decodes `inst`. The result is `None` if it has side effects, for `freeze`, `phi` and `getelementptr`,
    /// and for types that are not computed with: integers beyond 128 bits, and floating point but for `float`
    /// and `double`.
    pub fn of(f: Function, inst: Inst) -> Option<Self> {
        let Instruction { opcode, ty, flags, ref payload, .. } = f[inst];
        let first = f.type_of(*f[inst].inputs().first()?);
        if opcode != Opcode::Call {
            return Self::decode(f.module, opcode, flags, payload, first, ty);
        }
        let callee = f.called_function(inst)?;
        let row = IntrinsicRow::named(f.module.global_name(callee))?;
        row.mangled_name(f.module, f.module[callee].value_type)?;
        decode_intrinsic(f, &f[inst], &row.stem).filter(|_| f.module.can_hold(ty) && f.module.can_hold(first))
    }

    pub(super) fn of_expression(module: &Module, expression: &ConstantExpr, ty: Type) -> Option<Self> {
        let first = module.constants[expression.operands[0]].ty;
        Self::decode(module, expression.opcode, expression.flags, &Payload::None, first, ty)
    }

    /// Decodes the operation that an `atomicrmw` applies to the old value and its operand. The rarer ones
    /// give `None`.
    pub fn of_update(module: &Module, update: RmwOperation, ty: Type) -> Option<Self> {
        let predicate = match update {
            RmwOperation::Max => IntPredicate::Sgt,
            RmwOperation::Min => IntPredicate::Slt,
            RmwOperation::UMax => IntPredicate::Ugt,
            RmwOperation::UMin => IntPredicate::Ult,
            _ => {
                let opcode = Opcode::from_keyword(update.keyword())?;
                return Self::decode(module, opcode, Flags::empty(), &Payload::None, ty, ty);
            }
        };
        Some(Self::Lanewise(Scalar::IntFunction(IntFunction::MinOrMax(predicate), module.scalar_width(ty)?)))
    }

    fn decode(
        module: &Module,
        opcode: Opcode,
        flags: Flags,
        payload: &Payload,
        first: Type,
        result: Type,
    ) -> Option<Self> {
        if !module.can_hold(first) || !module.can_hold(result) {
            return None;
        }
        let lane = module.types.scalar(first);
        let width = module.scalar_width(lane);
        let precision = Precision::of(module, lane);
        Some(match (opcode, payload) {
            (_, &Payload::ICmp(predicate)) => Self::Lanewise(Scalar::ICmp(predicate, flags, width?)),
            (_, &Payload::FCmp(predicate)) => Self::Lanewise(Scalar::FCmp(predicate, flags, precision?)),
            _ if let Some(math) = Math::of_opcode(opcode) => {
                Self::Lanewise(Scalar::Float(math, flags, precision?))
            }
            _ if opcode.is_binary() => Self::Lanewise(Scalar::Int(opcode, flags, width?)),
            (Opcode::BitCast, _) if module.types.is_vector(first) || module.types.is_vector(result) => {
                Self::Regroup(Regrouping::new(module, first, result)?)
            }
            (Opcode::BitCast, _) => Self::Copy,
            _ if opcode.is_cast() => {
                Self::Lanewise(Scalar::Cast(Cast::new(module, opcode, flags, first, result)?))
            }
            (Opcode::Select, _) => Self::Select,
            (Opcode::ExtractElement, _) => Self::ExtractElement,
            (Opcode::InsertElement, _) => Self::InsertElement,
            (Opcode::ShuffleVector, _) => Self::Shuffle,
            (Opcode::ExtractValue, Payload::Indices(path)) => Self::ExtractValue(path.clone()),
            (Opcode::InsertValue, Payload::Indices(path)) => Self::InsertValue(path.clone()),
            _ => return None,
        })
    }
}

fn decode_intrinsic(f: Function, call: &Instruction, stem: &str) -> Option<Operation> {
    use IntFunction::*;
    let lane_of = |index| Some(f.module.types.scalar(f.type_of(*call.arguments().get(index)?)));
    let lane = lane_of(0)?;
    let width = f.module.scalar_width(lane)?;
    let precision = Precision::of(f.module, lane);
    let result_width = f.module.scalar_width(f.module.types.scalar(call.ty));
    let min_or_max = |name| {
        let predicates = [IntPredicate::Slt, IntPredicate::Sgt, IntPredicate::Ult, IntPredicate::Ugt];
        Some(MinOrMax(predicates[["smin", "smax", "umin", "umax"].iter().position(|&known| known == name)?]))
    };
    // `sadd` is `add`, overflowing as a signed integer.
    let arithmetic = |name: &str| {
        let overflow = if name.starts_with('s') { Flags::NSW } else { Flags::NUW };
        Some((Opcode::from_keyword(name.get(1..)?)?, overflow))
    };
    if let Some(name) = stem.strip_prefix("vector.reduce.") {
        let opcode = Opcode::from_keyword(name);
        let scalar = match opcode.and_then(Math::of_opcode).or(Math::named(name)) {
            Some(math) => Scalar::Float(math, call.flags, precision?),
            None if let Some(opcode) = opcode => Scalar::Int(opcode, Flags::empty(), width),
            None => Scalar::IntFunction(min_or_max(name)?, width),
        };
        let vector = f.type_of(*call.arguments().last()?);
        return (call.ty == lane && lane == f.module.types.scalar(vector))
            .then_some(Operation::Reduce(scalar));
    }
    if let Some((opcode, overflow)) = stem.strip_suffix(".with.overflow").and_then(arithmetic) {
        return Some(Operation::WithOverflow(opcode, overflow, width));
    }
    if let Some(math) = Math::of_intrinsic(stem) {
        return Some(Operation::Lanewise(Scalar::Float(math, call.flags, precision?)));
    }
    let function = match stem {
        "expect"
        | "expect.with.probability"
        | "ssa.copy"
        | "arithmetic.fence"
        | "annotation"
        | "ptr.annotation"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "threadlocal.address" => {
            return Some(Operation::Copy);
        }
        "vector.reverse" => return Some(Operation::Reverse),
        // A narrower mask would leave the pointer's other bits alone.
        "ptrmask" if f.module.scalar_width(lane_of(1)?) == Some(width) => {
            return Some(Operation::Lanewise(Scalar::Int(Opcode::And, Flags::empty(), width)));
        }
        "powi" | "ldexp" => {
            let scale =
                if stem == "powi" { |x, power: i32| elementary::pow(x, power.into()) } else { libm::ldexp };
            let width = f.module.scalar_width(lane_of(1)?)?;
            return Some(Operation::Lanewise(Scalar::IntFunction(Scale(precision?, scale), width)));
        }
        "abs" => Absolute,
        "ctpop" => CountOnes,
        "ctlz" => LeadingZeros,
        "cttz" => TrailingZeros,
        "bswap" => SwapBytes,
        "bitreverse" => ReverseBits,
        "fshl" => FunnelLeft,
        "fshr" => FunnelRight,
        "scmp" => ThreeWay(IntPredicate::Slt, result_width?),
        "ucmp" => ThreeWay(IntPredicate::Ult, result_width?),
        "fptosi.sat" | "fptoui.sat" => {
            Clamped { from: precision?, to: result_width?, is_signed: stem == "fptosi.sat" }
        }
        "lround" | "llround" => Rounded { from: precision?, to: result_width?, rounding: libm::round },
        "lrint" | "llrint" => Rounded { from: precision?, to: result_width?, rounding: libm::rint },
        "is.fpclass" => IsInClass(precision?),
        _ if let Some((opcode, overflow)) = stem.strip_suffix(".sat").and_then(arithmetic) => {
            Saturating(opcode, overflow)
        }
        _ => min_or_max(stem)?,
    };
    Some(Operation::Lanewise(Scalar::IntFunction(function, width)))
}
